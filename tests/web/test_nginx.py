"""The site as a host runs it: behind deploy/nginx.conf with HTTPS, and with a relay."""

import re
import ssl
import subprocess
import urllib.request
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from pbem.games import Steps
from tests.harness import Server, eventually
from tests.mail.relays import free_port, running_relay
from tests.service.daemons import deploy_file, is_listening, need, open_folder
from tests.web.serving import Client, links, wait_address, words
from tests.web.tapping import position_of


@pytest.fixture
def site(club):
    nginx, port, relay_port = need("nginx"), free_port(), free_port()
    url = f"https://127.0.0.1:{port}"
    (club.path / "pbem.toml").write_text(
        f'public_url = "{url}"\n[relay]\nhost = "127.0.0.1"\nport = {relay_port}\nsecurity = "none"'
    )
    with (
        running_relay(relay_port) as relay,
        Server(club.path, "--http", "127.0.0.1:0") as server,
        open_folder() as folder,
    ):
        live = "/etc/letsencrypt/live/games.example.org"
        changes = {f"{live}/{name}.pem": folder / "server.pem" for name in ("fullchain", "privkey")}
        changes |= {"443": f"127.0.0.1:{port}", "/var/log/nginx": folder}
        changes |= {"127.0.0.1:8080": f"127.0.0.1:{server.port_of('HTTP')}"}
        ours = deploy_file("nginx.conf", changes)
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{\n{ours}}}"
        )

        def visitor():
            client, trust = Client(url), ssl.create_default_context(cafile=folder / "ca.pem")
            client.use(urllib.request.HTTPSHandler(context=trust))
            return client

        server.url, server.visitor, server.relay, server.folder = url, visitor, relay, folder
        command = [nginx, "-c", folder / "nginx.conf", "-e", folder / "errors"]
        with subprocess.Popen(command) as proxy:
            try:
                eventually(lambda: is_listening(port))
                yield server
            finally:
                proxy.terminate()


def test_signup_and_reset(club, site):
    def mailed_code(path):
        pattern = rf"{site.url}{path}\?code=(\w+)"
        [code] = eventually(
            lambda: [c for m in site.relay.mails for c in re.findall(pattern, m.text)]
        )
        assert code in dave.get(f"{path}?code={code}")
        return code

    dave, ours = site.visitor(), {"Origin": site.url}
    form = {"userid": "dave", "new_password": "secret4", "addresses": "dave@example.org"}
    for origin in ("https://x.invalid", "null"):
        dave.post("/signup", {"Origin": origin}, **form)
        assert dave.status == 403
    assert "Log out dave" in dave.post("/signup", ours, **form)
    assert [cookie.secure for cookie in dave.jar] == [True]
    codes, state = [mailed_code("/confirm")], "SELECT state FROM addresses WHERE player = 4"
    assert club.rows(state) == [("claimed",)]
    dave.post("/confirm", ours, code=codes[0])
    assert club.rows(state) == [("confirmed",)]
    assert "Log out" not in dave.post("/logout", ours)
    dave.post("/forgot", ours, userid="dave")
    codes.append(mailed_code("/reset"))
    assert "Log out dave" in dave.post("/reset", ours, code=codes[1], new_password="secret5")
    assert "dave" in dave.get("/command", b"set dave secret5")
    assert dave.headers["Pbem-Exit-Code"] == "0"
    logs = site.log + (site.folder / "pbem.log").read_text()
    assert not re.search("|".join([*codes, "secret"]), logs)


def test_secrets_reach_nobody_else(club, site):
    alice, bob, carol = (site.visitor().log_in(name) for name in ("alice", "bob", "carol"))
    stranger = site.visitor()

    club.do("kaliko challenge alice bob -forfeittime=500h")  # the days left must not change
    position = position_of(club)
    hand = set(position.state.hands[0])
    partial = position.game.partial_move(position.state, position.view(0), Steps())
    [first, *_] = partial.display.trays[0].choices

    def tiles(visitor, query):
        page = visitor.get(f"/boards/101?revision=0&{query}")
        return {int(number) for number in re.findall(r"[Tt]ile (\d+)", page)}

    assert tiles(alice, f"picked={first.steps.picked}") == hand
    for visitor in (bob, carol, stranger):
        for query in ("", "at=0", "try=on", "try=on&line=pass", "picked=exchange", "place=0"):
            assert not tiles(visitor, query) & hand, query
        # Nor does a guess at a tile get an answer that differs from a wrong one's.
        guesses = min(hand), min(position.state.bag)
        assert len({words(visitor.get(f"/boards/101?revision=0&move=x{n}")) for n in guesses}) == 1
        assert len({words(visitor.post("/boards/101/type", typed=f"x{n}")) for n in guesses}) == 1
    assert len({v.get("/boards/101/picture.svg") for v in (alice, bob, stranger)}) == 1
    assert position.board.seed not in alice.get("/boards/101") + alice.get("/boards/101/record.txt")

    club.do("knotris challenge -daily alice")
    for path in ("/boards/102", "/boards/102/picture.svg", "/boards/102?at=0"):
        statuses = [(v.get(path), v.status)[1] for v in (alice, carol, stranger)]
        assert statuses == [200, 403, 403]

    club.do("trilbert challenge bob alice")
    with ThreadPoolExecutor(3) as threads:
        waits = [
            threads.submit(v.get, wait_address(v.get("/boards/103")))
            for v in (bob, carol, stranger)
        ]
        alice.post("/boards/103/note", note="my own thought")
        alice.post("/boards/103/line", line="a7 a8", revision=0)
        assert not wait(waits, 1).done
        alice.post("/boards/103/chat", text="between us")
        assert waits[0].result(30) == ""
        assert not wait(waits[1:], 1).done
        pages = [visitor.get("/boards/103") for visitor in (alice, bob, carol, stranger)]
        club.play("a1", 103)
        assert [each.result(30) for each in waits] == [""] * 3
    for secret, readers in (("my own thought", 1), ("a7 then a8", 1), ("between us", 2)):
        assert [secret in words(page) for page in pages] == [True] * readers + [False] * (
            4 - readers
        )
    assert not links(pages[3], "/boards/103?revision")
