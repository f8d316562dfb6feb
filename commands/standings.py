"""Standings and history."""

from itertools import groupby

from pbem.club.access.privacy import is_hidden
from pbem.club.letters.entries import board_entry, standing
from pbem.club.letters.letter import Letter
from pbem.club.results import ratings
from pbem.commands.lists import day
from pbem.commands.viewing import find_players
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.store.players import PlayerStatus

_MOST_RESULTS, _MOST_IN_A_TABLE, _MOST_DAYS = 100, 50, 7


@command(
    "GAME standings",
    "Lists the players by rating, or for a solitaire by their best games.",
    "trilbert standings",
    also=["ratings"],
)
def standings(call: Call) -> Reply:
    subject = f"{call.game.title} Standings"
    entries, blocks = _rated(call) if call.game.players[-1] > 1 else _best_games(call)
    blocks = blocks if entries else [Prose("No game that counts has been finished yet.")]
    return Reply(
        [Letter(subject, [Prose(f"Standings at {call.game.title}"), *blocks])],
        data={"standings": entries},
    )


def _rated(call: Call) -> tuple[list[dict[str, object]], list[Block]]:
    store, entries = call.club.store, list[dict[str, object]]()
    for rating in store.results.ratings(call.game.name):
        if (player := store.players.get(rating.player)).status != PlayerStatus.GONE:
            entry = {"rank": len(entries) + 1, "userid": player.userid}
            entries.append(entry | {"rating": ratings.points(rating), "won": rating.won})
            entries[-1] |= {"drawn": rating.drawn, "lost": rating.lost}
    rows: list[list[object]] = [
        ["", "Player", "Rating", "Won", "Drawn", "Lost"],
        *([*e.values()] for e in entries),
    ]
    return entries, [table(rows), Prose("For how ratings work, send: help ratings")]


def _best_games(call: Call) -> tuple[list[dict[str, object]], list[Block]]:
    entries, blocks = list[dict[str, object]](), list[Block]()
    bests = call.club.store.results.bests(call.game.name)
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
        blocks += [
            Verbatim(
                f"{heading}\n{table([('', 'Player', 'Result', 'Moves', 'Board'), *rows]).text}"
            )
        ]
    return entries, blocks


@command(
    "GAME history [PLAYER ...]",
    "Lists finished games, newest first, with the ratings that they left.",
    "trilbert history alice",
)
def history(call: Call, userids: list[str]) -> Reply:
    store, entries, rows = call.club.store, [], []
    whose = [player.id for player in find_players(call.club, userids)]
    results = store.results.latest(call.game.name, whose, _MOST_RESULTS)
    for result in results:
        if is_hidden(call.club, result.board):
            continue
        board = store.boards.find(result.board)
        assert board
        seats, entry = store.boards.seats(board.number), board_entry(call.club, board)
        after = {seat.userid: seat.rating_after for seat in seats if seat.rating_after is not None}
        entries.append(entry | {"ratings": after})
        names = [f"{name} {after[name]}" if after else name for name in entry["players"]]
        rows.append(
            (board.number, day(board.changed_at), f"{' v '.join(names)}: {standing(entry)}")
        )
    heading = Prose(f"Finished games of {call.game.title}, up to the last {_MOST_RESULTS}:")
    body = table(rows) if rows else Prose("There are none.")
    words = " ".join([call.game.name, "games", *userids, "inactive"])
    more = [Prose(f"For older ones, send: {words}")] * (len(results) == _MOST_RESULTS)
    return say(f"history of {call.game.title}", heading, body, *more, data={"boards": entries})
