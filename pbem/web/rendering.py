"""Pages and redirects. Jinja escapes all that is not marked as ours."""

import secrets
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from textwrap import dedent
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pbem.club import access
from pbem.club.clocks.local_time import day_in_words, day_of
from pbem.errors import Code, Refusal
from pbem.language.words import folded
from pbem.web import flash, pictures, wording
from pbem.web.form_state import FormState
from pbem.web.option_fields import in_words
from pbem.web.refusals import NotFound
from pbem.web.visit import Visit

STATIC = Path(__file__).with_name("static")
_NOT_RETURNED_TO = ("/login", "/logout", "/signup", "/forgot", "/reset", "/confirm")
_STATUSES = {
    Code.PRIVATE_BOARD: 403,
    Code.NOT_ALLOWED: 403,
    Code.NO_SUCH_MOVE: 404,
    Code.UNKNOWN_BOARD: 404,
    Code.UNKNOWN_GAME: 404,
    Code.UNKNOWN_GROUP: 404,
    Code.UNKNOWN_PLAYER: 404,
    Code.UNKNOWN_SEEK: 404,
    Code.UNKNOWN_TOPIC: 404,
    Code.UNKNOWN_TOURNAMENT: 404,
    Code.LIMIT: 429,
}


def address(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path


def _by_name(userids: Iterable[str], names: Mapping[str, str]) -> list[str]:
    return sorted(userids, key=lambda userid: folded(names.get(userid, userid)))


_JINJA = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_JINJA.globals.update(
    address=address,
    picture=pictures.picture,
    kind=lambda block: type(block).__name__,
    button_for=wording.button_for,
    # In their addresses, so that a browser may keep them until an upgrade.
    static_version=zlib.crc32(b"".join(file.read_bytes() for file in sorted(STATIC.iterdir()))),
)
_JINJA.filters.update(
    day=day_in_words,
    day_of=day_of,
    dedent=dedent,
    in_words=in_words,
    sort_by_name=_by_name,
    zip=zip,
)


def page(
    visit: Visit,
    template: str,
    title: str,
    problem: Refusal | None = None,
    status: int | None = None,
    **values: Any,
) -> Response:
    said, next_step = flash.read(visit)
    if visit.session_has_ended:
        visit.set_player(None)
        said = "Your session has ended. Log in again to go on."
    club, me, viewer = visit.club, visit.player, visit.viewer
    names = _real_names(visit)
    remedy = problem and problem.remedy
    common = {
        "title": title,
        "me": me,
        "has_account": bool(me and not me.is_guest),
        "guest_board": _guest_board(visit),
        "can_play_now": bool(me and not me.is_guest) or access.takes_guests(club),
        "settings": club.settings,
        "form_key": visit.form_key,
        "once": secrets.token_hex(8),
        "said": said,
        "next_step": next_step,
        "problem": problem and wording.reason(problem),
        "remedy": remedy and wording.button_for(remedy, club.settings.listen.private_only),
        "bad_field": problem.field if problem else "",
        "fields": visit.fields,
        "path": visit.http.url.path,
        "return_to": return_to(visit),
        "waiting": club.store.listings.waiting_for(me.id) if me and not me.is_guest else [],
        "real_names": access.told_apart(names),
        "plain_names": names,
        "may_teach": viewer.may_teach,
        "has_group": bool(viewer.groups),
    }
    status = status or (422 if problem else 200)
    response = HTMLResponse(_render(visit, template, common | values, problem), status)
    visit.keep_cookie(response)
    flash.clear(visit, response)
    return response


def _render(visit: Visit, template: str, values: dict[str, Any], problem: Refusal | None) -> str:
    render = _JINJA.get_template(f"{template}.html").render
    if not problem:
        return render(values, form_state=FormState("", "", None))
    posted = visit.field("which")
    trial = FormState(posted, problem.field, None)
    render(values, form_state=trial)
    return render(values, form_state=FormState(posted, problem.field, trial.best))


def _real_names(visit: Visit) -> dict[str, str]:
    if not (me := visit.player):
        return {}
    return {me.userid: "Guest"} if me.is_guest else access.real_names(visit.viewer)


def _guest_board(visit: Visit) -> int | None:
    """Their newest."""
    if not (guest := visit.guest):
        return None
    viewer = access.Viewer(visit.club, guest)
    return next((b.number for b in access.select_boards(viewer, None, [guest], "all", 1)), None)


def return_to(visit: Visit) -> str:
    """Where a login leads: the page that one came from, which must be one of ours."""
    url = visit.http.url
    if not url.path.startswith(_NOT_RETURNED_TO):
        if url.path == "/play":  # it has no page of its own
            return "/"
        if visit.http.method == "POST":
            return "/".join(url.path.split("/")[:3])  # a form posts to its page, or just below it
        return f"{url.path}?{url.query}".rstrip("?")
    wanted = visit.field("next") or visit.query.get("next", "")
    is_ours = wanted[:1] == "/" and wanted[1:2] not in ("/", "\\") and wanted.isprintable()
    return wanted if is_ours else "/"


def go_to(
    visit: Visit, path: str, message: str = "", button: wording.Button | None = None
) -> Response:
    response = RedirectResponse(path, 303)
    visit.keep_cookie(response)
    if message:
        flash.put(visit, response, message, button)
    return response


def problem_page(visit: Visit, problem: Refusal, status: int | None = None) -> Response:
    status = status or (404 if isinstance(problem, NotFound) else _STATUSES.get(problem.code, 422))
    title = {403: "Not allowed", 404: "Not found"}.get(status, "That did not work")
    is_form = visit.http.method == "POST" and status != 404
    return page(visit, "problem", title, problem, status, is_form=is_form)


def bare_page(text: str, query: str | None) -> str:
    """With a `query`, it links to the same page again."""
    return _JINJA.get_template("trouble.html").render(text=text, query=query)
