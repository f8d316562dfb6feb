"""Every game in Chromium on a phone, by taps alone."""

import pytest
from playwright.sync_api import expect

from pbem.games import Spot, Steps
from pbem.games.grids.hexagons import centre
from pbem.games.kaliko.plays import bridges
from pbem.games.kaliko.state import Move
from pbem.games.registry import all_games
from pbem.games.tantrix.layout import ORIGIN
from pbem.games.tantrix.solitaire.hint import next_lay, solution_from
from pbem.games.tantrix.solitaire.moves import Lay
from tests.games.playing import random_game
from tests.web.tapping import build, play, position_of, settled, tap

SHORT = {
    "hex": "-size=5",
    "knotris": "-tiles=8",
    "tantrixpuzzle": "-puzzle=discovery3",
    "trilbert": "-num_tiles=12",
}


def solution(game, state):
    solved, moves = solution_from(state.puzzle, {}, lambda _: None), []
    while not game.outcome(state):
        move = (next_lay(state.layout, solved) if state.layout else Lay(ORIGIN, solved[ORIGIN]),)
        moves.append(move)
        state = game.play(state, move)
    return moves


@pytest.mark.parametrize("rules", all_games(), ids=lambda game: game.name)
def test_a_whole_game(club, site, phone, rules):
    """Each player has a page open throughout, which is never loaded again."""
    userids = ["alice", "bob"][: rules.players[0]]
    club.do(f"{rules.name} challenge {' '.join(userids)} {SHORT.get(rules.name, '')}")
    state = position_of(club).state
    pages = {userid: phone(site, userid, reduced_motion="reduce") for userid in userids}
    if rules.name == "tantrixpuzzle":
        moves = solution(rules, state)
    else:
        moves = [move for _, move in random_game(rules, state, 1)][:-1]
    for page in pages.values():
        page.goto("/boards/101")
        page.evaluate("window.isFirstLoad = true")
    for count, move in enumerate(moves, 1):
        position = position_of(club)
        page = pages[position.mover.userid]
        build(page, position, move)
        is_sure = rules.certain_outcome(position.state, move) is not None
        assert ("This ends the game" in page.locator("#status").inner_text()) == is_sure
        assert is_sure or rules.has_chance or count < len(moves)
        play(page, position)
    assert [step.event.move for step in position_of(club).moves] == [*map(rules.encode_move, moves)]
    for page in pages.values():
        expect(page.locator("#status")).to_contain_text("Game ")
        assert page.evaluate("window.isFirstLoad")


def test_a_kaliko_play_of_three_tiles_and_an_exchange(club, site, phone):
    club.do("kaliko challenge alice bob")
    pages = {userid: phone(site, userid) for userid in ("alice", "bob")}
    for page in pages.values():
        page.goto("/boards/101")
    is_laid = is_exchanged = False
    while not (is_laid and is_exchanged):
        position = position_of(club)
        hand = position.state.hands[position.state.mover]
        three = None if is_laid else next(bridges(position.state.layout, hand, 3), None)
        move = Move(three) if three else Move(exchange=tuple(sorted(hand[:2])))
        build(pages[position.mover.userid], position, move)
        play(pages[position.mover.userid], position)
        assert position_of(club).moves[-1].event.move == position.game.encode_move(move)
        is_laid, is_exchanged = is_laid or bool(three), is_exchanged or not three


def test_a_puzzle_is_solved_in_one_move(club, site, phone):
    club.do("tantrixpuzzle challenge alice -puzzle=discovery4")
    position, page = position_of(club), phone(site, "alice")
    game, state, view, steps = position.game, position.state, position.view(None), Steps()
    page.goto("/boards/101")

    def choose(is_wanted):
        nonlocal steps
        partial = game.partial_move(state, view, steps)
        choices = [choice for tray in partial.display.trays for choice in tray.choices]
        tap(page, target := next(filter(is_wanted, [*choices, *partial.spots])))
        steps = target.steps

    for (lay,) in solution(game, state):
        choose(lambda each, lay=lay: each.name == f"Tile {lay.tile.number}")
        choose(lambda each, lay=lay: isinstance(each, Spot) and each.centre == centre(lay.cell))
        choose(lambda each, lay=lay: each.name == f"Rotation {lay.tile.rotation + 1}")
    expect(page.locator("#status")).to_contain_text("This ends the game")
    play(page, position)
    assert club.board(101, "tantrixpuzzle")["winners"] == ["alice"]


def test_a_tap_among_small_targets_only_zooms(club, site, phone):
    club.do("kites challenge alice bob -size=5")
    page = phone(site, "alice")
    page.goto("/boards/101")
    spots = page.locator(".spot")
    assert spots.first.bounding_box()["width"] < 24
    page.locator("#view").tap(force=True)
    settled(page)
    sizes = spots.evaluate_all("all => all.map(spot => spot.getBoundingClientRect().width)")
    assert (min(sizes) >= 40, page.locator("#chosen").count()) == (True, 0)
    page.locator("#view").tap(position={"x": 170, "y": 150}, force=True)
    expect(page.locator("#playing button")).to_be_visible()


def test_trilbert_by_keyboard_with_no_script(game, site, phone):
    page = phone(site, "alice", java_script_enabled=False)

    def tab_to(text):
        for _ in range(60):
            page.keyboard.press("Tab")
            focused = "document.activeElement.ariaLabel || document.activeElement.textContent"
            if " ".join(page.evaluate(focused).split()).startswith(text):
                with page.expect_navigation():
                    page.keyboard.press("Enter")
                return
        raise AssertionError(f"Tab never reaches {text}")

    page.goto("/")
    for text in ("Trilbert 101", "Choose 7", "Play a7"):
        tab_to(text)
    game.play("a8")
    for text in ("Latest", "Zoom", "Choose 7", "b7"):
        tab_to(text)
    expect(page.locator("#status")).to_contain_text("This ends the game: bob would win.")
    tab_to("Play b7")
    expect(page.get_by_text("Game won by bob.")).to_be_visible()
