"""A position is drawn once for all who see the same thing, and for nobody else."""

import pytest

from pbem.mail.outbound import pictures
from pbem.service import finishing


@pytest.fixture
def drawn(monkeypatch):
    scenes, to_png = [], pictures.to_png
    monkeypatch.setattr(pictures, "to_png", lambda scene: scenes.append(scene) or to_png(scene))
    return scenes


def picture_of(mail):
    [png] = mail.parts("image/png")
    return png


def test_a_backlog_draws_each_position_once(game, drawn, monkeypatch):
    monkeypatch.setattr(finishing, "deliver_due", lambda home: None)
    game.play("a7 a8 a1")
    pngs = [picture_of(mail) for mail in game.new_mail()]
    assert (len(pngs), len(set(pngs)), len(drawn)) == (6, 3, 3)


def test_each_hand_has_a_picture_of_its_own(club):
    club.do("kaliko challenge alice bob")
    alice, bob = (picture_of(club.newest(userid)) for userid in ("alice", "bob"))
    assert alice != bob


def test_another_move_after_an_undo_is_drawn_afresh(game):
    game.play("a7")
    first = picture_of(game.newest("bob"))
    game.do("trilbert move 101 alice secret1 undo", "trilbert move 101 bob secret2 accept")
    game.play("b7")
    assert game.board()["moves"] == ["b7"]
    assert picture_of(game.newest("bob")) != first
