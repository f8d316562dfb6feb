"""Signing up, logging in and out, and the pages that mailed codes link to."""

from starlette.responses import Response

from pbem.club import access
from pbem.club.accounts import login, one_use_codes, recovery
from pbem.club.accounts.addresses import unconfirmed_of
from pbem.club.actors import Visitor
from pbem.club.clocks.local_time import zone_named
from pbem.commands.for_pages import LOG_IN_BY_CODE
from pbem.errors import Code, Refusal
from pbem.language.kinds import KINDS, read_address, read_userid
from pbem.language.words import normalised, split
from pbem.store.players import Player
from pbem.web.refusals import FieldError
from pbem.web.rendering import go_to, page, return_to
from pbem.web.visit import Visit
from pbem.web.wording import CONFIRM, Button, prose_of


def password_in(visit: Visit, field: str) -> str:
    return normalised(visit.field(field)[:1000])


def addresses_in(visit: Visit) -> list[str]:
    found = [*map(read_address, split(visit.field("addresses")[:2000].replace(",", " ")))]
    if None in found:
        raise FieldError("addresses", KINDS["ADDRESS"].rule)
    return [*filter(None, found)]


def _account(text: str) -> str:
    """A userid or an address."""
    typed = normalised(text[:300]).strip()
    if account := read_address(typed) or read_userid(typed.lower()):
        return account
    raise Refusal(Code.UNKNOWN_PLAYER, "That is neither a userid nor an address.", "userid")


def _code(visit: Visit) -> str:
    typed = visit.field("code") or visit.query.get("code", "")
    return one_use_codes.picked_from(normalised(typed[:200]).strip().lower())


def check_login(visit: Visit, userid: str, password: str) -> Player:
    account, club = _account(userid), visit.home.club(Visitor(client=visit.client))
    check = login.log_in_by_address if read_address(account) else login.log_in
    return check(club, visit.home.passwords, account, normalised(password[:1000]))


def begin_session(visit: Visit, userid: str, by_code: bool = False) -> None:
    visit.set_player(access.player_named(visit.club, userid), by_code)


def login_form(visit: Visit) -> Response:
    return page(visit, "login", "Log in")


def log_in(visit: Visit) -> Response:
    try:
        player = check_login(visit, visit.field("userid"), visit.field("password"))
        # Or anyone could send a link that puts its reader into the sender's account unawares.
        if visit.field("by_slip") and not access.recipient(visit.club, player).groups:
            raise Refusal(Code.NOT_ALLOWED, "That link is not from a class's slip. Log in here.")
        visit.set_player(player)
    except Refusal as error:
        return page(visit, "login", "Log in", error, 401)
    return go_to(visit, return_to(visit))


def log_out(visit: Visit) -> Response:
    visit.set_player(None)
    return go_to(visit, "/")


def signup_form(visit: Visit) -> Response:
    return page(visit, "signup", "Sign up")


def sign_up(visit: Visit) -> Response:
    try:
        if not (userid := read_userid(normalised(visit.field("userid")[:100]).strip().lower())):
            raise FieldError("userid", KINDS["USERID"].rule)
        password, addresses = password_in(visit, "new_password"), addresses_in(visit)
        visit.do(
            "signup", values={"USERID": userid, "NEW-PASSWORD": password, "ADDRESS": addresses}
        )
    except Refusal as error:
        return page(visit, "signup", "Sign up", error)
    begin_session(visit, userid)
    if zone := zone_named(visit.field("timezone")):
        visit.do("set", values={"WORDS": ["timezone", zone]})
    if not addresses:
        return go_to(visit, return_to(visit), f"Welcome, {userid}.")
    said = f"Welcome, {userid}. To get your turns by mail, confirm your address."
    return go_to(visit, return_to(visit), said, CONFIRM)


def forgot_form(visit: Visit, problem: Refusal | None = None) -> Response:
    userid = read_userid(visit.query.get("userid", "")) or ""
    return page(visit, "forgot", "Log in by mail", problem, userid=userid)


def forgot(visit: Visit) -> Response:
    try:
        [reply] = visit.run(["forgot", _account(visit.field("userid"))])
    except Refusal as error:
        return forgot_form(visit, error)
    if reply.error:
        return forgot_form(visit, reply.error)
    return go_to(visit, "/reset", prose_of(reply))


def reset_form(visit: Visit, problem: Refusal | None = None) -> Response:
    """Mail scanners open links, so this uses nothing up."""
    code, owner = _code(visit), None
    try:
        owner = recovery.find_code(visit.club, code)[1] if code else None
    except Refusal as error:
        problem = error
    return page(visit, "reset", "Log in by mail", problem, code=code, owner=owner)


def reset(visit: Visit) -> Response:
    code, only_log_in = _code(visit), bool(visit.field("only_log_in"))
    try:
        userid = recovery.find_code(visit.club, code)[1].userid
        if only_log_in:
            visit.do(LOG_IN_BY_CODE, values={"CODE": code})
        else:
            password = password_in(visit, "new_password")
            visit.do("reset", values={"USERID": userid, "CODE": code, "NEW-PASSWORD": password})
    except Refusal as error:
        return reset_form(visit, error)
    begin_session(visit, userid, by_code=only_log_in)
    if not only_log_in:
        return go_to(visit, "/", "Your new password is set.")
    said = f"You are logged in as {userid}."
    if not visit.me.password_hash:
        said += " The account has no password now."
    return go_to(visit, "/", said, Button("Choose a password", "/settings#password"))


def confirm_form(visit: Visit, problem: Refusal | None = None) -> Response:
    return page(
        visit,
        "confirm",
        "Confirm your address",
        problem,
        code="" if problem else _code(visit),
        unconfirmed=unconfirmed_of(visit.club, visit.player) if visit.player else [],
        remedy=None,  # it is this page
    )


def confirm(visit: Visit) -> Response:
    try:
        if visit.field("again"):
            return go_to(visit, "/confirm", prose_of(visit.do("verify")))
        visit.do("verify", values={"CODE": _code(visit) or "-"})
    except Refusal as error:
        return confirm_form(visit, error)
    return go_to(visit, "/", "Thank you. The address is confirmed.")
