"""One-click unsubscribing, by RFC 8058."""

import re

import pytest

SITE = "https://games.example.org"
CLICK = b"List-Unsubscribe=One-Click"


def link_for(club, userid):
    [mail] = club.mail(userid, "list")
    assert mail["List-Unsubscribe-Post"] == CLICK.decode()
    return re.search(rf"<{SITE}(/[^>]+)>", mail["List-Unsubscribe"])[1]


def test_only_a_post_with_our_token_stops_the_mail(club, site):
    club.configure(public_url=SITE)
    alices, bobs, visitor = link_for(club, "alice"), link_for(club, "bob"), site.visitor()
    assert f'action="{bobs}"' in visitor.get(bobs)
    visitor.get(bobs[:-4] + "aaaa", CLICK)
    assert visitor.status >= 400
    site.visitor().get(alices, CLICK)
    visitor.get(alices, CLICK, Origin="https://mail.example.net")
    assert (visitor.status, visitor.path) == (200, alices)
    club.do("trilbert challenge alice bob")
    assert [mail.to for mail in club.new_mail()] == ["bob@example.org"]


def test_a_boards_token_does_not_serve(game, site):
    token = game.newest("alice")["Reply-To"].partition("+")[2].partition("@")[0]
    (visitor := site.visitor()).get(f"/unsubscribe?token={token}", CLICK)
    assert (visitor.status >= 400, game.rows("SELECT 1 FROM mailboxes WHERE stopped NOT NULL")) == (
        True,
        [],
    )


@pytest.mark.parametrize(
    ("public_url", "addresses"),
    [("", ""), ("http://games.example.org", ""), (SITE, "alice@example.net")],
)
def test_it_needs_https_and_a_single_address(club, public_url, addresses):
    club.configure(public_url=public_url)
    club.do(f"change address alice secret1 alice@example.org {addresses}")
    club.do("trilbert challenge alice bob")
    mail = club.newest("alice")
    assert (mail["List-Unsubscribe-Post"], "http" in mail["List-Unsubscribe"]) == (None, False)
