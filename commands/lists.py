"""Lists of boards."""

from collections.abc import Sequence
from functools import partial

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.clocks.local_time import date_of, zone_of
from pbem.club.letters.entries import board_entry, standing
from pbem.club.letters.letter import Letter
from pbem.club.letters.overview import entries_of, overview
from pbem.commands.challenges import player_counts
from pbem.commands.viewing import SELECTOR, find_players
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, table
from pbem.games import Option, whole_number
from pbem.games.registry import AnyGame, all_games
from pbem.store.boards import Board
from pbem.store.players import Player

_MOST_LISTED = 200
_RECENTLY_ENDED = 5
BEFORE = Option("before", "Only boards with a lower number.", "BOARD", whole_number(1, 10**9 - 1))


@command(
    f"all games PLAYER [{SELECTOR}]",
    "Lists a player's live boards in every game, the soonest deadline first; next is those that"
    " wait for their move or answer.",
    "all games alice",
    is_slow=True,
)
def all_games_of(call: Call, userid: str, choice: str | None) -> Reply:
    club, player = call.club, access.find_player(call.club, userid)
    select = partial(access.select_boards, call.viewer)
    live = [] if choice == "inactive" else select(None, [player], "active")
    ended = (
        select(None, [player], "inactive", _MOST_LISTED + 1)
        if choice in ("inactive", "all")
        else []
    )
    # Where someone lives is their own business.
    zone = zone_of(club, player if club.is_operator or club.sender_is(player) else None)
    entries = entries_of(club, live + ended[-_MOST_LISTED:], player, zone)
    entries = [entry for entry in entries if entry["waits"] or choice != "next"]
    letter = overview(club, player, entries, zone)
    if ended[_MOST_LISTED:]:
        older = _older(f"GAME games {player.userid} inactive", ended[1])
        letter = letter._replace(blocks=[*letter.blocks, older])
    return Reply([letter], data={"boards": entries})


def _older(words: str, oldest: Board) -> Block:
    return Prose(
        f"Only the newest are listed. For older ones, send: {words} -before={oldest.number}"
    )


@command(
    f"GAME games [PLAYER ...] [{SELECTOR}]",
    "Lists boards: those being played and the last few that ended, unless you say otherwise.",
    "trilbert games alice",
    also=["list"],
    options=lambda _: [BEFORE],
)
def games(call: Call, userids: list[str], choice: str | None) -> Reply:
    whose = find_players(call.club, userids)
    return _list_boards(call.viewer, call.game, whose, choice, call.command.options.get("before"))


@command("list [GAME ...]", "Lists the games on offer, or the boards of those named.", "list")
def list_games(call: Call, games: list[AnyGame]) -> Reply:
    if named := list(dict.fromkeys(games)):
        replies = [_list_boards(call.viewer, game, [], None) for game in named]
        entries = [entry for reply in replies for entry in (reply.data or {})["boards"]]
        return Reply([reply.letters[0] for reply in replies], data={"boards": entries})
    offered = all_games()
    return say(
        "games on offer",
        Prose("These games can be played here:"),
        table((game.name, player_counts(game), game.summary) for game in offered),
        Prose("For a game's rules, send help and its name."),
        data={
            "games": [
                {"name": g.name, "title": g.title, "players": [*g.players], "summary": g.summary}
                for g in offered
            ]
        },
    )


def _list_boards(
    viewer: Viewer,
    game: AnyGame,
    whose: Sequence[Player],
    selector: str | None,
    before: int | None = None,
) -> Reply:
    select, subject = partial(access.select_boards, viewer), f"List of {game.title} games"
    found = select(game.name, whose, selector or "active", _MOST_LISTED + 1, before)
    words = [game.name, "games", *(player.userid for player in whose), selector or "active"]
    more = [_older(" ".join(words), found[1])] if found[_MOST_LISTED:] else []
    found = found[-_MOST_LISTED:]
    if selector is None:
        found += select(game.name, whose, "inactive", _RECENTLY_ENDED, before)
    entries = [board_entry(viewer.club, board) for board in found]
    rows = [
        (e["number"], date_of(board.changed_at), f"{' v '.join(e['players'])}: {standing(e)}")
        for board, e in zip(found, entries, strict=True)
    ]
    blocks: list[Block] = [Prose(subject)]
    blocks.append(table([("Board", "Changed", ""), *rows]) if rows else Prose("There are none."))
    blocks += more
    return Reply([Letter(subject, blocks)], data={"boards": entries})
