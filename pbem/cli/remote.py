"""`pbem --server URL`: runs a command on another machine."""

import base64
import json
import os
import urllib.error
import urllib.request
from collections.abc import Sequence
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.parse import unquote, urlsplit

import click

from pbem.cli.flags import Flags
from pbem.errors import Code, Misunderstood, Refusal
from pbem.language.words import without_invisibles

_TIMEOUT_SECONDS = 120


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *arguments: Any, **named: Any) -> None:
        """A password must go only where the user sent it."""


def run_remotely(words: list[str], body: str, flags: Flags, key: str) -> int:
    assert flags.server
    if flags.png or flags.svg or flags.pdf:
        raise Misunderstood(
            Code.BAD_ARGUMENT, "With --server, pictures and PDFs are on its web site."
        )
    url, authorization = urlsplit(flags.server), f"Bearer {key}" if key else ""
    if user := flags.user or unquote(url.username or ""):
        password = unquote(url.password or "") or os.environ.get("PBEM_PASSWORD")
        password = password or click.prompt(f"Password of {user}", hide_input=True, err=True)
        authorization = f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"
    results, exit_code = send(flags.server, words, body, authorization)
    if flags.json:
        click.echo("\n".join(map(json.dumps, results)))
    else:
        click.echo(without_invisibles("\n".join(result["text"] for result in results)), nl=False)
    return exit_code


def send(
    server: str, words: Sequence[str], body: str, authorization: str
) -> tuple[list[dict[str, Any]], int]:
    """The lines of JSON, and the exit code."""
    if any(word.split() != [word] for word in words):
        raise Misunderstood(
            Code.BAD_ARGUMENT, "No word of a command is empty or has a space in it."
        )
    headers = {"Content-Type": "text/plain; charset=utf-8", "Accept": "application/json"}
    if authorization:
        headers["Authorization"] = authorization
    content = f"{' '.join(words)}\n{body}".encode(errors="replace")
    return _post(urllib.request.Request(_address(server, "command"), content, headers))


def waiting_boards(server: str, authorization: str) -> list[dict[str, Any]]:
    """With none, the server waits a while before it says so."""
    address, headers = _address(server, "turns?wait=50"), {"Authorization": authorization}
    try:
        with _open(urllib.request.Request(address, None, headers)) as response:
            return list(json.load(response)["boards"])
    except (OSError, HTTPException, ValueError, TypeError, KeyError) as error:
        if isinstance(error, urllib.error.HTTPError) and error.code == HTTPStatus.UNAUTHORIZED:
            raise Refusal(Code.WRONG_KEY, "The server refuses the key. Log in again.") from None
        raise Refusal(Code.FAULT, _failure(address, error)) from None


def _address(server: str, path: str) -> str:
    url = urlsplit(server)
    if url.scheme not in ("http", "https") or not url.hostname:
        raise Misunderstood(
            Code.BAD_ARGUMENT, "--server needs a URL such as https://games.example.org"
        )
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}/{path}"


def _open(request: urllib.request.Request) -> Any:
    return urllib.request.build_opener(_NoRedirects).open(request, None, _TIMEOUT_SECONDS)


def _failure(address: str, error: Exception) -> str:
    reason = getattr(error, "reason", None) or "its answer is not a pbem server's"
    return f"{address} failed: {reason}."


def _post(request: urllib.request.Request) -> tuple[list[dict[str, Any]], int]:
    try:
        try:
            response = _open(request)
        except urllib.error.HTTPError as refused:
            if "Pbem-Exit-Code" not in refused.headers:
                raise
            response = refused
        with response:
            lines = response.read().splitlines()  # unlike iterating, it notices a cut
            return list(map(json.loads, lines)), int(response.headers["Pbem-Exit-Code"])
    except (OSError, HTTPException, ValueError, TypeError) as error:
        advice = "Look at the board before you send a move again."
        raise Refusal(Code.FAULT, f"{_failure(request.full_url, error)} {advice}") from None
