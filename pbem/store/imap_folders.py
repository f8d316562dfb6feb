"""How far each IMAP folder has been read."""

import json
from typing import Any, NamedTuple

from pbem.store.rows import Statements


class Folder(NamedTuple):
    name: str
    uid_validity: int
    next_uid: int
    not_before: int
    read_at: int
    unsure_before: int = 0
    deferred: frozenset[int] = frozenset()


class ImapFolders(Statements):
    def find(self, name: str) -> Folder | None:
        def folder(*row: Any) -> Folder:
            return Folder(*row)._replace(deferred=frozenset(json.loads(row[-1])))

        sql = f"SELECT {', '.join(Folder._fields)} FROM imap_folders WHERE name = ?"
        return self._one(folder, sql, name)

    def save(self, folder: Folder) -> None:
        deferred = json.dumps(sorted(folder.deferred))
        self._replace("imap_folders", **folder._asdict() | {"deferred": deferred})
