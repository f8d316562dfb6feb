"""`pbem next` and `pbem play 101`: the boards that wait, one after another."""

import readline
from collections.abc import Sequence
from typing import Any

import click

from pbem.cli.flags import Flags
from pbem.cli.saved_login import SavedLogin, checked, login_for
from pbem.cli.shell import run_command
from pbem.commands.play import MOVE_WORDS
from pbem.errors import Code, Refusal
from pbem.language.words import plain, split, without_invisibles

_HOW = "Type a move (Tab completes it), or hint, help, skip or quit."
_OWN_WORDS = "hint", "help", "skip", "quit", "exit"
_MOVED_ON = Code.WRONG_MOVE_NUMBER, Code.GAME_OVER


@click.command()
@click.pass_obj
def next(flags: Flags, /) -> None:
    """Go through the boards that wait for you, the most urgent first."""
    if flags.json:
        _login(flags)
        click.get_current_context().exit(run_command(["all", "showas", "next"], flags))
    play_boards(flags)


def _login(flags: Flags) -> SavedLogin:
    if not (login := login_for(flags)):
        raise Refusal(Code.NOT_ALLOWED, "Log in first: pbem login USERID")
    return login


def play_boards(flags: Flags, first: int | None = None) -> None:
    login, skipped = _login(flags), set[int]()
    try:
        while number := first or _most_urgent(login, skipped):
            first = None
            if not _take_turn(login, number):
                skipped.add(number)
    except EOFError:
        click.echo()
        return
    click.echo(f"No {'other ' if skipped else ''}board is waiting for you.")


def _most_urgent(login: SavedLogin, skipped: set[int]) -> int | None:
    boards = checked(login.run("all", "games", login.userid))["data"]["boards"]
    waiting: list[int] = [b["number"] for b in boards if b["waits"] and b["number"] not in skipped]
    if not waiting:
        return None
    click.echo(f"Waiting for you: {', '.join(map(str, waiting))}\n")
    return waiting[0]


def _show(result: dict[str, Any]) -> None:
    click.echo(without_invisibles(checked(result)["text"]))


def _take_turn(login: SavedLogin, number: int) -> bool:
    """False if the board is left as it is. Raises EOFError to stop."""
    result = login.run("showas", str(number))
    click.echo(without_invisibles(result["text"]))
    if result["error"]:  # one board's fault does not hold up the others
        return False
    board = result["board"]
    is_asked = board["offer"] and login.userid not in board["offer"]["agreed"]
    if board["to_move"] != login.userid and not is_asked:
        return False
    answers = ["accept", "reject"] if is_asked else []
    _complete_from([*answers, *(board["legal_moves"] or ()), *_OWN_WORDS])
    click.echo(f"Type accept or reject. {_HOW}" if is_asked else _HOW)
    while (word := _typed(f"{number}> ")) != "skip":
        if word in ("quit", "exit"):
            raise EOFError
        try:
            if word and _obey(login, board, word):
                return True
        except Refusal as error:
            click.echo(f"{error}\n{_HOW}")
    return False


def _typed(prompt: str) -> str:
    """A move keeps its case. Only the server knows if that matters, as it may have other games."""
    word = "".join(split(input(prompt)))
    return plain(word) if plain(word) in (*MOVE_WORDS, *_OWN_WORDS) else word


def _obey(login: SavedLogin, board: dict[str, Any], word: str) -> bool:
    """Whether the board is to be looked at afresh."""
    game, number = board["game"], str(board["number"])
    if word in ("help", "?", "hint"):
        _show(login.run(game, "hint", number) if word == "hint" else login.run(game, "help"))
        return False
    # With its number, it is refused if the game has moved on since the board was shown.
    move = f"{word}#{len(board['moves']) + 1}"
    if word not in MOVE_WORDS:
        preview = login.run(game, "preview", number, move)
        if preview["error"] and preview["error"]["code"] in _MOVED_ON:
            return True
        _show(preview)
    if plain(input(f"Play {word}? [Y/n] ").strip()) not in ("", "y", "yes"):
        return False
    click.echo(without_invisibles(login.run(game, "move", number, move)["text"]))
    return True


def _complete_from(words: Sequence[str]) -> None:
    def complete(typed: str, index: int) -> str | None:
        fitting = [word for word in words if word.lower().startswith(typed.lower())]
        return fitting[index] if index < len(fitting) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" ")
    is_libedit = "libedit" in (readline.__doc__ or "")  # as on macOS
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
