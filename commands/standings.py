"""Standings and history."""

from itertools import groupby

from pbem.club import access
from pbem.club.letters.entries import board_entry, ratings_after, standing
from pbem.club.letters.letter import Letter
from pbem.club.results import ratings
from pbem.commands.lists import day
from pbem.commands.viewing import find_players
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, Verbatim, table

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
    entries: list[dict[str, object]] = [
        {"rank": rank, "userid": player.userid, "rating": ratings.points(rating)}
        | {"won": rating.won, "drawn": rating.drawn, "lost": rating.lost}
        for rank, (player, rating) in enumerate(
            access.rated_players(call.viewer, call.game.name), 1
        )
    ]
    rows: list[list[object]] = [
        ["", "Player", "Rating", "Won", "Drawn", "Lost"],
        *([*e.values()] for e in entries),
    ]
    return entries, [table(rows), Prose("For how ratings work, send: help ratings")]


def _best_games(call: Call) -> tuple[list[dict[str, object]], list[Block]]:
    entries, blocks = list[dict[str, object]](), list[Block]()
    bests = access.best_games(call.viewer, call.game.name)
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
    entries, rows, whose = [], [], find_players(call.club, userids)
    results = access.finished_boards(call.viewer, call.game.name, whose, _MOST_RESULTS)
    for board in results:
        entry, after = board_entry(call.club, board), ratings_after(call.club, board)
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
