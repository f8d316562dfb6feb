"""Signing up, logging in and out, and the pages that mailed codes link to."""

from starlette.responses import Response

from pbem.club import access
from pbem.club.accounts import login, one_use_codes
from pbem.club.actors import Visitor
from pbem.commands.for_pages import LOG_IN_BY_CODE, reset_code
from pbem.errors import Code, Refusal
from pbem.language.kinds import KINDS, read_address, read_userid
from pbem.language.words import normalised, split
from pbem.store.players import Player
from pbem.web.refusals import FieldError
from pbem.web.rendering import go_to, page, return_to
from pbem.web.visit import Visit


def password_in(visit: Visit, field: str) -> str:
    return normalised(visit.field(field)[:1000])


def addresses_in(visit: Visit) -> list[str]:
    found = [*map(read_address, split(visit.field("addresses")[:2000].replace(",", " ")))]
    if None in found:
        raise FieldError("addresses", KINDS["ADDRESS"].rule)
    return [*filter(None, found)]


def _userid(text: str, otherwise: str = "No player has that userid.") -> str:
    if not (userid := read_userid(normalised(text[:100]).strip().lower())):
        raise FieldError("userid", otherwise)
    return userid


def _code(visit: Visit) -> str:
    return normalised((visit.field("code") or visit.query.get("code", ""))[:100]).strip().lower()


def check_login(visit: Visit, userid: str, password: str) -> Player:
    if not (name := read_userid(normalised(userid[:100]).strip().lower())):
        raise Refusal(Code.UNKNOWN_PLAYER, "No player has that userid.", "userid")
    club = visit.home.club(Visitor(client=visit.client))
    return login.log_in(club, visit.home.passwords, name, normalised(password[:1000]))


def begin_session(visit: Visit, userid: str) -> None:
    visit.set_player(access.player_named(visit.club, userid))


def login_form(visit: Visit) -> Response:
    return page(visit, "login", "Log in")


def log_in(visit: Visit) -> Response:
    try:
        visit.set_player(check_login(visit, visit.field("userid"), visit.field("password")))
    except Refusal as error:
        return page(visit, "login", "Log in", 401, error)
    return go_to(visit, return_to(visit))


def log_out(visit: Visit) -> Response:
    visit.set_player(None)
    return go_to(visit, "/")


def signup_form(visit: Visit) -> Response:
    return page(visit, "signup", "Sign up")


def sign_up(visit: Visit) -> Response:
    try:
        userid = _userid(visit.field("userid"), KINDS["USERID"].rule)
        password, addresses = password_in(visit, "new_password"), addresses_in(visit)
        visit.do(
            "signup", values={"USERID": userid, "NEW-PASSWORD": password, "ADDRESS": addresses}
        )
    except Refusal as error:
        return page(visit, "signup", "Sign up", 422, error)
    begin_session(visit, userid)
    said = f"Welcome, {userid}."
    if addresses:
        said += " To get your turns by mail, confirm your address by the link that we have mailed."
    return go_to(visit, return_to(visit), said)


def forgot_form(visit: Visit) -> Response:
    return page(visit, "forgot", "Log in by mail")


def forgot(visit: Visit) -> Response:
    try:
        userid = _userid(visit.field("userid"))
        visit.do("forgot", values={"USERID": userid})
    except Refusal as error:
        return page(visit, "forgot", "Log in by mail", 422, error)
    return go_to(visit, "/reset", f"A mail is on its way to {userid}.")


def _owner(visit: Visit, code: str) -> Player:
    return one_use_codes.player_of(visit.club, reset_code(visit.club, code))


def reset_form(visit: Visit, problem: Refusal | None = None) -> Response:
    """Mail scanners open links, so this uses nothing up."""
    code, owner = _code(visit), None
    try:
        owner = _owner(visit, code) if code else None
    except Refusal as error:
        problem = error
    status = 422 if problem else 200
    return page(visit, "reset", "Log in by mail", status, problem, code=code, owner=owner)


def reset(visit: Visit) -> Response:
    code = _code(visit)
    try:
        userid = _owner(visit, code).userid
        if visit.field("only_log_in"):
            visit.do(LOG_IN_BY_CODE, values={"CODE": code})
        else:
            password = password_in(visit, "new_password")
            visit.do("reset", values={"USERID": userid, "CODE": code, "NEW-PASSWORD": password})
    except Refusal as error:
        return reset_form(visit, error)
    begin_session(visit, userid)
    return go_to(visit, "/", "" if visit.field("only_log_in") else "Your new password is set.")


def confirm_form(visit: Visit) -> Response:
    return page(visit, "confirm", "Confirm your address", code=_code(visit))


def confirm(visit: Visit) -> Response:
    try:
        visit.do("verify", values={"CODE": _code(visit) or "-"})
    except Refusal as error:
        return page(visit, "confirm", "Confirm your address", 422, error, code="")
    return go_to(visit, "/", "Thank you. The address is confirmed.")
