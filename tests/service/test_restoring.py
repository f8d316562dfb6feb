"""A restore takes games back, tells their players, and harms nobody."""

import re
from collections import defaultdict

import pytest

from pbem.club import admin
from pbem.club.accounts import guests, players
from pbem.club.actors import OPERATOR
from pbem.club.boards import board_log
from pbem.club.clocks import turn_clock
from pbem.club.groups import teachers
from pbem.club.letters.board_news import news_on
from pbem.club.model import loading
from pbem.errors import HomeError
from pbem.games import load_game
from pbem.service import restoring
from pbem.service.backups import back_up
from pbem.service.tick import tick
from pbem.settings import DAY
from tests.harness import ClubUnderTest, program, write
from tests.service.mailboxes import A7, read

BOTH_WAYS = pytest.mark.parametrize("is_readable", [True, False], ids=["readable", "damaged"])


@pytest.fixture
def restore(game, tmp_path):
    """Backs up, and returns what restores that backup."""

    def back_up_now():
        file = back_up(game.home.database, tmp_path / "backup.db", None)

        def restore_it(is_readable=True):
            game.home.__exit__()
            if not is_readable:
                game.home.database.write_bytes(b"damaged" * 999)
            restored = restoring.restore(game.path, file)
            game.home = ClubUnderTest(game.path).home
            assert restored.has_carried_over == is_readable
            assert restored.replaced.exists()

        return restore_it

    yield back_up_now
    game.home.__exit__()


def pass_days(clock, club, days):
    for _ in range(days):
        clock.tick(DAY)
        tick(club.home)


def as_operator(club, act, *arguments):
    with club.home.store.writing():
        act(club.home.club(OPERATOR), *arguments)


@BOTH_WAYS
def test_a_turn_starts_again_and_both_players_are_told(clock, game, restore, is_readable):
    game.play("a7 a8")
    pass_days(clock, game, 20)
    go_back = restore()
    game.play("a1")
    pass_days(clock, game, 1)
    game.new_mail()
    go_back(is_readable)
    tick(game.home)
    told = [mail for mail in game.new_mail() if "Board 101" in mail.subject]
    assert sorted(mail.to for mail in told) == ["alice@example.org", "bob@example.org"]
    assert all("restored from a backup" in mail.prose for mail in told)
    pass_days(clock, game, 19)
    assert game.board()["status"] == "active"
    game.reply(next(mail for mail in told if "alice" in mail.to), "a1")
    assert game.board()["moves"] == ["a7", "a8", "a1"]


@BOTH_WAYS
def test_no_number_is_given_out_twice(game, restore, is_readable):
    def take_numbers(userid, sought):
        game.do(
            f"signup {userid} secret4 {userid}@example.org",
            f"invite {userid} secret4 trax {userid}@b.org",
        )
        board = game.do("trilbert challenge alice bob")["board"]["number"]
        game.play("a7 a8", board)
        game.do(f"trilbert move {board} alice secret1 propose", f"{sought} seek {userid} secret4")
        tables = "players", "offers", "seeks", "codes"
        return [board, *(game.rows(f"SELECT max(id) FROM {table}")[0][0] for table in tables)]

    go_back = restore()
    lost = take_numbers("dave", "brick")
    go_back(is_readable)
    assert all(new > old for new, old in zip(take_numbers("erin", "trax"), lost, strict=True))
    assert game.refusal(f"trilbert resign {lost[0]} alice secret1") == "unknown_board"


def test_restoring_twice_with_no_database_gives_other_numbers(clock, game, restore):
    go_back, numbers = restore(), set()
    for _ in range(2):
        clock.tick(DAY)
        go_back(is_readable=False)
        numbers.add(game.do("trax challenge alice bob")["board"]["number"])
    assert len(numbers) == 2


def test_handled_mail_does_not_run_again_and_lost_boards_are_named(game, restore):
    mails = [
        write("alice", "trax challenge alice bob"),
        write("bob", "message bob secret2 alice", "Hi"),
    ]
    go_back = restore()
    for raw in mails:
        game.receive(raw)
    go_back()
    lost = [mail for mail in game.new_mail() if "lost in a restore" in mail.subject]
    assert [("102" in mail.text) for mail in lost] == [True, True]
    assert [game.receive(raw) for raw in mails] == [[], []]


