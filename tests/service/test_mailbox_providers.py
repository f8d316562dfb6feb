"""What stays at the provider, who waits for whom, and the odd answers of real IMAP servers."""

import imaplib
from concurrent.futures import Future
from functools import partial

import pytest

from pbem.mail.inbound.handling import handle
from pbem.mail.inbound.mailed_passwords import holds_password
from pbem.mail.transport import imap, imap_requests
from tests.harness import write
from tests.mail.failures import problems_of
from tests.service.mailboxes import A7, A8, read

WITH_PASSWORD = [
    (A7, ""),
    ("Re: " + A7, ""),
    ("", "Hello,\n\ntrilbert move 101 alice wrong99 a7"),
    ("", "trilbert move 101 alice\nsecret1 a7"),
    ("trilbert mvoe 101 alice secret1 a7", ""),
    ("set alcie secret1", ""),
    ("signup dave secret4", ""),
    ("sigup dave secret4", ""),
    ("multiple", "list\nchange password alice secret1 secret9"),
    ("Re: oops", "a7\n\nOn Monday, Alice wrote:\n> set alice secret1 copies off"),
    ("Fwd: mine", f"---- Forwarded ----\nSubject: {A7}\n"),
    (A7, "\n" * 250_001),
    ("move 101 bob secret2 a7", ""),
    ("multiple", "list\nresign 101 bob secret2"),
    ("multiple", "list\nset alcie secret1"),
    ("Re: Trilbert Board 101", "a7 secret1"),
    ("help", "My password secret1 does not work"),
    ("trilbert challenge alice secret1 bob", ""),
    ("login alice secret1", ""),
]
WITHOUT = [
    ("help", ""),
    ("trilbert challenge alice bob", "Good luck!"),
    ("trilbert show 101", ""),
    ("show 101", "See you in room101, alice"),
    ("Dinner", "Hello,\nplease be early and\nset the table\n"),
]


def test_which_mails_hold_a_password(game):
    mails = WITH_PASSWORD + WITHOUT
    home = game.home
    assert [mail for mail in mails if holds_password(home, write("alice", *mail))] == WITH_PASSWORD
    ours = game.newest("alice")
    quoted = "".join(f"> {line}\n" for line in ours.text.splitlines())
    assert not holds_password(home, write("alice", f"Re: {ours.subject}", f"a7\n\n{quoted}"))


@pytest.mark.parametrize(
    ("change", "left"),
    [({}, [0, 1]), ({"keep_passwords": True}, [1, 1]), ({"delete": True}, [0, 0])],
)
def test_by_default_only_mail_with_a_password_is_deleted(game, dovecot, account, change, left):
    game.configure(imap=account._replace(**change))
    move = write("alice", A7)
    game.receive(move)  # as if a crash had come between the commit and the deletion
    for mail in (move, write("alice", "help")):
        dovecot.append(mail)
    read(game)
    assert [dovecot.count(f"SUBJECT {word}") for word in ("move", "help")] == left
    assert dovecot.count("SUBJECT resign") == 1  # from before set-up


def test_a_move_overtakes_a_slow_mail_which_outlives_the_session(game, dovecot, account):
    signups = "".join(f"signup user{number} secret99\n" for number in range(5))
    dovecot.append(write("stranger@example.net", "multiple", signups))
    dovecot.append(write("alice", A7))
    quick = partial(handle, game.home, only_if_quick=True)
    imap.Reader(game.home, quick, lambda: False, lambda *_: Future()).read_once()
    assert (game.board()["moves"], dovecot.count("SUBJECT multiple")) == (["a7"], 1)

    def slow_lane(raw, envelope):
        done = Future()
        done.set_result(handle(game.home, raw, envelope))
        return done

    imap.Reader(game.home, quick, lambda: False, slow_lane).read_once()
    assert game.rows("SELECT count(*) FROM players WHERE userid LIKE 'user%'") == [(5,)]
    assert dovecot.count("SUBJECT multiple") == 0


