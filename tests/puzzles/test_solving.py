"""`GAME puzzle` in the shell, by mail and in `pbem play`."""

import pytest

from pbem.club.coaching import puzzles
from pbem.games import load_game
from pbem.puzzles import collection
from tests.harness import program
from tests.puzzles.plain_search import PlainSearch, winning_moves
from tests.puzzles.solutions import ids_of, posed, solution, wrong_move

GAMES = ("trilbert", "trax", "looptrax", "8x8trax", "brick", "kites")


@pytest.mark.parametrize("name", GAMES)
def test_each_length_is_solved_move_by_move_and_plays_out_on_a_new_board(empty_club, name):
    for wins_in in (1, 2, 3, 4):
        id = next(ids_of(name, wins_in))
        moves = solution(name, id)
        tries = [
            empty_club.do(f"{name} puzzle {id} {' '.join(moves[:count])}")["data"]
            for count in range(wins_in + 1)
        ]
        results = [None, *["right"] * (wins_in - 1), "solved"]
        assert [data.get("result") for data in tries] == results
        assert {(data["id"], data["wins_in"]) for data in tries} == {(id, wins_in)}
        wrong = empty_club.do(f"{name} puzzle {id} {wrong_move(name, id)}")["data"]
        assert wrong["result"] == "wrong"
        data = tries[-1]
        assert data["line"][::2] == moves
        shown = empty_club.do(f"{name} preview new {' '.join(data['moves'] + data['line'])}")
        board = shown["board"]
        assert board["winners"] == [board["players"][len(data["moves"]) % 2]]


def test_todays_is_the_same_for_everyone_and_changes_at_midnight_utc(club, clock):
    club.do("set bob secret2 timezone Pacific/Auckland")
    today = club.do("trax puzzle")["data"]["id"]
    assert club.do("trax puzzle today")["data"]["id"] == today
    assert club.mail("bob", "trax puzzle")[0].subject.endswith(f"number {today}")
    clock.move_to("2030-01-01 23:59")
    assert club.do("trax puzzle")["data"]["id"] == today
    clock.move_to("2030-01-02 00:00")
    assert club.do("trax puzzle")["data"]["id"] != today


def judged(start, earlier, text):
    return puzzles.attempt(start, [move.lower() for move in (*earlier, text)])


@pytest.mark.parametrize(("name", "wins_in", "most"), [("brick", 4, 25), ("kites", 3, 1)])
def test_every_try_is_judged_and_answered_as_a_plain_search_would(name, wins_in, most):
    game, later_choices = load_game(name), 0

    def walk(start, asked):
        nonlocal later_choices
        state, left = asked.position.state, wins_in - len(asked.moves)
        winning = winning_moves(game, state, left)
        later_choices += len(winning) > 1
        search = PlainSearch(game, game.to_move(state))
        for move in game.legal_moves(state):
            text = game.write_move(state, move)
            _, verdict, then, *_ = judged(start, asked.moves, text)
            assert (verdict.result != "wrong") == (text in winning)
            if verdict.result == "wrong":
                assert not search.wins(verdict.position.state, left - 1)
            elif then:  # the defence lasts as long as any
                assert not search.wins(then.position.state, left - 2)
                walk(start, then)
            else:
                assert left == 1

    for id, _ in zip(ids_of(name, wins_in), range(most), strict=False):
        start = posed(name, id)
        walk(start, start.exercise)
    assert later_choices


def test_a_try_stops_at_its_first_wrong_move(empty_club):
    id = next(ids_of("trilbert", 2))
    wrong = wrong_move("trilbert", id)
    data = empty_club.do(f"trilbert puzzle {id} {wrong} a1 a1")["data"]
    assert (data["result"], data["line"][0]) == ("wrong", wrong)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("trilbert puzzle 0", "unknown_topic"),
        ("trilbert puzzle 9999", "unknown_topic"),
        ("trilbert puzzle a7", "missing_argument"),
        ("trilbert puzzle 1 a999", "illegal_move"),
        ("trilbert puzzle 1 hunter22", "unreadable_move"),
        ("trilbert puzzle 999-1", "unknown_board"),
        ("tsuro puzzle", "unknown_topic"),
        ("tantrixpuzzle puzzle", "unknown_topic"),
    ],
)
def test_mistakes(empty_club, line, code):
    result = empty_club.shell(line)
    assert result["error"]["code"] == code
    assert "hunter22" not in result["text"]


def test_moves_after_the_end_are_refused(empty_club):
    [move] = solution("trilbert", 1)
    assert empty_club.refusal(f"trilbert puzzle 1 {move} a1") == "bad_argument"


def test_whoever_wants_the_solitaire_is_pointed_to_it(empty_club):
    assert empty_club.shell("tantrix puzzle")["error"]["remedy"] == "tantrixpuzzle help"


def test_a_stranger_solves_one_by_reply_after_a_slip(empty_club):
    id = next(ids_of("trax", 3))
    [mail] = empty_club.mail("dora@example.net", f"trax puzzle {id}")
    assert "Win in 3 moves." in mail.text
    [mail] = empty_club.reply(mail, wrong_move("trax", id))
    assert mail.prose.startswith("Not quite.")
    for move, opening in zip(solution("trax", id), ("Right.", "Right.", "Solved!"), strict=True):
        [mail] = empty_club.reply(mail, f"{move}\n\nSent from my phone")
        assert mail.prose.startswith(opening)
    [mail] = empty_club.reply(mail, "next")
    assert "Win in 3 moves." in mail.text


def test_a_hint_is_given_only_once_a_puzzle_no_longer_counts(club, clock):
    id = club.do("brick puzzle")["data"]["id"]
    [mail] = club.mail("alice", "brick puzzle")
    for has_hint in (False, False, True):
        [answer] = club.reply(mail, "hint")
        assert (f"Try {solution('brick', id)[0]}" in answer.text) == has_hint
        clock.tick(24 * 3600)


def test_pbem_play_has_puzzles(tmp_path):
    id = next(ids_of("kites", 2))
    typed = "\n".join([wrong_move("kites", id), *solution("kites", id), "no"])
    result = program(tmp_path / "home", "play", "kites", "puzzle", id, input=typed)
    assert result.returncode == 0, result.stderr
    assert result.stdout.index("Not quite.") < result.stdout.index("Solved!")


def test_the_games_with_puzzles():
    assert {game.name for game in collection.games_with_puzzles()} >= set(GAMES)
