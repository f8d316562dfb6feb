import re

import pytest

from tests.harness import PASSWORDS


def code_in(mail, command):
    return re.search(rf"(?m)^ +{command} (\S+)", mail.text)[1]


def state(club, address):
    return [row[0] for row in club.rows("SELECT state FROM addresses WHERE address = ?", address)]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("ALICE secret9", "userid_taken"),
        ("dave short", "bad_password"),
        ("dave " + "x" * 129, "bad_password"),
        ("davidson Davidson", "bad_password"),
        ("d secret9", "bad_argument"),
        ("next secret9", "bad_argument"),
        ("9lives secret9", "bad_argument"),
        ("dave secret9 nowhere", "bad_argument"),
        ("dave secret9 pbem+x@localhost", "bad_address"),
    ],
)
def test_bad_signups(club, words, code):
    before = club.game_tables()
    assert club.refusal(f"signup {words}") == code
    assert club.game_tables() == before


@pytest.mark.parametrize("password", ["-dashed", "--json", "Pässwört", "ends.in.", "#101#2'\";"])
def test_any_word_in_a_passwords_place_is_the_password(empty_club, password):
    empty_club.do(f"signup dave {password}", f"set dave {password}")
    [answer] = empty_club.mail("dave", f"set dave {password}")
    assert "preferences" in answer.subject
    assert empty_club.refusal(f"set dave {password[:-1]}x") == "wrong_password"


def test_password_change_takes_effect_at_once(club):
    club.do("set alice secret1", "change password alice secret1 secret9", "set alice secret9")
    assert club.refusal("set alice secret1") == "wrong_password"


def test_senders_address_is_confirmed_by_yes(empty_club):
    [welcome] = empty_club.mail("dave", "signup dave secret4")
    assert state(empty_club, "dave@example.org") == ["sender"]
    empty_club.reply(welcome, "Yes", sender="other@example.net")
    assert state(empty_club, "dave@example.org") == ["sender"]
    empty_club.reply(welcome, "Yes.")
    assert state(empty_club, "dave@example.org") == ["confirmed"]


def test_moving_by_reply_confirms_but_an_auto_reply_does_not(club):
    club.mail("dave", "signup dave secret4")
    club.do("trilbert challenge dave bob")
    club.reply(club.newest("dave"), "I am away.")
    assert state(club, "dave@example.org") == ["sender"]
    club.reply(club.newest("dave"), "a7")
    assert state(club, "dave@example.org") == ["confirmed"]


def test_another_address_gets_no_boards_until_confirmed(club):
    request, _ = club.mail("dave", "signup dave secret4 other@example.net")
    assert request.to == "other@example.net"
    second, _ = club.mail("erin", "signup erin secret5 other@example.net")
    club.do("trilbert challenge dave bob")
    assert club.newest("other@example.net").raw == second.raw
    verify = f"verify {code_in(request, 'verify').upper()}"
    club.do(verify, "trilbert move 101 dave secret4 a7")
    assert club.newest("other@example.net").subject == "Trilbert Board 101 bob"
    assert club.refusal(verify) == "bad_code"
    [again] = club.mail("other@example.net", "verify")
    assert "erin" in again.subject


def test_change_address(game):
    game.do("change address bob secret2 one@example.net two@example.net")
    game.play("a7")
    assert game.new_mail()[-1].to == "one@example.net, two@example.net"


def test_forgot_and_reset(club, clock):
    asked, told = club.mail("stranger@example.net", "forgot alice")
    assert (asked.to, told.to) == ("alice@example.org", "stranger@example.net")
    code = code_in(asked, "reset alice")
    assert code not in told.text
    assert club.refusal(f"reset bob {code} secret9") == "bad_code"
    assert club.refusal(f"reset alice {code} NEW-PASSWORD") == "bad_password"
    club.do(f"reset alice {code} secret9", "set alice secret9")
    assert club.refusal(f"reset alice {code} secret8") == "bad_code"
    [asked] = club.mail("alice", "forgot alice")
    clock.tick(2 * 3600)
    assert club.refusal(f"reset alice {code_in(asked, 'reset alice')} secret8") == "bad_code"


def test_signoff(game):
    game.play("a7 a8")
    [to_bob] = game.mail("alice", "signoff alice secret1")  # the Maildir keeps no goodbye
    assert "Game won by bob." in to_bob.text
    assert game.board()["players"] == ["alice", "bob"]
    assert "alice@" not in "\n".join(game.home.store.db.iterdump())
    assert game.refusal("trilbert challenge alice bob") == "unknown_player"


