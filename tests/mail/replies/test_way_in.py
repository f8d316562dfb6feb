"""From a first mail or an invitation to a first move."""

import re
from itertools import pairwise

import pytest

from pbem.club.digests import keyed_digest

YESES = [
    "yes",
    "Yes, definitely",
    "Ja, gerne",
    "Sounds fun, count me in!",
    "Oui, avec plaisir !",
    "¡Claro que sí!",
    "Да, давай",
    "Hi Alice,\n\nSure, why not. See you Sunday.",
    "OK 👍",
    "Tak, chętnie",
    "Evet, olur",
    "I'd love to!",
    "Ja tack",
    "Ja sehr gerne",
    "Да конечно",
    "Sim claro",
    "Sure thing",
    "Yes that would be fun",
]
NOES = [
    "No thanks",
    "no",
    "Nein, danke",
    "Non merci",
    "No, gracias",
    "Нет, спасибо",
    "Sorry, not interested.",
    "Nee, liever niet",
    "Hi Alice,\nNo, I have no time",
    "Não, obrigada",
]
OTHERS = [
    "What is this?",
    "Maybe next month",
    "Wie geht das?",
    "Kyllä kiitos",
    "Yes, but not before June",
    "dora",
    "C'est quoi ce jeu",
    "no idea how this works",
    "いいですよ",
    # Each opens with a word that is a yes when it stands alone.
    "Ja mitä tämä on",
    "Ja en halua pelata",
    "Ja ne želim",
    "Ja neviem",
    "Да ну тебя",
    "Ok ei kiitos",
    "Sure wish I could",
    "Yeah nah",
    "Sim card is new, who is this",
    "",
]
HELLOS = [
    ("Hi, how do I start?", ""),
    ("", "Hi, how do I start?"),
    ("Frage", "Wie kann ich mitspielen?"),
    ("Bonjour", "Je voudrais jouer"),
    ("play trax", ""),
    ("trax", ""),
    ("Привет", "Как начать?"),
    ("Help me please", "I am new"),
    ("trax challenge robot", ""),
    ("こんにちは", ""),
]


@pytest.fixture
def host(club):
    club.configure(rate_limits=False, limits={"invitations_per_day": 100})
    return club


def invited(club, number):
    address = f"x{number}.secret@example.net"
    club.do(f"invite alice secret1 trilbert {address}")
    return club.newest(address)


def answer(club, mail, text, name="Dora Example"):
    return club.reply(mail, text, From=f"{name} <{mail.to}>")


def userids(club):
    return [userid for (userid,) in club.rows("SELECT userid FROM players WHERE id > 3")]


def test_any_yes_starts_the_game_under_the_name_on_the_from_line(host):
    for number, text in enumerate(YESES):
        answer(host, invited(host, number), text)
        userid = "dora" if number == 0 else f"dora{number + 1}"
        assert host.board(101 + number)["players"] == ["alice", userid], text


def test_a_userid_never_comes_from_the_address(host):
    names = ["", '"x1.secret@example.net"', "x2.secret", '"Müller, Jörg"', "Дора", "Dr. Eve Ng"]
    for number, name in enumerate([*names, "Robot", "Bob Smith", "Next"]):
        answer(host, invited(host, number), "yes", name)
    expected = "player player2 player3 jorg player4 eve robot2 bob2 next2"
    assert userids(host) == expected.split()


def test_the_invitations_of_earlier_releases_asked_for_a_name(host):
    for number, text in enumerate(["yes zed", "Yes, definitely", "yes bob"], 1):
        address = invited(host, number).to
        claim = f"i{number}"  # as they signed it
        token = f"{claim}-{keyed_digest(host.home.store, 'token', claim, '', letters=16)}"
        host.mail(
            address, "Re: pbem: hi", text, To=f"pbem+{token}@localhost", From=f"Dora <{address}>"
        )
    answer(host, invited(host, 4), "Yes absolutly")
    assert userids(host) == ["zed", "dora", "bob2", "dora2"]


def test_a_no_is_final_and_the_inviter_is_told(host):
    for number, text in enumerate(NOES):
        invitation = invited(host, number)
        mails = answer(host, invitation, text)
        assert "declined" in next(m.prose for m in mails if "alice" in m.to), text
        answer(host, invitation, "yes")
    assert userids(host) == []


def test_anything_else_is_asked_about_once(host):
    for number, text in enumerate(OTHERS):
        [question] = answer(host, invited(host, number), text)
        assert "yes or no" in question.prose, text
        assert answer(host, question, text) == [], text
    assert userids(host) == []
    answer(host, question, "yes")
    assert userids(host) == ["dora"]


