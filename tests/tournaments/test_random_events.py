"""Every format, with results, drop-outs and restarts at any moment."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from pbem.club import admin
from pbem.club.accounts import closing
from pbem.club.actors import OPERATOR, SERVER
from pbem.club.boards import turns
from pbem.club.home import Home
from pbem.club.letters.player_input import NO_INPUT, PlayerInput
from pbem.club.model import loading
from pbem.club.tournaments import admin as acts
from pbem.club.tournaments import entries, ladder, progress, swiss
from pbem.errors import Refusal
from pbem.games import load_game
from pbem.store.boards import EndCause, Event, EventKind
from pbem.workers.tournaments import advance
from tests.tournaments.events import crowd, table

SIZES = [2, 3, 4, 5, 6, 7, 8, 11, 15, 21, 40]


class Crash(Exception):
    pass


class RandomEvent:
    """Keeps its own account of what each game that ends off the board should be worth."""

    def __init__(self, club, format, size):
        self.left_early = set()
        self.club, self.format, self.chance = club, format, random.Random(f"{format} {size}")
        self.userids, self.defaults, self.left = crowd(club, size), {}, set()
        self.game = load_game("knotris" if format == "contest" else "trilbert")
        options = {"format": format, "tiles" if format == "contest" else "num_tiles": 4}
        if format == "swiss" and size < 16:
            options["rounds"] = self.chance.randint(1, size)
        self.act(acts.open_with, self.game, "cup", options, self.userids, True)

    def act(self, act, *arguments, actor=OPERATOR):
        with self.club.home.store.writing():
            return act(self.club.home.club(actor), *arguments)

    @property
    def tournament(self):
        return self.club.home.store.tournaments.get("cup")

    def active_boards(self):
        return [n for [n] in self.club.rows("SELECT number FROM boards WHERE status = 'active'")]

    def anything(self):
        ways = {self.step: 12, self.end_a_board: 24, self.crash: 1, self.restart: 0.3}
        ways |= {self.drop_out: 0.4, self.climb: 24 * (self.format == "ladder")}
        self.chance.choices([*ways], [*ways.values()])[0]()

    def step(self):
        wanted = self.act(progress.step, "cup", actor=SERVER)
        if not isinstance(wanted, bool):
            pairs = swiss.pair_round(wanted.seats, wanted.rounds_after)
            if self.chance.random() < 0.2:
                self.drop_out()  # while the lock was free
            for _ in range(2):  # as two processes might
                self.act(progress.start_round, wanted, pairs, actor=SERVER)

    def crash(self):
        with suppress(Crash), self.club.home.store.writing():
            progress.step(self.club.home.club(), "cup")
            raise Crash

    def restart(self):
        self.club.home.__exit__()
        self.club.home = Home(self.club.path)

    def climb(self):
        with suppress(Refusal):
            self.act(self._climb)

    def _climb(self, club):
        climber, defender = sorted(self.chance.sample(self.userids, 2), reverse=True)
        player = club.store.players.named(climber)
        rungs = ladder.rungs(club, "cup")
        if climber not in self.left and (above := ladder.within_reach(club, rungs, player.id)):
            defender = self.chance.choice(above).userid
        pairing = ladder.pair_climb(club, self.tournament, player, defender)
        progress.open_board(club, self.tournament, pairing)

    def end_a_board(self):
        if boards := self.active_boards():
            ways = ["play", "play", "resign", "cancel"]
            ways += ["award", "draw", "paper", "lapse"] * (self.format != "contest")
            way = self.chance.choice(ways)
            actor = SERVER if way == "lapse" else OPERATOR
            self.act(self._end, self.chance.choice(boards), way, actor=actor)

    def _end(self, club, number, way):
        position = loading.load_number(club, number)
        two = self.chance.sample(position.seated, len(position.seated))
        if way == "play":
            while position.mover:
                move = self.chance.choice(self.game.legal_moves(position.state))
                position = turns.play(club, position, move, NO_INPUT).position
        elif way == "resign":
            self.defaults[number] = two[0].userid
            turns.resign(club, position, PlayerInput(two[0]))
        elif way == "lapse":
            self.defaults[number] = position.mover.userid
            turns.conclude(
                club, position, Event(EventKind.CANCEL, position.mover.id), EndCause.LAPSED
            )
        elif way == "cancel":
            admin.cancel(club, number)
        elif way == "paper":
            userids = [player.userid for player in two]
            acts.record_result(club, "cup", userids, self.chance.random() < 0.3, number)
        else:
            admin.adjudicate(club, number, two[0].userid if way == "award" else "draw")

    def drop_out(self):
        if present := sorted({*self.userids} - self.left):
            with suppress(Refusal):  # a lapse has taken them out, or it has finished
                self.act(self._drop_out, self.chance.choice(present))

    def _drop_out(self, club, userid):
        player, before = club.store.players.named(userid), self.active_boards()
        way = self.chance.choice(["leave", "withdraw", "sign off", "remove", "suspend"])
        own = [p for p in club.store.tournaments.pairings("cup") if player.id in p.players]
        is_early = 2 * sum(bool(pairing.decision) for pairing in own) < len(own)
        if way != "suspend" and is_early and self.format in ("roundrobin", "double"):
            self.left_early.add(userid)
        if way == "suspend":
            admin.set_suspended(club, userid, True)
        elif way == "sign off":
            closing.sign_off(club, player)
        elif way == "remove":
            admin.remove(club, userid)
            club.store.players.rename(player, userid)  # so that this account of it still reads
        else:
            entries.withdraw(club, self.tournament, [player], resigns=way == "leave")
        self.left |= {userid} if way != "suspend" else set()
        self.defaults |= dict.fromkeys({*before} - {*self.active_boards()}, userid)

    def worth(self, game):
        """By its board, unless one who left early has scored there, or nobody has."""
        names, on_board = game["players"], self.worth_on_board(game)
        early = [name in self.left_early for name in names]
        has_scored = any(
            points for points, is_early in zip(on_board, early, strict=True) if is_early
        )
        if has_scored or (any(early) and not any(on_board) and not {*names} <= self.left):
            return [int(not is_early) for is_early in early]
        return on_board

    def worth_on_board(self, game):
        names, store = game["players"], self.club.home.store
        if not game["board"]:
            assert len(names) == 1 or self.left & {*names}
            return game["points"]
        position = loading.load_number(self.club.home.club(), game["board"])
        assert [seat.userid for seat in store.boards.seats(game["board"])] == names
        if self.format == "contest":
            return [*self.game.scores(position.state)]
        if position.status == "finished":
            winners = [player.userid for player in position.winners] or names
            return [(name in winners) / len(winners) for name in names]
        assert position.status == "cancelled"
        absent = self.defaults.get(game["board"])
        return [int(absent is not None and name != absent) for name in names]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("format", ["roundrobin", "double", "swiss", "ladder", "contest"])
def test_it_ends_and_its_table_agrees_with_its_boards(empty_club, format, size):
    event = RandomEvent(empty_club, format, size)
    for _ in range(20 + 6 * size if format == "ladder" else 100 * size):
        if event.tournament.status == "running":
            event.anything()
    while format == "ladder" and event.active_boards():
        event.end_a_board()
    with empty_club.home:
        advance(empty_club.home)
        data = table(empty_club)
        assert data["status"] == ("running" if format == "ladder" else "finished")
        assert Counter(data["boards"]) == Counter(
            number for [number] in empty_club.rows("SELECT number FROM boards")
        )
        assert not event.active_boards()
        assert not empty_club.rows("SELECT * FROM problems")
        points = Counter()
        for game in data["games"]:
            points.update(dict(zip(game["players"], event.worth(game), strict=True)))
    rows = data["standings"]
    assert [row["points"] for row in rows] == [points[row["userid"]] for row in rows]
    on_it = {*event.userids} - (event.left if format == "ladder" else set())
    assert sorted(row["userid"] for row in rows) == sorted(on_it)
    if format == "ladder":
        assert [row["place"] for row in rows] == [*range(1, len(rows) + 1)]
    else:
        assert rows == sorted(rows, key=lambda row: (row["section"], -row["points"], row["place"]))
    if format == "swiss":
        check_swiss(data)
    elif format in ("roundrobin", "double"):
        check_all_have_met(data, times=1 + (format == "double"))


def check_swiss(data):
    meetings = [frozenset(game["players"]) for game in data["games"]]
    assert len({*meetings}) == len(meetings)  # a bye is a meeting of one
    seats = [(game["round"], name) for game in data["games"] for name in game["players"]]
    assert len({*seats}) == len(seats)
    assert {game["round"] for game in data["games"]} == {*range(1, data["round"] + 1)}


def check_all_have_met(data, times):
    section = {row["userid"]: row["section"] for row in data["standings"]}
    games = Counter(tuple(game["players"]) for game in data["games"])
    for one in section:
        others = {other for other in section if other != one and section[other] == section[one]}
        met = {other: games[one, other] + games[other, one] for other in section}
        assert met == {other: times * (other in others) for other in section}
        assert 1 <= len(others) <= 9
        assert abs(sum(games[one, other] - games[other, one] for other in others)) <= 2 - times
