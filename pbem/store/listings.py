"""What the site's lists and waiting pages ask."""

import json
from collections.abc import Collection
from typing import NamedTuple

from pbem.store.players import PLAYER_COLUMNS, Player
from pbem.store.rows import Statements

_HAS_TO_ANSWER = """player NOT IN (SELECT value FROM json_each(agreed))
    AND NOT EXISTS (SELECT 1 FROM events WHERE board = seats.board
                    AND player = seats.player AND kind IN ('resign', 'forfeit'))"""


class Stamp(NamedTuple):
    """It changes whenever a board's page would."""

    board: int
    public: str
    private: str  # for those who may read the talk


class Mark(NamedTuple):
    """How far a board has got, which is how far a player has seen once they look."""

    board: int
    revision: int
    talk: int  # the id of the last remark
    has_ended: bool  # since the player last looked


class Placing(NamedTuple):
    board: int
    won: bool
    place: int
    seats: int


class GamePlayed(NamedTuple):
    won: bool
    score: int | None
    seats: int


class RatingPoint(NamedTuple):
    game: str
    at: int
    before: int
    after: int


class Listings(Statements):
    def waiting_for(self, player: int) -> list[int]:
        """Where it is the player's turn, or they have yet to answer an offer."""
        sql = f"""SELECT number FROM boards WHERE to_move = ? UNION
                 SELECT board FROM offers CROSS JOIN seats USING (board)
                 WHERE +player = ? AND {_HAS_TO_ANSWER}"""
        return self._all(int, sql, player, player)

    def awaited(self, players: Collection[int]) -> list[int]:
        """Those of the players for whom `waiting_for` has a board."""
        sql = f"""SELECT value FROM json_each(?1)
                 WHERE EXISTS (SELECT 1 FROM boards WHERE to_move = value) UNION
                 SELECT player FROM offers CROSS JOIN seats USING (board)
                 WHERE +player IN (SELECT value FROM json_each(?1)) AND {_HAS_TO_ANSWER}"""
        return self._all(int, sql, json.dumps([*players]))

    def unseen(self, player: int, since: int, board: int | None) -> list[Mark]:
        """The player's boards, or one, with an ending or others' talk that is newer than a time."""
        sql = """SELECT board, revision, coalesce(talk, 0), has_ended FROM (
                     SELECT board, revision, changed_at,
                     status != 'active' AND revision > seen_revision AND changed_at > ?2
                     AS has_ended,
                     (SELECT max(id) FROM talk WHERE talk.board = number AND id > seen_talk
                      AND talk.player IS NOT ?1 AND at > ?2) AS talk
                     FROM seats CROSS JOIN boards ON number = board
                     WHERE player = ?1 AND board BETWEEN coalesce(?3, 0) AND coalesce(?3, 1e18)
                 ) WHERE has_ended OR talk ORDER BY changed_at DESC, board DESC"""
        return self._all(Mark, sql, player, since, board)

    def save_seen(self, player: int, mark: Mark) -> None:
        sql = """UPDATE seats SET seen_revision = max(seen_revision, ?),
                 seen_talk = max(seen_talk, ?) WHERE board = ? AND player = ?"""
        self._run(sql, mark.revision, mark.talk, mark.board, player)

    def counts(self, board: int) -> bool:
        return bool(self._value("SELECT counts FROM results WHERE board = ?", board))

    def opponents(self, player: int, most: int) -> list[Player]:
        """The latest first."""
        sql = f"""SELECT {PLAYER_COLUMNS} FROM seats AS own JOIN seats AS other USING (board)
                 JOIN players ON id = other.player
                 WHERE own.player = ? AND id != own.player AND status = 'active'
                 GROUP BY id ORDER BY max(board) DESC LIMIT ?"""
        return self._all(Player, sql, player, most)

    def has_met_others(self, player: int) -> bool:
        """At a board with anyone but a robot, or in a tournament."""
        sql = f"""SELECT {PLAYER_COLUMNS} FROM seats AS own JOIN seats AS other USING (board)
                 JOIN players ON id = other.player WHERE own.player = ? AND id != own.player"""
        if not all(other.is_robot for other in self._all(Player, sql, player)):
            return True
        return bool(self._value("SELECT 1 FROM entrants WHERE player = ? LIMIT 1", player))

    def placings(self, player: int, boards: Collection[int]) -> list[Placing]:
        """On those of these finished boards at which the player sat."""
        sql = """SELECT board, won, place, (SELECT count(*) FROM seats WHERE board = value)
                 FROM json_each(?) CROSS JOIN seats ON board = value WHERE player = ?"""
        return self._all(Placing, sql, json.dumps([*boards]), player)

    def rating_history(self, player: int) -> list[RatingPoint]:
        sql = """SELECT boards.game, changed_at, rating_before, rating_after
                 FROM seats CROSS JOIN results USING (board) JOIN boards ON number = board
                 WHERE player = ? AND rating_after NOT NULL ORDER BY results.id"""
        return self._all(RatingPoint, sql, player)

    def wins_in(self, group: int, since: int) -> list[tuple[str, int]]:
        """The userid and wins of each member who has finished a game, the most wins first."""
        sql = """SELECT userid, sum(won) FROM group_members
                 JOIN players ON id = group_members.player JOIN seats ON seats.player = id
                 JOIN boards ON number = board
                 WHERE group_id = ? AND boards.status = 'finished' AND changed_at >= ?
                 GROUP BY id ORDER BY 2 DESC, userid"""
        return self._all(lambda *row: row, sql, group, since)

    def games_of(self, player: int) -> list[GamePlayed]:
        """Those that were finished."""
        sql = """SELECT won, score, (SELECT count(*) FROM seats WHERE board = number)
                 FROM seats CROSS JOIN boards ON number = board
                 WHERE player = ? AND status = 'finished'"""
        return self._all(GamePlayed, sql, player)

    def tournaments_of(self, group: int, most: int) -> list[str]:
        """Its own, and those that members have entered. The newest first."""
        sql = """SELECT name FROM tournaments WHERE group_id = ?1 OR name IN (
                     SELECT tournament FROM entrants JOIN group_members USING (player)
                     WHERE group_id = ?1
                 ) ORDER BY rowid DESC LIMIT ?2"""
        return self._all(str, sql, group, most)

    def stamps(self, boards: Collection[int]) -> list[Stamp]:
        sql = """SELECT number, json_array(boards.revision, offers.id, agreed, rematch,
                     (SELECT max(id) FROM notices WHERE notices.board = number)),
                 (SELECT count(*) || ' ' || total(id) FROM talk WHERE talk.board = number)
                 FROM json_each(?) CROSS JOIN boards ON number = value
                 LEFT JOIN offers ON offers.board = number
                 LEFT JOIN rematches ON rematches.board = number"""
        return self._all(Stamp, sql, json.dumps([*boards]))
