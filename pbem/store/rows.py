"""What every group of statements shares."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from enum import EnumType
from functools import cache
from itertools import starmap
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

if TYPE_CHECKING:
    from sqlite_utils.db import Database, Table

Row = TypeVar("Row")


def with_utils(db: sqlite3.Connection) -> "Database":
    """Importing sqlite-utils is a third of a short command, and a look-up does not need it."""
    from sqlite_utils import Database

    return Database(db, execute_plugins=False, recursive_triggers=False)


class Statements:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._execute = db.execute

    def _run(self, sql: str, *values: object) -> int:
        """Returns how many rows changed."""
        return self._execute(sql, values).rowcount

    def _table(self, name: str) -> "Table":
        return with_utils(self._db).table(name)

    def _insert(self, table: str, **values: object) -> int:
        """Returns the row's id."""
        return self._table(table).insert(values).last_rowid or 0

    def _replace(self, table: str, **values: object) -> None:
        self._table(table).insert(values, replace=True)

    def _update(self, table: str, key: Any, **values: object) -> None:
        """One row that exists, by its primary key."""
        self._table(table).update(key, values)

    def _quick_insert(self, table: str, **values: object) -> int:
        """For a move's rows, or thousands at once. sqlite-utils reads the schema at each write."""
        sql = _adding("INSERT", table, *values)
        return self._execute(sql, list(values.values())).lastrowid or 0

    def _quick_replace(self, table: str, **values: object) -> None:
        self._execute(_adding("REPLACE", table, *values), list(values.values()))

    def _all(self, row: Callable[..., Row], sql: str, *values: object) -> list[Row]:
        if not (found := self._execute(sql, values).fetchall()):
            return []
        return list(starmap(_decoding(row) if isinstance(row, type) else row, found))

    def _one(self, row: Callable[..., Row], sql: str, *values: object) -> Row | None:
        found = self._all(row, sql, *values)
        return found[0] if found else None

    def _value(self, sql: str, *values: object) -> Any:
        found = self._execute(sql, values).fetchall()
        return found[0][0] if found else None


@cache
def _decoding(row: type) -> Callable[..., Any]:
    """Makes a row whose enums, lists and dicts are read from the text that they are stored as."""
    decoders: list[tuple[int, Callable[[str], Any]]] = []
    for index, hint in enumerate(getattr(row, "__annotations__", {}).values()):
        if get_origin(hint) in (list, dict, Sequence):
            decoders.append((index, json.loads))
        elif enums := [kind for kind in get_args(hint) or [hint] if isinstance(kind, EnumType)]:
            decoders.append((index, cache(enums[0])))  # calling an enum is slow

    def make(*found: Any) -> Any:
        fields = list(found)
        for index, decode in decoders:
            fields[index] = fields[index] and decode(fields[index])
        return row(*fields)

    return make if decoders else row


@cache
def _adding(verb: str, table: str, *columns: str) -> str:
    return f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({marks(len(columns))})"


def marks(count: int) -> str:
    return ", ".join("?" * count)
