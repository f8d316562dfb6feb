"""What is kept of mails, ours and players', to tell new text from quotes and signatures."""

import json
from typing import NamedTuple

from pbem.store.rows import Statements


class Fingerprint(NamedTuple):
    board: int
    player: int
    revision: int
    checksums: bytes


class Fingerprints(Statements):
    def add(self, fingerprint: Fingerprint, now: int) -> None:
        self._quick_insert("fingerprints", **fingerprint._asdict(), created_at=now)

    def latest(self, board: int, player: int, revision: int, most: int) -> list[bytes]:
        sql = """SELECT checksums FROM fingerprints WHERE board = ? AND revision = ? AND player = ?
                 ORDER BY rowid DESC LIMIT ?"""
        return self._all(bytes, sql, board, revision, player, most)

    def prune(self, before: int) -> None:
        """Rows are added in order of time, so the search stops at the first that stays."""
        sql = """DELETE FROM fingerprints WHERE rowid < coalesce(
                     (SELECT rowid FROM fingerprints WHERE created_at >= ? ORDER BY rowid LIMIT 1),
                     (SELECT max(rowid) + 1 FROM fingerprints))"""
        self._run(sql, before)

    def endings(self, mailbox: str) -> list[list[str]]:
        digests = self._value("SELECT digests FROM endings WHERE mailbox = ?", mailbox)
        return json.loads(digests) if digests else []

    def save_endings(self, mailbox: str, endings: list[list[str]]) -> None:
        self._quick_replace("endings", mailbox=mailbox, digests=json.dumps(endings))
