"""The turn mail's HTML part, as a browser lays it out on a screen 375 pixels wide."""

import base64
import random
from itertools import combinations

import pytest

from pbem.club.boards import board_log
from pbem.club.letters.captions import captions
from pbem.club.model import loading
from pbem.drawing import Annotation, Coordinate, Label, raster
from pbem.games.registry import all_games
from pbem.mail.outbound.html_part import content_id
from tests.harness import PASSWORDS

SCREEN = {"width": 375, "height": 667}
LEAST = 11  # pixels
EARLY, MIDDLE, LATE = 2, 20, 60  # moves, unless the game must end sooner
COMMENT = "That took me all of Sunday, so I hope that you like it."
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def page(chromium):
    with chromium.new_context(viewport=SCREEN, is_mobile=True) as context:
        yield context.new_page()


@pytest.fixture
def scenes(monkeypatch):
    """What each PNG was drawn from."""
    found, to_png = {}, raster.to_png

    def draw(scene):
        png = to_png(scene)
        found[png] = scene
        return png

    monkeypatch.setattr(raster, "to_png", draw)
    return found


def quiet_move(position, chance):
    """One that does not end the game, if a few tries find one."""
    game, state = position.game, position.state
    if game.name == "kaliko":  # most of its legal moves are exchanges
        moves = [game.read_move(state, game.example_move(state).lower())]
    else:
        legal = game.legal_moves(state)
        moves = [legal[chance.randrange(len(legal))] for _ in range(12)]
    return next((move for move in moves if not game.outcome(game.play(state, move))), None)


def turn_mails(club, game):
    """With their positions, after an early, a middle and a late move. Others bring no mail."""
    club.do("set alice secret1 copies off", "set bob secret2 copies off")
    club.do(f"{game.name} challenge alice {'bob' if 2 in game.players else ''}")
    chance, position = random.Random(29), loading.load_number(club.home.club(), 101)
    move = quiet_move(position, chance)
    for number in range(1, LATE + 1):
        event = position.move_event(move)
        following = quiet_move(position.after(event), chance)
        is_mailed = number in (EARLY, MIDDLE, LATE) or following is None
        if is_mailed:
            userid, typed = position.mover.userid, game.write_move(position.state, move)
            club.shell(f"{game.name} move 101 {userid} {PASSWORDS[userid]} {typed}", COMMENT)
        else:
            with club.home.store.writing():
                board_log.record(club.home.club(), position, event)
        position, move = loading.load_number(club.home.club(), 101), following
        assert len(position.moves) == number
        if is_mailed:
            yield position, club.newest(position.mover.userid)
        if move is None:
            return


def open_mail(page, mail):
    """Returns its PNGs, in the order shown."""
    [html], pngs = mail.parts("text/html"), mail.parts("image/png")
    pngs.sort(key=lambda png: html.index(content_id(png)))
    for png in pngs:
        address = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        html = html.replace(f"cid:{content_id(png)}", address)
    page.set_content(html)
    return pngs


def is_typed(shape):
    return isinstance(shape, Coordinate) and not isinstance(shape, Annotation)


def touch(one, other):
    (x0, y0), (x1, y1) = one.centre, other.centre
    across = 0.28 * (one.size * len(one.text) + other.size * len(other.text))
    return abs(x1 - x0) < across and abs(y1 - y0) < 0.38 * (one.size + other.size)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_the_first_screen_and_the_size_of_labels(club, page, scenes, game):
    count = 0
    for count, (position, mail) in enumerate(turn_mails(club, game), 1):
        shown = [scenes[png] for png in open_mail(page, mail)]
        images = page.locator("img").evaluate_all(BOXES)
        above = page.locator("p:has(~ img)").all_inner_texts()
        wanted = [
            "Your turn.",
            *(line.text for line in captions(position, position.mover)),
            COMMENT,
        ]
        wanted += ["The deadline for this move"] if 2 in game.players else []
        for words in wanted:
            assert words in " ".join(above), (count, words)
        assert images[0]["top"] < SCREEN["height"] / 2, count
        assert page.evaluate("document.documentElement.scrollWidth") == SCREEN["width"]
        assert "'s turn" not in page.inner_text("body")
        assert max(text.count("\n") for text in page.locator("pre").all_inner_texts()) < 6

        readable = [
            shape
            for scene, image in zip(shown, images, strict=True)
            for shape in scene.shapes
            if isinstance(shape, Label) and shape.size * image["width"] / scene.frame()[2] >= LEAST
        ]
        whole = shown[0]
        names = [shape for shape in whole.shapes if is_typed(shape)]
        assert {name.text for name in names} <= {s.text for s in readable if is_typed(s)}, count
        assert not [pair for pair in combinations(names, 2) if touch(*pair)], count
        # The legend has the other half of a move. Only what is printed on a tile may be small.
        board_ends = max(name.centre[1] for name in names) if names else 0
        legend = [s for s in whole.shapes if type(s) is Label and s.centre[1] > board_ends + 1]
        assert not [label for label in legend if label not in readable], count
        assert len(shown) == 1 or count == 3, "enlarged parts are only for a late position"
    assert count >= 2