def test_text_format_and_no_copies(game):
    game.do("set alice secret1 format text copies off")
    assert [mail.to for mail in game.mail("alice", "trilbert move 101 alice secret1 a7")] == [
        "bob@example.org"
    ]
    game.play("a8")
    assert game.newest("alice").message.get_content_type() == "text/plain"
    assert not game.mail("alice", "help")[0].message.is_multipart()


def test_invitation(club):
    invitation, _ = club.mail("alice", "invite alice secret1 trilbert friend@example.net")
    assert b"alice@" not in invitation.raw
    assert "Board" not in club.reply(invitation, "yes dave", sender="carol")[0].subject
    club.reply(invitation, "Yes!", From="Dave <friend@example.net>")
    assert club.board()["players"] == ["alice", "dave"]
    club.play("a7")
    club.reply(club.newest("friend@example.net"), "a8")
    assert club.board()["moves"] == ["a7", "a8"]
    assert "used or out of date" in club.reply(invitation, "yes erin")[0].prose
    [code] = club.mail("friend@example.net", "forgot dave")
    club.do(f"reset dave {code_in(code, 'reset dave')} secret4", "set dave secret4")


def test_invitation_limits(club, clock):
    def is_sent(userid, friend):
        mails = club.mail(userid, f"invite {userid} {PASSWORDS[userid]} trilbert {friend}")
        return friend.lower() in [mail.to.lower() for mail in mails]

    assert [is_sent("alice", f"f{n}@example.net") for n in range(6)] == [True] * 5 + [False]
    clock.tick(86400)
    assert is_sent("alice", "f5@example.net")
    assert not is_sent("bob", "F0@example.net")
    clock.tick(30 * 86400)
    assert is_sent("bob", "f0@example.net")


@pytest.mark.parametrize(
    ("setting", "signs_up", "invites"),
    [("open", True, True), ("invite", False, True), ("closed", False, False)],
)
def test_signup_setting(club, setting, signs_up, invites):
    club.configure(signup=setting)
    assert ("welcome" in club.mail("dave", "signup dave secret4")[0].subject) == signs_up
    assert club.shell("invite alice secret1 trilbert f@example.net")["ok"] == invites
    club.do("signup erin secret5")


def test_chat_off(game):
    game.configure(chat=False)
    alice, bob = game.mail("alice", "trilbert move 101 alice secret1 a7", "Hello")
    assert "Chat is off" in alice.text
    assert "Hello" not in bob.text
    assert [mail.to for mail in game.reply(bob, "Hello")] == ["bob@example.org"]


def test_list_unsubscribe_stops_mail_until_a_command(game):
    to, subject = re.fullmatch(
        r"<mailto:(.*)\?subject=(.*)>", game.newest("bob")["List-Unsubscribe"]
    ).groups()
    assert game.mail("bob", subject, To=to, Auto_Submitted="auto-replied") == []
    game.play("a7")
    assert [mail.to for mail in game.new_mail()] == ["alice@example.org"]
    assert len(game.mail("bob", "trilbert move 101 bob secret2 a8")) == 2


def test_a_forged_unsubscribe_only_asks(game):
    [question] = game.mail("bob", "unsubscribe")
    assert len(game.mail("alice", "trilbert move 101 alice secret1 a7")) == 2
    assert game.reply(question, "yes") == []
    assert len(game.mail("alice", "trilbert resign 101 alice secret1")) == 1


def test_wrong_passwords_lock_out_guessers_but_not_the_player(game, clock):
    for _ in range(10):
        game.mail("guesser@example.net", "set alice guessed")
    game.configure(limits={"unconfirmed_address_per_hour": 99})
    assert "too many" in game.mail("guesser@example.net", "set alice secret1")[0].prose
    assert "preferences" in game.mail("alice", "set alice secret1")[0].subject
    for _ in range(10):
        game.mail("alice", "set alice guessed")
    [refused] = game.mail("alice", "trilbert move 101 alice secret1 a7")
    assert "too many" in refused.prose
    game.reply(refused, "a7")
    assert game.board()["moves"] == ["a7"]
    clock.tick(3600)
    assert "preferences" in game.mail("alice", "set alice secret1")[0].subject
