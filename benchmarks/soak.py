"""Runs clubs through SIGKILLs, faults, upgrades and restores, and checks that nobody is harmed.

    python -m benchmarks.soak [KILLS] [SEED]

Each release starts one club, by SMTP or by IMAP. It needs Linux, git history, Dovecot and root.
Scripted players and a robot play Trilbert by Reply, through a relay that fails in seven ways. A
limit on file size stands in for a full disk. Backups are restored over readable and damaged
databases, and only that may take moves back. A simulated day passes every ten kills. One player
stops moving, and nobody else may lose on time.
"""

import itertools
import random
import resource
import signal
import socket
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from aiosmtpd.controller import Controller

from benchmarks.soak_mail import (
    FORFEIT_DAYS,
    OURS,
    RELAY_FAULTS,
    SLEEPER,
    ImapDoor,
    Players,
    Relay,
    SmtpDoor,
    counts,
)
from benchmarks.soak_processes import Processes, wait_for
from tests.release import releases
from tests.release.dovecot import dovecot

PLAYERS = [f"player{number}" for number in range(8)]
PASSWORD = "secret99"
BOARDS = 24  # that are kept going
KILLS_PER_DAY, MOST_KILLS_PER_RESTORE = 10, 100


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def kills() -> int:
    return sum(count for name, count in counts.items() if name.startswith("kills"))


def fail_if(count: int, what: str) -> None:
    if count:
        counts[f"FAILED: {what}"] += count


