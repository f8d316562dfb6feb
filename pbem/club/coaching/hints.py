"""A hint: the robot's move, and why, in words and in rings on the board."""

import re
import secrets
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from pbem import robots
from pbem.club.coaching.reviews import spellings
from pbem.club.letters.board_letter import diagram_blocks
from pbem.club.model.position import Position
from pbem.drawing import Block, Disc, Figure, Ink, Prose, Scene, Shape
from pbem.games import Effect, EffectKind
from pbem.games.registry import AnyGame
from pbem.language.words import listed
from pbem.plurals import counted
from pbem.robots.reasons import THREATS_MADE, Reason, ReasonKind, reasons_for

_LEVEL = robots.LEVELS["robot"]
_MOST_NAMED = 4
_DEALS_COMPARED = 12
# What is in brackets names moves, and is left out where the board does not show their names.
_WORDS = {
    ReasonKind.WINS: "It wins at once.",
    ReasonKind.STOPS_THREAT: "It stops {other}'s threat to win[ with {any}].",
    ReasonKind.TWO_THREATS: "It makes two threats[, {all}], and {other} cannot stop both.",
    ReasonKind.SURE_THREAT: "It threatens to win[ with {any}], and {other} has no safe answer.",
    ReasonKind.THREAT: "It threatens to win[ with {any}].",
    ReasonKind.LEAVES_NO_SAFE_MOVE: "It leaves {other} no safe move.",
    ReasonKind.ONLY_SAFE_MOVE: "Every other move loses, or lets {other} win with the next.",
    ReasonKind.AVOIDS: "It is safe, while some moves[, such as {any},] give {other} the game.",
    ReasonKind.NO_SAFE_MOVE: "No move is safe now: each loses, or lets {other} win with the next.",
}
_GAINS = {
    EffectKind.TRAPPED: ("traps", "tile"),
    EffectKind.CLOSED: ("closes", "loop"),
    EffectKind.CLEARED: ("clears", "row"),
    EffectKind.SCORED: ("scores", "point"),
}
_NO_REASON = "There is no simple reason: it came out best when the robot looked ahead."


