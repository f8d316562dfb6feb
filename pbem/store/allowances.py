"""What a command has made, for which its actor's allowance is charged."""

from typing import NamedTuple

from pbem.store.rows import Statements


class Marks(NamedTuple):
    """The newest rows. What lies past them was made afterwards."""

    mail: int
    board: int
    player: int


class Made(NamedTuple):
    mails: int
    characters: int
    boards: int
    accounts: int


class Allowances(Statements):
    def marks(self) -> Marks:
        sql = """SELECT coalesce((SELECT max(id) FROM outbox), 0),
                 coalesce((SELECT max(number) FROM boards), 0),
                 coalesce((SELECT max(id) FROM players), 0)"""
        return self._all(Marks, sql)[0]

    def made_since(self, marks: Marks) -> Made:
        sql = """SELECT count(*), coalesce(sum(length(body)), 0),
                 (SELECT count(*) FROM boards WHERE number > ?2),
                 (SELECT count(*) FROM players WHERE id > ?3) FROM outbox WHERE id > ?1"""
        return self._all(Made, sql, *marks)[0]
