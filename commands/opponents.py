"""Finding someone to play."""

from collections.abc import Sequence
from typing import TypeVar

from pbem.club import access
from pbem.club.boards import seeks
from pbem.club.clocks import turn_clock
from pbem.club.model.options import challenge_options
from pbem.commands.challenges import check_player_count
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, table
from pbem.games.options import spell_options
from pbem.games.registry import AnyGame
from pbem.language.words import listed
from pbem.settings import DAY
from pbem.store.topics import Topic, TopicKind

_RECENT_DAYS = 30
_PAGE = 200

Row = TypeVar("Row")


@command(
    "GAME seek USERID PASSWORD [N]",
    "Asks for N new games (1; 0 stops). Two players who seek with the same options are paired"
    " at once.",
    "trilbert seek alice secret1 2 -totaltime=10 -increment=36h",
    writes=True,
    options=challenge_options,
)
def seek(call: Call, count: int | None) -> Reply:
    club, game, count = call.club, call.game, 1 if count is None else count
    check_player_count(game, 2)
    begun = seeks.seek(club, game, call.player, count, call.command.options)
    if len(begun) == 1 == count:
        return call.announced(begun[0])
    numbers = [letter.position.board.number for letter in begun]
    news = f"New boards: {listed(map(str, numbers))}. " if begun else ""
    text = f"{news}{call.player.userid} is now seeking {count - len(begun)} more."
    blocks = [Prose(text)]
    if count > len(begun) and any(
        seeker.id != call.player.id for _, seeker in access.seeks(call.viewer, game.name)
    ):
        blocks.append(Prose(f"Others seek {game.title} too. To see how, send: {game.name} seeks"))
    data = {"boards": numbers, "seeking": count - len(begun)}
    return say(f"seeking {game.title}", *blocks, data=data)


@command(
    "seeks [GAME] [N]",
    "Lists the games that are sought.",
    "seeks",
    shown_as="[GAME] [PAGE]",
)
@command("GAME seeks [N]", "The same, for one game.", "trilbert seeks", shown_as="[PAGE]")
def list_seeks(call: Call, count: int | None, game: AnyGame | None = None) -> Reply:
    game = game or call.command.game
    found, more = _page(
        access.seeks(call.viewer, game.name if game else None), count, "seeks", game
    )
    entries = [
        {
            "number": seek.id,
            "game": seek.game,
            "userid": seeker.userid,
            "count": seek.wanted,
            "options": spell_options(seek.options),
        }
        for seek, seeker in found
    ]
    rows = [
        (seek.id, seek.game, seeker.userid, seek.wanted, " ".join(spell_options(seek.options)))
        for seek, seeker in found
    ]
    blocks: list[Block] = [Prose("Nobody seeks a game. To ask for one: GAME seek USERID PASSWORD")]
    if rows:
        blocks = [
            table([("Seek", "Game", "Player", "Games", "Options"), *rows]),
            Prose("To play one, reply with its number, or send: takeup USERID PASSWORD SEEK"),
        ]
    return say("seeks", *blocks, *more, data={"seeks": entries}).about(Topic(TopicKind.SEEKS))


@command(
    "takeup USERID PASSWORD N",
    "Starts the game that a seek asks for. Its seeker moves first.",
    "takeup bob secret2 1",
    shown_as="USERID PASSWORD SEEK",
    writes=True,
)
def take_up(call: Call, count: int) -> Reply:
    return call.announced(seeks.take_up(call.club, count, call.player))


@command(
    "players [GAME] [N]",
    f"Lists who has been about in the last {_RECENT_DAYS} days, or those of them who play a game.",
    "players trilbert",
    shown_as="[GAME] [PAGE]",
    is_slow=True,
)
def list_players(call: Call, game: AnyGame | None, count: int | None) -> Reply:
    club, viewer, name = call.club, call.viewer, game.name if game else None
    sought = [seek for seek, _ in access.seeks(viewer, name)]
    seen = [
        (player, day)
        for player, day in access.seen_since(viewer, club.now - _RECENT_DAYS * DAY)
        if not game
        or access.select_boards(viewer, name, [player], "all", 1)
        or any(seek.player == player.id for seek in sought)
    ]
    found, more = _page(seen, count, "players", game)
    entries, rows = [], []
    for player, day in found:
        boards = len(access.select_boards(viewer, name, [player], "active"))
        games = sorted({seek.game for seek in sought if seek.player == player.id})
        is_away = bool(turn_clock.back_at(club, player.id))
        entries.append(
            {"userid": player.userid, "last_seen": day, "boards": boards, "seeks": games}
            | {"on_vacation": is_away}
        )
        facts = ["on vacation"] if is_away else []
        if games:
            facts.append(f"seeks {listed(games)}")
        rows.append((player.userid, day, boards, "; ".join(facts)))
    body = (
        table([("Player", "Last seen", "Boards", ""), *rows]) if rows else Prose("Nobody is about.")
    )
    robots = Prose("The robots robot-easy, robot and robot-hard always take a challenge.")
    return say("players", body, *more, robots, data={"players": entries})


def _page(
    rows: Sequence[Row], page: int | None, name: str, game: AnyGame | None
) -> tuple[Sequence[Row], list[Block]]:
    page, words = page or 1, f"{name} {game.name}" if game else name
    more = Prose(f"There are more. For those, send: {words} {page + 1}")
    return rows[(page - 1) * _PAGE : page * _PAGE], [more] if rows[page * _PAGE :] else []