def test_senders_take_turns(game, dovecot, account):
    taken = []

    def take(raw, envelope):
        taken.append(raw)
        if len(taken) == 3:
            dovecot.append(late)
        return handle(game.home, raw, envelope)

    flood = [write("carol", "list") for _ in range(8)]
    early, late = write("alice", A7), write("bob", A8)
    for mail in (*flood, early):
        dovecot.append(mail)
    read(game, take)
    order = [raw.replace(b"\r\n", b"\n") for raw in taken]
    assert (order.index(early), order.index(late) < 6) == (1, True)
    assert [mail for mail in order if mail in flood] == flood


def answering(patch, command, answer):
    """Makes the server seem to give that answer to each such UID command."""
    real = imaplib.IMAP4.uid
    patch.setattr(
        imaplib.IMAP4,
        "uid",
        lambda client, name, *words: answer if name == command else real(client, name, *words),
    )


@pytest.mark.parametrize(
    "answer",
    [
        ("NO", [b"[UNAVAILABLE] UID FETCH Server error - Please try again later"]),
        ("OK", [None]),
        ("OK", [b"2 (UID 2 BODY[]<0> NIL)"]),
    ],
)
def test_a_mail_that_is_not_given_stops_the_clocks_until_it_is(
    game, dovecot, account, monkeypatch, answer
):
    dovecot.append(write("alice", A7))
    with monkeypatch.context() as patch:
        answering(patch, "FETCH", answer)
        read(game)
    assert (problems_of(game), game.home.store.clocks.timekeeper().faulted) == (["mailbox"], True)
    read(game)
    assert (problems_of(game), game.board()["moves"]) == ([], ["a7"])


def test_a_mail_that_someone_has_deleted_is_no_fault(game, dovecot, account, monkeypatch):
    dovecot.append(write("alice", A7))
    with monkeypatch.context() as patch:
        answering(patch, "FETCH", ("OK", [None]))
        read(game)
    empty(dovecot)
    read(game)
    assert (problems_of(game), game.rows("SELECT DISTINCT deferred FROM imap_folders")) == (
        [],
        [("[]",)],
    )


def empty(dovecot):
    with dovecot.client("games") as client:
        client.select()
        client.store("1:*", "+FLAGS", "\\Deleted")
        client.expunge()


def test_a_refused_search_is_a_fault_unless_the_folder_is_empty(
    game, dovecot, account, monkeypatch
):
    answering(monkeypatch, "SEARCH", ("NO", [b"no such message"]))
    with pytest.raises(imaplib.IMAP4.error, match="refused"):
        read(game)
    empty(dovecot)
    read(game)
    assert problems_of(game) == []


def test_a_refusal_to_delete_is_reported(game, dovecot, account, monkeypatch):
    dovecot.append(write("alice", A7))
    answering(monkeypatch, "STORE", ("NO", [b"Read-only"]))
    read(game)
    assert (game.board()["moves"], problems_of(game)) == (["a7"], ["incoming mail"])


@pytest.mark.parametrize(
    "dovecot", ["passdb {\n driver = static\n args = password=Grüße-€\n}"], indirect=True, ids=[""]
)
def test_a_password_that_is_not_ascii(game, dovecot, account):
    game.configure(imap=account._replace(password="Grüße-€"))
    dovecot.append(write("alice", A7))
    read(game)
    assert game.board()["moves"] == ["a7"]


def test_news_that_another_mail_was_read_does_not_mark_the_one_fetched(account, dovecot):
    dovecot.append(write("alice", A7))
    with imap.connect(account) as box, dovecot.client("games") as owner:
        owner.select()
        owner.uid("STORE", "1", "+FLAGS", "(\\Seen)")
        box.client.noop()
        assert [imap_requests.fetch(box, uid, 1000).is_seen for uid in (2, 1)] == [False, True]
