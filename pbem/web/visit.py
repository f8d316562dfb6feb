"""One HTTP request: who is asking, and running commands for them."""

import hmac
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from starlette.datastructures import QueryParams
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.accounts import guests, web_logins
from pbem.club.actors import Seen, SeenBoard, Visitor
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.home import Home
from pbem.commands import TABLE
from pbem.dispatch.pipeline import dispatch
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import Line, Request, typed_request
from pbem.games import Options
from pbem.games.registry import AnyGame
from pbem.language.table import Command, Form
from pbem.language.words import without_keys
from pbem.settings import DAY
from pbem.store.players import Player
from pbem.web import uploads
from pbem.web.clients import client_of

COOKIE = "pbem"
_LOGIN, _GUEST = "login.", "guest."
_COOKIE_LASTS = 365 * DAY  # longer, so that a page can say that the session has ended
_MOST_FIELDS = 1100  # a class list has a tick for each row


def number_in(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else None


class Visit:
    """The cookie is a nonce for forms, or `login.` or `guest.` and a login's id.

    A guest is the `player` only on their own boards. Elsewhere they are any visitor.
    """

    def __init__(
        self, home: Home, http: HttpRequest, body: bytes, wake: Callable[[Sequence[Reply]], None]
    ) -> None:
        self.home, self.http, self.body, self._wake = home, http, body, wake
        self.client, self.query = client_of(http), http.query_params
        self.sends_commands = False
        self.key = ""  # the name of the one that logged the player in
        self.cookie = http.cookies.get(COOKIE) or secrets.token_hex(16)
        self.player: Player | None = None
        self.guest: Player | None = None
        found = web_logins.player_of(home.club(), self._login_id) if self._login_id else None
        if found and found.is_guest:
            self.guest = found
            if access.is_guests_board(
                home.club(), found, number_in(http.path_params.get("number"))
            ):
                self.act_as_guest()
        else:
            self.player = found

    def act_as_guest(self) -> None:
        self.player = self.guest

    @property
    def club(self) -> Club:
        return self.home.club(self._actor)

    @property
    def me(self) -> Player:
        """For the routes that need a login."""
        assert self.player
        return self.player

    @property
    def _actor(self) -> Visitor:
        me = self.player
        is_guest = bool(me and me.is_guest)
        return Visitor(me and me.id, self.client, self.sends_commands, is_guest, self.key)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.club)

    @property
    def _login_id(self) -> str:
        return self.cookie.partition(".")[2]

    @property
    def session_has_ended(self) -> bool:
        return bool(self._login_id) and not (self.player or self.cookie.startswith(_GUEST))

    def set_player(self, player: Player | None, by_code: bool = False) -> None:
        """Ends this browser's login, and begins any new one. A guest's games come along."""
        club = self.home.club()
        if self.guest and player:
            with club.store.writing():
                guests.hand_over(club, self.guest, player)
        elif self.player or self.guest:
            web_logins.end(club, self._login_id)
        self.player, self.guest = player, None
        self.cookie = secrets.token_hex(16)
        if player:
            prefix = _GUEST if player.is_guest else _LOGIN
            self.cookie = prefix + web_logins.begin(club, player, by_code)

    @property
    def needs_password(self) -> bool:
        """For a change by which a browser that was left open could take the account."""
        is_fresh = web_logins.is_fresh_from_code(self.club, self._login_id)
        return bool(self.me.password_hash) and not is_fresh

    def keep_cookie(self, response: Response) -> None:
        if self.cookie != self.http.cookies.get(COOKIE):
            self.set_cookie(response, COOKIE, self.cookie, _COOKIE_LASTS)

    def set_cookie(self, response: Response, name: str, value: str, seconds: int) -> None:
        is_https = "https" in (self.http.url.scheme, self.home.settings.public_url[:5])
        response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=is_https)

    @property
    def form_key(self) -> str:
        """Every form carries it, and another site cannot know it."""
        return keyed_digest(self.home.store, "form", self.cookie)

    @property
    def is_from_another_site(self) -> bool:
        headers, public = self.http.headers, urlsplit(self.home.settings.public_url).netloc
        source = headers.get("origin")
        return source is not None and source.partition("://")[2] not in (
            headers.get("host"),
            public or None,
        )

    @cached_property
    def fields(self) -> QueryParams:
        """What was posted."""
        if self._multipart:
            return QueryParams(self._multipart.fields[:_MOST_FIELDS])
        try:
            text = self.body.decode(errors="replace")
            return QueryParams(parse_qsl(text, max_num_fields=_MOST_FIELDS))
        except ValueError:
            return QueryParams()

    @property
    def files(self) -> list[bytes]:
        return self._multipart.files if self._multipart else []

    @cached_property
    def _multipart(self) -> uploads.Posted | None:
        """Only a teacher has a form with a file, so nobody else's is taken apart."""
        kind = self.http.headers.get("content-type", "")
        if kind.startswith(uploads.MULTIPART) and self.viewer.may_teach:
            return uploads.read_multipart(kind, self.body)
        return None

    def field(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    @property
    def has_our_form(self) -> bool:
        is_ours = hmac.compare_digest(self.field("form").encode(), self.form_key.encode())
        return is_ours and not self.is_from_another_site

    def run(self, words: Sequence[str], body: str = "") -> list[Reply]:
        return self._dispatch(typed_request(self._actor, words, body))

    def do(
        self,
        form: str | Form,
        game: AnyGame | None = None,
        values: Mapping[str, Any] | None = None,
        *,
        options: Options | None = None,
        body: str = "",
        seen: SeenBoard | None = None,
    ) -> Reply:
        """Runs a command, or raises its Refusal. The session stands in for a missing password."""
        form = TABLE.form(form, per_game=bool(game)) if isinstance(form, str) else form
        command = Command(form, game, {**(values or {})}, {**(options or {})})
        if form.check:
            form.check(command, **command.arguments_for(form.check))
        line = Line(command, without_keys(body))
        request = Request(self._actor, [line], seen=Seen([seen] if seen else []))
        [reply] = self._dispatch(request)
        if reply.error:
            raise reply.error
        return reply

    def data(
        self, form: str | Form, game: AnyGame | None = None, values: Mapping[str, Any] | None = None
    ) -> Mapping[str, Any]:
        return self.do(form, game, values).data or {}

    def _dispatch(self, request: Request) -> list[Reply]:
        replies = list(dispatch(self.home, TABLE, request))
        if self.http.method == "POST":
            self._wake(replies)
        return replies
