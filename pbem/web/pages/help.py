"""Help: how to play here, the games' rules, and the pages that mail has."""

from starlette.responses import Response

from pbem.commands.help import families, page_names
from pbem.games.registry import is_game
from pbem.language.words import plain, split
from pbem.web.game_faults import working_games
from pbem.web.pages.finding import game_named
from pbem.web.rendering import page
from pbem.web.visit import Visit


def show(visit: Visit) -> Response:
    topic = plain("".join(split(visit.http.path_params.get("topic", ""))[:1]))
    topics = ["commands", *page_names()]
    if not topic:
        return page(visit, "help_index", "Help", topics=topics, games=working_games(visit.club))
    if topic == "commands":
        return page(visit, "help_commands", "Commands", topics=topics, families=families())
    game = game_named(visit, topic) if is_game(topic) else None
    blocks = visit.do("help", values={"WORDS": [topic]}).blocks
    title = f"The rules of {game.title}" if game else f"Help on {topic}"
    return page(visit, "help", title, topics=topics, game=game, blocks=blocks)
