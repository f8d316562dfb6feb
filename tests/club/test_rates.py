"""The counter behind every limit by the hour, day or month."""

from pbem.club import rates
from pbem.club.actors import OPERATOR
from pbem.club.rates import Rate
from pbem.settings import HOUR, MINUTE
from tests.harness import ROOT


def test_the_window_slides(empty_club, clock):
    club, began = empty_club.home.club, empty_club.home.club().now
    for amount in (1, 1, 2):
        rates.add(club(), "ann", {Rate.RESET_CODES: amount})
        clock.tick(10 * MINUTE)
    assert Rate.RESET_CODES.full_until(club(), "ann") == began + HOUR + 10 * MINUTE
    assert Rate.RESET_CODES.full_until(club(), "ben") is None
    clock.tick(40 * MINUTE)
    assert Rate.RESET_CODES.full_until(club(), "ann") is None
    assert rates.last_hour(club(), "ann") == {Rate.RESET_CODES: 2}


def test_who_is_exempt_from_what(empty_club):
    def limited(*actor):
        club = empty_club.home.club(*actor)
        return [rate for rate in (Rate.ENTRIES, Rate.SENT, Rate.IDLE_MAILS) if rate.most(club)]

    empty_club.configure(limits={"sent_per_day": 5})
    assert limited() == [Rate.ENTRIES, Rate.SENT, Rate.IDLE_MAILS]
    assert limited(OPERATOR) == [Rate.SENT, Rate.IDLE_MAILS]
    empty_club.configure(rate_limits=False)
    assert limited() == [Rate.SENT, Rate.IDLE_MAILS]


def test_only_the_counter_decides_by_the_setting():
    files = [*(ROOT / "pbem").rglob("*.py"), *(ROOT / "commands").glob("*.py")]
    readers = {file.name for file in files if ".rate_limits" in file.read_text()}
    assert readers == {"rates.py", "serve.py"}  # which sets it from a flag
