"""No page speaks of commands, options, settings or letters for colours, except those about mail."""

import pytest

from pbem.errors import Refusal
from pbem.games import help_paragraphs
from pbem.games.lessons import lessons_of
from pbem.games.registry import all_games
from pbem.web.routes import ROUTES
from tests.games.playing import random_game
from tests.web.clubs import PAGES, fill
from tests.web.serving import links, words
from tests.web.speech import talk_of_mail
from tests.web.tapping import position_of
from tests.web.test_taps import SHORT

ABOUT_MAIL = ("/help/mail", "/help/commands", "/help/tutorial", "/help/pbmserv")


def found_on(visitor, paths):
    return [(path, said) for path in paths for said in talk_of_mail(visitor.get(path))]


def test_the_pages_about_mail_do_speak_of_it(site):
    assert {path for path, _ in found_on(site.visitor(), ABOUT_MAIL)} == {*ABOUT_MAIL}


def test_marks_give_each_reader_its_own_words():
    page = (
        "You are [[O|orange]].[[ Type\na7.|]]\n\n@typing\nSend it.\n\n@tapping\nTap it.\n\n"
        "    nim move\n\n@figure\n  | |\n\n@cover 1 2\n"
    )
    assert help_paragraphs(page) == ["You are O. Type\na7.", "Send it.", "    nim move", "  | |"]
    assert help_paragraphs(page, for_typing=False) == ["You are orange.", "Tap it.", "  | |"]


def test_mail_still_has_the_notation_and_none_of_the_marks(club):
    for topic in [*(game.name for game in all_games()), "clocks", "robots", "tournaments"]:
        text = club.do(f"help {topic}")["text"]
        assert not [
            mark for mark in ("[[", "]]", "@t", "@figure", "@cover", "Tap ") if mark in text
        ]
    assert "b4, or 4b" in club.do("help trilbert")["text"]


def test_every_page(club, site):
    fill(club)
    alice = site.visitor().log_in("alice")
    paths = [*PAGES, *links(alice.get("/help"), "/help/")]
    for game in all_games():
        paths += [f"/games/{game.name}", f"/tournaments?game={game.name}"]
        for lesson in lessons_of(game):
            shown = (
                lesson.title,
                lesson.text,
                lesson.task,
                lesson.right,
                lesson.wrong,
                lesson.tapping,
            )
            assert talk_of_mail(" ".join(shown)) == []
    paths = [path for path in dict.fromkeys(paths) if path not in ABOUT_MAIL]
    assert found_on(alice, paths) + found_on(site.visitor(), ["/", "/games/trax", "/login"]) == []


@pytest.mark.parametrize("rules", all_games(), ids=lambda game: game.name)
def test_a_board_from_start_to_end_and_its_wrong_moves(club, site, rules):
    userids = ["alice", "bob"][: rules.players[0]]
    club.do(f"{rules.name} challenge {' '.join(userids)} {SHORT.get(rules.name, '')}")
    alice, state = site.visitor().log_in("alice"), position_of(club).state
    page = alice.get("/boards/101")
    found = talk_of_mail(page) + found_on(alice, links(page, "/boards/101?revision")[:1])
    found += talk_of_mail(alice.post("/boards/101/type", typed="swap", revision=0))
    for typed in ("zz", "c1", "a999", "pass", "@0", "9z9", "a1"):
        try:
            rules.read_move(state, typed)
        except Refusal as error:
            found += talk_of_mail(error.on_page)
    if rules.name not in ("tantrixpuzzle", "kaliko"):  # too long to play out
        *_, (end, _) = random_game(rules, state, 1)
        found += talk_of_mail(rules.outcome(end).reason)
    club.do(f"{rules.name} move 101 alice secret1 resign")
    assert found + found_on(alice, ["/boards/101"]) == []


def test_every_form_when_it_is_refused(club, site):
    fill(club)
    names = {"number": "101", "game": "trax", "userid": "bob", "action": "x"}
    alice, found = site.visitor().log_in("alice"), []
    for route in ROUTES:
        if route.path in ("/command", "/logout", "/unsubscribe"):  # the last is about mail
            continue
        for name in ("spring", "7b", "nothing") if "{name}" in route.path else ("",):
            path = route.path.format_map(_Names(names, name=name))
            page = alice.post(path) if route.method == "POST" else alice.get(path)
            if alice.headers.get_content_type() == "text/html":
                found += [(path, said) for said in talk_of_mail(page)]
    assert found == []


class _Names(dict):
    def __missing__(self, name):
        return "999"


@pytest.mark.parametrize(
    ("path", "fields", "says"),
    [
        ("/games/trax", {"with": "bob", "-from": "101#9"}, ""),
        ("/games/trilbert", {"with": "bob", "-from": "103#3"}, "game is over there"),
        ("/games/tsuro", {"with": "bob", "-from": "102#0"}, "nothing hidden"),
        ("/games/trax", {"opponents": "alice"}, "only one seat"),
        ("/games/kites", {"with": "bob", "-goal": "3"}, "needs both"),
        ("/games/trax", {"with": "bob", "-nagtime": "soon"}, "must be"),
        ("/games/knotris/sheet.pdf?-paper=a9", None, "must be"),
        ("/help/nothing", None, "no help on that"),
        ("/boards/101/chat", {"text": "trilbert move 101 alice secret1 a1"}, "not passed on"),
        ("/boards/101/chat", {"text": "if a1 then a2"}, "Try moves"),
    ],
)
def test_refusals_that_mail_words_with_options(filled, path, fields, says):
    page = filled.get(path) if fields is None else filled.post(path, **fields)
    assert ('id="problem"' in page, says in words(page), talk_of_mail(page)) == (True, True, [])


@pytest.fixture
def filled(club, site):
    club.do("trilbert challenge alice bob", "tsuro challenge alice bob")
    club.do("trilbert challenge alice bob")
    club.play("a7 a8 b7", 103)
    return site.visitor().log_in("alice")


@pytest.mark.parametrize(
    ("limit", "path", "fields"),
    [
        ("unanswered_boards", "/games/trax", {"with": "bob", "first": "them"}),
        ("player_mails_per_hour", "/games/trax", {"with": "robot"}),
        ("commands_per_hour", "/games/trax", {"with": "robot"}),
        ("tournaments_per_player", "/tournaments", {"game": "trax"}),
        ("wrong_passwords_per_hour", "/login", {"userid": "bob", "password": "not it at all"}),
    ],
)
def test_a_limit_is_not_named_by_its_setting(club, site, limit, path, fields):
    alice = site.visitor().log_in("alice")
    before = [alice.post(path, name=f"cup{'s' * n}", **fields) for n in range(2)][-1]
    club.configure(limits={limit: 1})
    page = [alice.post(path, name=f"vase{'s' * n}", **fields) for n in range(3)][-1]
    assert (alice.status >= 400, _problem(page) != _problem(before)) == (True, True)
    assert talk_of_mail(page) == []


def _problem(page):
    return page.partition('id="problem"')[2].partition("</")[0]