class Club:
    def __init__(
        self, processes: Processes, players: Players, relay: Relay, chance: random.Random
    ) -> None:
        self.processes, self.players, self.relay, self.chance = processes, players, relay, chance
        self._database = processes.home / "pbem.db"
        self._backup = processes.home.with_name("backup.db")
        self._seeds: dict[int, str] = {}  # of every board that there has been
        self._pairs = itertools.cycle(itertools.permutations(PLAYERS, 2))

    def rows(self, sql: str, database: Path | None = None) -> list[Any]:
        with closing(sqlite3.connect(database or self._database, timeout=60)) as connection:
            return connection.execute(sql).fetchall()

    def stored(self, database: Path | None = None) -> tuple[dict[tuple[int, int], str], int]:
        """People's moves, and how many boards there are."""
        sql = """SELECT board, revision, shown FROM events JOIN players ON id = player
                 WHERE kind = 'move' AND NOT automatic AND userid NOT LIKE 'robot%'"""
        moves = {(board, number): move for board, number, move in self.rows(sql, database)}
        return moves, len(self.rows("SELECT 1 FROM boards", database))

    def open_with_release(self) -> None:
        for userid in (*PLAYERS, SLEEPER):
            self.processes.must_run("signup", userid, PASSWORD, f"{userid}@example.net")
        for userid in PLAYERS[1:]:  # pictures would take most of the time
            self.processes.must_run("set", userid, PASSWORD, "format", "text")
        self.processes.must_run("tick")  # mail that is in a mailbox before this is left alone
        self.processes.start_server()
        self.start_games()
        fail_if(not wait_for(lambda: len(self.stored()[0]) > BOARDS, 120), "the release stalled")

    def start_games(self) -> None:
        [(live,)] = self.rows("SELECT count(*) FROM boards WHERE status = 'active'")
        self.players.challenge(SLEEPER, self.chance.choice(PLAYERS))
        if live < BOARDS:
            self.players.challenge(self.chance.choice(PLAYERS), "robot-easy")
        for _ in range(BOARDS - live):
            self.players.challenge(*next(self._pairs))

    def upgrade(self) -> None:
        processes, old_format = self.processes, self.rows("PRAGMA user_version")
        processes.use_todays_pbem()
        processes.must_run("backup", self._backup)
        processes.run("doctor")
        processes.run("tick")
        fail_if(self.rows("PRAGMA user_version") != old_format, "migrations under a server")
        processes.kill_server("a release's server")
        processes.run_and_kill(self.chance.uniform(0.1, 0.5), "an upgrade", "check")
        processes.start_server()
        counts["upgrades"] += 1

    def make_trouble(self) -> None:
        processes, relay, chance = self.processes, self.relay, self.chance
        if chance.random() < 0.6:  # or most kills would meet a process that is starting
            before = self.rows("SELECT count(*) FROM events")
            counts["times that a kill waited for a fresh move"] += wait_for(
                lambda: self.rows("SELECT count(*) FROM events") != before, 15
            )
        if chance.random() < 0.15:
            met, relay.fault = relay.faults_met, chance.choice(list(RELAY_FAULTS))
            wait_for(lambda: relay.faults_met > met, 8)
        if chance.random() < 0.08:
            processes.await_server()  # a server refuses to start on a full disk
            counts["spells of a full disk"] += 1
            processes.limit_files(4096)
            time.sleep(0.15)
            if chance.random() < 0.5:
                processes.kill_one(chance)
            processes.limit_files(resource.RLIM_INFINITY)
        time.sleep(chance.uniform(0, 0.06))
        processes.kill_one(chance)
        relay.fault = ""

    def pass_a_day(self) -> None:
        with self.players.paused():  # a busy server's outbox would hold up the ticks
            self.processes.await_server()
            self.processes.pass_a_day()

    def back_up(self) -> None:
        self._backup.unlink(missing_ok=True)
        self.processes.must_run("backup", self._backup)

    def restore(self, is_readable: bool) -> None:
        """The backup is some kills old, and the first may be the release's own."""
        processes, players = self.processes, self.players
        with players.paused():
            self.check()
            processes.kill_server()
            if not is_readable:
                for file in processes.home.glob("pbem.db-*"):
                    file.unlink()
                self._database.write_bytes(b"damaged" * 999)
            processes.run_and_kill(
                self.chance.uniform(0.2, 1), "a restore", "restore", self._backup
            )
            processes.must_run("restore", self._backup)
            moves, boards = self.stored(self._backup)
            counts["moves taken back by a restore"] += len(players.moves) - len(moves)
            players.go_back(moves, boards)
            processes.start_server()
            for raw in players.last_sent if is_readable else ():  # as if their 250 had been lost
                wait_for(lambda raw=raw: players.door.send(raw), 60)
            self.check()
        counts[f"restores over a {'readable' if is_readable else 'damaged'} database"] += 1

    def finish(self) -> None:
        """Days go by until the sleeper's clocks have run out, and no other may have."""
        sql = f"""SELECT 1 FROM boards JOIN players ON id = to_move
                  WHERE userid = '{SLEEPER}' AND revision > 1"""
        for day in range(3 * FORFEIT_DAYS):
            self.pass_a_day()
            if day >= FORFEIT_DAYS and not self.rows(sql):
                break
        with self.players.paused():
            self.check()
        fail_if(len(self.rows(sql)), "clocks that never ran out")
        forfeits = len(self.rows("SELECT 1 FROM events WHERE kind = 'forfeit'"))
        counts["forfeits, of the player who stopped moving"] += forfeits
        fail_if(not forfeits, "no forfeit was reached")
        self.processes.must_run("check")

    def settle(self) -> None:
        """Until the server has nothing left to do. The players must be paused."""
        work = """SELECT 1 FROM deliveries WHERE state = 'waiting' UNION ALL SELECT 1 FROM
                  boards JOIN players ON id = to_move WHERE userid LIKE 'robot%'"""
        self.processes.await_server()
        self.processes.must_run("admin", "retry")
        is_idle = wait_for(lambda: self.players.door.is_empty() and not self.rows(work), 120)
        fail_if(not is_idle, "work that was never done")

    def check(self) -> None:
        self.settle()
        players, (moves, boards) = self.players, self.stored()
        fail_if(len(players.moves.items() - moves.items()), "moves lost")
        fail_if(len(moves.items() - players.moves.items()), "moves doubled")
        fail_if(abs(boards - players.challenges), "challenges lost or doubled")
        for number, seed in self.rows("SELECT number, seed FROM boards"):
            fail_if(self._seeds.setdefault(number, seed) != seed, "board numbers used twice")
        for userid, board, revision in self.rows("""
            SELECT userid, board, revision FROM seats JOIN players ON id = player
            JOIN boards ON number = board WHERE userid NOT LIKE 'robot%' AND to_move NOT NULL
        """):
            counts["newest mails checked"] += 1
            fail_if(players.newest.get((userid, board)) != revision, "newest mails stale")
        unsent = self.rows("SELECT 1 FROM deliveries WHERE state != 'sent'")
        fail_if(len(unsent), "mails not sent")
        marked = self.rows("SELECT 1 FROM mailboxes WHERE hard_bounces OR stopped")
        fail_if(len(marked), "addresses marked")
        for kind, board, userid in self.rows("""
            SELECT kind, board, userid FROM events LEFT JOIN players ON id = player
            WHERE kind != 'move'
        """):
            is_fair = (kind, userid) == ("forfeit", SLEEPER) and (userid, board) in players.reminded
            fail_if(not is_fair, "games lost on time or cancelled through our fault")


