"""Holds back the part of a player's talk that may be private, which is known by its shape."""

from collections.abc import Collection
from typing import NamedTuple

from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.dispatch.mentions import Mentions
from pbem.language.labels import find_label, is_talk_again
from pbem.language.move_words import bare_words, move_words
from pbem.language.words import unwrapped
from pbem.store.players import Player
from pbem.store.talk import Held

_LEAST_OF_A_NOTE = 10  # characters


class Parted(NamedTuple):
    talk: str
    held: str = ""


def part_talk(
    club: Club, position: Position, writer: Player, text: str, open_moves: Collection[str]
) -> Parted:
    """`open_moves` are being played or asked about, and so are no secret."""
    if position.ending:
        return Parted(text)
    shapes = _Shapes(club, position, writer, open_moves)
    talk, held = list[str](), list[str]()
    is_labelled = False  # a label covers the rest of its paragraph, or else the next
    for line in unwrapped(text.splitlines()):
        if is_labelled and not line.strip():
            is_labelled = held[-1].rstrip("*_ ").endswith((":", "：", "]", "】"))
        if not line.strip():
            talk.append(line)
        elif is_labelled and not is_talk_again(line):
            held.append(line)
        else:
            label = shapes.label_in(line)
            is_labelled = label is not None
            start = 0 if shapes.is_secret(line[:label]) else label
            if start != 0:
                talk.append(line[:start].rstrip())
            if start is not None:
                held.append(line[start:])
    return Parted("\n".join(talk), "\n".join(held))


class _Shapes:
    def __init__(
        self, club: Club, position: Position, writer: Player, open_moves: Collection[str]
    ) -> None:
        self._game, self._mentions = position.game, Mentions(position)
        self._names = [player.userid for player in position.seated if player != writer]
        self._played = {self._game.folded(step.event.shown or "") for step in position.moves}
        self._open = {*map(self._mentions.meaning, open_moves), *self._mentions.last}
        self._open |= {move.rstrip("/\\+") for move in self._open}  # a square, without its tile
        note = club.store.talk.note(position.board.number, writer.id)
        self._note = [" ".join(bare_words(line)) for line in note.splitlines()]

    def label_in(self, line: str) -> int | None:
        return find_label(line, self._names, lambda word: bool(move_words(self._game, word)))

    def is_secret(self, line: str) -> bool:
        said = " ".join(bare_words(line))
        if any(len(noted) >= _LEAST_OF_A_NOTE and noted in said for noted in self._note):
            return True
        return not all(map(self._is_known, self._mentions.in_line(line)))

    def _is_known(self, move: str) -> bool:
        """Where places are renamed, an old move's name may be that of one still to come."""
        if move in self._open or self._mentions.meaning(move) in self._open:
            return True
        return move in self._played and not self._mentions.legal(move)


def keep_held(club: Club, board: int, writer: Player, held: str) -> str:
    """Adds it to the writer's note, and returns what to tell them."""
    talk, most = club.store.talk, club.settings.limits.comment_characters
    note = talk.note(board, writer.id)
    if held not in note:
        talk.save_note(board, writer.id, f"{note}\n{held}".strip()[-2 * most :])
    talk.hold(board, writer.id, held)
    told = f'This may be private, so it was held back and added to your note: "{held}"'
    if club.sender:
        return f"{told} To pass it on, reply with the word send."
    return f"{told} The command send passes it on." if club.is_operator else told


def release_held(club: Club, board: int, writer: Player, held: Held) -> None:
    """It is about to be passed on, so it leaves the note too."""
    talk = club.store.talk
    talk.release(held)
    talk.save_note(board, writer.id, talk.note(board, writer.id).replace(held.text, "").strip())
