"""The kinds of word that a command's form can ask for."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from pbem.games import load_game
from pbem.games.registry import AnyGame, is_game
from pbem.language.words import as_notation, folded, normalised, plain, split

SELECTORS = ("all", "active", "inactive", "next")
SHORTEST_PASSWORD, LONGEST_PASSWORD = 6, 128
LONGEST_NAME = 30
NAME_RULE = (
    f"A tournament's name is one word of 2 to {LONGEST_NAME} letters, digits, _ or -. It has a"
    " letter in it, and starts with a letter or a digit."
)
TITLE_RULE = f"A name has 2 to {LONGEST_NAME} letters, digits or spaces, with a letter among them."

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(\.{_ATOM})*@[a-z0-9-]+(\.[a-z0-9-]+)*", re.IGNORECASE | re.ASCII)


class Kind(NamedTuple):
    parameter: str  # what a handler calls it
    type: object  # that the parameter must have
    noun: str
    rule: str
    read: Callable[[str], object]  # gives None if the word is not of this kind
    secret: bool = False  # the word is taken exactly as typed, even if it looks like an option
    keeps_case: bool = False


class Numbered(NamedTuple):
    """A word with an optional `#n`."""

    text: str
    number: int | None


def read_userid(word: str) -> str | None:
    return word if re.fullmatch(r"[a-z][a-z0-9_.-]{1,23}", word) and word not in SELECTORS else None


def read_group(word: str) -> str | None:
    return word if re.fullmatch(r"[^\W_]([\w.-]{0,22}\w)?", word) else None


def group_name_for(typed: str) -> str | None:
    """Year 7 is year-7."""
    return read_group("-".join(split(plain(normalised(typed)))))


def read_name(word: str) -> str | None:
    """Also as it was titled: été-2027 is ete-2027."""
    if not word.isascii():
        return name_for(word) if read_title(word) else None
    fits = re.fullmatch(rf"[a-z0-9][a-z0-9_-]{{1,{LONGEST_NAME - 1}}}", word)
    return word if fits and re.search("[a-z]", word) else None


def read_title(text: str) -> str | None:
    """What a tournament is called: words in any script, of which a name can be made."""
    title = " ".join(split(text))
    signs = (each for each in plain(title) if each not in " _-'\u2019")
    is_words = all(unicodedata.category(each)[0] in "LMN" for each in signs)
    return title if is_words and len(title) <= LONGEST_NAME and read_name(name_for(title)) else None


def name_for(title: str) -> str:
    """One word that any keyboard can type."""
    return re.sub(r"[^a-z0-9_-]", "", folded(title).replace(" ", "-"))[:LONGEST_NAME]


def read_address(word: str) -> str | None:
    """Also as mail programs dress it: `<a@b>`, or `a@b<mailto:a@b>`."""
    address = word.partition("<mailto:")[0].strip("<>,;").removeprefix("mailto:")
    if len(address) > 254 or "=?" in address:
        return None
    local, _, domain = address.rpartition("@")
    try:
        address = f"{local}@{domain if domain.isascii() else _ascii_domain(domain)}"
    except UnicodeError:
        return None
    return address if _ADDRESS.fullmatch(address) else None


def canonical_address(address: str) -> str:
    """One spelling for all that reach the same mailbox."""
    local, _, domain = address.lower().rpartition("@")
    local = local.partition("+")[0]
    is_gmail = domain in ("gmail.com", "googlemail.com")
    return f"{local.replace('.', '')}@gmail.com" if is_gmail else f"{local}@{domain}"


def _ascii_domain(domain: str) -> str:
    """The standard library's older IDNA turns ß into ss, which is someone else's domain."""
    import idna

    return idna.encode(domain, uts46=True).decode()


def _matching(pattern: str, convert: Callable[[re.Match[str]], object]) -> Callable[[str], object]:
    def read(word: str) -> object:
        match = re.fullmatch(pattern, as_notation(word))
        return convert(match) if match else None

    return read


def _numbered(match: re.Match[str]) -> Numbered:
    return Numbered(match[1], int(match[2]) if match[2] else None)


def choice(words: list[str]) -> Kind:
    noun = f"the word {' or '.join(words)}"
    return Kind("choice", str, noun, "", lambda word: word if word in words else None)


_read_board = _matching(r"#?([0-9]{1,9})", lambda match: int(match[1]))
_number = _matching(r"[0-9]{1,4}", lambda match: int(match[0]))
read_move = _matching(r"([^#]+#?)(?:#([0-9]{1,6}))?", _numbered)

_USERID_RULE = (
    "A userid has 2 to 24 letters, digits, _, - or ., starts with a letter, and is not all,"
    " active, inactive or next."
)
_BOARD_RULE = "A board is a number, such as 101. In a shell leave out the #, which hides the rest."

KINDS = {
    "BOARD": Kind("board", int, "a board", _BOARD_RULE, _read_board),
    "BOARD[#N]": Kind(
        "board",
        Numbered,
        "a board",
        _BOARD_RULE,
        _matching(r"#?([0-9]{1,9})(?:#(-?[0-9]{1,5}))?", _numbered),
    ),
    "USERID": Kind("userid", str, "a userid", _USERID_RULE, read_userid),
    "NEW-USERID": Kind("new_userid", str, "a new userid", _USERID_RULE, read_userid),
    "PLAYER": Kind("userid", str, "a userid", _USERID_RULE, read_userid),
    "GROUP": Kind(
        "group", str, "a group", "A group's name has up to 24 letters, digits or -.", read_group
    ),
    "OPPONENT": Kind("opponent", str, "a userid", _USERID_RULE, read_userid),
    "NAME": Kind("name", str, "a tournament's name", NAME_RULE, read_name),
    "TITLE": Kind("title", str, "a tournament's name", NAME_RULE, read_title, keeps_case=True),
    "KEY-NAME": Kind(
        "key_name",
        str,
        "a key's name",
        f"A key's name is one word of up to {LONGEST_NAME} letters, digits, _, - or dots.",
        _matching(rf"[a-z0-9][a-z0-9_.-]{{0,{LONGEST_NAME - 1}}}", lambda match: match[0]),
    ),
    "PASSWORD": Kind("password", str, "a password", "", str, secret=True),
    "NEW-PASSWORD": Kind("new_password", str, "a new password", "", str, secret=True),
    "CODE": Kind("code", str, "a code", "", str),
    "ADDRESS": Kind(
        "address",
        str,
        "an address",
        "An address is like alice@example.org.",
        read_address,
        keeps_case=True,
    ),
    "GAME": Kind(
        "game",
        AnyGame,
        "a game",
        "The command list names the games.",
        lambda word: load_game(word) if is_game(word) else None,
    ),
    "MOVE[#N]": Kind(
        "move", Numbered, "a move", "After a # comes the move's number, such as #4.", read_move
    ),
    "N": Kind("count", int, "a number", "", _number),
    "ID": Kind(
        "id",
        str,
        "a puzzle's number",
        "",
        _matching(r"#?0*([0-9]{1,9}(?:-[0-9]{1,6})?|today)", lambda match: match[1]),
    ),
    "BOARDS": Kind(
        "board",
        int | str,
        "a board or all",
        _BOARD_RULE,
        lambda word: word if word == "all" else _read_board(word),
    ),
    "NEW": choice(["new"]),
    "WORDS": Kind("word", str, "a word", "", str),
    "TEXT": Kind("word", str, "a word", "", str, secret=True),
}
