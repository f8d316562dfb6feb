"""A tournament in words, in columns and as data."""

import time
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from pbem.club.clocks.local_time import day_of, moment
from pbem.club.tournaments.standings import Crosstable, Standing
from pbem.drawing import Block, Prose, table
from pbem.games import load_game
from pbem.games.options import spell_options
from pbem.games.registry import is_game
from pbem.language.words import listed
from pbem.plurals import counted
from pbem.store.tournaments import Decision, Format, Pairing, Tournament, TournamentStatus

_NOUNS = {
    Format.ROUNDROBIN: "round robin",
    Format.DOUBLE: "double round robin",
    Format.SWISS: "Swiss",
    Format.LADDER: "ladder",
    Format.CONTEST: "contest",
}
_LADDER_GAMES_SHOWN = 4


def number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def what_it_is(tournament: Tournament) -> str:
    game = load_game(tournament.game).title if is_game(tournament.game) else tournament.game
    rounds = tournament.rounds
    length = f" of {counted(rounds, 'round')}" if rounds else ""
    options = " ".join(spell_options(tournament.options))
    kind = _NOUNS[tournament.format] + (" for bots" if tournament.for_bots else "")
    return f"a {kind}{length} at {game}{f' ({options})' if options else ''}"


def when_it_starts(tournament: Tournament) -> str:
    size, date_at = tournament.size, tournament.date_at
    ways = [f"when {size} have joined"] if size else []
    ways += [f"on {day_of(date_at)}"] if date_at else []
    return listed(ways, "or") or "when its maker or an organiser starts it"


def how_it_stands(tournament: Tournament) -> str:
    if tournament.status == TournamentStatus.OPEN:
        return f"is open, and starts {when_it_starts(tournament)}"
    if tournament.status == TournamentStatus.FINISHED:
        return "has finished"
    if tournament.format == Format.SWISS:
        return f"is in round {max(1, tournament.round)}"
    if tournament.format == Format.CONTEST and tournament.date_at:
        return f"closes at {moment(tournament.date_at)}"
    return "is running"


def summary(tournament: Tournament) -> str:
    return f"{tournament.name} is {what_it_is(tournament)}. It {how_it_stands(tournament)}."


def game_words(crosstable: Crosstable, pairing: Pairing, player: int) -> str:
    """Such as `beat bob (101)`."""
    board, points = f" ({pairing.board})" if pairing.board else "", pairing.points_of(player)
    opponent = pairing.opponent_of(player)
    if not opponent:
        alone = {None: "playing", Decision.BYE: "bye", Decision.VOID: "no result"}
        return alone.get(pairing.decision, "played") + board
    verbs = {None: "playing", Decision.VOID: "cancelled against"}
    verb = verbs.get(pairing.decision) or {1.0: "beat", 0.0: "lost to"}.get(points, "drew")
    default = " by default" if pairing.decision == Decision.DEFAULT else ""
    return f"{verb} {crosstable.userids[opponent]}{default}{board}"


def games_words(crosstable: Crosstable, standing: Standing) -> str:
    shown = standing.pairings
    if crosstable.tournament.format == Format.LADDER:
        ended = [pairing for pairing in shown if pairing.decision][-_LADDER_GAMES_SHOWN:]
        shown = [*ended, *(pairing for pairing in shown if not pairing.decision)]
    words = [game_words(crosstable, pairing, standing.entrant.player) for pairing in shown]
    if standing.entrant.has_left:
        words.append("has left")
    return ", ".join(words)


def figures(format: Format, standing: Standing) -> dict[str, float | None]:
    """What the table is ordered by, under its headings."""
    if format == Format.CONTEST:
        return {"Score": standing.points, "Moves": standing.moves}
    if format == Format.SWISS:
        return {"Points": standing.points, "Buchholz": standing.buchholz}
    if format == Format.LADDER:
        return {"Points": standing.points}
    return {"Points": standing.points, "SB": standing.sonneborn_berger}


def table_blocks(crosstable: Crosstable, shown: Sequence[Standing], games: bool) -> list[Block]:
    format, blocks = crosstable.tournament.format, list[Block]()
    for section, group in groupby(shown, lambda standing: standing.entrant.section):
        rows: list[list[object]] = [["", "Player", *figures(format, shown[0])]]
        if games:
            rows[0].append("Games")
        for standing in group:
            values = ["-" if v is None else number(v) for v in figures(format, standing).values()]
            played = [games_words(crosstable, standing)] if games else []
            rows.append([standing.place, standing.entrant.userid, *values, *played])
        if crosstable.sections > 1:
            blocks.append(Prose(f"Section {section}"))
        blocks.append(table(rows))
    return blocks


def listing(tournament: Tournament, players: int) -> dict[str, Any]:
    """The data of a tournament in a list."""
    when = tournament.date_at and time.strftime("%FT%T+00:00", time.gmtime(tournament.date_at))
    is_open = tournament.status == TournamentStatus.OPEN
    return {
        "name": tournament.name,
        "game": tournament.game,
        "format": tournament.format,
        "status": tournament.status,
        "options": spell_options(tournament.options),
        "players": players,
        "size": tournament.size,
        "round": tournament.round,
        "rounds": tournament.rounds,
        "repeat": bool(tournament.repeats),
        "bots": bool(tournament.for_bots),
        "starts": when if is_open else None,
        "closes": when if not is_open and tournament.format == Format.CONTEST else None,
    }


def as_data(crosstable: Crosstable) -> dict[str, Any]:
    tournament, pairings = crosstable.tournament, crosstable.pairings
    players = sum(not standing.entrant.has_left for standing in crosstable.standings)
    return listing(tournament, players) | {
        "boards": [pairing.board for pairing in pairings if pairing.board],
        "standings": [
            {
                "userid": standing.entrant.userid,
                "section": standing.entrant.section,
                "place": standing.place,
                "points": standing.points,
                "sonneborn_berger": standing.sonneborn_berger,
                "buchholz": standing.buchholz,
                "moves": standing.moves,
                "withdrawn": standing.entrant.has_left,
            }
            for standing in crosstable.standings
        ],
        "games": [
            {
                "round": pairing.round,
                "board": pairing.board,
                "players": [crosstable.userids[player] for player in pairing.players],
                "points": pairing.decision and [*map(pairing.points_of, pairing.players)],
                "decision": pairing.decision,
            }
            for pairing in pairings
        ],
    }
