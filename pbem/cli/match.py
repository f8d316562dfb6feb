"""`pbem match`"""

import json
import secrets
from collections.abc import Sequence

import click

from pbem.cli.flags import Flags
from pbem.cli.named_game import WITH_GAME_OPTIONS, named_game, named_options
from pbem.engines import matches
from pbem.engines.contestants import NAMES, contestant
from pbem.engines.matches import MOST_MOVES, Played, share_of
from pbem.errors import Code, Refusal
from pbem.language.options import is_option
from pbem.language.words import listed, without_invisibles

_RESULTS = {1.0: "won", 0.5: "drawn", 0.0: "lost"}


@click.command(
    context_settings=WITH_GAME_OPTIONS,
    epilog=f"A and B are each {listed(NAMES, 'or')}, or in quotes the command of a UGI engine.",
)
@click.option("--games", type=click.IntRange(1), default=10, show_default=True)
@click.option(
    "--seconds",
    type=click.FloatRange(0.001, 3600),
    default=1,
    show_default=True,
    help="For a move by an engine or by robot. The other levels get time in proportion.",
)
@click.option(
    "--moves",
    "most_moves",
    type=click.IntRange(1),
    default=MOST_MOVES,
    show_default=True,
    help="After so many, a game counts as drawn.",
)
@click.option("--seed", help="Fixes the openings and deals.")
@click.argument("name", metavar="GAME")
@click.argument("words", nargs=-1, metavar="A B [-OPTION ...]")
@click.pass_obj
def match(
    flags: Flags,
    /,
    games: int,
    seconds: float,
    most_moves: int,
    seed: str | None,
    name: str,
    words: tuple[str, ...],
) -> None:
    """Play A against B, each opening from both sides, and give A's score. Ctrl-C ends it early."""
    game, names = named_game(name), [word for word in words if not is_option(word)]
    if len(names) != 2:
        raise click.UsageError("Name two players. Put an engine's command in quotes.")
    if 2 not in game.players:
        raise Refusal(Code.WRONG_PLAYER_COUNT, f"{game.title} is not a game for two.")
    options = named_options(game, [word for word in words if is_option(word)], 2)
    results: list[tuple[int, Played]] = []
    with (
        contestant(game, options, names[0], seconds) as one,
        contestant(game, options, names[1], seconds) as other,
    ):
        seed = secrets.token_hex(4) if seed is None else seed
        try:
            for result in matches.match(game, options, (one, other), games, seed, most_moves):
                results.append(result)
                line = f"Game {len(results)} of {games}: {_in_words(*result)}"
                click.echo(without_invisibles(line), err=True)
        except KeyboardInterrupt:
            if not results:
                raise
    _report(flags, names, results)


def _in_words(seat: int, played: Played) -> str:
    result = _RESULTS[played.points[seat]] if played.is_finished else "unfinished"
    line = f"{result}, moving {('first', 'second')[seat]}, after {len(played.moves)} moves."
    return f"{line} The loser {played.fault}." if played.fault else line


def _report(flags: Flags, names: Sequence[str], results: Sequence[tuple[int, Played]]) -> None:
    points = [played.points[seat] for seat, played in results]
    share, counts = share_of(points), {word: points.count(n) for n, word in _RESULTS.items()}
    tally = listed(f"{count} {word}" for word, count in counts.items())
    text = f"{names[0]} against {names[1]}: {tally}.\nScore: {share}."
    if not flags.json:
        click.echo(text)
        return
    games = [{"seat": seat, "points": p.points[seat], "moves": p.moves} for seat, p in results]
    data = {**counts, "score": share.mean, "interval": [share.low, share.high], "games": games}
    click.echo(json.dumps({"ok": True, "text": text, "error": None, "data": data, "board": None}))
