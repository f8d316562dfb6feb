"""A club run at random, in which time and results must add up after every step."""

import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path

import freezegun
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from pbem.club import admin
from pbem.club.clocks import turn_clock
from pbem.club.tournaments import admin as events_admin
from pbem.errors import Refusal
from pbem.service.finishing import finish_up
from pbem.service.tick import tick
from pbem.settings import DAY, HOUR
from tests.club.ledger import CALM, FOR_A_MOVE, INCREMENT, TICK, TOTAL, Turn
from tests.harness import ClubUnderTest
from tests.mail.failures import notice
from tests.tournaments.events import operate

NAMES = ["alice", "bob", "carol", "dave"]
CLOCKS = ["-forfeittime=9", "-forfeittime=9 -totaltime=10 -increment=3"]
CONTEST_LENGTH = 5 * DAY
LONGEST_RUN_OUT = 80  # days: twice the bound on a turn, with room for gifts
ANY = st.integers(0, 11)  # which of the boards or players that there are


def pick(items, index):
    return items[index % len(items)] if items else None


class Club(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.clock = self.stack.enter_context(freezegun.freeze_time("2030-12-10 12:00"))
        self.club = ClubUnderTest(Path(self.stack.enter_context(tempfile.TemporaryDirectory())))
        self.stack.enter_context(self.club.home)
        self.store = self.club.home.store
        self.club.rows("PRAGMA synchronous=OFF")
        self.club.configure(rate_limits=False)
        for name in NAMES:
            self.club.do(f"signup {name} secret1 {name}@example.org")
            self.club.do(f"set {name} secret1 format text", f"set {name} secret1 copies off")
        self.turns, self.before_moves = {}, defaultdict(list)
        self.bouncing, self.tournaments, self.contests = {}, [], {}
        self.checked = None

    def teardown(self):
        with self.stack:
            if not sys.exception():
                self.everything_ends()

    def everything_ends(self):
        """Once nobody acts. A Swiss of four has two rounds, and each may wait out a turn."""
        for player in self.people():
            self.club.do(*[f"vacation {player.userid} secret1 off"] * 2)
        self.days(LONGEST_RUN_OUT)
        assert not self.live(), "every game and round ends"
        self.results_agree()

    @property
    def now(self):
        return self.club.home.club().now

    def live(self):
        return self.store.boards.select("trilbert", [], "active")

    def people(self):
        return [p for p in self.store.players.everyone() if p.status == "active"]

    def deadline(self, board):
        return turn_clock.deadline(self.club.home.club(), board)

    def totals(self, board):
        club, seated = self.club.home.club(), self.store.boards.players(board.number)
        return {player.id: turn_clock.total_left(club, board, player.id) for player in seated}

    def send(self, board, player, words, verb="move"):
        userid = self.store.players.get(player).userid
        return self.club.shell(f"trilbert {verb} {board.number} {userid} secret1 {words}")

    def opponent(self, board):
        seated = self.store.boards.players(board.number)
        return next(player.id for player in seated if player.id != board.to_move)

    def legal_move(self, board):
        return self.club.board(board.number)["legal_moves"][0]

    def operate(self, act, *arguments):
        with suppress(Refusal):
            return operate(self.club, act, *arguments)

    def open_turns(self):
        for board in self.live():
            turn = self.turns.get(board.number)
            if not turn or turn.revision != board.revision:
                total = self.totals(board)[board.to_move]
                length = FOR_A_MOVE if total is None else min(FOR_A_MOVE, total)
                self.turns[board.number] = turn = Turn(
                    board.revision, board.to_move, self.now, length, bool(board.tournament)
                )
                turn.given = CALM

    @initialize(format=st.sampled_from(["roundrobin", "swiss", "double"]), index=ANY)
    def begin(self, format, index):
        self.challenge(0, 1, CLOCKS[1])
        self.tournament(format, CLOCKS[0])
        for board in (0, 0, 1, 1):
            self.move(board)
        self.lose_address(index + 1)
        self.start_bouncing(index)

    @rule(first=ANY, step=st.integers(1, 3), clock=st.sampled_from(CLOCKS))
    def challenge(self, first, step, clock):
        names = [pick(self.people(), index).userid for index in (first, first + step)]
        self.club.shell(f"trilbert challenge {' '.join(names)} {clock}")

    @rule(format=st.sampled_from(["roundrobin", "swiss", "double"]), clock=st.sampled_from(CLOCKS))
    def tournament(self, format, clock):
        if len(self.live()) < 3:
            field = self.people()[: 2 if format == "double" else 4]
            self.start(f"trilbert -format={format} {clock}", field)

    @rule()
    def contest(self):
        if not self.contests:
            name = self.start("tantrixpuzzle -totaltime=5", self.people()[:2])
            self.contests[name] = self.now + CONTEST_LENGTH

    def start(self, words, field):
        game, _, options = words.partition(" ")
        name, maker = f"cup{len(self.tournaments)}", field[0].userid
        self.club.do(f"{game} tournament {maker} secret1 {name} {options}")
        self.club.do(*(f"join {name} {player.userid} secret1" for player in field))
        self.club.do(f"start {name} {maker} secret1")
        self.tournaments.append(name)
        return name

    @rule(index=ANY, offers=st.booleans())
    def move(self, index, offers=False):
        if not (board := pick(self.live(), index)):
            return
        has_offered = offers and self.send(board, board.to_move, "propose")["ok"]
        before, mover = self.totals(board), board.to_move
        assert self.send(board, mover, self.legal_move(board))["ok"]
        after = self.store.boards.find(board.number)
        if after.revision != board.revision + 1 or not after.to_move:  # a plan has answered
            self.before_moves[board.number].clear()
            return
        self.before_moves[board.number].append(before)
        if before[mover] is not None:
            earned = max(before[mover], min(TOTAL, before[mover] + INCREMENT))
            assert self.totals(after) == before | {mover: earned}, "a move is charged in full"
        assert self.store.offers.on(board.number) or not has_offered, "an offer outlasts a move"

    @rule(index=ANY, hours=st.integers(1, 23))
    def think_and_move(self, index, hours):
        self.open_turns()
        self.clock.tick(hours * HOUR)
        self.move(index)
        self.pass_time(TICK - hours * HOUR)

    @rule(index=ANY)
    def undo(self, index):
        board = pick([board for board in self.live() if self.before_moves[board.number]], index)
        if board and self.send(board, self.opponent(board), "undo")["ok"]:
            assert self.send(board, board.to_move, "accept")["ok"]
            board, before = self.store.boards.find(board.number), self.before_moves[board.number]
            assert self.totals(board) == before.pop(), "an undo puts the clocks back"
            self.open_turns()
            self.turns[board.number].length = self.deadline(board) - self.now

    @rule(index=ANY, word=st.sampled_from(["accept", "reject", "resign", "decline"]))
    def say(self, index, word):
        if board := pick(self.live(), index):
            self.send(board, board.to_move, word)

    @rule(index=ANY)
    def plan(self, index):
        if board := pick(self.live(), index):
            self.send(board, self.opponent(board), "a1", verb="queue")

    @rule(index=ANY, days=st.integers(1, 5))
    def give_time(self, index, days):
        if board := pick(self.live(), index):
            before = self.deadline(board)
            if self.send(board, self.opponent(board), days, verb="moretime")["ok"]:
                assert not board.tournament
                assert self.deadline(board) >= before
                self.turns[board.number].given += days * DAY
                for totals in self.before_moves[board.number]:
                    if totals[board.to_move] is not None:
                        totals[board.to_move] += days * DAY

    @rule(index=ANY, words=st.sampled_from(["3", "22", "30 from 1 January", "2 tomorrow", "off"]))
    def vacation(self, index, words):
        self.club.shell(f"vacation {pick(self.people(), index).userid} secret1 {words}")

    @rule(index=ANY)
    def change_of_mind(self, index):
        line = f"vacation {pick(self.people(), index).userid} secret1"
        before = self.club.do(line)["data"]
        if not before["on"] and "booked" not in before and self.club.shell(f"{line} 1")["ok"]:
            self.clock.tick(1)
            after = self.club.do(f"{line} off")["data"]
            assert after["days_left"] == before["days_left"], "only time used is spent"
            self.pass_time(1)

    @rule(index=ANY)
    def lose_address(self, index):
        self.club.do(f"change address {pick(self.people(), index).userid} secret1")

    @rule(index=ANY)
    def start_bouncing(self, index):
        player = pick(self.people(), index)
        for address, _ in self.store.players.addresses(player):
            self.bouncing[address] = player.id

    def bounce(self):
        for mail in self.club.new_mail() if self.bouncing else ():
            if mail.to in self.bouncing and "Board" in mail.subject:
                self.club.receive(notice(mail, f"{mail.to}: 550 5.7.1 Rejected by policy"))
        for turn in self.turns.values():
            turn.has_bounced |= turn.player in self.bouncing.values()

    @rule(days=st.sampled_from([1, 3, 8]))
    def days(self, days):
        for _ in range(days):
            self.pass_time(TICK)
            self.time_adds_up()
            if not self.live():
                break

    @rule(days=st.integers(3, 20))
    def outage(self, days):
        self.open_turns()
        live = self.live()
        for turn in self.turns.values():
            turn.given += days * DAY
        self.contests = {name: at + days * DAY for name, at in self.contests.items()}
        self.pass_time(days * DAY)
        assert self.live() == live, "nothing ends in an outage"

    def pass_time(self, seconds):
        self.open_turns()
        self.bounce()
        shown = {board.number: self.deadline(board) for board in self.live()}
        self.clock.tick(seconds)
        tick(self.club.home)
        finish_up(self.club.home)
        for number, deadline in shown.items():
            board = self.store.boards.find(number)
            if not board.to_move:
                assert deadline <= self.now, "nobody loses before the deadline shown"
                log = self.store.boards.log(number)
                if len({event.player for event in log if event.kind == "move"}) == 2 and all(
                    event.kind != "undo" for event in log
                ):
                    assert board.status == "finished", "whoever has moved can lose on time"
            else:
                assert self.deadline(board) > self.now, "a deadline that has passed is enforced"
        for name, closes_at in self.contests.items():
            contest = self.store.tournaments.get(name)
            is_on = contest.status == "running"
            have_left = any(entrant.has_left for entrant in self.store.tournaments.entrants(name))
            assert is_on or have_left or self.now >= closes_at, "a contest has its full time"
            assert not is_on or self.now < closes_at + CALM, "a contest closes"

    @rule(index=ANY)
    def rename(self, index):
        self.operate(admin.rename, pick(self.people(), index).userid, f"p{self.now}")

    @rule(index=ANY)
    def remove(self, index):
        if len(self.people()) > 3:
            self.operate(admin.remove, pick(self.people(), index).userid)

    def game_of_a_tournament(self, index):
        games = [
            (name, game)
            for name in self.tournaments
            for game in self.table(name)["games"]
            if len(game["players"]) == 2
        ]
        return pick(games, index) or (None, None)

    def table(self, name):
        return self.club.do(f"crosstable {name}")["data"]

    @rule(index=ANY, is_reversed=st.booleans(), is_draw=st.booleans())
    def paper_result(self, index, is_reversed, is_draw):
        name, game = self.game_of_a_tournament(index)
        if name:
            userids = game["players"][:: -1 if is_reversed else 1]
            self.operate(events_admin.record_result, name, userids, is_draw)
            self.checked = None

    @rule(index=ANY)
    def withdraw_both(self, index):
        name, game = self.game_of_a_tournament(index)
        if name and not game["decision"]:
            self.operate(events_admin.withdraw, name, game["players"])
            [after] = [each for each in self.table(name)["games"] if each["board"] == game["board"]]
            assert after["points"] == [0, 0], "of two who are withdrawn, neither wins"

    @invariant()
    def time_adds_up(self):
        self.open_turns()
        vacations = self.club.rows("SELECT player, starts_at, ends_at FROM vacations")
        for board in self.live():
            shown, turn = self.deadline(board), self.turns[board.number]
            assert shown <= turn.latest_deadline(vacations, shown), "no turn outlasts its bound"

    @invariant()
    def a_round_waits_only_for_its_boards(self):
        playing = {board.tournament for board in self.store.boards.select(None, [], "active")}
        assert {each.name for each in self.store.tournaments.unfinished()} == playing - {None}

    @invariant()
    def results_agree(self):
        ended = self.store.boards.select("trilbert", [], "inactive")
        if ended == self.checked:
            return
        self.checked = ended
        boards = {board.number: self.club.board(board.number) for board in ended}
        history = self.club.do("trilbert history")["data"]["boards"]
        finished = {n: b["winners"] for n, b in boards.items() if b["status"] == "finished"}
        assert {entry["number"]: entry["winners"] for entry in history} == finished
        self.check_ratings([entry for entry in history if entry["ratings"]])
        for name in set(self.tournaments) - set(self.contests):
            for game in self.table(name)["games"]:
                if game["decision"] in ("played", "paper") and game["board"]:
                    points = dict(zip(game["players"], game["points"], strict=True))
                    winners = [userid for userid in points if points[userid] == 1]
                    assert finished.get(game["board"]) == winners, "table and board agree"

    def check_ratings(self, rated):
        standings = self.club.do("trilbert standings")["data"]["standings"]
        wins = Counter(userid for entry in rated for userid in entry["winners"])
        for row in standings:
            own = [entry for entry in rated if row["userid"] in entry["players"]]
            assert row["won"] == wins[row["userid"]]
            assert row["won"] + row["drawn"] + row["lost"] == len(own)
            assert row["rating"] == own[0]["ratings"][row["userid"]]
        self.operate(admin.rebuild_ratings)
        assert self.club.do("trilbert standings")["data"]["standings"] == standings


TestClub = Club.TestCase
TestClub.settings = settings(
    max_examples=8, stateful_step_count=30, suppress_health_check=[HealthCheck.too_slow]
)
