"""Reads the record of a game: one of ours, or one as Trax players publish them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pbem.errors import Code, Refusal, Remedy
from pbem.games.options import spell_options
from pbem.games.records import RecordFormat
from pbem.games.registry import AnyGame, is_game, load_game
from pbem.language.kinds import Numbered
from pbem.language.record_lines import Line, is_prose, is_step, lines_of, opening_number
from pbem.language.record_moves import read_moves
from pbem.language.words import listed, plain

MOST_CHARACTERS = 2_000_000
_FIELD = re.compile(r"\s*([a-z]{4,12})\s*:(?:\s+|$|(?=\D))(.*)", re.IGNORECASE)
_FIELDS = ("game", "board", "options", "players", "started", "ended", "result")
_VERSUS = re.compile(r"\s+(?:v|vs|versus)\.?\s+", re.IGNORECASE)
_HEADING = re.compile(r"#|\[|[-=*_]{3}|(game|round) #?[0-9]+\W*$", re.IGNORECASE)
_NAME = re.compile(r"[\w .'-]{1,30}")


class Skipped(NamedTuple):
    comments: int
    variations: int
    lines: list[int]  # with other text


class Record(NamedTuple):
    options: list[str]
    players: list[str]  # none, if it does not name them
    steps: list[Numbered]  # each move with its number, and other events without
    closing: str  # such as "resigns"
    skipped: Skipped


def records_in(game: AnyGame, text: str) -> list[Callable[[], Record]]:
    """A reader for each, since only one of many may be wanted."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(Code.LIMIT, f"A record may have at most {MOST_CHARACTERS:,} characters.")
    if own := game.record_format:
        return [partial(_read_in_own_format, game, own, each) for each in own.split(text)]
    return [partial(read_record, game, lines) for lines in split_records(game, text)]


def _read_in_own_format(game: AnyGame, own: RecordFormat, text: str) -> Record:
    record = own.read(text)
    steps = [Numbered(move, number) for number, move in enumerate(record.moves, 1)]
    players, closing = _seats(game, record.players), ""
    if record.winners is not None and players:
        winners = listed(players[seat] for seat in record.winners)
        closing = f"a win for {winners}" if winners else "a draw"
    return Record(spell_options(record.options), players, steps, closing, Skipped(0, 0, []))


def _seats(game: AnyGame, players: Sequence[str]) -> list[str]:
    """Their names, if there are as many as can play and all are fit to show."""
    if len(players) not in game.players:
        return []
    if all(map(_NAME.fullmatch, players)):
        return [*players]
    return [f"player{seat}" for seat in range(1, len(players) + 1)]


def split_records(game: AnyGame, text: str) -> list[list[Line]]:
    """One begins where a game is named again, or where moves start afresh, with their heading."""
    lines = [part for line in lines_of(game, text) for part in _cut_at_restarts(game, line)]
    lines = [line for line in lines if line.text or line.comments or line.variations]
    restarts = _restarts(game, lines)
    starts, heading_at = [0], None
    is_named = has_moves = is_numbered = False
    for at, line in enumerate(lines):
        if _game_named(line.text):
            if is_named or has_moves:
                starts.append(heading_at or at)
            is_named, has_moves, heading_at = True, False, None
        elif _is_heading(line.text):
            if has_moves:
                heading_at = heading_at or at
        elif not has_moves:
            has_moves = _has_moves(game, line)
            is_numbered = opening_number(game, line.words) is not None
        elif at in restarts or (heading_at and not is_numbered and _has_moves(game, line)):
            starts.append(heading_at or at)
            is_named, is_numbered, heading_at = False, at in restarts, None
        elif opening_number(game, line.words):
            heading_at = None
    records = (lines[start:end] for start, end in pairwise([*starts, len(lines)]))
    return [record for record in records if any(line.text for line in record)]


def _cut_at_restarts(game: AnyGame, line: Line) -> Iterator[Line]:
    """Two games may share a line."""
    words, start = line.words, 0
    if opening_number(game, words):
        for at in range(2, len(words) - 1):
            follows_move = isinstance(words[at - 1], str) and not is_prose(game, words[at - 1])
            is_resumed = at == start + 2  # as in: 1. a {comment} 1... b
            if words[at] == 1 and follows_move and is_step(game, words[at + 1]) and not is_resumed:
                yield line._replace(words=words[start:at])
                line, start = line._replace(text="1", comments=0, variations=0), at
    yield line._replace(words=words[start:])


def _restarts(game: AnyGame, lines: list[Line]) -> set[int]:
    """Which lines have a move 1. Prose may begin with one too, but no move 2 follows that."""
    numbered = [at for at, line in enumerate(lines) if opening_number(game, line.words)]
    restarts = set[int]()
    for at, following in pairwise([*numbered, numbered[0] if numbered else 0]):
        words = lines[at].words
        goes_on = 2 in words[2:4] or lines[following].words[0] == 2
        if words[0] == 1 and (goes_on or not any(is_prose(game, word) for word in words)):
            restarts.add(at)
    return restarts


def _game_named(line: str) -> AnyGame | None:
    name = re.sub(r"^game\s*:|[\s\"-]", "", line[:40].lower()).replace("\u00d7", "x")
    name = "trax" if name == "supertrax" else name
    return load_game(name) if name.isalnum() and is_game(name) else None


def _field(line: str) -> tuple[str, str]:
    """Its name, if it has one, and its value."""
    field = _FIELD.fullmatch(line)
    return (field[1].lower(), field[2]) if field else ("", line)


def _is_heading(line: str) -> bool:
    name, value = _field(line)
    sides = _VERSUS.split(value)
    is_pairing = len(sides) > 1 and all(map(_NAME.fullmatch, sides))
    return name in _FIELDS or is_pairing or bool(_HEADING.match(line))


def _has_moves(game: AnyGame, line: Line) -> bool:
    words = line.words
    if opening_number(game, words) == 1:
        return True
    is_mostly_prose = 2 * sum(is_prose(game, word) for word in words) > len(words)
    return not is_mostly_prose and any(is_step(game, word) for word in words[:3])


def read_record(game: AnyGame, lines: list[Line]) -> Record:
    options, players, start, passed = list[str](), list[str](), len(lines), set[int]()
    for at, line in enumerate(lines):
        name, value = _field(line.text)
        if named := _game_named(line.text):
            _check_same_game(game, named)
        elif name == "options":
            options = plain(value).split()
        elif name == "players" or (name not in _FIELDS and _VERSUS.search(value)):
            players = [name.strip() for name in _VERSUS.split(value)]
        elif _is_heading(line.text) or not line.text:
            continue
        elif _has_moves(game, line):
            start = at
            break
        else:
            passed.add(line.number)
    if start == len(lines) and not players:
        raise Refusal(Code.BAD_RECORD, f"No move of {game.title} was found in that record.")
    players = _seats(game, players)
    moves = read_moves(game, lines[start:], len(players) or game.players[0])
    skipped = Skipped(
        sum(line.comments for line in lines),
        sum(line.variations for line in lines),
        sorted(passed | moves.skipped),
    )
    return Record(options, players, moves.steps, moves.closing, skipped)


def _check_same_game(game: AnyGame, named: AnyGame) -> None:
    if named.name != game.name:
        raise Refusal(
            Code.WRONG_GAME,
            f"That is a record of {named.title}.",
            remedy=Remedy("To read it", f"{named.name} import"),
        )
