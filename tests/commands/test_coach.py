"""review and hint, as players use them."""

import re

import pytest

from pbem import robots
from pbem.api import replies_to
from pbem.robots import LEVELS

# From a game of Loop Trax: alice, to move, has a win in three.
OPENING = "@0+ A0+ B1/ A3/ A4/ A0/"


@pytest.fixture(autouse=True)
def _counted_thought(monkeypatch):
    """In this process, searches count nodes, so that a busy machine changes no answer."""
    review, analyse = robots.review, robots.analyse
    monkeypatch.setattr(robots, "review", lambda *given: review(*given, budget=4000))
    monkeypatch.setattr(robots, "analyse", lambda *given: analyse(*given, budget=200))


@pytest.fixture
def finished(game):
    """Board 101, on which alice closed bob's loop with the third move."""
    game.configure(limits={"search_seconds": 20})
    game.play("a7 a8 b7")
    return game


def test_a_review_names_the_turning_point_and_a_move_that_does_not_lose(finished):
    result = finished.do("trilbert review 101")
    data, prose = result["data"], " ".join(result["text"].split())
    assert data["turning_point"] == 3
    assert [(each["number"], each["player"], each["move"]) for each in data["moves"]] == [
        (1, "alice", "a7"),
        (2, "bob", "a8"),
        (3, "alice", "b7"),
    ]
    assert data["moves"][2]["after"] == -1
    assert "The turning point was move 3, by alice." in prose
    assert "b7, which is proved to lose" in prose
    assert f"Better was {data['better']}" in prose
    diagram = re.search(r"(?s)the position:\n\n(.*?)\n\n", result["text"])[1]
    assert diagram in finished.do("trilbert show 101#2")["text"]
    played, better = re.findall(r"(?m)^    (trilbert preview .*)", result["text"])
    assert finished.do(played)["board"]["winners"] == ["bob"]
    assert finished.do(better)["board"]["status"] == "active"


def test_a_missed_win_is_listed_and_the_line_plays_out(club):
    club.do("brick challenge alice bob -size=4")
    shown = club.play(r"c4/ / + \ / / \ / \ / \ /", game="brick")["board"]
    result = club.do("brick review 101")
    data = result["data"]
    assert all(each["proved"] for each in data["moves"])
    assert (data["missed_wins"], data["turning_point"], data["proved"]) == ([9, 10], 10, True)
    assert f"Better was {data['better']}, which is proved to win." in result["text"]
    assert "Missed wins." in result["text"]
    played, _ = re.findall(r"(?m)^    (brick preview .*)", result["text"])
    assert club.do(played)["board"]["winners"] == shown["winners"]


def test_a_resigned_game_is_reviewed_from_where_it_stopped(club):
    club.do("looptrax challenge alice bob")
    club.play(OPENING, game="looptrax")
    club.do("looptrax resign 101 bob secret2")
    result = club.do("looptrax review 101")
    data = result["data"]
    assert data["turning_point"] in (2, 4, 6)
    played, _ = re.findall(r"(?m)^    (looptrax preview .*)", result["text"])
    assert club.do(played)["board"]["winners"] == ["alice"]


@pytest.mark.parametrize(
    ("ending", "says"),
    [
        (["resign 101 alice secret1"], "no loss for alice was found"),
        (["move 101 alice secret1 propose", "move 101 bob secret2 accept"], "Nobody lost"),
    ],
)
def test_a_game_that_was_not_lost_on_the_board_has_no_turning_point(game, ending, says):
    game.play("a1 a1")
    game.do(*(f"trilbert {words}" for words in ending))
    result = game.do("trilbert review 101")
    assert (result["data"]["turning_point"], result["data"]["better"]) == (None, None)
    assert says in result["text"]


def test_a_review_is_made_once_and_shows_progress(finished):
    told = []
    [first] = replies_to(finished.home, ["trilbert", "review", "101"], "", told.append)
    assert "Pass 1 of 2: move 3 of 3" in told
    told.clear()
    [again] = replies_to(finished.home, ["trilbert", "review", "101"], "", told.append)
    assert not told
    assert again.as_json() == first.as_json()


