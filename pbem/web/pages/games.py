"""The games on offer, and the form that starts one."""

import random

from starlette.responses import Response

from pbem.club import access
from pbem.club.model.options import challenge_options, options_with_from
from pbem.commands.challenges import player_counts
from pbem.errors import Refusal
from pbem.games.registry import AnyGame
from pbem.language.kinds import read_userid
from pbem.puzzles.collection import has_puzzles
from pbem.store.players import ROBOT, PlayerStatus
from pbem.web.game_faults import working_games
from pbem.web.option_fields import chosen_options, fields_for
from pbem.web.pages.finding import game_named, userids_typed
from pbem.web.pages.lists import listing
from pbem.web.refusals import FieldError
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit

ROBOTS = ("robot-easy", "robot", "robot-hard")
ANYONE = "*"
_MOST_SUGGESTED = 500


def index(visit: Visit) -> Response:
    return page(visit, "games", "Games", games=working_games(visit.club))


def show(visit: Visit, problem: Refusal | None = None) -> Response:
    game, club, me = game_named(visit), visit.club, visit.player
    wanted = read_userid(visit.query.get("opponent", ""))
    met = [player.userid for player in access.opponents_of(club, me)] if me else []
    everyone = (
        [p for p in access.everyone(visit.viewer) if access.may_meet(club, me, p)] if me else []
    )
    others = [p for p in everyone if p.status == PlayerStatus.ACTIVE and not p.is_robot and p != me]
    known = [userid for userid in [wanted, *met] if userid and not ROBOT.fullmatch(userid)]
    first_choice = ANYONE if "seek" in visit.query else wanted or ROBOTS[0]
    return page(
        visit,
        "game",
        game.title,
        problem,
        game=game,
        counts=player_counts(game),
        has_puzzles=has_puzzles(game),
        offered=[*ROBOTS, *dict.fromkeys(known)],
        anyone=ANYONE,
        start_from=visit.field("-from") or visit.query.get("from", ""),
        chosen=visit.fields.getlist("with") if problem else [first_choice],
        also=visit.fields.getlist("also") if problem else ROBOTS[: max(game.players[0] - 2, 0)],
        suggested=[player.userid for player in others[:_MOST_SUGGESTED]],
        option_fields=fields_for(challenge_options(game)),
        sheet_fields=fields_for(game.sheet.options if game.sheet else ()),
        boards=listing(visit, game.name),
    )


def _opponents(visit: Visit, game: AnyGame) -> list[str]:
    typed = userids_typed(visit, "opponents")
    names = [*(typed or visit.fields.getlist("with")), *visit.fields.getlist("also")]
    if ANYONE in names:
        raise FieldError("opponents", "“Anyone” is for a game of two, so choose nobody else.")
    if len(names) + 1 not in game.players:
        wish = "an opponent" if not names else "another number of opponents"
        raise FieldError("opponents", f"Choose {wish}: {game.title} is for {player_counts(game)}.")
    for name in names:
        if not (
            read_userid(name) and (ROBOT.fullmatch(name) or access.player_named(visit.club, name))
        ):
            raise FieldError("opponents", "No player has the userid that is under “Someone else”.")
    return names


def _seek(visit: Visit, game: AnyGame) -> Response:
    if visit.field("first") not in ("", "me"):
        raise FieldError("first", "Against “Anyone” you move first. Or choose an opponent.")
    if visit.field("-from"):
        raise FieldError("opponents", "A game from another board's position needs an opponent.")
    options = chosen_options(challenge_options(game), visit.fields)
    if position := visit.do("seek", game, options=options).position:
        return go_to(visit, f"/boards/{position.board.number}", "Someone was seeking the same.")
    return go_to(visit, "/seeks", "Your seek is listed. The game starts when someone takes it up.")


def challenge(visit: Visit) -> Response:
    game = game_named(visit)
    options = options_with_from(game)
    try:
        has_names = visit.field("opponents") or visit.field("also")
        if visit.fields.getlist("with") == [ANYONE] and not has_names:
            return _seek(visit, game)
        names = _opponents(visit, game)
        seats = {"them": len(names), "any": random.randint(0, len(names))}
        names.insert(seats.get(visit.field("first"), 0), visit.me.userid)
        chosen = chosen_options(options, visit.fields)
        reply = visit.do("challenge", game, {"PLAYER": names}, options=chosen)
    except Refusal as error:
        return show(visit, error)
    assert reply.position
    return go_to(visit, f"/boards/{reply.position.board.number}")
