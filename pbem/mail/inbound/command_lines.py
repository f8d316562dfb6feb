"""Finds commands in a body's lines, joining those that a mail program has wrapped."""

from collections.abc import Iterator

from pbem.club.context import Club
from pbem.commands import TABLE
from pbem.dispatch.board_numbers import with_game
from pbem.dispatch.likeness import Likeness, likeness, names_player
from pbem.errors import Code
from pbem.games.registry import AnyGame, is_game
from pbem.language import phrases
from pbem.language.move_words import plain_but_moves
from pbem.language.options import is_option
from pbem.language.parser import ParseError, parse
from pbem.language.table import Command
from pbem.language.words import plain, split

_NARROWEST_WRAP = 60
_MOST_WRAPPED_LINES = 100
_LONGEST_WISH = 8  # words
_PADDING = ("against", "with", "vs", "versus", "a", "the")
_STOPS_SHORT = ("missing_argument", "wrong_player_count")


def commands_in(club: Club, lines: list[str]) -> Iterator[tuple[list[str], int]]:
    """Each line's words, joined with those that continue it, and the index of the next line."""
    at = 0
    while at < len(lines):
        words, start = with_game(club, _without_padding(club, split(lines[at])), TABLE), at
        at, game = at + 1, None
        while words and at < min(len(lines), start + _MOST_WRAPPED_LINES):
            more = split(lines[at])
            # Parsing it all again for each line of moves would take quadratic time.
            if not (more and game and _are_moves(game, more)):
                if not more or not _continues(club, words, more, len(lines[at - 1])):
                    break
                game = _game_if_moves_may_follow(words + more)
            words, at = words + more, at + 1
        if words:
            yield words, at


def _without_padding(club: Club, words: list[str]) -> list[str]:
    """Such as `play trax against bob, please`."""
    bare = [word.strip(",.!") for word in words[:_LONGEST_WISH]]
    if not (bare[2:] and plain(bare[0]) == "play" and is_game(plain(bare[1]))):
        return words
    kept = [
        word
        for word in bare[2:]
        if names_player(club, [word])
        or not (plain(word) in _PADDING or phrases.opens_with("courtesy", word))
    ]
    return [*bare[:2], *kept, *words[_LONGEST_WISH:]]


def _continues(club: Club, words: list[str], more: list[str], width: int) -> bool:
    so_far, joined = _attempt(words), _attempt(words + more)
    if isinstance(so_far, ParseError):
        named = len(words) == 1 and (so_far.game or so_far.forms)
        stops_short = named or so_far.code in _STOPS_SHORT
        # A game's name alone on a line is followed by a verb, and `list` is a command too.
        return bool(stops_short and (named or likeness(club, TABLE, more) < Likeness.BROKEN))
    if likeness(club, TABLE, more) >= Likeness.BROKEN:
        return False
    was_full = width + 1 + len(more[0]) > _NARROWEST_WRAP
    if _lacks_a_player(so_far) and names_player(club, [plain(more[0])]):
        return True
    if is_option(plain(more[0])) and so_far.form.options:
        return was_full or isinstance(joined, Command)  # even a wrong one: never play half
    if isinstance(joined, ParseError) and joined.code != Code.MISSING_ARGUMENT:
        return False
    game = so_far.game
    all_moves = game and _are_moves(game, more)
    return bool(was_full or all_moves or all("@" in word for word in more))


def _lacks_a_player(command: Command) -> bool:
    """A challenge may leave out its writer, but may also have been wrapped."""
    if not (command.game and command.form.name == "challenge"):
        return False
    return len(command.values["PLAYER"]) not in command.game.players


def _are_moves(game: AnyGame, words: list[str]) -> bool:
    return all(game.looks_like_move(plain_but_moves(game, word)) for word in words)


def _game_if_moves_may_follow(words: list[str]) -> AnyGame | None:
    command = _attempt(words)
    if isinstance(command, Command) and isinstance(command.values.get("MOVE[#N]"), list):
        return command.game
    return None


def _attempt(words: list[str]) -> Command | ParseError:
    try:
        return parse(words, TABLE)
    except ParseError as error:
        return error
