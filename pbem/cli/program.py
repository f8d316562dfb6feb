"""The entry points: a command of the language, or one of the operator's tools."""

import atexit
import gc
import sqlite3
import sys
from importlib import import_module
from pathlib import Path

import click

from pbem.cli.flags import Flags
from pbem.errors import HomeError, Refusal

# Each is the click command of that name in the module pbem.cli.NAME, with _ for -.
TOOLS = {
    "play": "Play in this terminal: a robot, a friend, or one of your boards.",
    "login": "Keep a key, so that commands need no userid or password.",
    "next": "Go through the boards that wait for you.",
    "logout": "Revoke that key.",
    "bot": "Let an engine play your boards on a server.",
    "engine": "Be an engine: our robot, speaking UGI.",
    "match": "Play two engines or robots against each other.",
    "init": "Write a pbem.toml.",
    "doctor": "Check the set-up, and say what to fix.",
    "serve": "Take mail until stopped.",
    "classroom": "Open the site for a class on this network, with no mail.",
    "receive": "Handle one mail from standard input.",
    "tick": "Do once whatever is due.",
    "inbox": "Read the built-in Maildir.",
    "admin": "Pair and manage players, boards and the outbox.",
    "backup": "Copy the database, even while it is in use.",
    "restore": "Go back to a backup.",
    "check": "Replay every board.",
    "new-game": "Write the first draft of a game of your own.",
    "check-game": "Check a game, or measure its balance.",
    "demo": "Play a game through a real server, in a temporary home.",
}
_FOR_ANY_SERVER = ("login", "next", "logout", "bot")
_EPILOG = "\b\nTools (each has --help):\n" + "\n".join(
    f"  {name:12}{summary}" for name, summary in TOOLS.items()
)
_FILE = click.Path(dir_okay=False, path_type=Path)


def _complete(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    """The words that name a tool, a game or a command."""
    from pbem.commands import TABLE
    from pbem.games import game_names
    from pbem.games.registry import all_games

    names = [*TOOLS, *(form.name for form in TABLE.forms), *(f"play {g}" for g in game_names())]
    names += [f"{g.name} {form.name}" for g in all_games() for form in TABLE.game_forms(g)]
    typed = [*context.obj, *(context.params["words"] or ())]
    rests = (words[len(typed) :] for words in map(str.split, names) if words[: len(typed)] == typed)
    return sorted({rest[0] for rest in rests if rest and rest[0].startswith(begun)})


@click.command(
    epilog=_EPILOG,
    context_settings={"allow_interspersed_args": False, "help_option_names": ["-h", "--help"]},
)
@click.option("--home", metavar="DIR", help="The server's folder [PBEM_HOME, or the data folder].")
@click.option("--json", is_flag=True, help="Print one line of JSON for each command.")
@click.option("--png", type=_FILE, help="Save the picture as a PNG.")
@click.option("--svg", type=_FILE, help="Save the picture as an SVG.")
@click.option("--pdf", type=_FILE, help="Save a sheet or a slip as a PDF.")
@click.option("--body", metavar="TEXT", help="What a mail's body would say, such as a comment.")
@click.option("--server", metavar="URL", envvar="PBEM_SERVER", help="Run the command there.")
@click.option("--user", envvar="PBEM_USER", help="With --server: log in, as a challenge needs.")
@click.version_option(package_name="pbem", prog_name="pbem")
@click.argument("words", nargs=-1, type=click.UNPROCESSED, shell_complete=_complete)
@click.pass_context
def program(context: click.Context, /, words: tuple[str, ...], **given: object) -> None:
    """Play by email, or here with the same words. For those, run: pbem help"""
    flags = Flags()._replace(**given)  # type: ignore[arg-type]
    words = (*context.obj, *words)
    if not words:
        click.echo(context.get_help())
        return
    # Imported here, so that they load after _start has eased the garbage collector.
    from pbem.cli.output import print_fault
    from pbem.cli.shell import run_command

    try:
        if (name := words[0].lower()) in TOOLS:
            source = context.get_parameter_source("server")
            is_board = name == "play" and words[-1].isdecimal() and len(words) == 2
            is_local = not (is_board or name in _FOR_ANY_SERVER)
            if source == click.core.ParameterSource.COMMANDLINE and is_local:
                raise click.UsageError(f"{name} works only on this machine, without --server.")
            module = name.replace("-", "_")
            tool = getattr(import_module(f"pbem.cli.{module}"), module)
            flags = flags._replace(json=flags.json or "--json" in words)
            tool.main([word for word in words[1:] if word != "--json"], f"pbem {name}", obj=flags)
        context.exit(run_command(list(words), flags))
    except (HomeError, Refusal, sqlite3.DatabaseError) as error:
        print_fault(error, flags)
        context.exit(error.exit_code if isinstance(error, Refusal) else 1)


def _start(name: str, first_words: list[str]) -> None:
    # Collecting garbage while modules load, and again at exit, is a tenth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    program.main(sys.argv[1:], name, obj=first_words)


def main() -> None:
    _start("pbem", [])


def trilbert() -> None:
    """The same as `pbem trilbert`."""
    _start("trilbert", ["trilbert"])