def test_a_player_without_a_password_can_change_their_userid(host):
    board = next(m for m in answer(host, invited(host, 1), "yes") if "Board" in m.subject)
    board = host.newest("x1.secret@example.net") if "alice" in board.to else board
    assert "taken" in host.reply(board, "change userid bob")[0].prose
    host.reply(board, "change userid dodo")
    assert host.board()["players"] == ["alice", "dodo"]
    assert host.refusal("signup dora secret9") == "userid_taken"


def test_nobody_can_use_up_the_userids_by_changing_theirs(host):
    names = ["alice", "ali1", "ali2", "ali3", "ali4", "ali5"]
    for old, new in pairwise(names):
        host.do(f"change userid {old} secret1 {new}")
    assert host.refusal("change userid ali5 secret1 ali6") == "limit"


def test_a_strangers_third_mail_is_their_first_move(host):
    for number, (subject, body) in enumerate(HELLOS):
        sender = {"From": f"Dora <d{number}@example.net>"}
        [welcome] = host.mail("dora", subject, body, **sender)
        assert (welcome.subject, len(welcome.text.splitlines()) < 30) == ("pbem: welcome", True)
        wish = ["trax", "Trax please!", "play trax", "Ich möchte Trax spielen"][number % 4]
        [board] = host.reply(welcome, wish, **sender)
        answered = host.reply(board, "@0/", **sender)
        assert len(host.board(101 + number, "trax")["moves"]) == 2, subject
        assert len(answered) == 1, subject


def test_a_strangers_next_mail_is_answered_too(club):
    [welcome] = club.mail("dora", "Hi")
    assert club.mail("dora", "Hello?")[0].subject == "pbem: welcome"
    [again] = club.reply(welcome, "trax or tsuro, which is easier?")
    [rules] = club.reply(again, "rules trax")
    assert club.reply(rules, "trax")[0].subject.startswith("New Trax Board")


def test_a_welcome_makes_an_account_only_for_its_address_and_where_signup_is_open(club):
    [welcome] = club.mail("dora", "Hi")
    club.reply(welcome, "trax", sender="eve@example.net")
    club.configure(signup="invite")
    assert "invitation" in club.reply(welcome, "trax")[0].prose
    assert "reply with a game" not in club.mail("dora", "Hi")[0].prose.lower()
    assert userids(club) == []


def test_help_fits_a_phones_screen(club):
    [short] = club.mail("dora", "help")
    assert len(short.text.splitlines()) <= 16
    assert "GAME move BOARD" in club.reply(short, "help commands")[0].text


@pytest.mark.parametrize(
    ("words", "players"),
    [
        ("play trax", ["alice", "robot-easy"]),
        ("Play Trax robot-hard", ["alice", "robot-hard"]),
        ("trax challenge robot", ["alice", "robot"]),
        ("trax challenge bob", ["alice", "bob"]),
        ("play knotris", ["alice"]),
    ],
)
def test_the_writer_need_not_name_themself(club, words, players):
    club.mail("alice", words)
    assert club.board(101, "knotris" if "knotris" in words else "trax")["players"] == players


def test_an_unknown_userid_is_answered_with_the_next_step(club):
    [refusal] = club.mail("alice", "trax challenge alice zed")
    assert ("place 2" in refusal.prose, "send: players" in refusal.prose) == (False, True)
    assert "signup" in club.mail("dora", "trax challenge dora alice")[0].prose


def test_a_move_against_a_robot_brings_one_mail(club):
    [board] = club.mail("alice", "play trilbert")
    [answered] = club.reply(board, "a1\nGood luck")
    assert "2. robot-easy" in answered.prose


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("a1\nNotiz: links bleiben", "links bleiben"),
        ("a1\nnote: stay left", "Your note has been kept"),
        ("a1\nif a99 then b1", "was not set"),
        ("a1\nqueue a1", "robot-easy played|no longer"),
        ("a1 propose", "Your offer of a draw went"),
        ("a1\nRemis?", "No draw has been offered"),
        ("a1\n-----\nolder words", "neither run"),
    ],
)
def test_that_mail_also_has_what_the_writer_must_be_told(club, text, told):
    [board] = club.mail("alice", "play trilbert")
    [answered] = club.reply(board, text)
    assert "2. robot-easy" in answered.prose
    assert re.search(told, answered.prose)
    assert club.rows("SELECT * FROM put_off_notices") == []


def test_two_robots_answer_in_one_mail(club):
    [board] = club.mail("alice", "tsuro challenge alice robot-easy robot-easy")
    [answered] = club.reply(board, "m1\n(private) stay in the corner")
    assert ("It is alice's turn" in answered.prose, "held back" in answered.prose) == (True, True)
