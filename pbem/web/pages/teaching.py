"""A class's own page: starting a lesson, and running it."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from starlette.responses import Response

from pbem.club import access
from pbem.club.groups import activities
from pbem.club.model.options import on_a_small_board
from pbem.errors import Refusal, passes
from pbem.games.options import spell_options
from pbem.games.registry import AnyGame
from pbem.language.kinds import TITLE_RULE, read_title
from pbem.store.activities import ActivityKind
from pbem.store.groups import Group
from pbem.store.tournaments import Format
from pbem.web import wording
from pbem.web.game_faults import working_games
from pbem.web.option_fields import chosen_options, fields_for
from pbem.web.pages import matches, pairs, refereeing, tiles
from pbem.web.pages.classes import Work, class_note, own_group, shown_group, work_of
from pbem.web.pages.finding import game_named, name_of
from pbem.web.pages.lists import rows_of
from pbem.web.refusals import FieldError, NotFound
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit

_MOST_TOURNAMENTS, _MOST_ENDED = 10, 60
_ODD_ONES_OPPONENT = "robot-easy"


def show(visit: Visit) -> Response:
    group, shown = shown_group(visit)
    if not passes(own_group, visit):
        return _for_a_member(visit, group, shown)
    work = work_of(visit, group)
    if work and work.is_running and "game" not in visit.query:
        return _during(visit, group, shown, work)
    return _starting(visit)


def _for_a_member(visit: Visit, group: Group, shown: Mapping[str, Any]) -> Response:
    return page(
        visit,
        "group",
        f"Class {group.name}",
        shown=shown,
        note=class_note(visit),
        live=rows_of(visit.club, access.numbered_boards(visit.viewer, shown["boards"])),
        tournaments=access.tournaments_of(visit.viewer, group, _MOST_TOURNAMENTS),
    )


def _other_games(
    visit: Visit, group: Group, shown: Mapping[str, Any], work: Work | None
) -> list[matches.Match]:
    """Those outside tournaments that are live, and those of free play that have ended."""
    viewer, boards = visit.viewer, access.numbered_boards(visit.viewer, shown["boards"])
    if work:
        boards += activities.boards_of(visit.club, group, work.activity, "inactive")[-_MOST_ENDED:]
    own = [b for b in boards if not b.tournament and access.may_referee_board(viewer, b)]
    return matches.of_boards(visit, own)


def _starting(visit: Visit, problem: Refusal | None = None) -> Response:
    group, shown = shown_group(visit)
    work, games = work_of(visit, group), working_games(visit.club)
    named = visit.field("game") or visit.query.get("game")
    game = game_named(visit, named) if named else work.game if work else next(iter(games), None)
    return page(
        visit,
        "class_start",
        f"Class {group.name}",
        problem,
        shown=shown,
        work=work,
        games=games,
        game=game,
        kinds=activities.kinds_for(game) if game else [],
        small_board=spell_options(game.small_board) if game else [],
        option_fields=fields_for(game.options if game else ()),
        others=_other_games(visit, group, shown, work),
        tournaments=access.tournaments_of(visit.viewer, group, _MOST_TOURNAMENTS),
    )


def _during(visit: Visit, group: Group, shown: Mapping[str, Any], work: Work) -> Response:
    tournament, progress = work.tournament, []
    table = matches.crosstable(visit, tournament) if tournament else {}
    if tournament and tournament.format == Format.CONTEST:
        progress = tiles.of_contest(visit, table)
    elif work.activity.kind in (ActivityKind.LESSONS, ActivityKind.PUZZLE):
        progress = tiles.of_exercises(visit, group, work.game, work.activity)
    return page(
        visit,
        "class_during",
        f"Class {group.name}",
        shown=shown,
        work=work,
        desk=tournament and refereeing.desk(visit, tournament, table),
        tiles=progress and tiles.with_away(progress, shown["away"]),
        others=_other_games(visit, group, shown, work),
        here_now=_here(shown),
        free=_free(visit, shown, work) if 2 in work.game.players else [],
    )


def _here(shown: Mapping[str, Any]) -> list[str]:
    return [m["userid"] for m in shown["members"] if m["userid"] not in shown["away"]]


def _free(visit: Visit, shown: Mapping[str, Any], work: Work) -> list[str]:
    """Those who are here, and have no game from this lesson to play."""
    live = rows_of(visit.club, access.numbered_boards(visit.viewer, shown["boards"]))
    new = (row for row in live if row.board.created_at >= work.activity.began_at)
    busy = {userid for row in new for userid in row.players}
    return [userid for userid in _here(shown) if userid not in busy]


def _options(visit: Visit, game: AnyGame, kind: ActivityKind) -> dict[str, Any]:
    """One form serves every kind, so fields that are not for this one are passed over."""
    offered = activities.options_for(game, kind)
    options = chosen_options(offered, visit.fields)
    if (typed := visit.field("title")) and any(option.name == "called" for option in offered):
        if not (title := read_title(typed[:200])):
            raise FieldError("title", TITLE_RULE)
        options["called"] = title
    return options


def start(visit: Visit) -> Response:
    group, game = own_group(visit), game_named(visit, visit.field("game"))
    try:
        if (kind := visit.field("kind")) not in activities.kinds_for(game):
            raise FieldError("kind", "Choose what the class is to do.")
        if not (present := visit.fields.getlist("present")):
            raise FieldError("present", "Tick those who are here.")
        values = {"GROUP": group.name, "|".join(ActivityKind): kind, "PLAYER": present}
        visit.do("teach", game, values, options=_options(visit, game, ActivityKind(kind)))
    except Refusal as error:
        return _starting(visit, error)
    needs_pairs = kind == ActivityKind.PLAY and 2 in game.players
    return go_to(visit, f"/groups/{group.name}{'/pairs' if needs_pairs else ''}")


def _mark(visit: Visit, group: Group, mark: str) -> str:
    """Returns the child's name."""
    if not (userid := visit.field("userid")):
        raise FieldError("userid", "Choose a child first.")
    visit.do("group mark", values={"GROUP": group.name, "away|here": mark, "PLAYER": [userid]})
    return name_of(visit, userid)


