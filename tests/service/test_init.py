"""`pbem init` at the common providers, and the recipe for OAuth. No provider is contacted."""

import importlib.util
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from pbem.cli.providers import PROVIDERS
from pbem.settings import load_settings
from tests.harness import ROOT, program


def settings_after(tmp_path, *words):
    assert program(tmp_path / "home", "init", *words).returncode == 0
    return load_settings(tmp_path / "home" / "pbem.toml", {})


def test_gmail(tmp_path):
    settings = settings_after(
        tmp_path, "--address", "club@GMail.com", "--contact", "me@example.org"
    )
    assert settings.relay[:4] == ("smtp.gmail.com", 587, "starttls", "club@GMail.com")
    assert settings.imap[:4] == ("imap.gmail.com", 993, "tls", "club@GMail.com")
    assert (settings.plus_addresses, settings.limits.sent_per_day) == (True, 500)
    assert settings.authentication_servers == ("mx.google.com",)
    assert settings.contact == "me@example.org"


def test_icloud_reads_mail_by_name_and_gets_no_plus_addresses(tmp_path):
    settings = settings_after(tmp_path, "--address", "club@icloud.com")
    assert (settings.imap.user, settings.relay.user) == ("club", "club@icloud.com")
    assert not settings.plus_addresses


def test_outlook_is_left_a_place_for_a_token_command_and_none_for_a_password(tmp_path):
    assert "OAuth" in program(tmp_path, "init", "--address", "club@hotmail.com").stdout
    lines = (tmp_path / "pbem.toml").read_text().splitlines()
    assert (lines.count('token_command = ""'), lines.count('password = ""')) == (2, 0)


def test_a_relay_of_your_own_keeps_the_providers_hosts_and_quota_out(tmp_path):
    settings = settings_after(tmp_path, "--address", "club@gmail.com", "--relay", "localhost:25")
    assert (settings.relay.host, settings.imap.host) == ("localhost", "")
    assert settings.limits.sent_per_day == 0


@pytest.mark.parametrize("provider", PROVIDERS, ids=lambda provider: provider.imap)
def test_the_manual_gives_what_init_knows(provider):
    [row] = [
        line
        for line in (ROOT / "docs" / "providers.md").read_text().splitlines()
        if f"`{provider.imap}`" in line
    ]
    _, name, _, relay, _, plus, quota, checker, _ = map(str.strip, row.split("|"))
    assert name.startswith(provider.name)
    assert (relay, plus) == (f"`{provider.relay}`", "On" if provider.plus_addresses else "Off")
    assert (quota, checker) == (f"{provider.sent_per_day:,}", f"`{provider.authentication_server}`")


class Authority(BaseHTTPRequestHandler):
    """Answers as RFC 8628 says, from the server's script."""

    def do_POST(self):
        fields = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.asked.append((self.path, fields))
        answer = self.server.answers.pop(0)
        self.send_response(400 if "error" in answer else 200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


def test_the_oauth_script_logs_in_keeps_its_token_and_refreshes_it(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    spec = importlib.util.spec_from_file_location("oauth_token", ROOT / "deploy" / "oauth_token.py")
    spec.loader.exec_module(script := importlib.util.module_from_spec(spec))
    file = tmp_path / "oauth.json"
    with HTTPServer(("127.0.0.1", 0), Authority) as server:
        script.AUTHORITY, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.answers = [
            {"verification_uri": "U", "user_code": "C", "device_code": "D", "interval": 0},
            {"error": "authorization_pending"},
            {"access_token": "old", "refresh_token": "R1", "expires_in": 60},
            {"access_token": "new", "refresh_token": "R2", "expires_in": 3600},
        ]
        threading.Thread(target=server.serve_forever, daemon=True).start()
        script.keep(file, script.log_in("CLIENT"))
        assert [script.access_token(file) for _ in range(2)] == ["new", "new"]
        server.shutdown()
    assert [path for path, _ in server.asked] == ["/devicecode", "/token", "/token", "/token"]
    assert server.asked[-1][1]["refresh_token"] == "R1"
    assert json.loads(file.read_text())["refresh_token"] == "R2"
    assert file.stat().st_mode & 0o077 == 0
