"""How much 200 open pages or idle bots slow a mailed move: python benchmarks/waiting_pages.py"""

import html
import http.client
import itertools
import json
import multiprocessing
import os
import re
import socket
import statistics
import sys
import threading
from contextlib import closing, contextmanager, nullcontext

from clubs import club, long_game, move_line, new_board, pbem_server
from crowd import time_moves

from pbem.club.accounts import keys

BOARDS, PAGES_A_BOARD = 100, 2
ROUNDS, MOVES_A_ROUND, MOVES_A_BOARD = 6, 50, 10
BOTS = 200
TARGETS = {"pages": 1.25, "bots": 1.1}


def keep_open(port, board, client, loaded):
    """As the site's script does: load the page, wait for a change, and load it again."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, 600, (client, 0))) as web:

        def get(path):
            web.request("GET", path)
            response = web.getresponse()
            assert response.status in (200, 204), response.status
            return response.status, response.read().decode()

        for count in itertools.count():
            wait = html.unescape(re.search('data-wait="(.*?)"', get(f"/boards/{board}")[1])[1])
            if not count:
                loaded.release()
            while get(wait)[0] == 204:
                pass


def wait_for_turns(port, key, client, loaded):
    """As a bot does that has no game."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, 600, (client, 0))) as web:
        for count in itertools.count():
            web.request("GET", f"/turns?wait={50 if count else 0}", headers=bearer(key))
            assert json.load(web.getresponse()) == {"boards": []}
            if not count:
                loaded.release()


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def new_keys(home):
    club = home.club()
    with club.store.writing():
        bots = [club.store.players.add(f"bot{n}", None, club.now) for n in range(BOTS)]
        return [keys.issue(club, bot, "bench") for bot in bots]


def run_clients(wait, port, subjects, ready):
    os.nice(19)  # real ones would be on other machines
    threading.excepthook = lambda failure: (print(failure.exc_value, flush=True), os._exit(1))
    loaded = threading.Semaphore(0)
    for number, subject in enumerate(subjects, 2):
        threading.Thread(target=wait, args=(port, subject, f"127.0.0.{number}", loaded)).start()
        loaded.acquire()
    ready.set()


@contextmanager
def waiting(wait, port, subjects):
    ready = multiprocessing.Event()
    pages = multiprocessing.Process(target=run_clients, args=(wait, port, subjects, ready))
    pages.start()
    try:
        assert ready.wait(120), "The pages did not load."
        yield
        assert pages.is_alive(), "A page was turned away."
    finally:
        pages.kill()
        pages.join()


def measure():
    """The median milliseconds with the pages, with the bots, and with neither."""
    with club("html") as home, socket.create_server(("127.0.0.1", 0)) as spare:
        web = spare.getsockname()[1]
        spare.close()
        boards = [new_board(home) for _ in range(BOARDS)]
        lines = (move_line(n, *s) for n in boards for s in enumerate(long_game(MOVES_A_BOARD, n)))
        crowds = {
            "pages": (keep_open, web, boards * PAGES_A_BOARD),
            "bots": (wait_for_turns, web, new_keys(home)),
        }
        times = {name: [] for name in ("alone", *crowds)}
        with pbem_server(home, "--no-rate-limits", "--http", f"127.0.0.1:{web}") as (_, smtp):
            time_moves(home, smtp, None, itertools.islice(lines, 20))  # to warm up
            for _ in range(ROUNDS):
                for name, taken in times.items():
                    with waiting(*crowds[name]) if name in crowds else nullcontext():
                        moves = itertools.islice(lines, MOVES_A_ROUND)
                        taken += time_moves(home, smtp, None, moves)
    return {name: statistics.median(taken) for name, taken in times.items()}


if __name__ == "__main__":
    medians = measure()
    alone = medians["alone"]
    for name, target in TARGETS.items():
        taken, ratio = medians[name], medians[name] / alone
        print(f"With {name} {taken:.1f} ms, without {alone:.1f} ms: {ratio:.2f}, at most {target}")
    sys.exit(any(medians[name] / alone > target for name, target in TARGETS.items()))
