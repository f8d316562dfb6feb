"""The letter that shows a board."""

import hashlib
from collections.abc import Sequence
from datetime import tzinfo
from functools import cached_property, partial
from itertools import accumulate

from pbem.club import access
from pbem.club.clocks.local_time import zone_of
from pbem.club.context import Club
from pbem.club.letters.captions import blunder_line, captions
from pbem.club.letters.clock_lines import clock_lines
from pbem.club.letters.letter import Letter
from pbem.club.letters.tournament_lines import board_notice
from pbem.club.model.position import Position, Step
from pbem.drawing import Block, Figure, Prose, Verbatim, table
from pbem.drawing.blocks import (
    BoardLink,
    ClockLine,
    Comment,
    Detail,
    DiagramKey,
    Note,
    Status,
    Summary,
    YourTurn,
)
from pbem.drawing.time_limit import in_time
from pbem.errors import Remedy
from pbem.games import Key
from pbem.games.options import spell_options
from pbem.language.words import listed
from pbem.store.boards import BoardStatus, EndCause, EventKind
from pbem.store.offers import Offer, OfferKind
from pbem.store.players import Player

_LAST_MOVES = 4


class BoardLetter:
    """What there is to say about one position. Each reader gets a letter of their own."""

    def __init__(
        self,
        club: Club,
        position: Position,
        news: Sequence[str] = (),
        comment: Comment | None = None,
        subject: str = "",
        is_new: bool = False,
    ) -> None:
        self._is_new = is_new
        self.club, self.position, self.news, self.comment = club, position, news, comment
        mark = " **" if comment and position.mover else ""
        self.subject = subject or turn_subject(position) + mark
        self._diagrams: dict[int | None, list[Block]] = {}
        self._letters: dict[tuple[int | None, tuple[str, ...], bool], Letter] = {}
        self._clocks: dict[tzinfo, list[Block]] = {}
        self._answers: dict[int | None, list[Block]] = {}
        self._told_later: list[str] = []
        self._is_current = position.revision == position.board.revision

    def for_reader(
        self, reader: Player | None, feedback: Sequence[str] = (), is_answer: bool = False
    ) -> Letter:
        """`feedback` is for this reader alone. An answer goes to whoever is acting."""
        key = reader.id if reader else None, tuple(feedback), is_answer and not reader
        if key not in self._letters:
            self._letters[key] = self._write(reader, feedback, is_answer)
        return self._letters[key]

    def told_later(self, feedback: Sequence[str]) -> None:
        self._told_later += feedback

    def has_told(self, feedback: Sequence[str]) -> bool:
        """Whether a letter that has been written so far, or the board's next, carries it all."""
        if {*feedback} <= {*self._told_later}:
            return True
        return any({*feedback} <= {*told} for _, told, _ in self._letters)

    def _write(self, reader: Player | None, feedback: Sequence[str], is_answer: bool) -> Letter:
        position, seat = self.position, self.position.view_of(reader)
        site = self.club.settings.public_url
        you = self._acting if is_answer and not reader else reader
        blocks = [
            Summary(f"Summary of {position.title}"),
            *self._welcome(),
            *map(Prose, [*self.news, *feedback, *self.standing_news]),
            *self._second_chance(you),
            *([Detail(board_notice(self.club, position))] if position.board.tournament else []),
            *captions(position, you),
            *self._board(seat, you),
            *([self.comment] if self.comment else []),
            *self.deal(),
            *self._note(reader),
            *(self.deadline if is_answer and not reader else self.clocks(reader)),
            *self._answers[seat],
            *([BoardLink(f"{site}/boards/{position.board.number}")] if site else []),
        ]
        return Letter(self.subject, blocks, position, seat)

    def _welcome(self) -> list[Block]:
        rules = Remedy("For the rules", f"{self.position.game.name} help")
        return [Prose("A new game has begun."), rules] if self._is_new else []

    def _board(self, seat: int | None, reader: Player | None) -> list[Block]:
        if seat not in self._diagrams:
            self._diagrams[seat] = _bare_board(self.position, seat)
            self._answers[seat] = self._how_to_answer(seat)
        return _addressed(self._diagrams[seat], self.position, reader if self._is_current else None)

    @cached_property
    def standing_news(self) -> list[str]:
        position, store = self.position, self.club.store
        if not self._is_current:
            return []
        if position.ending:
            changes = [
                f"{seat.userid} {seat.rating_after} ({seat.rating_after - seat.rating_before:+})"
                for seat in store.boards.seats(position.board.number)
                if seat.rating_after is not None and seat.rating_before is not None
            ]
            return [f"New ratings: {listed(changes)}."] if changes else []
        news = []
        if offer := store.offers.on(position.board.number):
            wish = offer_in_words(offer, position.steps)
            waiting = listed(p.userid for p in position.still_playing if p.id not in offer.agreed)
            whose = "Their" if offer.kind == OfferKind.DRAW else "A"
            news.append(
                f"{position.players[offer.agreed[0]].userid} {wish}. {waiting} can answer with"
                f" accept or reject in place of a move. {whose} move ends the offer."
            )
        if position.may_swap:
            second = position.seated[1].userid
            news.append(f"In place of a move, {second} may swap, and take the first as their own.")
        return news

    def _second_chance(self, reader: Player | None) -> list[Block]:
        position, number = self.position, self.position.board.number
        if not (reader and access.may_take_back_loss(self.club, position, reader)):
            return []
        offer = "You may take that move back and play on. Reply with the word takeback, or send:"
        return [
            Prose(f"{blunder_line(position)} {offer}"),
            Verbatim(f"    {position.game.name} move {number} {reader.userid} PASSWORD takeback"),
        ]

    def _note(self, reader: Player | None) -> list[Block]:
        note = reader and access.note_on(access.recipient(self.club, reader), self.position)
        return [Note("Your private note", note)] if note else []

    def clocks(self, reader: Player | None) -> list[Block]:
        """In the reader's time zone."""
        if not self._is_current or self.position.ending:
            return []
        zone = zone_of(self.club, reader)
        if zone not in self._clocks:
            self._clocks[zone] = [*map(ClockLine, clock_lines(self.club, self.position, zone))]
        return self._clocks[zone]

    @property
    def deadline(self) -> list[Block]:
        """The clocks, for whoever is acting."""
        return self.clocks(self._acting)

    @cached_property
    def _acting(self) -> Player | None:
        return next(filter(self.club.sender_is, self.position.seated), None)

    def deal(self) -> list[Block]:
        position, board = self.position, self.position.board
        if not position.game.has_chance:
            return []
        if position.ending and access.is_deal_open(self.club, board):
            return [Verbatim(f"The deal came from this seed:\n  {board.seed}")]
        if not position.everyone_has_moved:
            digest = seed_digest(board.seed)
            return [Verbatim(f"The SHA-256 of the seed that fixes the deal is:\n  {digest}")]
        return []

    def _how_to_answer(self, seat: int | None) -> list[Block]:
        position, game = self.position, self.position.game
        if not self._is_current:
            return [Prose("This is an earlier position. The board has moved on since.")]
        if not position.mover:
            rematch = f"    {game.name} rematch {position.board.number} USERID PASSWORD"
            review = "For the robot's view of how the game went, reply with just the word review."
            offer = [] if access.why_no_review(self.club, position) else [Prose(review)]
            again = "To play again, a player can reply with just the word rematch, or send:"
            return [*offer, Prose(again), Verbatim(rematch)]
        if position.mover.is_robot:
            return [Prose(f"{position.mover.userid} is thinking.")]
        is_shown = not game.has_hands or seat == position.view_of(position.mover)
        move = game.example_move(position.state) if is_shown else "MOVE"
        userid, number = position.mover.userid, len(position.moves) + 1
        such_as = f" (such as {move})" if is_shown else ""
        return [
            Prose(
                f"To move, {userid} can reply to the newest mail about this board with just the"
                f" move{such_as}, or send:"
            ),
            Verbatim(
                f"    {game.name} move {position.board.number} {userid} PASSWORD {move}#{number}"
            ),
        ]


