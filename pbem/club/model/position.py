"""A board as its log leaves it."""

import json
import secrets
import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pbem.club.model.options import own_options
from pbem.errors import Code, Refusal
from pbem.games import Effect, Options, Setup, View, load_game
from pbem.games.registry import AnyGame, is_game
from pbem.store.boards import Board, BoardStatus, Event, EventKind
from pbem.store.players import Player, PlayerStatus

UNSTORED = 0  # the number of a board that exists only in a preview
_MOST_CACHED = 256
_MOST_RECENT = 8  # a round of the largest game


class Step(NamedTuple):
    """An event that has not been undone."""

    revision: int
    event: Event


class Played(NamedTuple):
    """A move, and what it did."""

    event: Event
    effects: tuple[Effect, ...]


class Ending(NamedTuple):
    status: BoardStatus
    winners: tuple[int, ...]  # players' ids
    reason: str
    drawn: tuple[int, ...] = ()  # who shares a draw, if not all who are still playing


class Position(NamedTuple):
    board: Board
    game: AnyGame
    players: Mapping[int, Player]
    order: tuple[int, ...]  # players' ids by seat, which a swap changes
    state: Any
    revision: int = 0
    steps: tuple[Step, ...] = ()
    gone: frozenset[int] = frozenset()
    ending: Ending | None = None
    recent: tuple[Played, ...] = ()  # the last few moves, back to any other event

    @property
    def title(self) -> str:
        return f"{self.game.title} Board {self.board.number}"

    @property
    def seated(self) -> list[Player]:
        return [self.players[id] for id in self.order]

    @property
    def has_robot(self) -> bool:
        return any(player.is_robot for player in self.seated)

    @property
    def status(self) -> BoardStatus:
        return self.ending.status if self.ending else BoardStatus.ACTIVE

    @property
    def mover(self) -> Player | None:
        return None if self.ending else self.players[self.order[self.game.to_move(self.state)]]

    @property
    def winners(self) -> list[Player]:
        return [self.players[id] for id in self.ending.winners] if self.ending else []

    @property
    def moves(self) -> list[Step]:
        return [step for step in self.steps if step.event.kind == EventKind.MOVE]

    @property
    def still_playing(self) -> list[Player]:
        seats = self.game.seats_in_play(self.state)
        ids = self.order if seats is None else [self.order[seat] for seat in seats]
        return [self.players[id] for id in ids if id not in self.gone]

    @property
    def everyone_has_moved(self) -> bool:
        turns = (event for _, event in self.steps if event.kind in (EventKind.MOVE, EventKind.SWAP))
        return {event.player for event in turns} >= set(self.order)

    @property
    def may_swap(self) -> bool:
        """Only as the second player's first move."""
        if "swap" not in self.board.options or self.ending:
            return False
        movers = {(step.event.kind, step.event.player) for step in self.steps}
        return movers == {(EventKind.MOVE, self.order[0])} and self.game.to_move(self.state) == 1

    def view_of(self, player: Player | None) -> int | None:
        """The seat whose view the player gets, or None for the public one."""
        has_own_view = self.game.has_hands or self.game.faces_reader
        is_seated = player is not None and player.id in self.order
        return self.order.index(player.id) if player and is_seated and has_own_view else None

    def hand_of(self, player: Player | None) -> int | None:
        """Likewise, only where that view has a hand in it."""
        return self.view_of(player) if self.game.has_hands else None

    def facing(self, player: Player | None) -> int | None:
        """Likewise, only where it has none."""
        return None if self.game.has_hands else self.view_of(player)

    def view(self, seat: int | None) -> View:
        return View([player.userid for player in self.seated], seat)

    def as_if_turn_of(self, player_id: int) -> "Position":
        """In which to read and show a queued move."""
        is_waiting = self.mover and self.mover.id != player_id
        return self._replace(state=self.game.out_of_turn(self.state)) if is_waiting else self

    def move_event(self, move: Any, automatic: bool = False) -> Event:
        assert self.mover
        shown = self.game.public_spelling(self.state, move)
        return Event(EventKind.MOVE, self.mover.id, self.game.encode_move(move), shown, automatic)

    def after_move(self, move: Any) -> "Position":
        """Which is not stored."""
        return self.after(self.move_event(move))

    def after(self, event: Event, revision: int | None = None) -> "Position":
        """Any event but an undo, which needs the whole log."""
        revision = revision or self.revision + 1
        steps = (*self.steps, Step(revision, event))
        if event.kind == EventKind.MOVE:
            assert event.move is not None
            move = self.game.decode_move(event.move)
            state = self.game.play(self.state, move)
            effects = tuple(e for e in self.game.effects(self.state, move, state) if e.number)
            recent = (*self.recent, Played(event, effects))[-_MOST_RECENT:]
            return self._replace(revision=revision, steps=steps, recent=recent)._with_state(state)
        next = self._replace(revision=revision, steps=steps, recent=())
        if event.kind == EventKind.SWAP:
            return next._replace(order=(self.order[1], self.order[0], *self.order[2:]))
        if event.kind == EventKind.DRAW:
            return next._replace(ending=Ending(BoardStatus.FINISHED, (), ""))
        if event.kind == EventKind.CANCEL:
            return next._replace(ending=Ending(BoardStatus.CANCELLED, (), ""))
        assert event.player is not None
        if event.kind == EventKind.AWARD:
            return next._replace(ending=Ending(BoardStatus.FINISHED, (event.player,), ""))
        return next._without(self.players[event.player], event.kind)

    def _with_state(self, state: Any) -> "Position":
        if outcome := self.game.outcome(state):
            winners = tuple(self.order[seat] for seat in outcome.winners)
            drawn = tuple(self.order[seat] for seat in outcome.drawn)
            ending = Ending(BoardStatus.FINISHED, winners, outcome.reason, drawn)
            return self._replace(state=state, ending=ending)
        return self._replace(state=state)

    def _without(self, player: Player, how: EventKind) -> "Position":
        left = self._replace(gone=self.gone | {player.id})
        if len(others := left.still_playing) > 1:
            return left._with_state(self.game.leave(self.state, self.order.index(player.id)))
        reason = f"{player.userid} {'resigned' if how == EventKind.RESIGN else 'ran out of time'}."
        return left._replace(
            ending=Ending(BoardStatus.FINISHED, tuple(p.id for p in others), reason)
        )


