"""The server's speed, as ratios measured within one run. Run it with: make bench"""

import asyncio
import compileall
import multiprocessing
import os
import re
import smtplib
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import crowd
from aiosmtpd.smtp import SMTP
from clubs import (
    GAME,
    PBEM,
    club,
    do,
    long_game,
    move_line,
    new_board,
    pbem_server,
    process_tree,
    serving,
)

from pbem.club.boards import board_log
from pbem.club.model import loading, position
from pbem.service.tick import tick

CLIENTS, BOARDS_EACH, MOVES_EACH = 4, 8, 20
BOARDS, PLAYERS = 100_000, 2_000


async def bare_server(path):
    """The yardstick: aiosmtpd, and one durable commit for each mail."""
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE mail (size)")

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            db.execute("INSERT INTO mail VALUES (?)", [len(envelope.content)])
            return "250 OK"

    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: SMTP(Handler(), hostname="x"), "127.0.0.1", 0)
    print(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", file=sys.stderr, flush=True)
    await server.serve_forever()


def send_all(port, lines, each_connects=False):
    def connect():
        return smtplib.SMTP("127.0.0.1", port, "localhost")

    smtp = connect()
    for line in lines:
        sender = "alice@example.org" if "alice" in line else "bob@example.org"
        mail = f"From: {sender}\r\nMessage-ID: <{time.time_ns()}@x>\r\nSubject: {line}\r\n\r\n"
        smtp.sendmail(sender, ["pbem@localhost"], mail)
        if each_connects:
            smtp.quit()
            smtp = connect()
    smtp.quit()


def mails_a_second(port, scripts, each_connects, is_done=lambda: True):
    with multiprocessing.Pool(CLIENTS) as clients:
        # Untimed, so that starting up and the first check of each password are not measured.
        send_all(port, [f"trilbert showas {name} secret1 101" for name in ("alice", "bob")])
        began = time.perf_counter()
        clients.starmap(send_all, [(port, script, each_connects) for script in scripts])
        while not is_done():
            time.sleep(0.005)
        return sum(map(len, scripts)) / (time.perf_counter() - began)


def throughput(home, each_connects, boards_each):
    scripts = []
    for _ in range(CLIENTS):
        games = {n: long_game(MOVES_EACH, n) for n in (new_board(home) for _ in range(boards_each))}
        turns = range(MOVES_EACH)
        scripts.append([move_line(n, turn, games[n][turn]) for turn in turns for n in games])
    new, moves = home.maildir / "new", sum(map(len, scripts))
    expected = len(os.listdir(new)) + 2 + 2 * moves
    with pbem_server(home, "--no-rate-limits") as (_, port):
        ours = mails_a_second(port, scripts, each_connects, lambda: not home.store.outbox.waiting())
    assert len(os.listdir(new)) == expected
    assert home.store.db.execute("SELECT count(*) FROM events").fetchone() == (moves,)
    with serving([sys.executable, __file__, "bare", home.path / "bare.db"]) as (_, port):
        return ours, mails_a_second(port, scripts, each_connects)


def moves_a_second():
    """No home is deleted before the last run. For a minute after a Maildir has gone, ext4 with no
    journal is slow to make files, and the next run would pay for that.
    """
    with ExitStack() as homes:
        for name, format, each_connects, boards_each, least in (
            ("Moves, plain, a connection a mail", "text", True, BOARDS_EACH, 0.2),
            ("Moves, plain, connections kept open", "text", False, BOARDS_EACH, 0.2),
            ("Moves, with pictures, a connection a mail", "html", True, 2, 0.1),
        ):
            runs = [
                throughput(homes.enter_context(club(format)), each_connects, boards_each)
                for _ in range(5)
            ]
            yield name, sorted(runs, key=lambda run: run[0] / run[1])[2], least


def fill(home):
    """Copies of one real board of ten moves, among other players. A tenth are still active."""
    number, db = new_board(home), home.store.db
    for turn, move in enumerate(long_game(10)):
        do(home, move_line(number, turn, move))
    copies = f"""WITH RECURSIVE copy(n) AS
                 (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {BOARDS})"""
    player = f"(10 + (2 * n + {{}}) % {PLAYERS})"
    statements = [
        f"""players (id, userid, created_at) SELECT 9 + n, 'user' || n, 0
            FROM copy WHERE n <= {PLAYERS}""",
        f"""boards SELECT 1000 + n, game, rules_version, options, seed || n, day, created_at,
            changed_at, revision, iif(n % 10, 'finished', 'active'),
            iif(n % 10, NULL, {player.format(0)}), NULL, iif(n % 10, 'won', NULL), NULL
            FROM copy, boards WHERE number = {number}""",
        f"""seats (board, seat, player) SELECT 1000 + n, seat, {player.format("seat")}
            FROM copy CROSS JOIN seats WHERE board = {number}""",
        f"""events SELECT 1000 + n, revision, kind, {player.format("player - 1")}, move, shown,
            automatic, at FROM copy CROSS JOIN events WHERE board = {number}""",
        f"""clocks (board, player, started, check_at) SELECT 1000 + n, {player.format(0)}, started,
            check_at FROM copy, clocks WHERE board = {number} AND n % 10 = 0""",
    ]
    with home.store.writing():
        for statement in statements:
            db.execute(f"{copies} INSERT INTO {statement}")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    do(home, f"trilbert resign {number} alice secret1")


def medians(*series):
    """Each series is a list of calls. They take turns, so that noise falls on all alike."""
    times = [[] for _ in series]
    for calls in zip(*series, strict=True):
        for each, call in zip(times, calls, strict=True):
            began = time.perf_counter()
            call()
            each.append(time.perf_counter() - began)
    return [statistics.median(each) for each in times]


def peak_megabytes(id):
    """Of a process and all below it. Pages that they share are counted for each."""
    statuses = (Path(f"/proc/{each}/status").read_text() for each in process_tree(id))
    return sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) / 1024