def offer_in_words(offer: Offer, steps: Sequence[Step]) -> str:
    if offer.kind == OfferKind.DRAW:
        return "offers a draw"
    numbers = accumulate(event.kind == EventKind.MOVE for _, event in steps)
    names = [
        f"{number:d}. {event.shown}" if event.shown else "the swap"
        for number, (_, event) in zip(numbers, steps, strict=True)
    ]
    which = "the last move" if offer.steps == 1 else f"the last {offer.steps} moves"
    return f"asks to take back {which} ({listed(names[-offer.steps :])})"


def turn_subject(position: Position) -> str:
    return f"{position.title} {position.mover.userid}" if position.mover else position.title


def seed_digest(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def status_line(position: Position) -> str:
    if position.mover:
        return f"It is {position.mover.userid}'s turn."
    if position.status == BoardStatus.CANCELLED:
        is_declined = position.board.cause == EndCause.DECLINED
        return "Game was declined." if is_declined else "Game was cancelled."
    if position.winners:
        return f"Game won by {listed(player.userid for player in position.winners)}."
    return "Game was a tie." if len(position.order) > 1 else "Game over."


def board_blocks(position: Position, seat: int | None, reader: Player | None = None) -> list[Block]:
    """`seat` is whose hand to show, and `reader` is who is called "you"."""
    return [*captions(position, reader), *_addressed(_bare_board(position, seat), position, reader)]


def _addressed(blocks: list[Block], position: Position, reader: Player | None) -> list[Block]:
    if not reader or reader != position.mover:
        return blocks
    return [YourTurn(block.text) if isinstance(block, Status) else block for block in blocks]


def _bare_board(position: Position, seat: int | None) -> list[Block]:
    reason = position.ending and position.ending.reason
    return [
        Detail(players_line(position)),
        *([Prose(reason)] if reason else []),
        Status(status_line(position)),
        *_last_moves(position),
        *diagram_blocks(position, seat),
    ]


def diagram_blocks(position: Position, seat: int | None) -> list[Block]:
    game, view = position.game, position.view(seat)
    canvas, notes = game.diagram(position.state, view)
    scene = partial(in_time, game.name, partial(game.scene, position.state, view))
    paragraphs = [DiagramKey(note) if isinstance(note, Key) else Prose(note) for note in notes]
    return [Figure(canvas, scene), *paragraphs]


def players_line(position: Position) -> str:
    game, names = position.game, []
    sides, scores = game.sides(position.state), game.scores(position.state)
    for seat, player in enumerate(position.seated):
        facts = [sides[seat]] if sides else []
        facts += [f"score {scores[seat]}"] if scores else []
        facts += ["has left"] if player.id in position.gone and not position.ending else []
        names.append(f"{player.userid} ({', '.join(facts)})" if facts else player.userid)
    line = f"{'Players' if len(names) > 1 else 'Player'}: {listed(names)}."
    options = " ".join(spell_options(position.board.options))
    return f"{line} Options: {options}" if options else line


def _last_moves(position: Position) -> list[Block]:
    rows, number = [], 0
    before = len(position.moves) - max(_LAST_MOVES, len(position.order))
    for _, event in position.steps:
        is_move = event.kind == EventKind.MOVE
        number += is_move
        if number > before and (is_move or event.kind == EventKind.SWAP):
            userid = position.players[event.player or 0].userid
            rows.append((f"{number}.", userid, event.shown) if is_move else ("", userid, "swap"))
    return [table(rows, title="Last moves:")] if rows else []
