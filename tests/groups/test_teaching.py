"""A lesson, by the commands that the class's page runs."""

import pytest

from pbem.api import replies_to
from pbem.club.groups import progress
from pbem.settings import DAY
from tests.groups.classes import import_names
from tests.harness import program
from tests.tournaments.events import table

ALICE = "alice secret1"


@pytest.fixture
def swiss(club, two_classes):
    """Round 1 of cup, for four of 7b. A fifth is away."""
    late = import_names(club, "7b", "Eve Ito", "Fay Wu")
    club.userids = ["otter", "heron", "maple", *(login.userid for login in late)]
    club.do(f"brick teach 7b {ALICE} tournament -called=cup -rounds=3 {' '.join(club.userids[:4])}")
    return club


def operator_says(club, *words):
    result = program(club.path, "admin", *words)
    assert result.returncode == 0, result.stderr
    return result.stdout


def games(club, round):
    return [game for game in table(club)["games"] if game["round"] == round]


def end_round(club, round):
    for game in games(club, round):
        if not game["decision"]:
            club.do(f"referee win {game['board']} {ALICE} {game['players'][0]}")


def away(club):
    return club.do(f"group show 7b {ALICE}")["data"]["away"]


def test_a_class_gets_a_swiss_on_a_small_board_unless_it_asks_otherwise(club, two_classes):
    for name, options in (("one", ""), ("two", "-hex -format=double")):
        club.do(f"brick tournament {ALICE} {name} -group=7b {options}")
    operator_says(club, "tournament", "brick", "six", "--group", "7b")
    found = [(table(club, n)["format"], table(club, n)["options"]) for n in ("one", "two", "six")]
    assert found == [("swiss", ["-size=5"]), ("double", ["-hex"]), ("swiss", ["-size=5"])]


def test_a_round_waits_for_a_correction_and_a_latecomer(swiss):
    first, second = games(swiss, 1)
    assert swiss.refusal(f"referee next cup {ALICE}") == "still_playing"
    end_round(swiss, 1)
    swiss.do(f"referee win {first['board']} {ALICE} {first['players'][1]}")
    swiss.do(f"referee draw {second['board']} {ALICE}")
    assert [game["points"] for game in table(swiss)["games"]] == [[0, 1], [0.5, 0.5]]
    swiss.do(f"group mark 7b {ALICE} here {swiss.userids[4]}", f"referee next cup {ALICE}")
    assert {u for game in games(swiss, 2) for u in game["players"]} == {*swiss.userids}
    swiss.do(f"referee hold cup {ALICE} off")
    end_round(swiss, 2)
    assert table(swiss)["round"] == 3


def test_a_rounds_pairs_may_be_chosen(swiss):
    end_round(swiss, 1)
    *three, fourth = swiss.userids[:4]
    assert swiss.refusal(f"referee next cup {ALICE} {' '.join(three)}") == "wrong_player_count"
    swiss.do(f"group mark 7b {ALICE} away {fourth}")
    operator_says(swiss, "next", "cup", *three)
    assert [game["players"] for game in games(swiss, 2)] == [three[:2], three[2:]]
    assert games(swiss, 2)[1]["decision"] == "bye"


def test_entering_the_class_again_brings_in_only_new_children(swiss):
    swiss.do(f"group mark 7b {ALICE} away otter")
    assert swiss.refusal(f"group enter 7b {ALICE} cup") == "already_entered"
    [new] = import_names(swiss, "7b", "Gus Park")
    assert f"Entered {new.userid} in" in operator_says(swiss, "enter", "cup", "--group", "7b")
    assert away(swiss) == sorted(["otter", swiss.userids[4]])


def test_nor_one_who_was_withdrawn_before_the_start(club, two_classes):
    club.do(f"brick tournament {ALICE} cup -group=7b", f"group enter 7b {ALICE} cup")
    club.do(f"referee withdraw cup {ALICE} otter", f"start cup {ALICE}")
    assert club.refusal(f"group enter 7b {ALICE} cup") == "already_entered"
    assert {row["userid"] for row in table(club)["standings"]} == {"heron", "maple"}
    club.do(f"enter cup {ALICE} otter")


def test_a_child_who_was_taken_out_comes_back_only_by_the_teacher(swiss):
    swiss.do(f"referee withdraw cup {ALICE} otter")
    password = swiss.do(f"group slip {ALICE} otter")["data"]["password"]
    assert swiss.refusal(f"join cup otter {password}") == "not_allowed"
    swiss.do(f"enter cup {ALICE} otter")
    assert "otter" not in away(swiss)


def test_the_command_names_no_flag_that_it_lacks(club, two_classes):
    [reply] = replies_to(club.home, f"group import 7b {ALICE}".split(), "Ann,Lee\nBen,Roe")
    assert reply.error.code == "bad_list"
    assert "--" not in reply.error.message


def test_the_bell_ends_a_tournament_as_it_stands(swiss):
    first, _ = games(swiss, 1)
    swiss.do(f"referee win {first['board']} {ALICE} {first['players'][0]}")
    swiss.do(f"group stop 7b {ALICE}")
    assert [game["decision"] for game in table(swiss)["games"]] == ["paper", "void"]
    assert table(swiss)["status"] == "finished"
    assert swiss.refusal(f"group stop 7b {ALICE}") == "game_over"


