"""Userids, addresses and logins stay with their owners."""

import pytest

from pbem.club import admin
from pbem.club.actors import OPERATOR
from tests.groups.test_privacy import on_the_web
from tests.harness import program
from tests.web.serving import Client, web_door


def as_operator(club, act, *arguments):
    with club.home.store.writing():
        return act(club.home.club(OPERATOR), *arguments)


@pytest.mark.parametrize("act", [(admin.rename, "carol", "carla"), (admin.remove, "carol")])
def test_a_userid_that_was_in_use_is_never_given_to_someone_else(club, act):
    as_operator(club, *act)
    assert club.refusal("signup carol secret9") == "userid_taken"
    assert program(club.path, "admin", "rename", "bob", "carol").returncode == 1


def test_a_player_may_have_their_old_userid_back(club):
    club.configure(organisers=("carol",))
    assert "put carla there" in as_operator(club, admin.rename, "carol", "carla")
    as_operator(club, admin.rename, "carla", "carol")
    club.do("set carol secret3")


@pytest.mark.parametrize("setting", ["organisers", "broadcasters"])
def test_a_userid_with_rights_is_taken_only_in_the_shell(club, setting):
    club.configure(**{setting: ("dave",)})
    assert on_the_web(club, None, "signup dave secret4")["error"]["code"] == "userid_taken"
    assert "is taken" in club.mail("dave", "signup dave secret4")[0].prose
    club.do("signup dave secret4")


def test_a_token_from_ones_own_address_does_not_confirm_an_organisers(game, pupils):
    game.configure(organisers=("teacher@example.org",))
    own = game.newest("bob")
    game.mail("teacher", "change address bob secret2")
    game.reply(own, "show", sender="teacher@example.org")
    game.reply(own, "undo", sender="teacher@example.org")
    assert game.refusal("group show 7b bob secret2") == "not_allowed"


def test_only_proven_mail_restarts_an_address_that_unsubscribed(game):
    board_mail = game.newest("bob")
    game.reply(board_mail, "unsubscribe")
    for subject in ("help", "trilbert show 101", "forgot bob", "set alice secret1"):
        assert game.mail("bob", subject) == []
    assert game.mail("bob", "signup mallory secret9") == []
    assert game.mail("bob", "set mallory secret9") == []
    assert game.mail("bob", "set bob secret2")

    game.reply(board_mail, "unsubscribe")
    assert game.reply(board_mail, "show")


def copy_of(browser):
    copy = Client(browser.url)
    for cookie in browser.jar:
        copy.jar.set_cookie(cookie)
    return copy


def is_logged_in(browser):
    browser.get("/settings")
    return browser.path == "/settings"


def test_logging_out_ends_that_login_and_settings_ends_all(club):
    with web_door(club) as port:
        one, other, third = (Client(f"http://127.0.0.1:{port}").log_in("bob") for _ in range(3))
        copy = copy_of(one)
        assert is_logged_in(copy)
        one.post("/logout")
        assert not is_logged_in(copy)
        assert is_logged_in(other)
        third.post("/settings", change="logout")
        assert not is_logged_in(other)
        assert not is_logged_in(third)


def test_a_login_from_a_time_that_a_restore_has_lost_opens_no_other_account(club, tmp_path):
    assert program(club.path, "backup", str(tmp_path / "copy.db")).returncode == 0
    club.do("signup dave secret4")
    with web_door(club) as port:
        dave = Client(f"http://127.0.0.1:{port}").log_in("dave", "secret4")
        assert is_logged_in(dave)
    with club.home:
        pass
    assert program(club.path, "restore", str(tmp_path / "copy.db")).returncode == 0
    restored = type(club)(club.path)
    with restored.home, web_door(restored) as port:
        restored.do("signup erin secret5")
        dave.url = f"http://127.0.0.1:{port}"
        assert "erin" not in dave.get("/settings")
