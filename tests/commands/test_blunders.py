"""Against robot-easy, a move that loses at once is pointed out, and may be taken back."""

import pytest
from click.testing import CliRunner

from pbem.cli.play import play
from pbem.club.boards import integrity
from pbem.workers import robot_turns

OFFER = "You may take that move back and play on"


@pytest.fixture
def robot_plays(monkeypatch):
    """Its next moves are these."""
    script = []

    def choose_move(game, state, level, seed):
        return game.read_move(state, script.pop(0))

    monkeypatch.setattr(robot_turns.robots, "choose_move", choose_move)
    return lambda moves: script.extend(moves.split())


def lose_to_a_threat(club, robot_plays, challenge="trilbert challenge alice robot-easy"):
    """alice's b7 closes a loop of the other colour."""
    robot_plays("a8")
    if challenge:
        club.do(challenge)
    club.do("trilbert move 101 alice secret1 a7")
    return club.reply(club.newest("alice"), "b7")


def test_a_move_that_ends_the_game_against_its_player_is_taken_back_by_reply(club, robot_plays):
    [lost] = lose_to_a_threat(club, robot_plays)
    assert "Game won by robot-easy." in lost.text
    assert f"Your move b7 lost the game at once. Another move would not have. {OFFER}" in lost.prose
    [again] = club.reply(lost, "takeback")
    assert "Taken back: b7." in again.prose
    board = club.board()
    assert (board["status"], board["moves"], board["to_move"]) == ("active", ["a7", "a8"], "alice")
    assert club.rows("SELECT * FROM results") == []
    assert list(integrity.faults(club.home.store)) == []
    assert OFFER in club.reply(again, "b7")[0].prose
    assert "board has changed" in club.reply(lost, "takeback")[0].prose


@pytest.mark.parametrize(
    "words",
    ["undo", "Ja", "Oops, can I take that back?", "take it back", "Take back please", "TAKEBACK!"],
)
def test_other_words_for_it(club, robot_plays, words):
    [lost] = lose_to_a_threat(club, robot_plays)
    club.reply(lost, words)
    assert club.board()["status"] == "active"


@pytest.mark.parametrize("words", ["no", "good game", "I won't take it back", "a1"])
def test_other_replies_leave_the_result(club, robot_plays, words):
    [lost] = lose_to_a_threat(club, robot_plays)
    club.reply(lost, words)
    assert club.board()["winners"] == ["robot-easy"]


def test_a_move_that_lets_the_robot_win_comes_back_with_the_robots_in_one_mail(club, robot_plays):
    robot_plays("a7 b4 a6")
    club.do("trilbert challenge robot-easy alice", "trilbert move 101 alice secret1 b1")
    [lost] = club.reply(club.newest("alice"), "a14")
    assert "Your move a14 let robot-easy win with a6. Another move would have stopped" in lost.prose
    result = club.do("trilbert move 101 alice secret1 undo")
    assert result["board"]["moves"] == ["a7", "b1", "b4"]
    robot_plays("a6")
    assert OFFER in " ".join(club.do("trilbert move 101 alice secret1 a14")["text"].split())


def test_a_loss_that_no_move_could_avoid_stands(club):
    club.do("trilbert challenge alice bob")
    club.play("b6 b3 a1 a9 b3 a2 b9 b5")  # two threats
    club.do("trilbert resign 101 alice secret1", "trilbert challenge alice robot-easy -from=101")
    result = club.do("trilbert move 102 alice secret1 a1")
    assert result["board"]["winners"] == ["robot-easy"]
    assert "takeback" not in result["text"]
    assert club.refusal("trilbert move 102 alice secret1 takeback") == "game_over"


def test_only_robot_easy_offers_it(club, robot_plays):
    [lost] = lose_to_a_threat(club, robot_plays, "trilbert challenge alice robot")
    assert OFFER not in lost.prose
    assert club.refusal("trilbert move 101 alice secret1 takeback") == "game_over"


def test_a_tournament_game_stands(club):
    club.do("brick tournament alice secret1 cup", "join cup alice secret1")
    club.do("enter cup alice secret1 robot-easy", "start cup alice secret1")
    while (board := club.board(game="brick"))["to_move"]:
        robot_turns.play_board(club.home, 101)
        moves = club.board(game="brick")["legal_moves"]
        ends = (m for m in moves if club.do(f"brick preview 101 {m}")["board"]["winners"])
        if moves:
            club.do(f"brick move 101 alice secret1 {next(ends, moves[0])}")
    assert board["status"] == "finished"
    assert club.rows("SELECT * FROM blunders") == []
    assert club.refusal("brick move 101 alice secret1 takeback") == "game_over"


def test_it_is_for_the_loser_alone_and_not_after_resigning(club, robot_plays):
    club.do("trilbert subscribe all carol secret3")
    lose_to_a_threat(club, robot_plays)
    assert OFFER not in club.newest("carol").prose
    assert club.refusal("trilbert move 101 carol secret3 takeback") == "not_your_board"
    club.do("trilbert move 101 alice secret1 takeback", "trilbert resign 101 alice secret1")
    assert club.refusal("trilbert move 101 alice secret1 takeback") == "game_over"


def test_the_clock_goes_back_to_where_it_stood(clock, club, robot_plays):
    robot_plays("a8")
    club.do("trilbert challenge alice robot-easy -totaltime=10")
    club.do("trilbert move 101 alice secret1 a7")
    clock.tick(120)
    before = club.do("all games alice")["data"]["boards"][0]["seconds_left"]
    club.do("trilbert move 101 alice secret1 b7")
    clock.tick(120)
    club.do("trilbert move 101 alice secret1 takeback")
    assert club.do("all games alice")["data"]["boards"][0]["seconds_left"] == before
    assert club.rows("SELECT max(spent) FROM seats") == [(0,)]


def test_pbem_play_points_it_out_and_takes_it_back(robot_plays):
    robot_plays("a7 b4 a6 a6")
    arguments = ["--against", "robot-easy", "--second", "trilbert"]
    output = CliRunner().invoke(play, arguments, "b1\na14\nundo\nhint\na14\n\n").output
    assert output.count("Your move a14 let robot-easy win with a6.") == 2
    assert "It stops robot-easy's threat to win with" in " ".join(output.split())
