"""Ratings, finding opponents, watching and talking."""

from tests.harness import program


def table(club):
    return [(e["userid"], e["rating"]) for e in club.do("trilbert ratings")["data"]["standings"]]


def test_ratings_change_and_are_shown(game):
    assert "New ratings: alice 1395 (-105) and bob 1605 (+105)." in game.play("a7 a8 b7")["text"]
    assert table(game) == [("bob", 1605), ("alice", 1395)]
    assert game.mail("carol", "trilbert standings")[0].subject == "Trilbert Standings"
    [entry] = game.do("trilbert history alice")["data"]["boards"]
    assert entry["ratings"] == {"alice": 1395, "bob": 1605}
    assert game.do("trilbert history carol")["data"]["boards"] == []


def test_unrated_and_cancelled_games_do_not_count(club):
    club.do("trilbert challenge alice bob -unrated", "trilbert challenge alice bob")
    club.play("a7 a8 b7")
    club.play("a7 resign", 102)
    assert table(club) == []


def test_ratings_can_be_rebuilt(club):
    for number, pair in enumerate(["alice bob", "bob carol", "carol alice", "alice bob"], 101):
        club.do(f"trilbert challenge {pair}")
        club.play("a7 a8 b7", number)
    before = club.rows("SELECT * FROM ratings"), club.rows("SELECT * FROM seats")
    club.rows("UPDATE ratings SET mu = 1")
    assert program(club.path, "admin", "rebuild-ratings").returncode == 0
    assert (club.rows("SELECT * FROM ratings"), club.rows("SELECT * FROM seats")) == before


def test_seekers_are_paired_at_once(club):
    assert club.do("trilbert seek alice secret1 2")["data"]["seeking"] == 2
    assert club.do("trilbert seek bob secret2")["board"]["players"] == ["alice", "bob"]
    assert club.do("trilbert seek carol secret3 3")["data"] == {"boards": [102], "seeking": 2}
    club.do("trilbert seek carol secret3 0")
    assert club.do("trilbert seek bob secret2")["data"]["boards"] == []


def test_reject_accept_and_limit(club):
    club.do("trilbert reject bob secret2")
    assert club.refusal("trilbert challenge alice bob") == "unwilling"
    assert len(club.mail("bob", "trilbert challenge alice bob")) == 2
    club.do("trilbert accept bob secret2", "trilbert limit bob secret2 2")
    club.play("a7 a8")  # until he moves, an unproven board does not count against him
    club.do("trilbert challenge alice bob")
    assert club.refusal("trilbert challenge alice bob") == "unwilling"
    club.do("trilbert limit bob secret2", "trilbert challenge alice bob")


def to_carol(club):
    return [mail for mail in club.new_mail() if "carol" in mail.to]


def test_subscribers_get_each_position_and_no_token(game):
    game.do("trilbert sub 101 carol secret3")
    game.play("a7")
    game.shell("trilbert chat 101 bob secret2", "Hello all")
    mails = to_carol(game)
    assert [mail.subject for mail in mails] == ["Trilbert Board 101 bob"]
    assert not any(mail["Reply-To"].startswith("pbem+b") for mail in mails)
    game.do("trilbert unsub carol secret3 101")
    game.play("a8")
    assert to_carol(game) == []


def test_notify_sends_only_the_end(game):
    game.do("trilbert notify carol secret3")
    game.play("a7 a8 b7")
    assert [mail.subject for mail in to_carol(game)] == ["Trilbert Board 101"]


def test_subscribe_all(club):
    club.do("trilbert subscribe all carol secret3", "trilbert challenge alice bob")
    assert len(to_carol(club)) == 1
    club.do("trilbert unsubscribe all carol secret3", "trilbert challenge alice bob")
    assert to_carol(club) == []


def test_messages_reveal_no_address(club):
    to_bob, to_carol, receipt = club.mail("alice", "message alice secret1 bob carol", "Hello")
    assert "| Hello" in to_bob.text
    assert b"alice@" not in to_bob.raw + to_carol.raw
    assert b"bob@" not in to_carol.raw + receipt.raw


def test_broadcast_needs_permission(club):
    assert club.refusal("broadcast alice secret1", "Hello") == "not_allowed"
    club.configure(broadcasters=("alice",))
    assert club.shell("broadcast alice secret1", "Hello")["data"] == {"sent": 3}