def opening(board: Board, players: Sequence[Player]) -> Position:
    if not is_game(board.game) or load_game(board.game).rules_version < board.rules_version:
        raise Refusal(
            Code.GAME_MISSING,
            f"Board {board.number} needs {board.game} with rules version {board.rules_version},"
            " which is not installed here. The board is safe; ask the server's operator.",
        )
    game = load_game(board.game)
    state = game.start(
        Setup(len(players), own_options(game, board.options), board.seed, board.rules_version)
    )
    by_id = {player.id: player for player in players}
    return Position(board, game, by_id, tuple(by_id), state)


def practice_board(
    game: AnyGame, names: Sequence[str], options: Options, seed: str = ""
) -> Position:
    """A board that is never stored, with players who have no account."""
    if game.is_daily(options):
        raise Refusal(Code.PRIVATE_BOARD, "The daily game can be played only on a real board.")
    seats = [
        Player(id, name, None, 0, "html", True, PlayerStatus.ACTIVE)
        for id, name in enumerate(names, 1)
    ]
    return opening(blank_board(game, options, seed, None, 0), seats)


def blank_board(game: AnyGame, options: Options, seed: str, day: str | None, now: int) -> Board:
    seed, text = seed or secrets.token_hex(16), json.dumps(options)
    return Board(
        UNSTORED,
        game.name,
        game.rules_version,
        text,
        seed,
        day,
        now,
        now,
        0,
        BoardStatus.ACTIVE,
        None,
    )


_recent: OrderedDict[tuple[str, int, int], Position] = OrderedDict()
_recent_lock = threading.Lock()


def replay(board: Board, players: Sequence[Player], log: Sequence[Event]) -> Position:
    """From a recent position of this board if the log still leads through it, else afresh."""
    steps = standing_steps(log)
    recent = _recent_leading_to(board, steps)
    names = [player.userid for player in players]  # an ending names players, who may be renamed
    is_good = recent and [player.userid for player in recent.players.values()] == names
    position = recent if recent and is_good else opening(board, players)
    position = position._replace(board=board, players={player.id: player for player in players})
    for revision, event in steps[len(position.steps) :]:
        position = position.after(event, revision)
    position = position._replace(revision=len(log))
    remember(position)
    return position


def remember(position: Position) -> None:
    """So that the next replay of its board can start from it."""
    key = position.board.seed, position.board.number, len(position.steps)
    with _recent_lock:
        _recent[key] = position
        _recent.move_to_end(key)
        if len(_recent) > _MOST_CACHED:
            _recent.popitem(last=False)


def is_remembered(board: Board) -> bool:
    """Only a hint: after an undo it may be wrong."""
    return (board.seed, board.number, board.revision) in _recent


def _recent_leading_to(board: Board, steps: tuple[Step, ...]) -> Position | None:
    """Checked against the log at each use, so a rollback or another process cannot mislead it."""
    for count in range(len(steps), 0, -1):
        found = _recent.get((board.seed, board.number, count))
        if found and found.steps == steps[:count]:
            return found
    return None


def standing_steps(log: Sequence[Event]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for revision, event in enumerate(log, 1):
        if event.kind == EventKind.UNDO:
            steps.pop()
        else:
            steps.append(Step(revision, event))
    return tuple(steps)