def run_club(club: Club, last_kill: int) -> None:
    club.open_with_release()
    club.upgrade()
    # However short the run, it has a restore of each kind.
    spell = max(2, min(MOST_KILLS_PER_RESTORE, (last_kill - kills()) // 3))
    restores = itertools.cycle([True, False])
    next_day, next_restore, is_backup_due = kills() + KILLS_PER_DAY, kills() + spell, False
    while kills() < last_kill:
        if sys.stderr.isatty():
            print(f"{kills()} kills", end="\r", file=sys.stderr)
        club.make_trouble()
        if kills() >= next_day:
            club.pass_a_day()
            club.start_games()
            next_day = kills() + KILLS_PER_DAY
        if is_backup_due and kills() >= next_restore - spell // 4:
            club.back_up()
            is_backup_due = False
        elif kills() >= next_restore:
            club.restore(is_readable=next(restores))
            next_restore, is_backup_due = next_restore + spell, True
    club.finish()


def soak(folder: Path, commit: str, by_imap: bool, last_kill: int, chance: random.Random) -> None:
    home, relay_port = folder / "home", free_port()
    home.mkdir(parents=True)
    venv, _ = releases.install(commit, folder)
    with ExitStack() as stack:
        door = ImapDoor(stack.enter_context(dovecot())) if by_imap else SmtpDoor(free_port())
        (home / "pbem.toml").write_text(
            f'address = "{OURS}"\nrate_limits = false\n{door.settings}'
            f'[relay]\nhost = "127.0.0.1"\nport = {relay_port}\nsecurity = "none"\n'
        )
        players, processes = Players(door), Processes(home, venv / "bin/python")
        relay = Relay(players.read)
        controller = Controller(relay, "127.0.0.1", relay_port, server_hostname="localhost")
        controller.start()
        stack.callback(controller.stop)
        stack.callback(processes.close)
        threading.Thread(target=players.keep_sending, daemon=True).start()
        stack.callback(players.leave)
        run_club(Club(processes, players, relay, chance), last_kill)


def main(most: int = 1000, seed: int = 1) -> bool:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up
    began, chance = time.monotonic(), random.Random(seed)
    with tempfile.TemporaryDirectory(prefix="pbem-soak-") as folder:
        for number, commit in enumerate(releases.RELEASES, 1):
            by_imap, last_kill = (number + seed) % 2 == 1, most * number // len(releases.RELEASES)
            soak(Path(folder, commit), commit, by_imap, last_kill, chance)
    for name, count in sorted(counts.items()):
        print(f"{count:7,}  {name}")
    has_failed = any(name.startswith("FAILED") for name in counts)
    verdict = "FAILED" if has_failed else "nothing lost, doubled, stale or unfairly forfeited"
    print(f"{kills():,} kills in {time.monotonic() - began:.0f} s: {verdict}")
    return has_failed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
