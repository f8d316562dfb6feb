"""How much 200 open pages slow a mailed move: python benchmarks/waiting_pages.py"""

import html
import http.client
import itertools
import multiprocessing
import os
import re
import socket
import statistics
import sys
import threading
from contextlib import closing, contextmanager

from clubs import club, long_game, move_line, new_board, pbem_server
from crowd import time_moves

BOARDS, PAGES_A_BOARD = 100, 2
ROUNDS, MOVES_A_ROUND, MOVES_A_BOARD = 6, 50, 10
TARGET = 1.25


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


def run_pages(port, boards, ready):
    os.nice(19)  # real ones would be on other machines
    threading.excepthook = lambda failure: (print(failure.exc_value, flush=True), os._exit(1))
    loaded = threading.Semaphore(0)
    for number, board in enumerate(boards * PAGES_A_BOARD, 2):
        threading.Thread(target=keep_open, args=(port, board, f"127.0.0.{number}", loaded)).start()
        loaded.acquire()
    ready.set()


@contextmanager
def open_pages(port, boards):
    ready = multiprocessing.Event()
    pages = multiprocessing.Process(target=run_pages, args=(port, boards, ready))
    pages.start()
    try:
        assert ready.wait(120), "The pages did not load."
        yield
        assert pages.is_alive(), "A page was turned away."
    finally:
        pages.kill()
        pages.join()


def measure():
    """The median milliseconds with the pages open, and with none."""
    with club("html") as home, socket.create_server(("127.0.0.1", 0)) as spare:
        web = spare.getsockname()[1]
        spare.close()
        boards = [new_board(home) for _ in range(BOARDS)]
        lines = (move_line(n, *s) for n in boards for s in enumerate(long_game(MOVES_A_BOARD, n)))
        watched, alone = [], []
        with pbem_server(home, "--no-rate-limits", "--http", f"127.0.0.1:{web}") as (_, smtp):
            time_moves(home, smtp, None, itertools.islice(lines, 20))  # to warm up
            for _ in range(ROUNDS):
                alone += time_moves(home, smtp, None, itertools.islice(lines, MOVES_A_ROUND))
                with open_pages(web, boards):
                    watched += time_moves(home, smtp, None, itertools.islice(lines, MOVES_A_ROUND))
    return statistics.median(watched), statistics.median(alone)


if __name__ == "__main__":
    watched, alone = measure()
    ratio = watched / alone
    print(f"With pages {watched:.1f} ms, without {alone:.1f} ms: {ratio:.2f}, at most {TARGET}")
    sys.exit(ratio > TARGET)
