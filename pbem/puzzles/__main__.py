"""The program that makes puzzles: `python -m pbem.puzzles GAME ...`."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import click

from pbem.errors import Refusal
from pbem.games import Options, game_names, load_game
from pbem.games.registry import AnyGame
from pbem.language.options import read_options
from pbem.puzzles import collection
from pbem.puzzles.finding import Found, find
from pbem.puzzles.puzzle import LONGEST, Puzzle

_PATIENCE = 2000  # games in a row that give nothing new


Row = dict[str, Any]  # a packed puzzle, with where it was found


class Finds:
    """All that have been found. Each game's are added to a file, so that a run can be resumed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._kept: defaultdict[str, dict[int, list[Row]]] = defaultdict(dict)
        for line in path.read_text("utf-8").splitlines() if path.exists() else []:
            rows = json.loads(line)
            self._kept[rows[0]["series"]][rows[0]["number"]] = rows

    def fill(
        self, game: AnyGame, options: Options, wins_in: int, wanted: int, seed: str, known: set[str]
    ) -> list[Puzzle]:
        """Fewer than are wanted only if the game seems to have no more. It adds to `known`."""
        series = f"{seed}/{game.name}/{json.dumps(options, sort_keys=True)}/{wins_in}"
        kept, puzzles = self._kept[series], list[Puzzle]()
        reached, number, last_find = max(kept, default=0), 0, 0
        while len(puzzles) < wanted and number - last_find < _PATIENCE:
            number += 1
            rows = kept.get(number, [])
            # With higher counts than before, another game may have taken one of them.
            if number > reached or any(row["likeness"] in known for row in rows):
                found = find(game, options, wins_in, f"{series}/{number}", known)
                rows = self._keep(series, number, found)
            for row in rows[: wanted - len(puzzles)]:
                puzzles.append(Puzzle.unpacked(row))
                known.add(row["likeness"])
                last_find = number
        return puzzles

    def _keep(self, series: str, number: int, found: list[Found]) -> list[Row]:
        rows = [
            {"series": series, "number": number, "likeness": likeness, **puzzle.packed()}
            for puzzle, likeness in found
        ]
        if rows:
            with self._path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(rows) + "\n")
        return rows


@click.command()
@click.argument(
    "names", metavar="GAME...", nargs=-1, required=True, type=click.Choice(game_names())
)
@click.option("--seed", default="1", show_default=True)
@click.option(
    "--counts",
    type=click.IntRange(0),
    nargs=LONGEST,
    default=(116, 116, 116, 58),
    show_default=True,
    help="How many to make of a win in 1, 2, 3 and 4.",
)
@click.option("--options", "words", default="", help="The board's, such as '-size=5'.")
@click.option(
    "--work",
    type=click.Path(dir_okay=False, path_type=Path),
    default="puzzles-found.jsonl",
    show_default=True,
    help="Keeps what is found, so that a run can be stopped and resumed.",
)
def main(names: list[str], seed: str, counts: list[int], words: str, work: Path) -> None:
    """Writes each game's puzzles beside its module. No two, in all these games, are alike."""
    games, finds = [load_game(name) for name in names], Finds(work)
    try:
        options = {game: read_options(words.split(), game.options) for game in games}
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    for game in games:
        if not game.is_open_duel:
            raise click.UsageError(f"{game.title} is not a game for two with nothing hidden.")
    made: dict[AnyGame, list[Puzzle]] = {game: [] for game in games}
    known: set[str] = set()
    for wins_in, wanted in enumerate(counts, 1):
        for game in games:
            puzzles = finds.fill(game, options[game], wins_in, wanted, seed, known)
            made[game] += puzzles
            click.echo(f"{game.title}, win in {wins_in}: {len(puzzles)}")
    for game in games:
        weeks = collection.in_weeks(game, made[game], seed)
        if not weeks:
            raise click.ClickException(f"Too few puzzles of {game.title} were found for a week.")
        collection.path_for(game).write_text(collection.as_text(weeks), "utf-8")
        click.echo(f"Wrote {len(weeks)} to {collection.path_for(game)}")


if __name__ == "__main__":
    main()
