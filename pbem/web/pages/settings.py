"""A player's own settings."""

from collections.abc import Callable
from datetime import datetime

from starlette.responses import Response

from pbem.club import access
from pbem.club.clocks import vacations
from pbem.club.clocks.local_time import moment, zone_named, zone_of
from pbem.commands.accounts import LOG_OUT_EVERYWHERE
from pbem.errors import Misunderstood, Refusal
from pbem.language.kinds import KINDS, read_address
from pbem.language.words import plain, split
from pbem.puzzles.collection import games_with_puzzles
from pbem.web.game_faults import working_games
from pbem.web.pages.accounts import addresses_in, begin_session, password_in
from pbem.web.pages.finding import game_named
from pbem.web.refusals import FieldError, NotFound
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit
from pbem.web.wording import prose_of


def show(visit: Visit, problem: Refusal | None = None, new_key: str = "") -> Response:
    club, me = visit.club, visit.me
    zone = zone_of(club, me)
    booked = [
        (
            moment(v.starts_at, zone),
            moment(v.ends_at, zone),
            datetime.fromtimestamp(v.starts_at, zone).date().isoformat(),
            v.starts_at <= club.now,
        )
        for v in vacations.coming(club, me)
    ]
    return page(
        visit,
        "settings",
        "Settings",
        problem,
        addresses=club.store.players.addresses(me),
        profile=club.store.profiles.of(me.id),
        booked=booked,
        own_keys=[(key.name, moment(key.created_at, zone)) for key in club.store.keys.of(me.id)],
        new_key=new_key,
        puzzle_games=[(game.name, game.title) for game in games_with_puzzles()],
        needs_password=visit.needs_password,
        may_invite=club.settings.signup != "closed" and access.may_invite(club, me),
        vacation_left=vacations.left_in_words(club, me),
        blocked=access.blocked_by(club, me),
        games=[game for game in working_games(club) if 2 in game.players],
    )


def _proof(visit: Visit) -> dict[str, str]:
    if not visit.needs_password:
        return {}
    if not (password := password_in(visit, "password")):
        raise FieldError("password", "Give your password as it is now.")
    return {"PASSWORD": password}


def _preferences(visit: Visit) -> str:
    zone = "_".join(visit.field("timezone").split()) or "UTC"
    if not zone_named(zone):
        raise FieldError("timezone", "That time zone is not known. Try a large city near you.")
    words = ["format", visit.field("format"), "timezone", zone]
    for switch in ("copies", "digest", "autovacation"):
        words += [switch, "on" if visit.field(switch) else "off"]
    if game := visit.field("puzzle"):
        words += ["puzzle", game]
    visit.do("set", values={"WORDS": words})
    return "Your preferences are saved."


def _addresses(visit: Visit) -> str:
    values = {"USERID": visit.me.userid, "ADDRESS": addresses_in(visit), **_proof(visit)}
    visit.do("change address", values=values)
    return "Your addresses are saved."


def _password(visit: Visit) -> str:
    userid, new = visit.me.userid, password_in(visit, "new_password")
    visit.do("change password", values={"USERID": userid, "NEW-PASSWORD": new, **_proof(visit)})
    begin_session(visit, userid)
    return "Your new password is set, and every other session and key has ended."


def _vacation(visit: Visit) -> str:
    if visit.field("off"):
        words = visit.field("off").split()
    elif words := split(visit.field("days")[:100]):
        if visit.field("first_day"):
            words += ["from", visit.field("first_day")]
    else:
        raise FieldError("days", "Give the number of days.")
    try:
        reply = visit.do("vacation", values={"TEXT": words})
    except Misunderstood:
        raise FieldError("days", "Give a number of days, such as 10.") from None
    return prose_of(reply)


def _invite(visit: Visit) -> str:
    if not (friend := read_address(visit.field("friend"))):
        raise FieldError("friend", KINDS["ADDRESS"].rule)
    visit.do("invite", values={"GAME": game_named(visit, visit.field("game")), "ADDRESS": friend})
    return "Your friend has been invited by mail. Their yes starts the game."


def _new_key(visit: Visit) -> Response:
    """It is shown at once, since a message after a redirect would put it in a cookie."""
    kind = KINDS["KEY-NAME"]
    if not (name := kind.read("-".join(split(plain(visit.field("key_name")))))):
        raise FieldError("key_name", kind.rule)
    values = {"USERID": visit.me.userid, "KEY-NAME": name, **_proof(visit)}
    return show(visit, new_key=visit.data("key new", values=values)["key"])


def _revoke_key(visit: Visit) -> str:
    visit.do("key revoke", values={"KEY-NAME": visit.field("revoke")})
    return "That key no longer works."


def _log_out(visit: Visit) -> str:
    visit.do(LOG_OUT_EVERYWHERE)
    visit.set_player(None)
    return "You are logged out in every browser."


def _sign_off(visit: Visit) -> str:
    if not visit.field("sure"):
        raise FieldError("sure", "To close the account, tick the box.")
    visit.do("signoff", values={"USERID": visit.me.userid, **_proof(visit)})
    visit.set_player(None)
    return "Your account is closed. Thank you for playing."


_CHANGES: dict[str, Callable[[Visit], str | Response]] = {
    "preferences": _preferences,
    "addresses": _addresses,
    "password": _password,
    "vacation": _vacation,
    "invite": _invite,
    "key": _new_key,
    "revoke": _revoke_key,
    "logout": _log_out,
    "signoff": _sign_off,
}


def change(visit: Visit) -> Response:
    if not (run := _CHANGES.get(visit.field("change"))):
        raise NotFound("There is no such setting.")
    try:
        said = run(visit)
    except Refusal as error:
        return show(visit, error)
    if isinstance(said, Response):
        return said
    return go_to(visit, "/settings" if visit.player else "/", said)