def add_veteran(home):
    """carol has 300 live boards."""
    do(home, "signup carol secret1")
    do(home, "signup dave secret1")
    for _ in range(300):
        number = do(home, "trilbert challenge dave carol").position.board.number
        do(home, f"trilbert move {number} dave secret1 a7")


def large_database():
    def moves(home):
        numbers = [new_board(home) for _ in range(10)]
        lines = [move_line(n, *step) for step in enumerate(long_game(20)) for n in numbers]
        return [lambda line=line: do(home, line) for line in lines]

    with club() as large, club() as small:
        fill(large)
        homes = large, small
        yield "A move", medians(*map(moves, homes))
        lists = ([lambda home=home: do(home, "trilbert games alice next")] * 200 for home in homes)
        yield "games alice next", medians(*lists)
        yield (
            "A clock tick",
            medians(*([lambda home=home: tick(home)] * 200 for home in homes)),
        )
        for home in homes:
            add_veteran(home)
        lists = ([lambda home=home: do(home, "all games carol")] * 30 for home in homes)
        yield "all games of 300", medians(*lists)
        with pbem_server(large, "--no-rate-limits") as (process, port):
            numbers = [new_board(large) for _ in range(20)]
            send_all(
                port, [move_line(n, *step) for step in enumerate(long_game(20)) for n in numbers]
            )
            do(large, "set bob secret1 format html")
            send_all(port, [f"trilbert resign {n} bob secret1" for n in numbers])
            while large.store.outbox.waiting():
                time.sleep(0.05)
            yield "memory", peak_megabytes(process.pid)


def large_board():
    """Cold, as in a shell: the board is replayed from its log. Then warm, as in the server."""
    game = long_game(200)
    with club() as home:
        lines = {}
        for tiles in (200, 20):
            numbers = [new_board(home) for _ in range(20)]
            with home.store.writing():
                for number in numbers:
                    board = loading.load_number(home.club(), number)
                    for text in game[: tiles - 1]:
                        event = board.move_event(GAME.read_move(board.state, text))
                        board = board_log.record(home.club(), board, event)
            lines[tiles] = [move_line(number, tiles - 1, game[tiles - 1]) for number in numbers]

        def cold(line):
            position._recent.clear()
            do(home, line)

        yield "replayed", medians(*([lambda x=x: cold(x) for x in lines[n][:10]] for n in lines))
        for line in lines[200][10:] + lines[20][10:]:
            do(home, f"trilbert show {line.split()[2]}")
        yield "cached", medians(*([lambda x=x: do(home, x) for x in lines[n][10:]] for n in lines))


def start_up():
    with club() as home:
        new_board(home)
        environment = os.environ | {"PBEM_HOME": str(home.path)}
        commands = (
            [PBEM, "trilbert", "show", "101"],
            [sys.executable, "-c", "import click, sqlite_utils"],
        )

        def run(words):
            subprocess.run(words, env=environment, stdout=subprocess.DEVNULL, check=True)

        return medians(*([lambda words=words: run(words)] * 31 for words in commands))


def report(name, ours, theirs, unit, least=None, most=None):
    ratio = ours / theirs
    met = (least or 0) <= ratio <= (most or ratio)
    target = f">= {least}" if least else f"<= {most}" if most else ""
    verdict = ("met" if met else "MISSED") if target else ""
    print(
        f"{name:52}{ours:8.1f} /{theirs:8.1f} {unit:4}{ratio:7.2f}  {target:8}{verdict}", flush=True
    )
    return met


def main():
    for folder in ("pbem", "commands"):  # as installing does, even if Python is told not to
        compileall.compile_dir(Path(__file__).parent.parent / folder, quiet=1)
    met = []
    for name, rates, least in moves_a_second():
        met.append(report(name, *rates, "/s", least=least))
    for name, times in large_database():
        if name == "memory":
            met.append(report("The server on that database / the limit", times, 150, "MB", most=1))
        else:
            met.append(
                report(f"{name}, 100,000 boards / few", *(1000 * t for t in times), "ms", most=1.25)
            )
    for name, times in large_board():
        met.append(
            report(f"A move, 200 tiles / 20, {name}", *(1000 * t for t in times), "ms", most=10)
        )
    met.append(
        report(
            "trilbert show / importing click and sqlite_utils",
            *(1000 * t for t in start_up()),
            "ms",
            most=1.5,
        )
    )
    crowded, quiet, megabytes = crowd.measure()
    met.append(report("A move's 95th percentile, in a crowd / quiet", crowded, quiet, "ms", most=3))
    met.append(report("The server in that crowd / the limit", megabytes, 300, "MB", most=1))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(bare_server(sys.argv[2])) if sys.argv[1:] else main())
