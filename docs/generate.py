"""Writes the pages that are made from the code. Run it with: make docs"""

from pathlib import Path

from pbem.cli.init import TEMPLATE
from pbem.club.model.options import options_with_from
from pbem.commands import TABLE
from pbem.commands.challenges import player_counts
from pbem.commands.help import families
from pbem.games.registry import all_games

DOCS = Path(__file__).parent
_NOTICE = "<!-- Made by docs/generate.py. Change the code, then run: make docs -->"

_LANGUAGE = """\
The same words work in a mail, after `pbem` in a shell, and over HTTP.

- Letter case matters only in passwords and chess's moves. A password has 6 to 128 characters and no
  spaces. A userid has 2 to 24 letters, digits, `_`, `-` or `.`, and starts with a letter.
- A board is `101` or `#101`. Boards of all games are numbered in one sequence.
- Options take one hyphen or two, stand anywhere after the verb, and may be cut to any unique
  prefix. In scripts, write them in full. A word in a password's place is always the password.
- In a move's place you can also write `resign`, `propose`, `undo`, `takeback`, `accept`,
  `reject`, `swap`, `confirm`, and where the game has passing, `pass` or `--`.
- In a reply to a board's mail, leave out the game, the board, the userid and the password.
- `queue` and `if` need an opponent, and a game with nothing hidden. While a game with hands is
  being played, use `submit` in place of `preview`.
- `preview` also reads the words that `export` writes: `swap`, `draw`, `cancel`, and `resign:N`,
  `forfeit:N` and `award:N` for seat N."""


def _cell(text):
    return text.replace("|", "\\|")


def _commands(forms, game=None):
    rows = ["| Command | Meaning |", "|---|---|"]
    for form in forms:
        others = ", ".join(f"`{word}`" for word in (*form.also, form.shortest) if word)
        also = f" (also {others})" if others else ""
        rows.append(f"| `{_cell(form.usage(game))}`{also} | {_cell(form.summary)} |")
    return "\n".join(rows)


def _options(options):
    rows = (f"| `{_cell(option.spelling)}` | {option.help} |" for option in options)
    return "\n".join(["| Option | Meaning |", "|---|---|", *rows])


def commands_page():
    parts = ["# Commands", _NOTICE, _LANGUAGE]
    for title, forms in families().items():
        parts += [f"## {title}", _commands(forms)]
    common = {o: None for g in all_games() for o in options_with_from(g) if o not in g.options}
    parts += ["## Options of every challenge", _options(common)]
    parts.append(
        "DAYS may be hours, as in `36h`. A solitaire has no clock, and a game with hands no swap."
    )
    return parts


def _own_command(form, game):
    summary, options = form.summary, form.options(game)
    if form.name == "sheet":  # the page of commands has what all sheets share
        summary, options = "Besides `-paper`, it takes:", options[1:]
    lines = (f"  - `{option.spelling}`: {option.help}" for option in options)
    return "\n".join([f"- `{form.usage(game)}`: {summary}", *lines])


def games_page():
    parts = ["# Games", _NOTICE, "`pbem help GAME` has the rules, the notation and a worked game."]
    parts.append(
        "In a JSON `position`, `x` runs right (on hexagons, half down too) and `y` down. Edges"
        " count clockwise from 0 at the top. `edges` has their colours, and `joins` the edge to"
        " which each leads. `name` is as typed."
    )
    for game in all_games():
        parts += [f"## {game.name}", f"{game.summary} ({player_counts(game)})"]
        parts.append(f"Position: {game.describe.__doc__}")
        parts += [_options(game.options)] if game.options else []
        shared = [f for f in TABLE.forms if not (f.name == "sheet" and f.options(game)[1:])]
        for form in (form for form in TABLE.game_forms(game) if form not in shared):
            parts.append(_own_command(form, game))
    return parts


def settings_page():
    intro = "`pbem init` writes this as `pbem.toml` in the home. Restart the server after a change."
    return ["# Settings", _NOTICE, intro, f"```toml\n{TEMPLATE.read_text()}```"]


def pages():
    made = {
        "commands.md": commands_page(),
        "games.md": games_page(),
        "settings.md": settings_page(),
    }
    return {DOCS / name: "\n\n".join(parts) + "\n" for name, parts in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text)
