"""However a mail is dressed, it gives the same result as the clean one."""

import base64
import email
import email.policy
import re

import pytest

from pbem.mail.inbound.own_text import own_text
from tests.harness import case_path, reply_headers, write

MOVE = "trilbert move 101 alice secret1 a7"
PLANTED = "trilbert resign 101 alice secret1"
CLIENTS = ("client-replies", "second-set/client-replies")
FROM = b"From: Alice <alice@example.org>\r\n"


def raw(headers="", body=MOVE, encoding="utf-8"):
    body = body if isinstance(body, bytes) else body.encode(encoding)
    return FROM + headers.encode() + b"\r\n" * bool(headers) + b"\r\n" + body


def multipart(kind, *parts):
    body = "".join(f"--cut\r\n{part}\r\n" for part in parts) + "--cut--\r\n"
    return raw(f'Content-Type: multipart/{kind}; boundary="cut"', body)


SHAPES = {
    "html only": raw(
        "Content-Type: text/html",
        "<style>p{}</style><div>trilbert&nbsp;move <b>101</b>\r\nalice secret1 a7</div>",
    ),
    "empty plain part": multipart("alternative", "\r\n", f"Content-Type: text/html\r\n\r\n{MOVE}"),
    "attachment first": multipart(
        "mixed", f"Content-Disposition: attachment\r\n\r\n{PLANTED}", f"\r\n{MOVE}"
    ),
    "attached mail": multipart(
        "mixed", f"Content-Type: message/rfc822\r\n\r\n\r\n{PLANTED}", f"\r\n{MOVE}"
    ),
    "signed": multipart(
        "signed", f"\r\n{MOVE}", "Content-Type: application/pgp-signature\r\n\r\nx"
    ),
    "clear-signed": raw(
        body=f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{MOVE}\n"
        "-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----\n"
    ),
    "base64": raw("Content-Transfer-Encoding: BASE64", base64.b64encode(MOVE.encode())),
    "quoted-printable": raw(
        "Content-Transfer-Encoding: quoted-printable", "trilbert=20move 101 alice sec=\r\nret1 a7"
    ),
    "flowed": raw(
        "Content-Type: text/plain; format=flowed; delsp=yes",
        "trilbert move 101 alice sec \nret1 a7",
    ),
    "folded subject": raw("Subject: trilbert move 101\r\n\talice\tsecret1\r\n a7", ""),
    "encoded subject": raw(
        "Subject: =?utf-8?Q?trilbert_move_101_alice_sec?=\r\n =?UTF-8?B?cmV0MSBhNw==?=", ""
    ),
    "prefixes": raw(f"Subject: AW: [club] SV: RE[2]: {MOVE}", ""),
    "edited subject": raw("Subject: Re: New Trilbert Board 101 alice ** secret1 a7", ""),
    "chatty subject": raw("Subject: Help me win"),
    "forward's subject": raw(f"Subject: Fwd: {PLANTED}"),
    "hard-wrapped": raw(body="trilbert move 101\nalice secret1\na7\n"),
    "odd characters": raw(body="\ufeffＴrilbert\u00a0move \u200b101 alice secret1 Ａ７."),
    "utf-16": raw("Content-Type: text/plain; charset=utf-16", MOVE, "utf-16"),
    "wrong charset": raw("Content-Type: text/plain; charset=utf-16"),
    "unknown charset": raw("Content-Type: text/plain; charset=x-odd", MOVE + "\xa0", "latin-1"),
    "utf-8 called ascii": raw("Content-Type: text/plain; charset=us-ascii", MOVE + "\xa0"),
    "latin-1 called utf-8": raw(body=MOVE.replace(" ", "\xa0"), encoding="latin-1"),
    "hebrew charset": raw("Content-Type: text/plain; charset=iso-8859-8-i"),
    "bare LF": raw().replace(b"\r", b""),
    "mbox line": b"From alice@example.org Tue Jan  1 12:00:00 2030\n" + raw(),
    "microsoft id": raw("Message-ID: <[x=@host]>"),
    "bad date": raw("Date: 99 Foo 99999999999999"),
    "comma in name": raw().replace(b"Alice <", b"Liddell, Alice [home] <"),
    "below a quote": raw(body=f"On 1 Jan 2030, pbem wrote:\n> {PLANTED}\n\n{MOVE}"),
    "inside a quote": raw(body=f"> {PLANTED}\n{MOVE}\n> {PLANTED}"),
    "danish outlook": raw(body=f"{MOVE}\n\nFra: alice\nSendt: 1. januar\nTil: pbem\n\n{PLANTED}"),
    "french outlook": raw(body=f"{MOVE}\nDe : alice\nEnvoyé : lundi\nÀ : pbem\n\n{PLANTED}"),
    "greek outlook": raw(body=f"{MOVE}\n\nΑπό: a@b.gr\nΣτάλθηκε: x\nΠρος: pbem\n\n{PLANTED}"),
    "signature": raw(body=f"{MOVE}\n-- \nAlice\nAsk me about Trilbert"),
    "history under a signature": raw(body=f"{MOVE}\n-- \nAlice\n-----\n{PLANTED}"),
    "phone": raw(body=f"{MOVE}\n\nSent from my phone"),
    "footer": raw(body=f"{MOVE}\n\nThis email and its attachments are confidential.\nExample Ltd"),
    "suppress header": raw("X-Auto-Response-Suppress: All\r\nAuto-Submitted: no"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shape(game, shape):
    mails = game.receive(SHAPES[shape])
    assert [mail.subject for mail in mails] == ["Trilbert Board 101 bob"] * 2
    assert (game.board()["moves"], game.board()["status"]) == (["a7"], "active")


@pytest.mark.parametrize(
    "body",
    [
        "trilbert challenge alice bob –num_tiles=9 —win_largest",
        "trilbert challenge alice\nbob -num_tiles=9\n-win_largest\nGood luck",
    ],
)
def test_options_survive(club, body):
    assert "Options: -num_tiles=9 -win_largest" in club.mail("alice", "", body)[0].prose


def test_half_a_wrapped_command_is_never_played(club):
    body = "trilbert challenge --num_tiles=200 alice bob --num_tiles=200\n-win_lagest"
    assert [mail.subject for mail in club.mail("alice", "", body)] == ["Trilbert error"]


@pytest.mark.parametrize(
    "subject", ["Re: Trilbert Standings", "Re: List of Trilbert games", "Re: pbem: help on mail"]
)
def test_our_own_subjects_are_not_commands(game, subject):
    game.mail("alice", subject, MOVE)
    assert game.board()["moves"] == ["a7"]


def test_the_subject_wins(game):
    game.mail("alice", MOVE, PLANTED)
    assert (game.board()["moves"], game.board()["status"]) == (["a7"], "active")


def real_replies(new, quoted):
    """Each real client's reply, with other words for what is new and what is quoted."""

    def edit(text):
        text = re.sub(r"Hello! How are you\?|\bHi\b(?!\.)", quoted, text)
        text, count = re.subn(r"Hi\. I am fine\.|Allo! Follow up MIME!|Hello", new, text, count=1)
        assert count
        assert quoted in text
        return text

    for file in sorted(f for folder in CLIENTS for f in case_path(folder).glob("*.*")):
        if file.suffix == ".html":
            yield file.name, "html", {}, edit(file.read_text())
            continue
        message = email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
        for part in message.walk():
            if not part.is_multipart():
                params = {"format": part.get_param("format", "fixed")}
                yield file.name, part.get_content_subtype(), params, edit(part.get_content())


def test_real_clients_replies(club):
    replies = list(real_replies("a7", "signup planted secret9"))
    assert len(replies) > 23
    for number, (name, subtype, params, text) in enumerate(replies, 101):
        club.do("trilbert challenge alice bob")
        headers = reply_headers(club.new_mail()[0])
        message = email.message_from_bytes(write("alice", **headers), policy=email.policy.default)
        message.set_content(text, subtype, params=params)
        _, to_bob = club.receive(message.as_bytes())
        assert club.board(number)["moves"] == ["a7"], name
        comment = re.findall(r"(?m)^  \| ([A-Z].*)", to_bob.text)
        assert comment in ([], ["Thanks,", "Alex"]), name
    assert club.refusal("set planted secret9") == "unknown_player"


# The last words that are new in each, since what is new is a matter of judgement.
LAST_NEW_WORDS = {
    "email_headers_1": "Outlook!",
    "email_headers_2": "Outlook!",
    "email_headers_3": "actual reply.",
    "email_headers_4": "test",
    "email_headers_5": "//Jef",
    "chinese": "your reply.",
    "dutch_1": "be great.",
    "dutch_2": "know then...",
    "french_1": "super !",
    "french_2": "your answer.",
    "german_1": "anyway.",
    "german_2": "Hey:)",
    "german_3": "Discourse",
    "german_4": "Inbox.",
    "german_5": "whirl.",
    "german_6": "nötig.",
    "italian": "client.",
    "norwegian": ":-)",
    "polish_1": "MIT",
    "polish_2": "response!",
    "portuguese": "estamos ai.",
    "quote_text": "server level",
    "russian_1": "JS?",
    "russian_2": "Yes.",
    "spanish_1": "logs.",
    "spanish_2": ":/",
    "swedish": "Some One",
    "ukrainian": "раз.",
    "forwarded_apple": "Apple Mail.",
    "forwarded_gmail": "Gmail.",
    "forwarded_message": "",
    "signatures": "devices ;)",
}


@pytest.mark.parametrize("name", LAST_NEW_WORDS)
def test_real_quotes_are_cut_and_never_run(game, name):
    [file] = [f for f in case_path("quoted-text").glob("*.txt") if f.stem.endswith(name)]
    text = file.read_text()
    new = own_text(text).text
    assert new.endswith(LAST_NEW_WORDS[name])
    assert bool(new) == bool(LAST_NEW_WORDS[name])
    assert not re.search("@|wrote|écrit", new.replace("@elberet", ""))
    # With nothing new at all, so that a planted line would be the first.
    lines = [line for line in text.split("\n") if not line.strip() or line.rstrip() not in new]
    marked = [f"{line}\n> {PLANTED}" if re.match(r"> ?\w", line) else line for line in lines]
    unmarked = "" if lines != marked else f"\n{PLANTED}"
    if name == "signatures":  # it has no quote, and a command is never a signature
        unmarked = f"\n-----{unmarked}"
    game.reply(game.newest("alice"), "\n".join(marked) + unmarked)
    assert game.board()["status"] == "active"
    assert b"secret1" not in game.everything_stored()


def test_our_own_mail_quoted_without_marks(game):
    mail = game.newest("alice")
    _, to_bob = game.reply(mail, f"a7\n\n{mail.text}")
    assert "says" not in to_bob.text