def test_what_was_done_to_accounts_stays_in_force(game, restore):
    game.do("signup dave secret4 dave@example.org", "trax challenge dave bob", "forgot bob")
    reset = re.search(r"reset bob \S+", game.newest("bob").text)[0]
    game.mail("dave", "trax move 102 dave secret4 @0/", "TALKMARK")
    old_turn = game.newest("alice")
    go_back = restore()
    game.do("change password alice secret1 another1", "signoff dave secret4", f"{reset} another2")
    game.do("signup erin secret5", "block bob another2 erin")
    as_operator(game, admin.set_suspended, "carol", True)
    as_operator(game, admin.ban, "spam.example")
    go_back()
    assert game.refusal("set alice secret1") == "wrong_password"
    assert game.refusal("set carol secret3") == "suspended"
    assert game.refusal("set dave secret4") == "unknown_player"
    assert not game.shell(f"{reset} another3")["ok"]
    assert "erin" in game.do("set alice another1", "set erin secret5", "block bob another2")["text"]
    assert game.rows("SELECT name FROM bans") == [("spam.example",)]
    assert game.board(102, "trax")["status"] == "cancelled"
    game.reply(old_turn, "a7")
    assert game.board()["moves"] == []
    game.home.__exit__()
    assert not re.search(b"dave@|TALKMARK", game.home.database.read_bytes())


def test_who_teaches_which_class_stays_as_it_was_last_set(game, restore):
    as_operator(game, teachers.appoint, "alice")
    game.do("group new 7b alice secret1")
    restore_it = restore()
    as_operator(game, teachers.appoint, "bob")
    game.do("group share 7b alice secret1 bob")
    as_operator(game, teachers.dismiss, "alice")
    restore_it()
    assert game.refusal("group show 7b alice secret1") == "not_allowed"
    assert game.do("group show 7b bob secret2")["data"]["teachers"] == ["bob"]


def test_a_withdrawn_plan_or_offer_stays_withdrawn(game, restore):
    game.play("a7 a8")
    game.do("trilbert move 101 alice secret1 propose", "trilbert queue 101 bob secret2 b1")
    go_back = restore()
    game.do("trilbert move 101 bob secret2 reject", "trilbert queue 101 bob secret2 none")
    go_back()
    assert not game.shell("trilbert move 101 bob secret2 accept")["ok"]
    assert game.play("a1")["board"]["moves"] == ["a7", "a8", "a1"]


@pytest.mark.parametrize("options", ["", "-totaltime=10"])
def test_time_that_was_given_stays_given(clock, game, restore, options):
    def deadline():
        club = game.home.club()
        return turn_clock.deadline(club, club.store.boards.find(102))

    game.do(f"trilbert challenge {options} alice bob")
    without = deadline()
    game.do("trilbert moretime 102 bob secret2 20")
    go_back = restore()
    game.do("trilbert moretime 102 bob secret2 5")
    go_back()
    assert deadline() == without + 25 * DAY
    go_back(is_readable=False)
    assert deadline() == without + 20 * DAY


def test_players_are_told_of_lost_tournaments_entries_and_corrections(game, restore):
    game.play("a7 a8")
    as_operator(game, admin.adjudicate, 101, "alice")
    game.do("trax tournament alice secret1 old", "join old carol secret3")
    go_back = restore()
    as_operator(game, admin.adjudicate, 101, "bob")
    game.do("trax tournament alice secret1 new", "join old bob secret2", "leave old carol secret3")
    game.new_mail()
    go_back()
    told = defaultdict(str)
    for mail in game.new_mail():
        told[mail.to.partition("@")[0]] += mail.prose
    assert "Your tournament new was opened after it" in told["alice"]
    assert "You entered old after it" in told["bob"]
    assert "You left old after it" in told["carol"]
    assert all("correction of this result is lost" in told[each] for each in ("alice", "bob"))


@pytest.mark.parametrize("act", [(admin.remove, "alice"), (admin.rename, "alice", "ann")])
def test_no_boards_page_keeps_a_userid_that_was_taken_away(clock, game, restore, act):
    def news():
        club = game.home.club()
        return " ".join(news_on(club, loading.load_number(club, 101)))

    game.play("a7 a8")
    pass_days(clock, game, 22)
    assert "alice did not move" in news()
    go_back = restore()
    as_operator(game, *act)
    assert "alice" not in news()
    go_back()
    assert "alice" not in news()


def test_seeks_do_not_go_back(game, restore):
    game.do("trax seek carol secret3")
    go_back = restore()
    game.do("takeup bob secret2 1", "brick seek alice secret1")
    go_back()
    assert game.rows("SELECT game FROM seeks") == [("brick",)]


