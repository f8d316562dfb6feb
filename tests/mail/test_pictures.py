"""A mail's pictures. A position is drawn once for all who see the same thing."""

import random
import sys

import pytest

from pbem.club.letters.letter import unpack
from pbem.drawing import Canvas, Coordinate, Figure, Ink, Scene, raster
from pbem.drawing.blocks import DiagramKey
from pbem.drawing.close_ups import close_ups
from pbem.games import Setup, View, load_game
from pbem.mail.outbound import pictures
from pbem.mail.outbound.html_part import to_html
from pbem.service import finishing
from pbem.workers.painter import Painter
from tests.harness import Server, eventually
from tests.service.test_mail_process import is_running

WAITING = "SELECT mail FROM deliveries WHERE state = 'waiting' ORDER BY id"


@pytest.fixture
def drawn(monkeypatch):
    scenes, to_png = [], raster.to_png
    monkeypatch.setattr(raster, "to_png", lambda scene: scenes.append(scene) or to_png(scene))
    return scenes


def picture_of(mail):
    [png] = mail.parts("image/png")
    return png


def test_a_backlog_draws_each_position_once(game, drawn, monkeypatch):
    monkeypatch.setattr(finishing, "deliver_due", lambda home: None)
    game.play("a7 a8 a1")
    pngs = [picture_of(mail) for mail in game.new_mail()]
    assert (len(pngs), len(set(pngs)), len(drawn)) == (6, 3, 3)


def test_a_servers_painter_gives_each_mail_of_a_backlog_its_own_picture(club, monkeypatch):
    deliver_due = finishing.deliver_due
    monkeypatch.setattr(finishing, "deliver_due", lambda home: None)
    club.do(*["kaliko challenge alice bob"] * 4)
    mails = [club.home.store.outbox.mail(id) for (id,) in club.rows(WAITING)]
    in_this_process = [
        pictures.draw_pictures(club.home.club(), mail, unpack(mail.body)) for mail in mails
    ]
    pictures._board_picture.cache_clear()
    monkeypatch.setattr(raster, "to_png", None)
    with Painter():
        deliver_due(club.home)
    expected = [picture.png for each in in_this_process for picture in each.values()]
    assert len(set(expected)) == 8
    assert [picture_of(mail) for mail in club.new_mail()] == expected


@pytest.mark.skipif(sys.platform != "linux", reason="finds it in /proc")
def test_a_painter_that_has_died_costs_no_picture(game):
    with Server(game.path) as server:
        for command in ("move 101 alice secret1 a7", "move 101 bob secret2 a8"):
            server.kill_children()
            eventually(lambda: not any(map(is_running, server.children())))
            server.send(command.split()[2], command)
            eventually(lambda: not game.home.store.outbox.waiting())
            assert len([picture_of(mail) for mail in game.new_mail()]) == 2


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


def row_of_names(count):
    return Scene([Coordinate((3 * at, at % 2), str(100 + at), 1) for at in range(count)])


def test_close_ups_show_every_name_whole_and_large():
    assert close_ups(row_of_names(8)) == []
    parts = [part.scene for part in close_ups(row_of_names(40))]
    assert len({name.text for part in parts for name in part.shapes}) == 40
    for part in parts:
        width = part.frame()[2]
        assert 343 / width >= 11
        assert all(0.8 < name.centre[0] < width - 0.8 for name in part.shapes)


def test_the_letters_are_shown_only_where_a_picture_cannot_be_read():
    blocks = [Figure(Canvas("o---o")), DiagramKey("o is a knob")]
    for scene, has_letters in ((row_of_names(40), False), (row_of_names(400), True)):
        html = to_html("", blocks, {0: raster.Picture(b"", close_ups(scene) and [])})
        assert ("o---o" in html, "a knob" in html) == (has_letters, has_letters)
    assert "o---o" in to_html("", blocks, {})


def test_only_the_player_to_move_reads_your_turn(game):
    game.shell("trilbert move 101 alice secret1 a7", "Hello\nnote: left side")
    [alice], [bob] = (game.newest(userid).parts("text/html") for userid in ("alice", "bob"))
    assert ("Your turn" in alice, "Your turn" in bob) == (False, True)
    assert alice.index("Hello") < alice.index("<img") < alice.index("left side")
    assert "It is bob's turn." in game.newest("bob").text


def test_every_tile_of_a_tantrix_turn_has_a_rim():
    game, chance, longest = load_game("tantrix"), random.Random(1), 0
    state, mover, own = game.start(Setup(2, {}, "rims")), None, set()
    while not game.outcome(state):
        if state.mover != mover:
            mover, own = state.mover, set()
        own |= {cell for seat, cell in state.filled if seat == mover}
        move = chance.choice(game.legal_moves(state))
        state, own = game.play(state, move), own | {move.cell}
        shapes = game.scene(state, View(["alice", "bob"])).shapes
        rims = [shape for shape in shapes if getattr(shape, "outline", None) == Ink.PURPLE]
        assert len(rims) == len(own) + len(state.filled)
        longest = max(longest, len(own))
    assert longest > 2
