"""Deciding a move before it is played: queue, if, submit and confirm."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pbem.club import access
from pbem.club.actors import NOTHING_SEEN
from pbem.club.boards import offers, plans, turns
from pbem.club.letters.board_letter import BoardLetter, diagram_blocks
from pbem.club.letters.letter import Letter
from pbem.club.model.position import Position
from pbem.commands.asking import ask
from pbem.commands.preview import MADE_UP, look_ahead, play_out
from pbem.dispatch.call import Call
from pbem.dispatch.comments import OFFER
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.errors import Code, Misunderstood, Refusal
from pbem.language.kinds import Numbered
from pbem.language.table import Body, Command
from pbem.store.boards import Event, EventKind
from pbem.store.plans import Plan, PlanKind


def _plannable(call: Call, board: int) -> Position:
    position = call.own_board(board)
    _check_plannable(position)
    return position


def can_plan(position: Position) -> bool:
    return not position.game.has_chance and len(position.order) > 1


def _check_plannable(position: Position) -> None:
    if not can_plan(position):
        raise Refusal(
            Code.CANNOT_PLAN,
            "Moves can be planned only against an opponent, in a game with nothing hidden.",
        )


def play_and_plan(call: Call, position: Position, move: Any) -> BoardLetter:
    """The body's `if`, `queue` and `propose` lines are read from the board after the move."""

    def set_plans(after: Position) -> list[str]:
        return [] if after.ending else [_set_plan(call, after, line) for line in call.plans]

    return turns.play(call.club, position, move, call.player_input, set_plans)


def _set_plan(call: Call, position: Position, line: str) -> str:
    """Returns what to tell the player. A line that is wrong does not undo the move."""
    kind, *words = line.split()
    moves = [Numbered(word, None) for word in words]
    try:
        if kind == OFFER:
            offers.make_with_move(call.club, position, call.player)
            return "Your offer of a draw went with your move."
        _check_plannable(position)
        if kind == PlanKind.IF:
            _check_line(call.command, moves)
            return _add_line(call, position, moves)[0]
        if len(moves) > 1:
            raise Refusal(Code.BAD_LINE, "Only one move can be queued.")
        return _add_queued(call, position, moves[0])[0]
    except Refusal as error:
        return f'Your line "{line}" was not set, and nobody else has seen it. {error}'


def _confirmation(call: Call, position: Position, topic: str, *blocks: Block) -> Reply:
    """For the player alone. A reply to it can confirm, but cannot move."""
    letter = Letter(f"pbem: {position.title}, {topic}", blocks, position, looks_ahead=True)
    return Reply([letter], position, position.view_of(call.reader))


def _cleared(call: Call, position: Position, kind: PlanKind, what: str) -> Reply:
    plans.set_own(call.club, position, call.player, kind, [])
    return call.show(BoardLetter(call.club, position, [f"You now have no {what} on this board."]))


@command(
    "GAME queue BOARD USERID PASSWORD MOVE[#N]",
    "Plays a move, read from the board as it stands, when your turn comes and if it is still"
    " legal. If your turn has come meanwhile, a mail asks first. The word none clears it.",
    "trilbert queue 101 bob secret2 b1",
    also=["qmove"],
    writes=True,
)
def queue(call: Call, board: int, move: Numbered) -> Reply:
    if (asked := _late_queue(call, board, move)) is not None:
        return asked
    position, player = _plannable(call, board), call.player
    if move.text == "none":
        return _cleared(call, position, PlanKind.QUEUE, "queued move")
    due, is_turn = len(position.moves) + 1, position.mover == player
    if is_turn and (move.number or 0) <= due:
        chosen = turns.read_turn(call.club, position, player, move)
        return call.announced(turns.play(call.club, position, chosen, call.player_input))
    if move.number is not None and move.number <= due:
        raise Refusal(Code.WRONG_MOVE_NUMBER, f"Your next move will be #{due + 1} at the earliest.")
    text, chosen = _add_queued(call, position, move)
    text += " Played now, it would look like this:"
    diagram = _after(call, position.as_if_turn_of(player.id), chosen)
    return _confirmation(call, position, "move queued", Prose(text), *diagram)