class Hint:
    """For the player to move. Making one takes a search."""

    def __init__(self, position: Position) -> None:
        game = position.game
        self._position = position
        # The search is never given what the player may not see.
        self._seen = self._redealt()
        self._analysis = robots.analyse(game, self._seen, _LEVEL, secrets.token_hex())
        self._reasons = reasons_for(game, self._seen, self._analysis.move)
        self._line = spellings(game, self._seen, self._analysis.line)

    def _redealt(self) -> Any:
        game, state = self._position.game, self._position.state
        return game.redeal(state, game.to_move(state), secrets.token_hex())

    def _after(self) -> Position:
        """Only for a game with nothing hidden."""
        return self._position.after_move(self._analysis.move)

    def _spelt(self, reason: Reason[Any]) -> list[str]:
        position = self._after() if reason.kind in THREATS_MADE else self._position
        return [position.game.write_move(position.state, move) for move in reason.moves]

    def _threats(self, *kinds: ReasonKind) -> list[str]:
        return [move for r in self._reasons if r.kind in kinds for move in self._spelt(r)]

    def _advice(self, is_spelt: bool = True) -> str:
        why = [self._in_words(reason, is_spelt) for reason in self._reasons]
        why = [*why, *self._gains] or [_NO_REASON]
        if not any(reason.kind == ReasonKind.WINS for reason in self._reasons):
            is_sure_win = self._analysis.proved and self._analysis.value == 1
            why.insert(0 if is_sure_win else len(why), _outlook(self._analysis))
        return " ".join([f"Hint: try {self._line[0] if is_spelt else 'the move shown'}.", *why])

    def _in_words(self, reason: Reason[Any], is_spelt: bool) -> str:
        position, moves = self._position, self._spelt(reason)[:_MOST_NAMED]
        other = listed(player.userid for player in position.seated if player != position.mover)
        words = re.sub(r"\[(.*)\]", r"\1" if is_spelt else "", _WORDS[reason.kind])
        return words.format(other=other, any=listed(moves, "or"), all=listed(moves))

    @cached_property
    def _gains(self) -> list[str]:
        """What the move does in each of several deals, so that it rests on no hidden tile."""
        game, move = self._position.game, self._analysis.move
        deals = (self._redealt() for _ in range(_DEALS_COMPARED))
        first, *others = (game.effects(deal, move, game.play(deal, move)) for deal in deals)
        sure = [effect for effect in first if all(effect in other for other in others)]
        gains = [*filter(None, map(self._gain, sure))]
        return [f"It {listed(gains)}."] if gains else []

    def _gain(self, effect: Effect) -> str:
        kind, number, seat = effect
        if seat is None and number and kind in _GAINS:
            verb, noun = _GAINS[kind]
            return f"{verb} {counted(number, noun)}"
        player = None if seat is None else self._position.seated[seat]
        if kind == EffectKind.PUT_OUT and player and player != self._position.mover:
            return f"puts {player.userid} out"
        return ""

    def news(self) -> list[str]:
        going_on = [f"Play might go on: {' '.join(self._line[1:])}"] if self._line[1:] else []
        return [self._advice(), *going_on]

    def data(self) -> dict[str, Any]:
        return {
            "move": self._line[0],
            "value": round(self._analysis.value, 2),
            "line": self._line,
            "proved": self._analysis.proved,
            "advice": self._advice(),
            "advice_without_names": self._advice(is_spelt=False),
            "reasons": [{"kind": r.kind, "moves": self._spelt(r)} for r in self._reasons],
        }

    def marked(self, blocks: Sequence[Block]) -> list[Block]:
        """The blocks of a board, with rings in its picture. The move's threats get their own."""
        game, stopped = self._position.game, self._threats(ReasonKind.STOPS_THREAT)
        ringed = [
            _ringed(game, block, self._line[:1], stopped) if isinstance(block, Figure) else block
            for block in blocks
        ]
        if self._threats(ReasonKind.STOPS_THREAT, *THREATS_MADE):
            ringed.append(Prose("In a picture, the move has a green ring and a threat a purple."))
        return [*ringed, *self.threats_shown()]

    def threats_shown(self) -> list[Block]:
        """They are spelt as on the board after the move, whose places may have other names."""
        if not (made := self._threats(*THREATS_MADE)):
            return []
        figure = diagram_blocks(self._after(), self._position.facing(self._position.mover))[0]
        assert isinstance(figure, Figure)
        heading = f"This is the board as it would be after {self._line[0]}, with its threats."
        return [Prose(heading), _ringed(self._position.game, figure, [], made)]


def _outlook(analysis: robots.Analysis[Any]) -> str:
    if analysis.proved:
        results = {1.0: "It is proved to win.", 0.0: "It is proved to draw, and nothing wins."}
        return results.get(analysis.value, "Every move is proved to lose against best play.")
    if abs(analysis.value) < 0.15:
        return "The robot judges the game to be about level."
    return f"The robot judges that you are {'ahead' if analysis.value > 0 else 'behind'}."


def _ringed(
    game: AnyGame, figure: Figure, moves: Collection[str], threats: Collection[str]
) -> Figure:
    assert figure.scene
    scene = figure.scene()
    marks = [*rings(game, scene, threats), *rings(game, scene, moves, Ink.GREEN, 1.4)]
    marked = scene._replace(shapes=[*scene.shapes, *marks])
    return Figure(figure.canvas, lambda: marked, is_marked=True)


def rings(
    game: AnyGame, scene: Scene, moves: Collection[str], ink: Ink = Ink.PURPLE, size: float = 1.05
) -> list[Shape]:
    """Round the places of these moves. The usual ink and size are a threat's."""
    wanted, shapes = set(map(game.folded, moves)), list[Shape]()
    for centre, radius, _, here in scene.targets:
        if not wanted.isdisjoint(map(game.folded, here)):
            shapes.append(Disc(centre, size * radius, None, Ink.BLACK, 0.32 * radius))
            shapes.append(Disc(centre, size * radius, None, ink, 0.22 * radius))
    return shapes
