"""Random commands from three players."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from pbem.club.boards import integrity
from pbem.club.model import loading, position
from tests.harness import PASSWORDS, ClubUnderTest

PLAYERS = st.sampled_from(["alice", "bob", "alice", "bob", "carol"])
BOARDS = st.sampled_from([101, 101, 101, 102])
MOVES = st.sampled_from([f"{rotation}{place}" for rotation in "ab" for place in (1, 2, 7, 8, 30)])
WORDS = st.sampled_from(
    ["undo", "accept", "accept", "reject", "propose", "swap", "confirm", "a1#3"]
)
TABLES = ("boards", "seats", "events", "offers", "plans", "clocks", "results", "ratings", "outbox")


class Club(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.club = ClubUnderTest(Path(self.folder.name))
        self.club.rows("PRAGMA synchronous=OFF")
        self.club.sign_up(*PASSWORDS)
        self.club.do(*(f"set {userid} {word} format text" for userid, word in PASSWORDS.items()))
        self.club.do("trilbert challenge alice bob -swap", "trilbert challenge bob carol")
        self.club.do("trilbert subscribe all carol secret3")

    def teardown(self):
        self.club.home.__exit__()
        self.folder.cleanup()

    def send(self, userid, verb, number, words):
        before = [self.club.rows(f"SELECT * FROM {table}") for table in TABLES]
        result = self.club.shell(f"trilbert {verb} {number} {userid} {PASSWORDS[userid]} {words}")
        if not result["ok"]:
            assert [self.club.rows(f"SELECT * FROM {table}") for table in TABLES] == before

    def seen_by_others(self, userid, number):
        lines = [f"show {number}", f"export {number}", "games"]
        for other in PASSWORDS.keys() - {userid}:
            lines += [f"showas {other} {PASSWORDS[other]} {number}"]
        results = [self.club.shell(f"trilbert {line}") for line in sorted(lines)]
        return [r | {"text": r["text"].partition("The deadline")[0]} for r in results]

    @rule(number=BOARDS, move=MOVES)
    def move_in_turn(self, number, move):
        self.send(self.club.board(number)["to_move"] or "bob", "move", number, move)

    @rule(userid=PLAYERS, number=BOARDS, word=WORDS | MOVES)
    def say(self, userid, number, word):
        self.send(userid, "move", number, word)

    @rule(userid=PLAYERS)
    def resign(self, userid):
        self.send(userid, "resign", 102, "")

    @rule(
        userid=PLAYERS,
        number=BOARDS,
        verb=st.sampled_from(["queue", "if", "submit"]),
        moves=st.tuples(MOVES, MOVES),
    )
    def plan(self, userid, number, verb, moves):
        plays_now = verb == "queue" and self.club.board(number)["to_move"] == userid
        before = self.seen_by_others(userid, number)
        self.club.new_mail()
        self.send(userid, verb, number, " ".join(moves) if verb == "if" else moves[0])
        if not plays_now:
            assert (self.seen_by_others(userid, number), self.club.new_mail()) == (before, [])

    @invariant()
    def each_log_gives_the_stored_position(self):
        store = self.club.home.store
        assert list(integrity.faults(store)) == []
        for number in (101, 102):
            served = loading.load_number(self.club.home.club(), number)
            afresh = position.opening(served.board, store.boards.players(number))
            for revision, event in position.standing_steps(store.boards.log(number)):
                afresh = afresh.after(event, revision)
            assert (afresh.state, afresh.order, afresh.ending) == (
                served.state,
                served.order,
                served.ending,
            )


TestClub = Club.TestCase
TestClub.settings = settings(max_examples=15, stateful_step_count=40)