def _late_queue(call: Call, board: int, move: Numbered) -> Reply | None:
    """Asks, if the mail has crossed with the move that it was meant to wait for."""
    club, position = call.club, call.seated_at(board)
    seen, due = [seen.revision for seen in club.seen.of(board)], len(position.moves) + 1
    last = position.moves[-1] if position.moves else None
    is_due = position.mover == call.player and move.number in (None, due) and move.text != "none"
    if not (club.sender and is_due and last) or seen == [position.revision]:
        return None
    _check_plannable(position)
    earlier = access.find_position(
        call.viewer, board, revision=min(seen, default=last.revision - 1)
    ).as_if_turn_of(call.player.id)
    meanings = []
    with suppress(Refusal):
        meant = call.game.queued_move(position.state, turns.read_move(earlier, move.text))
        meanings += [] if meant is None else [call.game.write_move(position.state, meant)]
    if not seen:  # its writer may have read it from the board as it is now
        with suppress(Refusal):
            meanings += [call.game.write_move(position.state, turns.read_move(position, move.text))]
    if move.number and not seen and len(meanings) == 2 and meanings[0] == meanings[1]:
        return None
    late = f"Your queued move came after {last.event.shown} was played, so it is your turn now."
    if not meanings or not call.reader:
        raise Refusal(Code.YOUR_TURN, f"{late} Nothing was queued or played. Send it as a move.")
    now = replace(call, club=club._replace(seen=NOTHING_SEEN), feedback=[late])
    return ask(now, board, None, [*map(call.game.folded, dict.fromkeys(meanings))])


def _add_queued(call: Call, position: Position, move: Numbered) -> tuple[str, Any]:
    own_turn = position.as_if_turn_of(call.player.id)
    chosen = turns.read_move(own_turn, move.text)
    plan = Plan(call.player.id, PlanKind.QUEUE, [call.game.encode_move(chosen)], move.number)
    plans.set_own(call.club, position, call.player, PlanKind.QUEUE, [plan])
    spelling = call.game.write_move(own_turn.state, chosen)
    return f"Your move {spelling} is queued, and nobody else can see it.", chosen


def _after(call: Call, position: Position, move: Any) -> list[Block]:
    return diagram_blocks(look_ahead(position, move), position.facing(call.player))


def _without_then(moves: list[Numbered]) -> list[Numbered]:
    return [move for move in moves if move.text != "then"]


def _check_line(_: Command, moves: list[Numbered]) -> None:
    moves = _without_then(moves)
    if not moves or (len(moves) % 2 and moves[0].text != "none"):
        raise Misunderstood(Code.MISSING_ARGUMENT, "Moves come in pairs: theirs, then your answer.")


@command(
    "GAME if BOARD USERID PASSWORD MOVE[#N] ...",
    "Sets secret conditional moves: if they play THEIRS, you answer MINE. Read each move from"
    " the board before it, as preview shows it. A board holds several lines; none clears them,"
    " or with moves after it the line that begins so.",
    "trilbert if 101 bob secret2 a7 a8 b1 b2",
    shown_as="BOARD USERID PASSWORD THEIRS[#N] [then] MINE [THEIRS MINE ...]",
    writes=True,
    check=_check_line,
)
def conditional(call: Call, board: int, moves: list[Numbered]) -> Reply:
    position, moves = _plannable(call, board), _without_then(moves)
    if len(moves) == 1:
        return _cleared(call, position, PlanKind.IF, "conditional moves")
    if moves[0].text == "none":
        return _clear_line(call, position, moves[1:])
    text, end = _add_line(call, position, moves)
    diagram = diagram_blocks(end, position.facing(call.player))
    blocks = Prose(text), Prose("It would lead to this:"), *diagram
    return _confirmation(call, position, "conditional moves", *blocks)


def _played_out(position: Position, moves: list[Numbered]) -> tuple[Position, list[Event]]:
    end, error = play_out(position, moves[: plans.LONGEST_LINE + 2])
    if error:
        raise error
    return end, [step.event for step in end.steps[len(position.steps) :]]


