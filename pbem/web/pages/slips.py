"""A group's login slips. Looking at them changes nothing."""

from collections.abc import Iterable, Mapping

from starlette.responses import Response

from pbem.club import access
from pbem.club.groups.logins import Login
from pbem.printing import to_pdf
from pbem.printing.slips import font_warnings, slips_printout
from pbem.store.groups import Group
from pbem.web import fresh_slips
from pbem.web.pages.classes import own_group
from pbem.web.refusals import NotFound
from pbem.web.rendering import address, go_to, page
from pbem.web.visit import Visit


def _kept(visit: Visit) -> fresh_slips.FreshSlips:
    kept: fresh_slips.FreshSlips = visit.http.app.state.fresh_slips
    return kept


def _chosen(visit: Visit, group: Group) -> list[Login]:
    members, only = access.members_of(visit.viewer, group), visit.query.get("only", "").split()
    return _kept(visit).of(visit.club, [m for m in members if not only or m.userid in only])


def go_to_new(visit: Visit, group: Group, made: Iterable[Mapping[str, str]], said: str) -> Response:
    logins = [Login(**login) for login in made]
    _kept(visit).keep(visit.club, logins)
    is_everyone = len(logins) == len(access.members_of(visit.viewer, group))
    only = "" if is_everyone else " ".join(login.userid for login in logins)
    return go_to(visit, address(f"/groups/{group.name}/slips", only=only), said)


def show(visit: Visit) -> Response:
    group = own_group(visit)
    logins = _chosen(visit, group)
    return page(
        visit,
        "slips",
        f"Slips for {group.name}",
        group=group,
        logins=logins,
        only=visit.query.get("only", ""),
        size=len(access.members_of(visit.viewer, group)),
        hours=fresh_slips.HOURS,
        lacks_fonts=bool(font_warnings(logins)),
    )


def pdf(visit: Visit) -> Response:
    group, settings = own_group(visit), visit.club.settings
    if not (logins := _chosen(visit, group)):
        raise NotFound("Those slips are no longer kept. Make new ones on the group's page.")
    paper = "letter" if visit.query.get("paper") == "letter" else "a4"
    site = settings.public_url or str(visit.http.base_url).rstrip("/")
    file = f"slips-{group.name}.pdf"
    content = to_pdf(slips_printout(file, logins, settings._replace(public_url=site), paper))
    headers = {"Content-Disposition": f'inline; filename="{file}"'}
    return Response(content, media_type="application/pdf", headers=headers)


def renew(visit: Visit) -> Response:
    group = own_group(visit)
    made = visit.data("group slips", values={"GROUP": group.name})["players"]
    return go_to_new(visit, group, made, "The old slips no longer work.")


def renew_one(visit: Visit) -> Response:
    group, userid = own_group(visit), visit.field("userid")
    if userid not in (member.userid for member in access.members_of(visit.viewer, group)):
        return go_to(visit, f"/groups/{group.name}", "Choose who is to have a new slip.")
    made = visit.data("group slip", values={"PLAYER": userid})
    return go_to_new(visit, group, [made], "The old slip no longer works.")
