"""Groups of players, such as a class, with their members' real names and their teachers."""

from typing import NamedTuple

from pbem.store.players import PLAYER_COLUMNS, Player
from pbem.store.rows import Statements


class Group(NamedTuple):
    id: int
    name: str
    chat: bool
    hidden: bool  # it is closed: its boards are hidden, and its members unlisted


class Member(NamedTuple):
    player: int
    userid: str
    name: str


_COLUMNS = "player_groups.id, player_groups.name, chat, hidden"
_GROUPS = f"SELECT {_COLUMNS} FROM player_groups"
_BY_MEMBER = f"{_GROUPS} JOIN group_members ON group_id = id"
_CLOSED_MEMBERS = "FROM group_members CROSS JOIN player_groups ON id = group_id WHERE hidden"
# The closed groups that a board belongs to, by its players or by its tournament.
HIDING = """SELECT id FROM seats CROSS JOIN group_members USING (player)
            CROSS JOIN player_groups ON id = group_id WHERE board = {board} AND hidden
            UNION ALL SELECT id FROM boards AS own
            CROSS JOIN tournaments ON tournament = tournaments.name
            CROSS JOIN player_groups ON id = group_id WHERE own.number = {board} AND hidden"""


class Groups(Statements):
    def add(self, name: str) -> Group:
        return Group(self._insert("player_groups", name=name), name, chat=False, hidden=True)

    def named(self, name: str) -> Group | None:
        return self._one(Group, f"{_GROUPS} WHERE name = ?", name)

    def name_of(self, group: int) -> str | None:
        name: str | None = self._value("SELECT name FROM player_groups WHERE id = ?", group)
        return name

    def all(self) -> list[Group]:
        return self._all(Group, f"{_GROUPS} WHERE name NOT NULL ORDER BY name")

    def of(self, player: int) -> Group | None:
        sql = f"{_BY_MEMBER} WHERE player = ? AND group_members.name NOT NULL"
        return self._one(Group, sql, player)

    def closing(self, player: int) -> int | None:
        """The id of the player's group, if that is closed. It may since have been removed."""
        return self._one(int, f"SELECT id {_CLOSED_MEMBERS} AND player = ?", player)

    def closed_members(self) -> list[tuple[int, int]]:
        """Each player, with their group."""
        return self._all(lambda *row: row, f"SELECT player, id {_CLOSED_MEMBERS}")

    def is_closed(self, group: int) -> bool:
        return bool(self._value("SELECT hidden FROM player_groups WHERE id = ?", group))

    def hiding(self, board: int) -> list[int]:
        return self._all(int, HIDING.format(board="?1"), board)

    def save(self, group: Group) -> None:
        self._update("player_groups", group.id, chat=group.chat, hidden=group.hidden)

    def add_member(self, group: Group, player: int, name: str) -> None:
        self._insert("group_members", player=player, group_id=group.id, name=name)

    def members(self, group: Group) -> list[Member]:
        """In the order of the class list."""
        sql = """SELECT player, userid, name FROM group_members JOIN players ON id = player
                 WHERE group_id = ? AND name NOT NULL ORDER BY player"""
        return self._all(Member, sql, group.id)

    def set_name(self, player: int, name: str | None) -> None:
        self._run("UPDATE group_members SET name = ? WHERE player = ?", name, player)

    def erase_name(self, player: int) -> None:
        self.set_name(player, None)

    def remove(self, group: Group) -> None:
        """The rows stay, with no names, so that hidden boards stay hidden."""
        for member in self.members(group):
            self.erase_name(member.player)
        self._run("DELETE FROM group_teachers WHERE group_id = ?", group.id)
        self._update("player_groups", group.id, name=None)

    def is_teacher(self, player: int) -> bool:
        return bool(self._value("SELECT 1 FROM teachers WHERE player = ?", player))

    def teachers(self) -> list[Player]:
        sql = f"SELECT {PLAYER_COLUMNS} FROM teachers JOIN players ON id = player ORDER BY userid"
        return self._all(Player, sql)

    def add_teacher(self, player: int) -> None:
        self._table("teachers").insert({"player": player}, ignore=True)

    def remove_teacher(self, player: int) -> None:
        self._run("DELETE FROM group_teachers WHERE player = ?", player)
        self._run("DELETE FROM teachers WHERE player = ?", player)

    def taught_by(self, player: int) -> list[int]:
        return self._all(int, "SELECT group_id FROM group_teachers WHERE player = ?", player)

    def teachers_of(self, group: Group) -> list[str]:
        """Their userids."""
        sql = """SELECT userid FROM group_teachers JOIN players ON id = player
                 WHERE group_id = ? ORDER BY userid"""
        return self._all(str, sql, group.id)

    def share(self, group: Group, teacher: int) -> None:
        self._replace("group_teachers", player=teacher, group_id=group.id)

    def unshare(self, group: Group, teacher: int) -> None:
        self._run("DELETE FROM group_teachers WHERE player = ? AND group_id = ?", teacher, group.id)
