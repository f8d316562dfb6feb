"""The one-use link that `pbem classroom` opens for the teacher."""

from starlette.responses import Response

from pbem.club.accounts import recovery
from pbem.commands.for_pages import LOG_IN_BY_CODE
from pbem.errors import Code, Refusal
from pbem.store.players import Player
from pbem.web.pages.accounts import begin_session
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit


def _teacher(visit: Visit, code: str) -> Player:
    try:
        return recovery.find_code(visit.club, code[:100])[1]
    except Refusal:
        why = "That link has been used, or is too old. Start the classroom again for a new one."
        raise Refusal(Code.BAD_CODE, why) from None


def welcome(visit: Visit) -> Response:
    code = visit.query.get("code", "")
    _teacher(visit, code)
    return page(visit, "classroom", "Your classroom is open", code=code)


def enter(visit: Visit) -> Response:
    teacher = _teacher(visit, visit.field("code"))
    visit.do(LOG_IN_BY_CODE, values={"CODE": visit.field("code")})
    begin_session(visit, teacher.userid)
    return go_to(visit, "/groups")
