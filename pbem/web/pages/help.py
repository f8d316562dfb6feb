"""Help: how to play here, the games' rules, and the pages about mail."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from starlette.responses import Response

from pbem.commands.challenges import player_counts
from pbem.commands.help import PAGES, example_position, families, page_names, paragraph_blocks
from pbem.drawing import Block, Shape
from pbem.errors import Misunderstood
from pbem.games import help_paragraphs
from pbem.games.lessons import has_lessons
from pbem.games.registry import AnyGame, is_game
from pbem.language.words import plain, split
from pbem.web import pictures
from pbem.web.game_faults import noting, working_games
from pbem.web.pages.finding import game_named
from pbem.web.refusals import NotFound
from pbem.web.rendering import page
from pbem.web.visit import Visit

# Each with its title. The pages about mail are shown as mail has them.
_ABOUT_MAIL = {
    "tutorial": "Your first game by mail",
    "mail": "Playing by mail",
    "commands": "Commands for mail",
    "pbmserv": "If you know pbmserv",
}


class Picture(NamedTuple):
    shapes: Sequence[Shape]


def show(visit: Visit) -> Response:
    topic = plain("".join(split(visit.http.path_params.get("topic", ""))[:1]))
    for_all = {name: name.capitalize() for name in page_names() if name not in _ABOUT_MAIL}
    if not topic:
        games = working_games(visit.club)
        return page(visit, "help_index", "Help", topics=for_all, mail=_ABOUT_MAIL, games=games)
    if is_game(topic):
        return _rules(visit, game_named(visit, topic))
    if topic in for_all:
        _heading, *rest = help_paragraphs(
            (PAGES / f"{topic}.txt").read_text("ascii"), for_typing=False
        )
        blocks = [block for paragraph in rest for block in paragraph_blocks(paragraph, None)]
        return page(visit, "help", for_all[topic], topics=for_all, blocks=blocks, is_typed=False)
    if topic == "commands":
        return page(
            visit, "help_commands", _ABOUT_MAIL[topic], topics=_ABOUT_MAIL, families=families()
        )
    return _about_mail(visit, topic)


def _about_mail(visit: Visit, topic: str) -> Response:
    try:
        blocks = visit.do("help", values={"WORDS": [topic]}).blocks
    except Misunderstood:
        raise NotFound("There is no help on that.") from None
    if topic in _ABOUT_MAIL:
        title, blocks = _ABOUT_MAIL[topic], blocks[1:]  # in place of its own heading
    else:
        title = f"The mail command {topic}"
    return page(visit, "help", title, topics=_ABOUT_MAIL, blocks=blocks, is_typed=True)


@cache
def _rule_blocks(game: AnyGame) -> list[Block | Picture]:
    blocks: list[Block | Picture] = []
    for paragraph in help_paragraphs(game.help_page(), for_typing=False):
        if paragraph.startswith("@diagram"):
            position = example_position(game, paragraph.split()[1:])
            blocks.append(Picture(pictures.display_of(position, None).scene.shapes))
        else:
            blocks += paragraph_blocks(paragraph, game)
    return blocks


def _rules(visit: Visit, game: AnyGame) -> Response:
    with noting(visit.club, game.name, "its rules"):
        blocks, samples = _rule_blocks(game), game.sample_tiles()
    return page(
        visit,
        "rules",
        f"How to play {game.title}",
        game=game,
        counts=player_counts(game),
        samples=samples,
        lessons=visit.data("lesson", game)["lessons"] if has_lessons(game) else [],
        blocks=blocks,
    )