def _clear_line(call: Call, position: Position, moves: list[Numbered]) -> Reply:
    _, events = _played_out(position, moves)
    plans.drop_line(call.club, position, call.player, [event.move or "" for event in events])
    return call.show(BoardLetter(call.club, position, ["That line is cleared."]))


def _add_line(call: Call, position: Position, moves: list[Numbered]) -> tuple[str, Position]:
    player = call.player
    if position.mover == player:
        raise Refusal(Code.YOUR_TURN, "It is your turn. Move first, and then say what you expect.")
    end, events = _played_out(position, moves)
    for index, event in enumerate(events):
        if event.kind != EventKind.MOVE or (event.player == player.id) != (index % 2 == 1):
            raise Refusal(
                Code.BAD_LINE, f"Move {index + 1} of those given is not an ordinary turn."
            )
    count = plans.add_line(call.club, position, player, [event.move or "" for event in events])
    line = " ".join(event.shown or "" for event in events)
    text = f"The line {line} is set, and nobody else can see it. Lines on this board: {count}."
    return text, end


@command(
    "GAME plans BOARD USERID PASSWORD",
    "Lists your queued, conditional and submitted moves on a board.",
    "trilbert plans 101 bob secret2",
)
def list_plans(call: Call, board: int) -> Reply:
    position = call.seated_at(board)
    own = access.plans_on(call.viewer, position)
    entries = [{"kind": plan.kind, "moves": plans.spelt(position, plan)} for plan in own]
    rows = [(plan.kind, _in_words(position, plan)) for plan in own]
    dropped = access.dropped_plans_on(call.viewer, position)
    blocks = [
        Prose(f"Your plans on {position.title}, which nobody else can see:"),
        table(rows) if rows else Prose("There are none."),
        *(Prose(plans.dropped_in_words(each)) for each in dropped),
    ]
    letter = Letter(f"pbem: {position.title}, your plans", blocks, position)
    return Reply([letter], position, position.view_of(call.reader), {"plans": entries})


def _in_words(position: Position, plan: Plan) -> str:
    moves = plans.spelt(position, plan)
    if plan.kind == PlanKind.IF:
        return ", ".join(map(" then ".join, zip(moves[::2], moves[1::2], strict=True)))
    number = f"#{plan.number}" if plan.number else ""
    return moves[0] + number if moves else "a move that cannot be played as the board stands"


@command(
    "GAME submit BOARD USERID PASSWORD MOVE[#N]",
    "Shows what your move would do, and keeps it for confirm.",
    "trilbert submit 101 alice secret1 a7",
    writes=True,
)
def submit(call: Call, board: int, move: Numbered) -> Reply:
    position, player, game = call.own_board(board), call.player, call.game
    access.check_may_see(call.viewer, position.board)
    turns.check_number(position, move.number)
    turns.check_turn(position, player)
    chosen = turns.read_move(position, move.text)
    plan = Plan(player.id, PlanKind.SUBMIT, [game.encode_move(chosen)])
    plans.replace(call.club, position, player, PlanKind.SUBMIT, [plan])
    made_up = f" {MADE_UP}" if game.has_chance else ""
    shown = game.public_spelling(position.state, chosen)
    return _confirmation(
        call,
        position,
        "move submitted",
        Prose(f"Your move {shown} has not been played yet. It would lead to this.{made_up}"),
        *_after(call, position, chosen),
        Prose("To play it, reply with the word confirm, or send:"),
        Verbatim(f"    {game.name} confirm {position.board.number} {player.userid} PASSWORD"),
    )


@command(
    "GAME confirm BOARD USERID PASSWORD",
    "Plays the move that you submitted, unless the board has changed since.",
    "trilbert confirm 102 alice secret1",
    writes=True,
    body=Body.MOVE_COMMENT,
)
def confirm(call: Call, board: int) -> Reply:
    position = call.own_board(board)
    submitted = plans.of(call.club, position, call.player, PlanKind.SUBMIT)
    if not submitted:
        raise Refusal(
            Code.NOTHING_SUBMITTED,
            "No move is waiting: you submitted none, or the board has changed.",
        )
    chosen = call.game.decode_move(submitted[0].moves[0])
    return call.announced(play_and_plan(call, position, chosen))
