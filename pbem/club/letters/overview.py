"""One letter about all of a player's boards."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any

from pbem.club.clocks.local_time import duration
from pbem.club.context import Club
from pbem.club.letters.entries import by_deadline, full_entry, standing
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.letters.listed_boards import topic_of
from pbem.drawing import Block, Prose, table
from pbem.drawing.blocks import Link
from pbem.store.boards import Board, BoardStatus
from pbem.store.players import Player

Entry = dict[str, Any]

_HOW_TO_ANSWER = (
    "To move, reply with a line for each board: {} MOVE. To see the boards that wait, reply with"
    " next. For a mail of each, send: all show {} next"
)


def entries_of(club: Club, boards: Sequence[Board], player: Player, zone: tzinfo) -> list[Entry]:
    return [full_entry(club, board, player, zone) for board in by_deadline(club, boards)]


def overview(club: Club, player: Player, entries: Sequence[Entry], zone: tzinfo) -> Letter:
    userid, site = player.userid, club.settings.public_url
    live = [entry for entry in entries if entry["status"] == BoardStatus.ACTIVE]
    waiting = [entry for entry in live if entry["waits"]]
    blocks: list[Block] = []
    for whom, group in ((userid, waiting), ("others", [e for e in live if not e["waits"]])):
        if group:
            heading = ("Board", "Game", "Against", "Left", "Deadline", "Last move")
            blocks += [
                Prose(f"Waiting for {whom}: {len(group)}"),
                table([heading, *(_live_row(entry, userid) for entry in group)], 0),
            ]
    if ended := [entry for entry in entries if entry["status"] != BoardStatus.ACTIVE]:
        rows = [(e["number"], e["game"], _opponents(e, userid), standing(e)) for e in ended]
        blocks += [
            Prose(f"Ended: {len(ended)}"),
            table([("Board", "Game", "Against", ""), *rows], 0),
        ]
    if any(entry["deadline"] for entry in live):
        blocks.append(Prose(f"Times are in {zone}."))
    if waiting:
        blocks.append(Prose(_HOW_TO_ANSWER.format(waiting[0]["number"], userid)))
        blocks += [Link(f"{site}/")] if site else []
    letter = server_letter(f"games of {userid}", *blocks or [Prose("There are no such boards.")])
    return letter._replace(topic=topic_of(club, player, (entry["number"] for entry in live)))


def _opponents(entry: Entry, userid: str) -> str:
    others = [name for name in entry["players"] if name != userid]
    return ",".join(others) or "-"


def _live_row(entry: Entry, userid: str) -> tuple[object, ...]:
    due = entry["deadline"] and datetime.fromisoformat(entry["deadline"])
    last = f"{entry['moves']}. {entry['last_move']}" if entry["last_move"] else "-"
    return (
        entry["number"],
        entry["game"],
        _opponents(entry, userid),
        duration(entry["seconds_left"]) if due else "-",
        f"{due:%d %b %H:%M}" if due else "-",
        f"{last}; {entry['offer']}" if entry["offer"] else last,
    )
