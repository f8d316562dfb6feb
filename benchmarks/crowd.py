"""How long an ordinary move takes to reach its opponent, while others take all that they can.

With the argument `imap`, all mail comes by way of a Dovecot mailbox. That needs root.
"""

import http.client
import imaplib
import itertools
import multiprocessing
import os
import re
import smtplib
import socket
import statistics
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from string import ascii_uppercase
from unittest.mock import patch

from clubs import club, do, long_game, move_line, new_board, pbem_server, process_tree

MOVES, SECONDS_APART = 200, 0.1
MOST_SLOWDOWN = 3
COLUMNS = [*ascii_uppercase, *(a + b for a in ascii_uppercase for b in ascii_uppercase)]
ARMS = [*(f"A{row}/" for row in range(2, 501)), *(f"{column}1/" for column in COLUMNS[1:500])]
SQUARE = f"looptrax preview new @0/ {' '.join(ARMS)}"
FAULTY_GAME = """
from pbem.games.trilbert.game import Trilbert

class Faulty(Trilbert):
    title = "Faulty"

    def redeal(self, *_):
        raise RuntimeError

GAME = Faulty()
"""


def mail(sender, subject, body=""):
    return sender, f"From: {sender}\nSubject: {subject}\n\n{body}"


def mails_of_the_crowd(bricks, kites):
    """A list for each client."""
    signups = ("".join(f"signup user{m}x{n} secret99\n" for n in range(100)) for m in range(10))
    challenges = "trilbert challenge {} -forfeittime=2h\n"
    return [
        [mail("square@example.net", "", textwrap.fill(SQUARE))] * 2,
        [mail("brick@example.net", "multiple", f"brick show {bricks}\n" * 100)],
        [mail("carol@example.org", "", f"kites show {kites}\n" * 10)],
        [
            *(mail("signup@example.net", "multiple", s) for s in signups),
            mail("signup@example.net", "verify"),
        ],
        [mail("dave@example.org", "multiple", challenges.format("robot-hard dave") * 20)],
        [
            mail(
                "alice@example.org",
                "multiple",
                "".join(f"set alice wrong{n}x\n" for n in range(10)),
            )
        ],
        [mail("bob@example.org", "list")] * 600,
        [mail(f"madeup{number}@example.net", "help") for number in range(50)],
        [mail("dave@example.org", "multiple", challenges.format("carol dave") * 100)],
        [mail("carol@example.org", "faulty challenge robot carol")],
    ]


def send(port, mails, client):
    for sender, text in mails:
        with (
            suppress(OSError),
            closing(smtplib.SMTP("127.0.0.1", port, "x", 600, (client, 0))) as smtp,
        ):
            smtp.sendmail(sender, ["pbem@localhost"], text)


def append(login, mails, client):
    """As a provider would, which takes mail as fast as it comes."""
    with suppress(OSError), into_mailbox(login) as deliver:
        for each in mails:
            deliver(*each)


@contextmanager
def into_mailbox(login):
    port, user, password = login
    with imaplib.IMAP4("127.0.0.1", port) as mailbox:
        mailbox.login(user, password)
        yield lambda sender, text: mailbox.append("INBOX", None, None, text.encode())


@contextmanager
def by_smtp(port, sender):
    with smtplib.SMTP("127.0.0.1", port, "localhost") as smtp:
        smtp.ehlo(), smtp.mail(sender), smtp.rcpt("pbem@localhost")
        yield lambda sender, text: smtp.data(text)


@contextmanager
def dovecot():
    """Gives the login to its mailbox, and sets that for the server."""
    sys.path.append(str(Path(__file__).parent.parent))
    from tests.service.daemons import PASSWORD, Dovecot, open_folder

    with open_folder() as folder, Dovecot(folder, "mail_max_userip_connections = 50") as running:
        account = {"HOST": "127.0.0.1", "PORT": str(running.plain_port), "SECURITY": "none"}
        account |= {"USER": "games", "PASSWORD": PASSWORD}
        with patch.dict(os.environ, {f"PBEM_IMAP_{name}": account[name] for name in account}):
            yield running.plain_port, "games", PASSWORD


def post(port, lines, client):
    for line in lines:
        with (
            suppress(OSError),
            closing(http.client.HTTPConnection("127.0.0.1", port, 600, (client, 0))) as web,
        ):
            web.request("POST", "/command", line)
            web.getresponse().read()


def idle(port, words, client):
    with suppress(OSError):
        held = [socket.create_connection(("127.0.0.1", port), 5, (client, 0)) for _ in range(100)]
        while True:
            for connection in held:
                with suppress(OSError):
                    connection.send(words)
            time.sleep(5)


