import pytest

from pbem.club.model import loading
from tests.tournaments.events import begin, pass_days, table

NEARLY = "3a5,1/3se2,2/3s2,4/1s2,6/2s6,5/4s3"


def position(club, number):
    return loading.load_number(club.home.club(), number)


def rows(club):
    return [(r["place"], r["userid"], r["points"], r["moves"]) for r in table(club)["standings"]]


@pytest.fixture
def contest(clock, club):
    """alice has finished on board 101."""
    begin(club, "-tiles=1 -totaltime=3", game="knotris")
    club.do(f"knotris move 101 alice secret1 {first_move(club, 101)}")
    return club


def first_move(club, number):
    now = position(club, number)
    return now.game.write_move(now.state, now.game.legal_moves(now.state)[0])


def test_everyone_has_the_same_deal_and_no_other_board_has_it(contest):
    contest.do(
        "knotris rematch 101 alice secret1", "knotris tournament bob secret2 vase -players=2"
    )
    contest.do("join vase alice secret1", "join vase bob secret2")
    seeds = [position(contest, number).board.seed for number in range(101, 107)]
    assert [seeds.index(seed) for seed in seeds] == [0, 0, 0, 3, 4, 4]


def test_boards_are_private_until_it_closes(clock, contest):
    seed = position(contest, 101).board.seed
    for line in ("show 101", "export 101", "audit 101", "preview 101"):
        assert contest.refusal(f"knotris {line}") == "private_board"
    assert not any(seed in mail.text for mail in contest.new_mail())
    pass_days(contest, clock, 3)
    assert seed in contest.do("knotris export 101")["text"]
    assert [row[:2] for row in rows(contest)] == [(1, "alice"), (2, "bob"), (2, "carol")]


def test_nobody_gets_a_second_try(contest):
    contest.do("leave cup bob secret2")
    assert contest.refusal("join cup bob secret2") == "already_started"


def test_a_puzzle_is_ranked_by_moves_and_has_no_hints(club):
    begin(club, "-puzzle=discovery6", game="tantrixpuzzle")
    assert club.refusal("tantrixpuzzle hint 101 alice secret1") == "not_allowed"
    club.do(
        f"tantrixpuzzle move 101 alice secret1 {NEARLY}",
        "tantrixpuzzle move 101 alice secret1 2x4",
        f"tantrixpuzzle move 102 bob secret2 {NEARLY},2x4",
        "tantrixpuzzle move 103 carol secret3 3a5",
        "tantrixpuzzle resign 103 carol secret3",
    )
    assert rows(club) == [(1, "bob", 1, 1), (2, "alice", 1, 2), (3, "carol", 0, None)]
    assert table(club)["status"] == "finished"
