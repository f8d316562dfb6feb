"""The list of classes, and a class's pages for its children and its settings."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from pbem.club import access
from pbem.club.groups import progress
from pbem.errors import Refusal
from pbem.language.kinds import KINDS, group_name_for, read_userid
from pbem.language.words import plain
from pbem.web.pages.classes import own_group, shown_group
from pbem.web.refusals import FieldError, NotFound
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit


def index(visit: Visit, problem: Refusal | None = None) -> Response:
    groups = visit.data("group list")["groups"]
    return page(visit, "groups", "Classes", problem, groups=groups)


def make(visit: Visit) -> Response:
    access.check_teacher(visit.viewer)
    try:
        if not (name := group_name_for(visit.field("name")[:200])):
            raise FieldError("name", KINDS["GROUP"].rule)
        visit.do("group new", values={"GROUP": name})
    except Refusal as error:
        return index(visit, error)
    return go_to(visit, f"/groups/{name}")


def children(visit: Visit, problem: Refusal | None = None) -> Response:
    name = own_group(visit).name
    members = visit.data("group progress", values={"GROUP": name})["members"]
    shown = {"name": name, "members": members}
    return page(visit, "class_children", f"Class {name}", problem, shown=shown)


def progress_file(visit: Visit) -> Response:
    name = own_group(visit).name
    members = visit.data("group progress", values={"GROUP": name})["members"]
    content = progress.csv_file([progress.Progress(**member) for member in members])
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.csv"}
    return Response(content, media_type="text/csv; charset=utf-8", headers=headers)


def settings(visit: Visit, problem: Refusal | None = None) -> Response:
    name = own_group(visit).name
    _, shown = shown_group(visit)
    return page(visit, "class_settings", f"Class {name}", problem, shown=shown)


def _rename(visit: Visit, group: str) -> Response:
    values = {"GROUP": group, "PLAYER": visit.field("userid"), "TEXT": [visit.field("name")]}
    if not all((visit.field("userid"), visit.field("name"))):
        raise FieldError("name", "Choose a child, and give the right name.")
    visit.do("group rename", values=values)
    return go_to(visit, f"/groups/{group}/children", "The name is corrected.")


def _drop(visit: Visit, group: str) -> Response:
    if not (visit.field("userid") and visit.field("sure")):
        raise FieldError("sure", "Choose a child, and tick the box.")
    data = visit.data("group drop", values={"GROUP": group, "PLAYER": visit.field("userid")})
    return go_to(visit, f"/groups/{group}/children", _erased("The account and the name are", data))


def _erased(what: str, data: Mapping[str, Any]) -> str:
    copies = " The server has older copies. Ask whoever runs it to delete them."
    return f"{what} erased.{copies if data['has_copies'] else ''}"


def _set(visit: Visit, group: str) -> Response:
    words = ["chat", "on" if visit.field("chat") else "off"]
    words += ["boards", "hidden" if visit.field("hidden") else "public"]
    visit.do("group set", values={"GROUP": group, "WORDS": words})
    return go_to(visit, f"/groups/{group}/settings", "The settings are saved.")


def _share(visit: Visit, group: str) -> Response:
    if not (userid := read_userid(plain(visit.field("userid")))):
        raise FieldError("userid", "Give your colleague's userid.")
    visit.do("group share", values={"GROUP": group, "PLAYER": userid})
    return go_to(visit, f"/groups/{group}/settings", f"{userid} now teaches this class too.")


def _unshare(visit: Visit, group: str) -> Response:
    userid = visit.field("teacher")
    visit.do("group share", values={"GROUP": group, "PLAYER": userid, "off": "off"})
    back = "/groups" if userid == visit.me.userid else f"/groups/{group}/settings"
    return go_to(visit, back, f"{userid} no longer teaches {group}.")


def _erase(visit: Visit, group: str) -> Response:
    if group_name_for(visit.field("name")[:200]) != group:
        raise FieldError("name", f"To erase the class, type its name: {group}")
    data = visit.data("group erase", values={"GROUP": group, "forever": "forever"})
    return go_to(visit, "/groups", _erased(f"The class {group} is", data))


# Each with the page that shows its form.
_ACTIONS: dict[str, tuple[Callable[[Visit, str], Response], Callable[..., Response]]] = {
    "rename": (_rename, children),
    "drop": (_drop, children),
    "set": (_set, settings),
    "share": (_share, settings),
    "unshare": (_unshare, settings),
    "erase": (_erase, settings),
}


def act(visit: Visit) -> Response:
    if visit.http.path_params["action"] not in _ACTIONS:
        raise NotFound("There is no such page here.")
    action, show = _ACTIONS[visit.http.path_params["action"]]
    name = own_group(visit).name
    try:
        return action(visit, name)
    except Refusal as error:
        return show(visit, error)
