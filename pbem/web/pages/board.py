"""A board's page: the position, the move being built, the replay, and what else can be done."""

from typing import Any, NamedTuple

from starlette.responses import Response

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards import plans, unseen
from pbem.club.boards.actions import Action, allowed_actions
from pbem.club.boards.turns import read_move
from pbem.club.clocks import turn_clock
from pbem.club.clocks.local_time import duration
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter, status_line
from pbem.club.letters.board_news import news_on
from pbem.club.letters.captions import blunder_line, goal_line, happened_line
from pbem.club.model.position import Position
from pbem.commands import TABLE
from pbem.commands.challenges import seats_for_rematch
from pbem.commands.for_pages import MOST_TRIED, can_be_tried
from pbem.commands.planning import can_plan
from pbem.drawing import Ink
from pbem.errors import Code, Refusal, passes
from pbem.games import Display, Steps
from pbem.games.options import spell_options
from pbem.games.registry import AnyGame
from pbem.language.table import Command
from pbem.store.boards import EventKind
from pbem.store.players import Player
from pbem.web import coordinates, pictures
from pbem.web.game_faults import noting
from pbem.web.pages import coaching, moving
from pbem.web.pages.finding import board_named, look
from pbem.web.pages.moving import Draft, Place
from pbem.web.rendering import page
from pbem.web.visit import Visit, number_in
from pbem.web.waiting import seen_word
from pbem.web.wording import time_left

_CHANGED = "The board has changed since that page was made. Here it is as it stands."


class Seat(NamedTuple):
    userid: str
    side: str
    score: int | None
    ink: Ink | None
    time: str  # all that is left, where a board has a total
    is_mover: bool
    is_out: bool


def show(visit: Visit, problem: Refusal | None = None) -> Response:
    number, game = board_named(visit)
    with noting(visit.club, number, "its page"):
        return _show(visit, Place.read(number, visit.query), game, problem)


def _show(visit: Visit, place: Place, game: AnyGame, problem: Refusal | None) -> Response:
    club, number = visit.club, place.number
    [stamp] = club.store.listings.stamps([number])  # first, so that no later change is missed
    now_seen = unseen.marks(club, visit.player, number) if visit.player else []
    latest, seat = look(visit, number, game)
    total = len(latest.moves)
    if not can_be_tried(latest):
        place = place._replace(line=None)
    if place.line is None and place.at == total:
        place = place.moved(None)
    elif place.line is not None and place.at is None:
        place = place._replace(at=total)
    position = latest
    try:
        if place.at is not None:
            position, _ = look(visit, number, game, place.at, place.line or ())
    except Refusal:
        if latest.revision == len(latest.steps):  # no undo can have taken that position away
            raise
        place, problem = place.moved(None), Refusal(Code.STALE_REPLY, _CHANGED)
    actions = allowed_actions(club, latest, visit.player)
    is_turn, draft = Action.MOVE in actions and place.at is None, None
    if is_turn or (place.line is not None and position.mover and len(place.line) < MOST_TRIED):
        try:
            draft = moving.draft(position, _steps(visit, position, is_turn), seat)
        except Refusal as error:
            problem, draft = error, moving.draft(position, Steps(), seat)
    elif actions and place.at is None and any(moving.steps_in(position.game, visit.query)):
        problem = Refusal(Code.STALE_REPLY, _CHANGED)
    display = draft.partial.display if draft else pictures.display_of(position, seat)
    laid = () if draft and draft.is_picking else display.laid
    if draft and draft.move and is_turn:
        display = coaching.with_threats(visit, position, draft.move, display)

    def link(steps: Steps) -> str:
        target = "#chosen" if place.is_zoomed else "#play"
        return place.link(revision=position.revision, **steps._asdict()) + target

    def staying(action: str) -> str:
        if draft and any(draft.steps):
            return place.link(action, revision=position.revision, **draft.steps._asdict())
        return place.link(action)

    seats = _seats(club, position, display)
    may_read, letter = visit.player in latest.seated, BoardLetter(club, latest)
    response = page(
        visit,
        "board",
        latest.title,
        problem,
        409 if problem and problem.code == Code.STALE_REPLY else None,
        game=game,
        place=place,
        latest=latest,
        position=position,
        count=total if place.at is None else place.at,
        moves=_move_list(latest, seats),
        seats=_from_reader(seats, visit.player),
        status_line=status_line(position),
        goal_line=goal_line(latest, visit.player, with_letter=False),
        happened_line=happened_line(position, visit.player),
        display=display,
        own_seat=position.seated.index(visit.player) if visit.player and may_read else None,
        board=pictures.board(display.scene, draft.partial.spots if draft else (), link, laid),
        link=link,
        staying=staying,
        draft=draft,
        is_turn=is_turn,
        is_seated=visit.player in latest.seated,
        actions=actions,
        example=game.example_move(position.state) if is_turn else "",
        can_try=can_be_tried(position) and not position.ending,
        has_hint=is_turn and coaching.has_hint(visit, latest),
        no_review=access.why_no_review(club, latest),
        review=coaching.review_at(visit, latest, place),
        keepable=_keepable(visit, latest, place, draft),
        diagram=game.diagram(position.state, position.view(seat)),
        asks_to_resign=visit.query.get("ask") == "resign" and Action.RESIGN in actions,
        talk=visit.data("talk", game, {"BOARD": number})["talk"] if may_read else [],
        seen=seen_word(club.store, stamp, with_talk=may_read),
        just_now=happened_line(latest, visit.player) if place.at is not None else "",
        news=news_on(club, latest),
        offer=club.store.offers.on(number),
        time_left=_time_left(club, latest),
        facts=[*letter.clocks(visit.player), *letter.deal()],
        options=spell_options(latest.board.options),
        rematch=club.store.notices.rematch_of(number),
        has_coordinates=coordinates.are_wanted(visit),
        site=club.settings.public_url or str(visit.http.base_url).rstrip("/"),
        **_own(visit, latest, actions),
    )
    if visit.player:
        unseen.mark_seen(club, visit.player, now_seen)
    return coordinates.remembered(visit, response)


