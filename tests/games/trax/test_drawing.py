import pytest

from pbem.drawing import Ink, Line, Polygon
from pbem.games.grids.squares import corners
from pbem.games.trax import LOOP_TRAX
from tests.games.playing import after, view

FORCING = "@0+ B1+ A2b"
WON = "@0/ B1+ C1b B2+"


def diagram(moves):
    return LOOP_TRAX.diagram(after(LOOP_TRAX, moves), view()).canvas.text()


def scene(moves):
    return LOOP_TRAX.scene(after(LOOP_TRAX, moves), view())


def test_the_diagram_marks_played_and_forced_tiles_and_names_open_cells():
    text = diagram(FORCING)
    assert [line[:25].rstrip() for line in text.splitlines()] == [
        "   @     A     B     C",
        "",
        "0        A0    B0",
        "",
        "      .  o  .  o  .",
        "         o     o",
        "1  @1 ###+#####+###  C1",
        "         o     o",
        "      .  o  .  o  .",
        "          oo oo",
        "2  @2 # [\\] o (/) #  C2",
        "       ##       ##",
        "      .  #  .  #  .",
        "",
        "3        A3    B3",
    ]
    assert "red: alice" in text
    assert "( )     forced" in text


def test_the_diagram_stars_the_winning_track_alone():
    text = diagram(WON)
    assert "the blue loop" in text
    board = "".join(line[:24] for line in text.splitlines())
    assert "#" not in board
    assert "**[+]**" in board
    assert r"1  o  /  ***+***  \  o" in board


@pytest.mark.parametrize("columns", [10, 11, 12, 17])
def test_a_wide_layout_still_fits_the_page(columns):
    lines = diagram("@0+" + " @1+" * (columns - 1)).splitlines()
    assert max(map(len, lines)) <= 78
    assert lines[0].split() == list("@ABCDEFGHIJKLMNOPQR"[: columns + 2])


def test_the_picture_tints_the_last_turn_and_frames_the_tile_played():
    shapes = scene(FORCING).shapes
    on = {
        cell: [s for s in shapes if isinstance(s, Polygon) and s.points == corners(cell)]
        for cell in [(0, 0), (1, 0), (0, 1), (1, 1)]
    }
    assert [cell for cell in on if any(s.fill == Ink.YELLOW for s in on[cell])] == [(0, 1), (1, 1)]
    assert [cell for cell in on if any(s.outline == Ink.BLACK for s in on[cell])] == [(0, 1)]


def test_the_picture_outlines_the_winning_track():
    assert sum(isinstance(s, Line) and s.ink == Ink.BLACK for s in scene(WON).shapes) == 6


def test_the_targets_offer_every_legal_move():
    targets = {target.name: target for target in scene("@0+ B1+ A2+").targets}
    assert set(targets) == {"@1", "@2", "A0", "A3", "B0", "B2", "C1"}
    assert (targets["B2"].centre, targets["B2"].moves) == ((1, 1), ["B2+", "B2\\"])


def test_a_backslash_survives_a_reply(club):
    club.do("looptrax challenge alice bob", "looptrax move 101 alice secret1 @0/")
    club.reply(club.newest("bob"), "B1\\\n\nbob")
    assert club.board(game="looptrax")["moves"] == ["@0/", "B1\\"]
