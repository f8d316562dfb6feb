"""The one counter of how often things happen, and the one rule for who is held to limits."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum

from pbem.club.actors import SERVER, Actor, Operator, ShellLogin
from pbem.club.context import Club
from pbem.settings import DAY, HOUR, MINUTE, Settings

_CLOCK_SLACK = 5 * MINUTE


def limits_apply(settings: Settings, actor: Actor = SERVER) -> bool:
    return settings.rate_limits and not isinstance(actor, Operator | ShellLogin)


class Rate(Enum):
    """Each is counted for a subject, over a window that slides by the minute."""

    # The work in an actor's allowance
    REQUESTS = "player_mails_per_hour", HOUR
    COMMANDS = "commands_per_hour", HOUR
    DRAWINGS = "drawings_per_hour", HOUR
    MAILS = "mails_caused_per_hour", HOUR
    KILOBYTES = "kilobytes_per_hour", HOUR
    SIGNUPS = "signups_per_hour", HOUR
    BOARDS = "boards_per_hour", HOUR
    SEARCH_SECONDS = "search_seconds_per_hour", HOUR

    WRONG_PASSWORDS = "wrong_passwords_per_hour", HOUR
    WRONG_WEB_PASSWORDS = "wrong_web_passwords_per_hour", HOUR
    RESET_CODES = "reset_codes_per_hour", HOUR
    REQUESTS_TO_CONFIRM = "requests_to_confirm_per_week", 7 * DAY
    TO_UNCONFIRMED = "unconfirmed_address_per_hour", HOUR
    TO_ALL_UNCONFIRMED = "unconfirmed_total_per_hour", HOUR
    CONFIRMATIONS = "confirmations_per_hour", HOUR
    POSTMASTER_MAILS = "postmaster_mails_per_hour", HOUR
    INVITATIONS_FROM = "invitations_per_day", DAY
    INVITATIONS_TO = "invitations_per_address_per_month", 30 * DAY
    ENTRIES = "entries_per_day", DAY

    # Nobody is exempt from these, since they stand for a provider's quota or stop a loop of mail.
    SENT = "sent_per_day", DAY, True
    IDLE_MAILS = "idle_mails", DAY, True

    # What is said only once in its window. These have no setting, so use `is_first`.
    TOLD_OF_ALLOWANCE = "told", HOUR, True
    TOLD_OF_SHARE = "told_of_share", DAY, True
    CODE_TO_CLAIMED = "code_to_claimed", DAY, True

    def __init__(self, setting: str, window: int, is_for_all: bool = False) -> None:
        self.setting, self.window, self._is_for_all = setting, window, is_for_all

    def most(self, club: Club, percent: float = 100) -> int | None:
        """That share of the setting, or None if there is no limit."""
        whole: int = getattr(club.settings.limits, self.setting)
        return max(1, int(whole * percent / 100)) if whole and self._applies(club) else None

    def _applies(self, club: Club) -> bool:
        return self._is_for_all or limits_apply(club.settings, club.actor)

    def count(self, club: Club, subject: object = "") -> int:
        return club.store.tallies.total(str(subject), self.setting, *_span(club, self.window))

    def full_until(self, club: Club, subject: object = "", percent: float = 100) -> int | None:
        """When there will be room again, or None if there is room now."""
        most = self.most(club, percent)
        if most is None or self.count(club, subject) < most:
            return None
        span = _span(club, self.window)
        return club.store.tallies.falls_below(most, str(subject), self.setting, *span)

    def tally(self, club: Club, subject: object = "") -> None:
        if self.most(club):
            add(club, subject, {self: 1})

    def is_first(self, club: Club, subject: object) -> bool:
        """Whether this is the first time in the window. Only that one is counted."""
        if self.count(club, subject):
            return False
        add(club, subject, {self: 1})
        return True

    def reset(self, club: Club, subject: object) -> None:
        club.store.tallies.forget(str(subject), self.setting)


_HOURLY = {rate.setting: rate for rate in Rate if rate.window == HOUR}


def add(club: Club, subject: object, amounts: Mapping[Rate, int]) -> None:
    """What happens in one minute shares a row, so a busy subject costs little more to count."""
    minute = club.now - club.now % MINUTE
    rows = [(rate.setting, minute + rate.window, n) for rate, n in amounts.items() if n]
    club.store.tallies.add(str(subject), rows)


def last_hour(club: Club, subject: object) -> Counter[Rate]:
    """All the subject's hourly counts, in one query."""
    totals = club.store.tallies.totals(str(subject), *_span(club, HOUR))
    return Counter({_HOURLY[kind]: total for kind, total in totals if kind in _HOURLY})


def _span(club: Club, window: int) -> tuple[int, int]:
    """Of the expiries that count. A later one was written by a clock that was ahead."""
    return club.now + 1, club.now + window + _CLOCK_SLACK


def prune(club: Club, surely_past: int) -> None:
    club.store.tallies.prune(surely_past)
    for window in {rate.window for rate in Rate}:
        kinds = [rate.setting for rate in Rate if rate.window == window]
        club.store.tallies.forget_after(kinds, _span(club, window)[1])
