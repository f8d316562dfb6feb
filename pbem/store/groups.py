"""Groups of players, such as a class, and their members' real names."""

from typing import NamedTuple

from pbem.store.rows import Statements


class Group(NamedTuple):
    id: int
    name: str
    chat: bool
    hidden: bool  # its boards are


class Member(NamedTuple):
    player: int
    userid: str
    name: str


_COLUMNS = "player_groups.id, player_groups.name, chat, hidden"
_GROUPS = f"SELECT {_COLUMNS} FROM player_groups"
_BY_MEMBER = f"{_GROUPS} JOIN group_members ON group_id = id"


class Groups(Statements):
    def add(self, name: str) -> Group:
        return Group(self._insert("player_groups", name=name), name, True, False)

    def named(self, name: str) -> Group | None:
        return self._one(Group, f"{_GROUPS} WHERE name = ?", name)

    def all(self) -> list[Group]:
        return self._all(Group, f"{_GROUPS} WHERE name NOT NULL ORDER BY name")

    def of(self, player: int) -> Group | None:
        sql = f"{_BY_MEMBER} WHERE player = ? AND group_members.name NOT NULL"
        return self._one(Group, sql, player)

    def hiding(self, board: int) -> list[int]:
        """The ids of the groups that hide this board, which may since have been removed."""
        sql = """SELECT DISTINCT id FROM seats CROSS JOIN group_members USING (player)
                 CROSS JOIN player_groups ON id = group_id WHERE board = ? AND hidden"""
        return self._all(int, sql, board)

    def save(self, group: Group) -> None:
        sql = "UPDATE player_groups SET chat = ?, hidden = ? WHERE id = ?"
        self._run(sql, group.chat, group.hidden, group.id)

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
        self._run("UPDATE player_groups SET name = NULL WHERE id = ?", group.id)