def _steps(visit: Visit, position: Position, is_turn: bool) -> Steps:
    steps = moving.steps_in(position.game, visit.query)
    is_begun = any(steps) or "place" in visit.query
    if is_turn and is_begun and number_in(visit.query.get("revision")) != position.revision:
        raise Refusal(Code.STALE_REPLY, _CHANGED)
    if (index := number_in(visit.query.get("place"))) is not None and not any(steps):
        spots = moving.draft(position, steps, position.view_of(position.mover)).partial.spots
        if index < len(spots):
            steps = Steps(*map(position.game.folded, spots[index].steps))
    return steps


def _seats(club: Club, position: Position, display: Display) -> dict[int | None, Seat]:
    """By the player's id, in the order of play."""

    def time(player: Player) -> str:
        is_timed = position.board.to_move and not player.is_robot
        left = turn_clock.total_left(club, position.board, player.id) if is_timed else None
        return "" if left is None else duration(left)

    game, playing = position.game, position.still_playing
    sides, scores = game.sides(position.state), game.scores(position.state)
    return {
        player.id: Seat(
            player.userid,
            sides[seat] if sides else "",
            scores[seat] if scores else None,
            display.inks[seat] if seat < len(display.inks) else None,
            time(player),
            player == position.mover,
            player not in playing and not position.ending,
        )
        for seat, player in enumerate(position.seated)
    }


def _move_list(latest: Position, seats: dict[int | None, Seat]) -> list[tuple[Seat, str]]:
    moves: list[tuple[Seat, str]] = []
    for _, event in latest.steps:
        if event.kind == EventKind.MOVE:
            moves.append((seats[event.player], event.shown or ""))
        elif event.kind == EventKind.SWAP:
            ink = seats[event.player].ink  # the moves so far have changed sides
            moves = [(seat._replace(ink=ink), f"{shown}, swapped") for seat, shown in moves]
    return moves


def _from_reader(seats: dict[int | None, Seat], reader: Player | None) -> list[Seat]:
    """The reader's own comes first, and the others in the order in which they follow."""
    first = [*seats].index(reader.id) if reader and reader.id in seats else 0
    in_order = [*seats.values()]
    return in_order[first:] + in_order[:first]


def _keepable(visit: Visit, latest: Position, place: Place, draft: Draft | None) -> list[str]:
    """The line being tried, if it starts from now and could become the player's plans."""
    is_now = place.line is not None and place.at == len(latest.moves) and not latest.ending
    if not (is_now and visit.player in latest.still_playing and can_plan(latest)):
        return []
    line = [*(place.line or ()), *filter(None, [draft and draft.move])]
    if len(line) == 1 and visit.player:  # it may be one that only the opponent can make
        return line if passes(read_move, latest.as_if_turn_of(visit.player.id), line[0]) else []
    return line


def _time_left(club: Club, latest: Position) -> str:
    if not (deadline := turn_clock.deadline(club, latest.board)):
        return ""
    if turn_clock.is_on_vacation(club, latest.board):
        return "on vacation"
    return time_left(deadline - club.now)


def _own(visit: Visit, latest: Position, actions: list[Action]) -> dict[str, Any]:
    """What is for this visitor alone."""
    club, me, number = visit.club, visit.player, latest.board.number
    has_plans = bool(actions) and can_plan(latest)
    dropped = access.dropped_plans_on(visit.viewer, latest) if has_plans else []
    is_watching = me and club.store.interests.is_watching(latest.game.name, number, me.id)
    has_company = any(not player.is_robot and player != me for player in latest.seated)
    chat = Command(TABLE.form("chat", per_game=True), latest.game, {"BOARD": number}, {})
    may_chat = me in latest.seated and has_company
    return {
        "plans": visit.data("plans", latest.game, {"BOARD": number})["plans"]
        if has_plans
        else None,
        "dropped": [plans.dropped_in_words(each) for each in dropped],
        "note": access.note_on(visit.viewer, latest),
        "held": me in latest.seated and access.held_talk(Viewer(club, me), latest),
        "blunder": access.may_take_back_loss(club, latest, me)
        and blunder_line(latest, coordinates.are_wanted(visit)),
        "may_rematch": latest.ending
        and me in latest.seated
        and passes(seats_for_rematch, visit.viewer, latest),
        "is_watching": is_watching,
        "may_chat": may_chat and not access.why_no_words(visit.viewer, me, chat),
    }