def run_crowd(smtp, web, login, mails):
    os.nice(19)  # real ones would be on other machines
    work = [(append, login, each) if login else (send, smtp, each) for each in mails]
    work += [(post, web, ["list"] * 600), *[(post, web, [SQUARE])] * 4]
    work += [(idle, web, b""), (idle, smtp, b"NOOP\r\n")]
    with ThreadPoolExecutor(len(work)) as clients:
        for number, (function, *given) in enumerate(work, 2):
            clients.submit(function, *given, f"127.0.0.{number}")


def time_moves(home, port, login, lines):
    """Milliseconds from DATA or APPEND until the opponent's mail is in the Maildir."""
    sent = """SELECT 1 FROM outbox JOIN deliveries ON mail = outbox.id WHERE outbox.id > ?
              AND board = ? AND kind = 'turn' AND state = 'sent'"""
    db, times = home.store.db, []
    for line in lines:
        _, _, board, userid, *_ = line.split()
        sender, text = mail(f"{userid}@example.org", line)
        [(newest,)] = db.execute("SELECT max(id) FROM outbox").fetchall()
        with into_mailbox(login) if login else by_smtp(port, sender) as deliver:
            began = time.perf_counter()
            assert deliver(sender, text)[0] in (250, "OK")
        while not db.execute(sent, [newest, board]).fetchall():
            assert time.perf_counter() < began + 60, f"{line} was not played"
            time.sleep(0.002)
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(SECONDS_APART)
    return times


def megabytes(id):
    """Proportional set sizes, in which a page that processes share counts once."""
    total = 0
    for each in process_tree(id):
        with suppress(OSError, TypeError):  # it has just ended
            total += int(
                re.search(r"Pss:\s+(\d+)", Path(f"/proc/{each}/smaps_rollup").read_text())[1]
            )
    return total / 1024


@contextmanager
def watching_memory(id):
    peak, stop = [0], threading.Event()

    def watch():
        while not stop.wait(0.25):
            peak[0] = max(peak[0], megabytes(id))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        stop.set()
        watcher.join()


def install_faulty_game(folder):
    (folder / "faulty.py").write_text(FAULTY_GAME)
    (info := folder / "faulty-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pbem.games]\nfaulty = faulty:GAME\n")
    return str(folder.resolve())


def measure(by_imap=False):
    """The 95th percentiles in the crowd and before it, and the most memory."""
    with club("html") as home, socket.create_server(("127.0.0.1", 0)) as spare:
        web = spare.getsockname()[1]
        spare.close()
        for userid in ("carol", "dave"):
            do(home, f"signup {userid} secret1 {userid}@example.org")
        bricks, kites = (
            " ".join(str(do(home, f"{words} carol alice").position.board.number) for _ in range(20))
            for words in ("brick challenge -size=20", "kites challenge")
        )
        games = {new_board(home): long_game(20, seed) for seed in range(2 * MOVES // 20 + 1)}
        lines = (move_line(n, *step) for n, moves in games.items() for step in enumerate(moves))
        path = os.pathsep.join([install_faulty_game(home.path), *sys.path[1:]])
        with (
            dovecot() if by_imap else nullcontext() as login,
            patch.dict(os.environ, PYTHONPATH=path),
            pbem_server(home, "--http", f"127.0.0.1:{web}") as (server, smtp),
        ):
            has_looked = "SELECT 1 FROM imap_folders WHERE name LIKE '%INBOX'"
            while by_imap and not home.store.db.execute(has_looked).fetchone():
                assert server.poll() is None, "the server has ended"
                time.sleep(0.1)  # mail from before its first look would be left alone
            time_moves(home, smtp, login, itertools.islice(lines, 20))  # to warm up
            with watching_memory(server.pid) as peak:
                quiet = time_moves(home, smtp, login, itertools.islice(lines, MOVES))
                others = multiprocessing.Process(
                    target=run_crowd, args=(smtp, web, login, mails_of_the_crowd(bricks, kites))
                )
                others.start()
                try:
                    crowded = time_moves(home, smtp, login, lines)
                finally:
                    others.kill()
    return *(statistics.quantiles(times, n=20)[-1] for times in (crowded, quiet)), peak[0]


if __name__ == "__main__":
    crowded, quiet, peak = measure(by_imap=sys.argv[1:] == ["imap"])
    print(f"Crowd {crowded:.0f} ms / quiet {quiet:.0f} ms = {crowded / quiet:.2f}; {peak:.0f} MB")
    sys.exit(crowded > MOST_SLOWDOWN * quiet)