def _take_out(visit: Visit, group: Group) -> str:
    return f"{_mark(visit, group, 'away')} is out."


def _bring_in(visit: Visit, group: Group) -> str:
    name, work = _mark(visit, group, "here"), work_of(visit, group)
    if not (work and work.tournament and work.tournament.format == Format.SWISS):
        return f"{name} is in."
    if work.tournament.round == work.tournament.rounds:
        return f"{name} is in, but the last round has begun."
    return f"{name} plays from round {work.tournament.round + 1}."


def _stop(visit: Visit, group: Group) -> str:
    visit.do("group stop", values={"GROUP": group.name})
    return ""


_ACTIONS: dict[str, Callable[[Visit, Group], str]] = {
    "out": _take_out,
    "in": _bring_in,
    "stop": _stop,
}


def act(visit: Visit) -> Response:
    if not (action := _ACTIONS.get(visit.http.path_params["action"])):
        raise NotFound("There is no such page here.")
    group = own_group(visit)
    try:
        said = action(visit, group)
    except Refusal as error:
        said = wording.reason(error)
    return go_to(visit, f"/groups/{group.name}", said)


def _pairing(visit: Visit) -> tuple[Group, Mapping[str, Any], Work]:
    group = own_group(visit)
    _, shown = shown_group(visit)
    work = work_of(visit, group)
    if not work or not work.is_running or 2 not in work.game.players:
        raise NotFound("Start free play at a game for two first.")
    return group, shown, work


def _offered(visit: Visit, shown: Mapping[str, Any]) -> list[str]:
    return [*_here(shown), _ODD_ONES_OPPONENT, visit.me.userid]


def choose_pairs(visit: Visit, problem: Refusal | None = None) -> Response:
    group, shown, work = _pairing(visit)
    free = _free(visit, shown, work)
    free = random.sample(free, min(len(free), pairs.MOST_SEATS))
    if len(free) % 2:
        free.append(_ODD_ONES_OPPONENT)
    title = f"Who plays whom at {work.game.title}"
    return pairs.form(visit, title, free, _offered(visit, shown), f"/groups/{group.name}", problem)


def start_pairs(visit: Visit) -> Response:
    group, shown, work = _pairing(visit)
    options = work.tournament.options if work.tournament else work.activity.options
    try:
        paired, alone = pairs.chosen(visit, _offered(visit, shown))
        if alone:
            raise FieldError("pairs", f"{name_of(visit, alone[0])} has nobody to play.")
        if not paired:
            raise FieldError("pairs", "Choose at least one pair.")
        visit.do(
            "pair", work.game, {"PLAYER": paired}, options=on_a_small_board(work.game, options)
        )
    except Refusal as error:
        return choose_pairs(visit, error)
    return go_to(visit, f"/groups/{group.name}")
