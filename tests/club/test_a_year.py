"""A club of 50 for a year. What is fair is judged from the mail that the players really got."""

import random
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from pbem.club.boards import integrity
from pbem.club.home import Home
from pbem.mail.transport.maildir import mail_files
from pbem.service.tick import tick
from pbem.settings import DAY, Relay
from tests.mail.relays import free_port

DEAD_RELAY, OUTAGE = range(100, 112), range(200, 230)
LAST_NEW_GAME = 270
TOTAL, INCREMENT = 20, 2
PASSWORD = "one-for-all"


def test_a_year(clock, empty_club, monkeypatch):
    # One hash for everyone, checked once: the year is about clocks, not argon2.
    empty_club.do(f"signup first {PASSWORD}")
    [(stored,)] = empty_club.rows("SELECT password_hash FROM players")
    monkeypatch.setattr("pbem.dispatch.pipeline.hash_password", lambda _: stored)
    monkeypatch.setattr(
        "pbem.club.accounts.passwords.PasswordChecker.is_right",
        lambda *given, **_: given[2] == PASSWORD,
    )
    chance, dead_port = random.Random(7), free_port()
    names = [f"player{number}" for number in range(50)]
    for name in names:
        address = f"{name}@example.org" * (name != "player0")
        empty_club.do(
            f"signup {name} {PASSWORD} {address}", f"set {name} {PASSWORD} format text copies off"
        )
    automatic, readers = names[6:12], names[8:16]
    for name in automatic:
        empty_club.do(f"set {name} {PASSWORD} autovacation on")
    for name in readers:
        empty_club.do(f"set {name} {PASSWORD} digest on timezone Europe/Paris")
    drops_out = {name: chance.randrange(20, 250) for name in names[:12]}
    keenness = {name: chance.choice([0.08, 0.2, 0.5]) for name in names}
    away, turn_began, reminders, endings = defaultdict(set), {}, defaultdict(list), {}
    digests, spent_days, time_left, half_away = Counter(), Counter(), {}, defaultdict(set)

    def active():
        return empty_club.rows(
            "SELECT number, userid, revision FROM boards JOIN players ON id = to_move"
        )

    def fair_days(name, first, last):
        days = set(range(first + 1, last + 1)) - {*DEAD_RELAY[1:], *OUTAGE} - away[name]
        return len(days) - len(days & half_away[name]) / 2

    for day in range(365):
        clock.tick(DAY)
        if day in OUTAGE:
            continue
        if day % 17 == 0:  # a restart
            empty_club.home.__exit__()
            empty_club.home = Home(empty_club.path)
        empty_club.configure(
            relay=Relay("127.0.0.1", dead_port, "none") if day in DEAD_RELAY else Relay()
        )
        waiting = active()
        tick(empty_club.home)
        for file in mail_files(empty_club.home.maildir):
            text = file.read_text()
            name = re.search(r"To: (\w+)@", text)[1]
            if "Subject: pbem: games of" in text:
                digests[name, re.search(r"Date: (.*?) \d\d:", text)[1]] += 1
            elif "has been spent" in " ".join(text.split()):
                spent_days[name] += 1
                away[name].add(day + 1)
            elif nag := re.search(r"Reply-To: pbem\+b\d+-(\d+)-(\d+)-.*\nSubject: Nag:", text):
                reminders[int(nag[1]), int(nag[2])].append(day)
            file.unlink()
        for number, name, revision in set(waiting) - set(active()):
            endings[number] = name, revision, day
        present = [n for n in names if drops_out.get(n, 999) > day and day not in away[n]]
        if day < LAST_NEW_GAME and day % 3 == 0:
            first, second = chance.choice(present), chance.choice(names)
            clocks = f"-totaltime={TOTAL} -increment={INCREMENT}" * (day % 2)
            board = empty_club.shell(f"trilbert challenge -num_tiles=7 {first} {second} {clocks}")
            if clocks and board["ok"]:
                time_left[board["board"]["number"]] = {first: TOTAL, second: TOTAL}
        name = chance.choice(present)
        if day % 9 == 0 and not any(later >= day for later in away[name]):
            days, wait = chance.randrange(5, 28), chance.choice([0, 6])
            # Booked from a midnight, it covers half of a day at each end.
            start = f"from {datetime.now(UTC).date() + timedelta(wait)}" * bool(wait)
            if empty_club.shell(f"vacation {name} {PASSWORD} {days} {start}")["ok"]:
                away[name].update(range(day + wait + 1, day + wait + days + (not wait)))
                half_away[name].update([day + wait, day + wait + days] * bool(wait))
        for number, name, revision in active():
            turn_began.setdefault((number, revision), day)
            if name in present and (day > 300 or chance.random() < keenness[name]):
                empty_club.do(f"trilbert move {number} {name} {PASSWORD} a{chance.randint(1, 8)}")
                turn_began[number, revision + 1] = day
                if left := time_left.get(number):
                    used = fair_days(name, turn_began[number, revision], day)
                    left[name] = min(TOTAL, max(0, left[name] - used) + INCREMENT)

    assert active() == []
    assert list(integrity.faults(empty_club.home.store)) == []
    assert all(len(days) == 1 for days in reminders.values())
    kinds = Counter()
    for number, (name, revision, day) in endings.items():
        board = empty_club.board(number)
        kinds[board["status"]] += 1
        allowed = time_left[number][name] if number in time_left else 21
        assert allowed <= fair_days(name, turn_began[number, revision], day) <= allowed + 4
        if name in automatic:
            sql = "SELECT sum(ends_at - starts_at) FROM vacations JOIN players ON id = player"
            assert empty_club.rows(f"{sql} WHERE userid = ?", name) == [(30 * DAY,)]
        kinds["with an increment"] += number in time_left
        if revision < 2:
            assert board["status"] == "cancelled"
        else:
            assert board["winners"] == [other for other in board["players"] if other != name]
            if name != "player0":  # who has no address
                assert fair_days(name, reminders[number, revision][0], day) >= min(2, allowed / 2)
    assert min(kinds["finished"], kinds["cancelled"], kinds["with an increment"]) >= 3
    assert 0 < max(spent_days.values()) <= 30
    assert any(half_away.values())
    assert set(digests.values()) == {1}
    assert {name for name, _ in digests} <= set(readers)
    assert {"Mar", "Apr"} <= {date.split()[2] for _, date in digests}
    assert len(empty_club.rows("SELECT * FROM results")) > 30 + kinds["finished"]
    empty_club.home.__exit__()