def test_a_game_for_three_goes_on_without_one_who_has_left(game, restore):
    game.do("tantrix challenge alice bob carol")
    while game.rows("SELECT count(DISTINCT player) FROM events WHERE board = 102") != [(3,)]:
        game.play(game.board(102, "tantrix")["legal_moves"][0], 102, "tantrix")
    go_back = restore()
    game.do("signoff carol secret3")
    go_back()
    board = game.board(102, "tantrix")
    assert (board["status"], board["to_move"] in ("alice", "bob")) == ("active", True)


def test_a_result_goes_back_with_its_ratings_and_its_waiting_mail(game, restore, monkeypatch):
    game.play("a7 a8")
    game.new_mail()
    go_back = restore()
    with monkeypatch.context() as patch:
        patch.setattr("pbem.service.finishing.deliver_due", lambda *_: None)
        game.do("trilbert resign 101 alice secret1", "forgot carol")
    go_back()
    mails = game.new_mail()
    assert not any("resigned" in mail.text for mail in mails)
    assert any("reset carol" in mail.text for mail in mails)
    assert game.rows("SELECT * FROM ratings") == []


def test_a_restore_with_no_database_ends_web_logins(game, restore):
    game.rows("INSERT INTO logins VALUES ('logged out since', 1, 9999999999, NULL)")
    restore()(is_readable=False)
    assert game.rows("SELECT * FROM logins") == []


def test_with_no_database_everyone_is_told_what_to_do_again(game, restore):
    game.do("forgot carol")
    reset = re.search(r"reset carol \S+", game.newest("carol").text)[0]
    restore()(is_readable=False)
    assert "changed the password" in game.newest("carol").prose
    assert not game.shell(f"{reset} another3")["ok"]


def test_an_older_database_or_another_clubs_is_not_carried_over(clock, game, tmp_path):
    old = back_up(game.home.database, tmp_path / "old.db", None)
    clock.tick(DAY)
    game.do("change password alice secret1 another1")
    new = back_up(game.home.database, tmp_path / "new.db", None)
    restoring.restore(tmp_path / "standby", old)
    other = ClubUnderTest(tmp_path / "other")
    with other.home:
        other.sign_up("alice", "bob", "carol")
    for home in (tmp_path / "standby", tmp_path / "other"):
        assert not restoring.restore(home, new).has_carried_over
        club = ClubUnderTest(home)
        with club.home:
            club.do("set alice another1")


def test_a_database_with_a_table_missing_is_replaced(game, tmp_path):
    backup = back_up(game.home.database, tmp_path / "b.db", None)
    game.rows("DROP TABLE bans")
    assert "accounts have gone back too" in program(game.path, "restore", backup).stdout
    assert game.rows("SELECT * FROM bans") == []


def test_a_command_that_runs_meanwhile_is_not_lost(game, tmp_path, monkeypatch):
    def interrupt(_):
        program(game.path, "change", "password", "alice", "secret1", "another1")
        return 0

    backup = back_up(game.home.database, tmp_path / "b.db", None)
    monkeypatch.setattr("pbem.club.restoring.resume_games", interrupt)
    with pytest.raises(HomeError, match="in use"):
        restoring.restore(game.path, backup)
    game.do("set alice another1")


@BOTH_WAYS
def test_the_mailbox_is_not_run_again_and_what_waits_there_is(
    game, dovecot, account, restore, is_readable
):
    go_back = restore()
    game.do("trilbert challenge alice carol")
    for subject, body in [
        ("trilbert challenge alice bob", ""),
        ("trilbert resign 101 alice secret1", ""),
        ("message alice secret1 bob", "Hello"),
    ]:
        dovecot.append(write("alice", subject, body))
    game.configure(imap=account._replace(keep_passwords=True))
    read(game)
    game.new_mail()
    dovecot.append(write("alice", A7))
    go_back(is_readable)
    game.configure(imap=account)
    read(game)
    assert game.home.store.boards.numbers() == [101]
    assert (game.board()["status"], game.board()["moves"]) == ("active", ["a7"])
    assert not any("Hello" in mail.text for mail in game.new_mail())


def test_a_guests_game_is_not_restored_and_one_who_has_signed_up_is_told(game, restore):
    store = game.home.store
    with store.writing():
        club = game.home.club()
        guest = guests.admit(club)
        board_log.start(club, load_game("trax"), [guest, *players.seat_takers(club, ["robot"])], {})
    restore_it = restore()
    with store.writing():
        guests.hand_over(club, guest, store.players.named("carol"))
    guests.expire(store, club.now)
    restore_it()
    assert game.rows("SELECT number FROM boards") == [(101,)]
    assert "are lost: 102." in game.newest("carol").prose
