"""Players and their addresses."""

import re
from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements, marks

# A robot that takes a second seat at a board does so as robot.2, and so on.
ROBOT = re.compile(r"robot(-easy|-hard)?(\.[2-8])?")
# A bot's userid is its mark, so that it is marked wherever it is named.
BOT_ENDING = "-bot"


class PlayerStatus(StrEnum):
    ACTIVE = auto()
    SUSPENDED = auto()
    GONE = auto()


class AddressState(StrEnum):
    CONFIRMED = auto()
    SENDER = auto()  # unconfirmed, but it has written to us
    CLAIMED = auto()  # only named by someone, so it gets no mail


MAILABLE = AddressState.CONFIRMED, AddressState.SENDER


class Player(NamedTuple):
    id: int
    userid: str
    password_hash: str | None
    token_epoch: int
    format: str
    copies: bool
    status: PlayerStatus
    is_guest: bool = False

    @property
    def is_robot(self) -> bool:
        return bool(ROBOT.fullmatch(self.userid))

    @property
    def is_bot(self) -> bool:
        return self.userid.endswith(BOT_ENDING)


class Address(NamedTuple):
    address: str
    state: AddressState


PLAYER_COLUMNS = ", ".join(f"players.{field}" for field in Player._fields)
_SELECT = f"SELECT {PLAYER_COLUMNS} FROM players"


class Players(Statements):
    def add(self, userid: str, password_hash: str | None, now: int) -> Player:
        sql = "SELECT max(players_from, coalesce((SELECT max(id) FROM players), 0) + 1) FROM server"
        id = self._value(sql)
        self._insert("players", id=id, userid=userid, password_hash=password_hash, created_at=now)
        return self.get(id)

    def get(self, id: int) -> Player:
        return self._all(Player, f"{_SELECT} WHERE id = ?", id)[0]

    def find(self, id: int) -> Player | None:
        return self._one(Player, f"{_SELECT} WHERE id = ?", id)

    def named(self, userid: str) -> Player | None:
        return self._one(Player, f"{_SELECT} WHERE userid = ?", userid)

    def robots(self) -> list[Player]:
        found = self._all(Player, f"{_SELECT} WHERE userid BETWEEN 'robot' AND 'robot/'")
        return [player for player in found if player.is_robot]

    def everyone(self) -> list[Player]:
        """Guests have no account."""
        return self._all(Player, f"{_SELECT} WHERE NOT is_guest ORDER BY userid")

    def active_starting(self, letter: str) -> list[Player]:
        sql = f"{_SELECT} WHERE userid BETWEEN ? AND ? AND status = 'active'"
        return self._all(Player, sql, letter, f"{letter}~")

    def holder_of(self, userid: str) -> int | None:
        """Who has it, or once had it."""
        sql = """SELECT id FROM players WHERE userid = ?1
                 UNION ALL SELECT player FROM former_userids WHERE userid = ?1"""
        return self._one(int, sql, userid)

    def set_password(self, player: Player, password_hash: str | None) -> None:
        sql = "UPDATE players SET password_hash = ?, token_epoch = token_epoch + 1 WHERE id = ?"
        self._run(sql, password_hash, player.id)

    def save_preferences(self, player: Player) -> None:
        self._update("players", player.id, format=player.format, copies=player.copies)

    def set_status(self, player: Player, status: PlayerStatus) -> None:
        self._update("players", player.id, status=status)

    def addresses(self, player: Player) -> list[Address]:
        sql = "SELECT address, state FROM addresses WHERE player = ? ORDER BY rowid"
        return self._all(Address, sql, player.id)

    def set_addresses(self, player: Player, addresses: list[Address]) -> None:
        self._run("DELETE FROM addresses WHERE player = ?", player.id)
        for address, state in addresses:
            self._insert("addresses", player=player.id, address=address, state=state)

    def former_addresses(self, player: Player) -> list[tuple[str, bool]]:
        """The key of each, and whether it was confirmed."""
        sql = "SELECT key, was_confirmed FROM former_addresses WHERE player = ?"
        return self._all(lambda *row: row, sql, player.id)

    def add_former_address(self, player: Player, key: str, was_confirmed: bool) -> None:
        sql = """INSERT INTO former_addresses VALUES (?, ?, ?) ON CONFLICT (player, key)
                 DO UPDATE SET was_confirmed = max(was_confirmed, excluded.was_confirmed)"""
        self._run(sql, player.id, key, was_confirmed)

    def mailable_addresses(self) -> list[tuple[int, str]]:
        """Everyone's, each with its player."""
        sql = "SELECT player, address FROM addresses WHERE state != 'claimed'"
        return self._all(lambda *row: row, sql)

    def confirm(self, player: Player, address: str) -> bool:
        """Returns whether it was the player's, and unconfirmed until now."""
        sql = """UPDATE addresses SET state = 'confirmed'
                 WHERE player = ? AND address = ? AND state != 'confirmed'"""
        return self._run(sql, player.id, address) > 0

    def owners(self, address: str) -> list[Player]:
        sql = f"{_SELECT} JOIN addresses ON player = id WHERE address = ? ORDER BY id"
        return self._all(Player, sql, address)

    def owners_in(self, address: str, *states: AddressState, most: int = -1) -> list[Player]:
        """Oldest first. With `most`, only the newest."""
        sql = f"""{_SELECT} JOIN addresses ON player = id WHERE address = ?
                  AND state IN ({marks(len(states))}) ORDER BY id DESC LIMIT ?"""
        return self._all(Player, sql, address, *states, most)[::-1]

    def addresses_of_the_suspended(self) -> list[str]:
        sql = """SELECT address FROM players CROSS JOIN addresses ON player = id
                 WHERE status = 'suspended' AND state != 'claimed'"""
        return self._all(str, sql)

    def times_renamed(self, player: Player) -> int:
        return int(self._value("SELECT count(*) FROM former_userids WHERE player = ?", player.id))

    def rename(self, player: Player, userid: str) -> None:
        self._replace("former_userids", userid=player.userid, player=player.id)
        self._update("players", player.id, userid=userid)

    def address_state(self, player: Player, address: str) -> AddressState | None:
        sql = "SELECT state FROM addresses WHERE player = ? AND address = ?"
        return self._one(AddressState, sql, player.id, address)

    def is_confirmed(self, address: str) -> bool:
        sql = "SELECT 1 FROM addresses WHERE address = ? AND state = 'confirmed' LIMIT 1"
        return bool(self._value(sql, address))
