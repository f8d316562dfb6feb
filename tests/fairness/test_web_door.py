"""No web client, and no game, can shut the site to others. Clients differ by loopback address."""

import http.client
import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager

import pytest

from pbem.games import load_game, registry
from pbem.web import visit
from pbem.web.clients import client_name
from tests.harness import eventually
from tests.web.serving import wait_address, web_door

PROXY, ONE, ANOTHER = "127.0.0.1", "127.0.0.2", "127.0.0.3"


class Door:
    def __init__(self, port, stack):
        self.port, self._stack = port, stack

    def connect(self, source):
        address = ("127.0.0.1", self.port)
        return self._stack.enter_context(socket.create_connection(address, 30, (source, 0)))

    def ask(self, source, path, body=None, forwarded=None):
        client = http.client.HTTPConnection("127.0.0.1", self.port, 30, (source, 0))
        self._stack.callback(client.close)  # kept open, as by a browser
        headers = {"X-Forwarded-For": forwarded} if forwarded else {}
        client.request("POST" if body else "GET", path, body, headers)
        response = client.getresponse()
        return response.status, response.read().decode()


@contextmanager
def door_of(club):
    with web_door(club) as port, ExitStack() as stack:
        yield Door(port, stack)


def closed(connections):
    return len(select.select(connections, [], [], 0)[0])


@pytest.fixture
def held(monkeypatch):
    """Each new game of Trilbert waits until `held.release` is set."""
    game = load_game("trilbert")
    start, release, entered = game.start, threading.Event(), []

    def slow_start(setup):
        entered.append(setup)
        release.wait(60)
        return start(setup)

    monkeypatch.setattr(game, "start", slow_start)
    slow_start.release, slow_start.entered = release, entered
    return slow_start


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
        ("<nonsense>", "unknown"),
    ],
)
def test_a_clients_name(host, name):
    assert client_name(host) == name


def test_only_a_trusted_proxy_can_name_the_client(club, monkeypatch):
    clients, dispatch = [], visit.dispatch

    def watched(home, table, request):
        clients.append(request.actor.client)
        return dispatch(home, table, request)

    monkeypatch.setattr(visit, "dispatch", watched)
    with door_of(club) as door:
        door.ask(ONE, "/command", "list", forwarded="192.0.2.7")
        door.ask(PROXY, "/help/mail", forwarded="192.0.2.1, 192.0.2.7")
        door.ask(PROXY, "/command", "list", forwarded="2001:db8::5")
        door.ask(PROXY, "/command", "list")
    assert clients == [ONE, "192.0.2.7", "2001:db8::/64", PROXY]


@pytest.mark.parametrize(("source", "kept"), [(ONE, 40), (PROXY, 100)])
def test_idle_clients_make_room(club, source, kept):
    with door_of(club) as door:
        idle = [door.connect(source) for _ in range(120)]
        eventually(lambda: closed(idle) == 120 - kept)
        for visitor in (source, ANOTHER):
            assert [door.ask(visitor, path)[0] for path in ("/", "/healthz")] == [200, 200]


def test_a_class_at_one_address_is_all_served(club):
    with door_of(club) as door, ThreadPoolExecutor(30) as children:
        for _ in range(4):
            answers = children.map(lambda _: door.ask(ONE, "/login")[0], range(30))
            assert list(answers) == [200] * 30


def test_silent_and_trickling_clients_are_timed_out(club):
    club.configure(limits={"idle_seconds": 1})
    with door_of(club) as door:
        silent, in_head, in_body = clients = [door.connect(ONE) for _ in range(3)]
        in_head.send(b"GET / HTTP/1.1\r\nHost: ")
        in_body.send(b"POST /command HTTP/1.1\r\nHost: x\r\nContent-Length: 99999\r\n\r\n")

        def trickle():
            for client in (in_head, in_body):
                if not closed([client]):
                    client.send(b"x")
            return closed(clients) == 3

        eventually(trickle, 20)
        assert silent.recv(1) == b""


def test_slow_requests_hold_up_only_their_own_client(club, held):
    club.configure(limits={"connections_per_client": 4})
    with door_of(club) as door, ThreadPoolExecutor(5) as threads:
        slow = [
            threads.submit(door.ask, PROXY, "/command", "trilbert preview new", "192.0.2.7")
            for _ in range(5)
        ]
        try:
            status, text = next(as_completed(slow)).result()
            assert (status, "limits.connections_per_client" in text) == (429, True)
            eventually(lambda: len(held.entered) == 2)
            for path in ("/", "/healthz"):
                assert door.ask(PROXY, path, forwarded="192.0.2.7")[0] == 200
            assert door.ask(PROXY, "/command", "list", forwarded="192.0.2.8")[0] == 200
            assert len(held.entered) == 2
        finally:
            held.release.set()
        assert sorted(each.result()[0] for each in slow) == [200, 200, 200, 200, 429]


def test_a_game_that_raises_harms_only_its_own_page(game, monkeypatch):
    game.do("brick challenge alice bob")
    monkeypatch.setattr(load_game("trilbert"), "display", lambda *_: 1 / 0)
    broken = registry._find("brick").__class__("broken", "no_such_module:GAME", "pbem.games")
    monkeypatch.setitem(registry._entry_points(), "broken", broken)
    with door_of(game) as door:
        for path in ("/boards/101", "/boards/101/picture.svg", "/games/broken"):
            assert door.ask(ONE, path)[0] == 500, path
        for path in ("/", "/boards/102", "/games/trilbert", "/players/alice", "/standings"):
            assert door.ask(ONE, path)[0] == 200, path
    topics = [topic for (topic,) in game.rows("SELECT topic FROM problems ORDER BY topic")]
    assert topics == ["board 101", "game broken", "game trilbert"]  # the last for its puzzle


def test_waiting_pages_have_limits_of_their_own(game):
    limits = {"connections": 3, "waiting_pages": 10, "waiting_pages_per_client": 6}
    game.configure(limits=limits)
    with door_of(game) as door:
        wait = wait_address(door.ask(ONE, "/boards/101")[1])

        def waiting(source):
            page = door.connect(source)
            page.send(f"GET {wait} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            assert door.ask(PROXY, "/healthz")[0] == 200
            return page

        pages = [waiting(ONE) for _ in range(6)]
        assert "limits.waiting_pages_per_client" in door.ask(ONE, wait)[1]
        pages += [waiting(ANOTHER) for _ in range(4)]
        assert "(limits.waiting_pages)" in door.ask(ANOTHER, wait)[1]
        pages.pop().close()
        eventually(lambda: door.ask(ANOTHER, "/boards/101/wait?seen=other")[0] == 200)
        assert closed(pages) == 0
        game.play("a7")
        assert [page.recv(12) for page in pages] == [b"HTTP/1.1 200"] * 9