def test_what_cannot_be_reviewed_is_refused(game):
    game.play("a7 a8")
    assert game.refusal("trilbert review 101") == "still_playing"
    game.do("tantrix challenge alice bob", "tantrix resign 102 alice secret1")
    assert game.refusal("tantrix review 102") == "no_review"
    game.do("trax challenge alice bob", "trax resign 103 alice secret1")
    assert game.refusal("trax review 103") == "no_review"
    assert not [mail for mail in game.new_mail() if "review" in mail.text]
    assert not game.rows("SELECT * FROM reviews")


def test_the_last_mail_offers_a_review_for_one_word(finished):
    last = finished.newest("alice")
    assert "reply with just the word review" in last.prose
    [answer] = finished.reply(last, "Review")
    assert answer.subject == "pbem: review of Trilbert Board 101"
    assert "alice" in answer.to
    assert "The turning point was move 3" in answer.prose
    assert len(answer.parts("image/png")) == 1
    [stored] = finished.mail("carol", "trilbert review 101")
    assert "The turning point was move 3" in stored.prose


def test_a_hint_finds_a_win(club):
    club.do("brick challenge alice robot -size=4")
    result = club.do("brick hint 101 alice secret1")
    assert (result["data"]["value"], result["data"]["proved"]) == (1, True)
    assert f"Hint: try {result['data']['move']}. It is proved to win." in result["text"]
    assert result["data"]["move"] in result["board"]["legal_moves"]


def test_a_hint_by_mail_can_be_answered_with_the_move(club):
    club.do("tsuro challenge alice robot-easy")
    [hint] = club.reply(club.newest("alice"), "hint")
    move = re.search(r"Hint: try (\S+)\. ", hint.prose)[1]
    club.reply(hint, move)
    assert club.board(game="tsuro")["moves"][0] == move


@pytest.mark.parametrize(
    ("name", "players"), [("trax", "alice bob"), ("tsuro", "alice robot bob"), ("knotris", "alice")]
)
def test_there_is_no_hint_against_a_person_or_for_a_high_score(club, name, players):
    club.do(f"{name} challenge {players}")
    assert club.refusal(f"{name} hint 101 alice secret1") == "no_hint"


def test_there_is_no_hint_against_a_robot_in_a_tournament(club):
    club.do("brick tournament alice secret1 cup", "join cup alice secret1")
    club.do("enter cup alice secret1 robot-easy", "start cup alice secret1")
    assert club.refusal("brick hint 101 alice secret1") == "no_hint"


def test_a_hint_is_for_the_player_alone(club):
    club.do("tsuro challenge alice robot")
    assert club.refusal("tsuro hint 101 bob secret2") == "not_your_board"
    [answer] = club.mail("carol", "tsuro hint 101 alice secret1")
    assert "only to your own addresses" in answer.prose


def test_a_hint_never_sees_the_real_deal(club, monkeypatch):
    seen = []

    def analyse(game, state, level, seed):
        seen.append(state)
        return robots.decisions.analyse(game, state, LEVELS["robot-easy"], seed, budget=10)

    monkeypatch.setattr(robots, "analyse", analyse)
    club.do("kaliko challenge alice robot")
    [reply] = replies_to(club.home, "kaliko hint 101 alice secret1".split(), "")
    [state], real = seen, reply.position.state
    assert state.hands[0] == real.hands[0]
    assert state.hands[1] != real.hands[1]
    assert state.bag != real.bag
    assert state.seed != real.seed


def test_a_game_keeps_a_hint_of_its_own(club):
    club.do("tantrixpuzzle challenge alice")
    assert "There is a solution" in club.do("tantrixpuzzle hint 101 alice secret1")["text"]


def test_a_review_follows_a_swap(club):
    club.do("brick challenge alice bob -size=4 -swap")
    club.play(r"c4/ swap / + \ / / \ / \ / \ /", game="brick")
    result = club.do("brick review 101")
    assert result["board"]["winners"] == ["bob"]
    assert [each["player"] for each in result["data"]["moves"][:3]] == ["alice", "alice", "bob"]
    assert "The turning point was move 10, by alice." in result["text"]