def test_a_held_tournament_does_not_outlast_its_class(swiss):
    end_round(swiss, 1)
    swiss.do(f"group erase 7b {ALICE} forever")
    assert table(swiss)["status"] == "finished"


def test_stopping_free_play_leaves_older_games_alone(clock, club, two_classes):
    club.do(f"brick pair {ALICE} otter heron")
    clock.tick(DAY)
    club.do(f"brick teach 7b {ALICE} play", f"brick pair {ALICE} otter heron maple robot-easy")
    club.do(f"group mark 7b {ALICE} away otter")
    assert club.do(f"group show 7b {ALICE}")["data"]["boards"] == [101, 103]
    club.do(f"group stop 7b {ALICE}")
    assert club.do(f"group show 7b {ALICE}")["data"]["boards"] == [101]
    assert away(club) == ["otter"]
    clock.tick(DAY)
    assert away(club) == []


def test_a_child_who_is_away_from_a_contest_keeps_their_one_try(club, two_classes):
    club.do(f"tantrixpuzzle teach 7b {ALICE} puzzle -called=cup otter heron")
    club.do(f"group mark 7b {ALICE} away otter")
    assert away(club) == ["maple", "otter"]
    club.do(f"group mark 7b {ALICE} here otter maple")
    assert [game["decision"] for game in table(club)["games"]] == [None] * 3


def test_a_teacher_referees_only_their_own_pupils_boards(club, two_classes):
    club.do(f"brick pair {ALICE} otter heron", "brick challenge alice robot-hard")
    club.do("brick challenge bob carol")
    assert club.refusal(f"referee win 101 {two_classes['otter']} otter") == "not_allowed"
    assert club.refusal("referee cancel 101 bob secret2") == "private_board"
    assert club.refusal(f"referee win 102 {ALICE} alice") == "not_allowed"
    assert club.refusal(f"referee cancel 103 {ALICE}") == "not_allowed"
    assert club.refusal(f"referee extend 101 {ALICE} soon") == "bad_argument"
    club.do(f"referee extend 101 {ALICE} 36h")
    assert "The organiser has given otter" in club.newest("ann").prose


def test_bad_choices_start_nothing(club, two_classes):
    for line, code in [
        ("brick teach 7b * lessons -rounds=3", "bad_option"),
        ("brick teach 7b * play -hex -size=20", "bad_option"),
        ("brick teach 7b * tournament otter", "too_few_players"),
        ("brick teach 7b * tournament otter comet", "not_a_member"),
        ("brick teach 7b * tournament -format=ladder", "bad_option"),
        ("knotris teach 7b * tournament", "bad_argument"),
        ("brick teach 8a * lessons", "unknown_group"),
    ]:
        assert club.refusal(line.replace("*", ALICE)) == code, line
    assert club.rows("SELECT * FROM activities") + club.rows("SELECT * FROM tournaments") == []


@pytest.mark.parametrize(("title", "name"), [("Été 2027", "ete-2027"), ("Кубок 7б", "kubok-7b")])
def test_a_tournament_is_called_what_its_maker_likes(club, two_classes, title, name):
    operator_says(club, "tournament", "brick", title, "--group", "7b")
    assert club.rows("SELECT name, title FROM tournaments") == [(name, title)]
    assert f"Started {name}" in operator_says(club, "start", title)


def test_two_classes_may_choose_one_name_and_type_it_with_accents(club, two_classes):
    import_names(club, "8a", "Dan Roe", "Eve Ito")
    for line in (f"7b {ALICE}", "8a bob secret2"):
        club.do(f"brick teach {line} tournament -called=été")
    assert club.rows("SELECT name FROM tournaments ORDER BY 1") == [("ete",), ("ete-2",)]
    assert table(club, "Été")["players"] == 3


def test_progress_counts_lessons_and_games_and_mails_no_name(club, two_classes):
    club.do(f"brick pair {ALICE} otter heron otter maple", f"referee win 101 {ALICE} otter")
    with club.home.store.writing():
        club.home.store.lessons.note_done(club.home.store.players.named("heron").id, "trax", "a", 1)
    rows = club.do(f"group progress 7b {ALICE}")["data"]["members"]
    counts = [(row["lessons"], row["games"], row["won"]) for row in rows]
    assert counts == [(0, 1, 1), (1, 1, 0), (0, 0, 0)]
    assert club.refusal(f"group progress 7b {two_classes['otter']}") == "not_allowed"
    for line in (f"group progress 7b {ALICE}", f"group rename 7b {ALICE} otter Anne Lee"):
        [mail] = club.mail("alice", line)
        assert "otter" in mail.text
        assert "Lee" not in mail.subject + mail.text
    assert club.do(f"group progress 7b {ALICE}")["data"]["members"][0]["name"] == "Anne Lee"


@pytest.mark.parametrize("name", ["=1+1", "@Ann", "-Lee", "True", "May 5", "3-4", "\uff1dA1"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    file = progress.csv_file([progress.Progress(name, "otter", 1, 2, 3, 0)])
    assert file.decode().splitlines()[1] == f'"\'{name}","otter",1,2,3,0'
    assert file.startswith(b"\xef\xbb\xbf")
