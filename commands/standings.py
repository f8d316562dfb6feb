"""Standings, history and profiles."""

from itertools import groupby
from typing import Any

from pbem.club import access, profiles
from pbem.club.clocks.local_time import date_of, duration
from pbem.club.letters.entries import board_entry, ratings_after, standing
from pbem.club.letters.letter import Letter
from pbem.club.results import ratings
from pbem.commands.viewing import find_players
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, table
from pbem.errors import Remedy
from pbem.language.words import listed
from pbem.store.players import BOT_ENDING

_MOST_RESULTS, _MOST_IN_A_TABLE, _MOST_DAYS = 100, 50, 7


@command(
    "GAME standings [bots]",
    "Lists the people, or the bots, by rating. A solitaire lists their best games.",
    "trilbert standings",
    also=["ratings"],
)
def standings(call: Call, choice: str | None) -> Reply:
    subject, of_bots = f"{call.game.title} Standings", bool(choice)
    entries, blocks = (_rated if call.game.players[-1] > 1 else _best_games)(call, of_bots)
    heading = Prose(f"Standings {'of bots ' if of_bots else ''}at {call.game.title}")
    blocks = blocks if entries else [Prose("No game that counts has been finished yet.")]
    return Reply([Letter(subject, [heading, *blocks])], data={"standings": entries})


def _rated(call: Call, of_bots: bool) -> tuple[list[dict[str, object]], list[Block]]:
    entries: list[dict[str, object]] = [
        {"rank": rank, "userid": player.userid, "rating": ratings.points(rating)}
        | {"won": rating.won, "drawn": rating.drawn, "lost": rating.lost}
        for rank, (player, rating) in enumerate(
            access.rated_players(call.viewer, call.game.name, of_bots), 1
        )
    ]
    rows: list[list[object]] = [
        ["", "Player", "Rating", "Won", "Drawn", "Lost"],
        *([*e.values()] for e in entries),
    ]
    return entries, [table(rows), Remedy("For how ratings work", "help ratings")]


def _best_games(call: Call, of_bots: bool) -> tuple[list[dict[str, object]], list[Block]]:
    entries, blocks = list[dict[str, object]](), list[Block]()
    bests = access.best_games(call.viewer, call.game.name)
    bests = [best for best in bests if best.userid.endswith(BOT_ENDING) == of_bots]
    days = sorted({best.day for best in bests if best.day})[-_MOST_DAYS:]
    shown = (best for best in bests if not best.day or best.day in days)
    for (category, date), group in groupby(shown, key=lambda best: (best.category, best.day)):
        ranked = list(enumerate(group, 1))[:_MOST_IN_A_TABLE]
        entries += [{"rank": rank, **best._asdict()} for rank, best in ranked]
        rows = [
            (
                rank,
                best.userid,
                "solved" if best.score is None else best.score,
                best.moves,
                best.board,
            )
            for rank, best in ranked
        ]
        heading = f"{category} {date or ''}".strip() or call.game.title
        blocks.append(table([("", "Player", "Result", "Moves", "Board"), *rows], title=heading))
    return entries, blocks


@command(
    "GAME history [PLAYER ...]",
    "Lists finished games, newest first, with the ratings that they left.",
    "trilbert history alice",
)
def history(call: Call, userids: list[str]) -> Reply:
    entries, rows, whose = [], [], find_players(call.club, userids)
    results = access.finished_boards(call.viewer, call.game.name, whose, _MOST_RESULTS)
    for board in results:
        entry, after = board_entry(call.club, board), ratings_after(call.club, board)
        entries.append(entry | {"ratings": after})
        names = [f"{name} {after[name]}" if after else name for name in entry["players"]]
        rows.append(
            (board.number, date_of(board.changed_at), f"{' v '.join(names)}: {standing(entry)}")
        )
    heading = Prose(f"Finished games of {call.game.title}, up to the last {_MOST_RESULTS}:")
    body = table(rows) if rows else Prose("There are none.")
    words = " ".join([call.game.name, "games", *userids, "inactive"])
    more = [Remedy("For older ones", words)] if len(results) == _MOST_RESULTS else []
    return say(f"history of {call.game.title}", heading, body, *more, data={"boards": entries})


@command(
    "profile PLAYER [OPPONENT]",
    "Gives a player's ratings, results, best solitaires, tournaments won and usual time a move."
    " With a second player, also their score against each other.",
    "profile alice bob",
    shown_as="PLAYER [OTHER]",
)
def profile(call: Call, userid: str, opponent: str | None) -> Reply:
    player = access.find_player(call.club, userid)
    found = profiles.profile(call.viewer, player)
    blocks = [Prose(f"Profile of {player.userid}"), *_profile_blocks(found)]
    data: dict[str, Any] = {
        "userid": player.userid,
        "games": [record._asdict() for record in found.records],
        "bests": [{"game": game, **best._asdict()} for game, best in found.bests],
        "tournaments_won": found.tournaments_won,
        "usual_seconds": found.usual_seconds,
    }
    other = access.find_player(call.club, opponent, "the second userid") if opponent else player
    if other != player:
        rows = [record[:4] for record in profiles.against(call.viewer, player, other)]
        keys = "game", "won", "drawn", "lost"
        games = [dict(zip(keys, row, strict=True)) for row in rows]
        data["against"] = {"userid": other.userid, "games": games}
        blocks.append(Prose(f"{player.userid} against {other.userid}:"))
        blocks.append(table([[*map(str.title, keys)], *rows]) if rows else Prose("No game yet."))
    return say(f"profile of {player.userid}", *blocks, data=data)


def _profile_blocks(found: profiles.Profile) -> list[Block]:
    blocks: list[Block] = []
    if found.records:
        rows: list[tuple[object, ...]] = [("Game", "Won", "Drawn", "Lost", "Rating")]
        for record in found.records:
            mark = " (provisional)" if record.provisional else ""
            rows.append((*record[:4], f"{record.rating or '-'}{mark}"))
        blocks.append(table(rows))
    if found.bests:
        rows = [("Best at", "Result", "Moves", "Board")]
        for game, best in found.bests:
            name = " ".join(filter(None, [game, best.category, best.day]))
            result = "solved" if best.score is None else best.score
            rows.append((name, result, best.moves, best.board))
        blocks.append(table(rows))
    if not blocks:
        blocks.append(Prose("No game has been finished yet."))
    if found.tournaments_won:
        blocks.append(Prose(f"Tournaments won: {listed(found.tournaments_won)}."))
    if found.usual_seconds is not None:
        blocks.append(Prose(f"Usual time for a move: {duration(found.usual_seconds)}."))
    return blocks
