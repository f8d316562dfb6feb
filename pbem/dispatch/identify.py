"""The stage that finds out which player a command acts for."""

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.accounts import login, players
from pbem.club.accounts.passwords import PasswordChecker
from pbem.club.context import Club
from pbem.club.rates import limits_apply
from pbem.errors import Code, Refusal
from pbem.language.table import Command
from pbem.store.players import Player


class Logins:
    """For one request, which may try no new password after a wrong one."""

    def __init__(self, passwords: PasswordChecker) -> None:
        self._passwords = passwords
        self._right: set[tuple[str, str]] = set()
        self._has_failed = False

    def identify(self, club: Club, command: Command) -> Player | None:
        """A command that a door has made has no password. The token or the session stands in."""
        if not command.form.needs_login:
            return None
        if command.userid and command.password:
            return self._log_in(club, command.userid, command.password)
        if club.token:
            return login.log_in_by_token(club, club.token)
        assert club.web_player
        return players.check_active(club.store.players.get(club.web_player))

    def _log_in(self, club: Club, userid: str, password: str) -> Player:
        if self._has_failed and (userid, password) not in self._right:
            raise Refusal(
                Code.TOO_MANY_TRIES,
                "An earlier command had a wrong password, so this one's was not checked, and it"
                " was not run. Send it again.",
            )
        try:
            player = login.log_in(club, self._passwords, userid, password)
        except Refusal as error:
            is_limited = limits_apply(club.settings, club.actor)
            self._has_failed |= is_limited and error.code == Code.WRONG_PASSWORD
            raise
        self._right.add((userid, password))
        return player


def identify_again(club: Club, before: Player) -> Player:
    """Under the write lock, since the password may have been changed after it was checked."""
    player = players.check_active(club.store.players.get(before.id))
    if player.token_epoch != before.token_epoch:
        raise login.wrong_password(player)
    return player


def writer_of(club: Club, command: Command) -> Player | None:
    """For a command with no login: the player named in it from whom it seems to come."""
    named = filter(None, (access.player_named(club, u) for u in command.values.get("PLAYER", ())))
    return next(filter(club.sender_is, named), None)


def writer_without_name(viewer: Viewer) -> Player | None:
    """For a command that names nobody: the player whom the token, address or session shows."""
    club, token = viewer.club, viewer.club.token
    if token and token.is_a_players:
        return login.log_in_by_token(club, token)
    if viewer.players[1:]:
        raise Refusal(
            Code.NOT_A_PLAYER, "Several players share your address. Name yourself in a challenge."
        )
    return next(iter(viewer.players), None)
