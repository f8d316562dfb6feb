"""Every command and every route, as each kind of viewer. No marker may reach a wrong reader."""

import io
import itertools
import json
import re
import sqlite3
import sys
from contextlib import closing, suppress
from functools import cache, partial

import pytest
from PIL import Image, ImageColor

from pbem.club.accounts import web_logins
from pbem.club.actors import Visitor
from pbem.commands import TABLE
from pbem.dispatch.game_verbs import forms_of
from pbem.dispatch.pipeline import dispatch
from pbem.dispatch.request import Line, typed_request
from pbem.errors import Code, Refusal
from pbem.games import load_game, registry
from pbem.language.parser import parse
from pbem.mail.transport.maildir import mail_files
from pbem.web.routes import ROUTES
from tests.access import marked_club
from tests.access.marked_club import (
    BOARDS,
    CLASSES,
    GUEST,
    INSIDERS,
    PASSWORD,
    PUPILS,
    TOURNAMENTS,
    address,
)
from tests.access.marker_games import ENTRY_POINTS, INKS
from tests.web.serving import Client, web_door

# Each kind's userid, and markers that it must come across, or the walk has lost its way.
VIEWERS = {
    "visitor": (None, []),
    "guest": (GUEST, ["zqguest"]),
    "stranger": ("sam", []),
    "player": ("alice", ["zqcontest", "zqplan", "handofalice", "noteofalice", "talkofbob"]),
    "opponent": ("bob", ["handofbob", "talkofbob"]),
    "watcher": ("wanda", []),
    "blocked player": ("carol", []),
    "pupil": ("otter", ["heron", "classquiet", "zqhidden", "noteofotter", "talkofheron"]),
    "classmate": ("maple", ["heron", "zqhidden"]),
    "pupil of another class": ("comet", []),
    "teacher of another class": ("tess", []),
    "organiser": ("olga", ["heron", "classquiet", "zqhidden"]),
}
SAID = "saidbytheviewer"
# What to type for each kind of word. One that is not here gets its command's example's word.
SAMPLES = {
    "PLAYER": ["alice", "bob", "otter", "herom"],
    "OPPONENT": ["bob"],
    "NAME": [*TOURNAMENTS, "classquie"],
    "TITLE": ["cup", "classquie"],
    "GROUP": [*CLASSES],
    "GAME": ["words"],
    "MOVE[#N]": ["zqb"],
    "N": ["1", "2"],
    "ADDRESS": [address("bob"), address("otter"), "nobody@example.org"],
    "PASSWORD": [PASSWORD],
    "NEW-PASSWORD": ["another-word"],
    "NEW": ["new"],
}


class Walk:
    def __init__(self, club, userid):
        self.club, self.userid, self.met = club, userid, set()
        self.markers = marked_club.markers(club)
        self.check_mail("filling the club", club.new_mail(), is_caused=False)
        self.met.clear()
        seats = club.home.store.boards.seats
        self.boards = [n for n in BOARDS if userid in (seat.userid for seat in seats(n))]
        self._start = sqlite3.connect(":memory:")
        self.start_here()
        self._writer = sqlite3.connect(club.home.database)
        self._writer.execute("PRAGMA synchronous=OFF")
        [(self._schema_version,)] = club.rows("PRAGMA schema_version")

    def start_here(self):
        self.club.home.store.db.backup(self._start)
        self._at_start = cache(partial(self._rows, self._start))

    def _rows(self, connection, sql):
        return connection.execute(sql, {"viewer": self.userid or ""}).fetchall()

    def close(self):
        self._start.close()
        self._writer.close()

    def turn_back(self):
        self._start.backup(self._writer)
        # A backup raises it, and the club would then prepare all its statements again.
        self._writer.execute(f"PRAGMA schema_version = {self._schema_version}")
        for file in mail_files(self.club.home.maildir):
            file.unlink()

    def check(self, step, text, reader, typed=""):
        text += "".join(f" {word}" for word, ink in INKS.items() if f'"{ink}"' in text)
        for marker, readers in self.markers.items():
            if marker in text and marker not in typed:
                if not readers and self.club.home.store.boards.find(103).status != "active":
                    continue  # the seed is for everyone, once its game is over
                assert reader in readers, f"{step}: {reader} was shown {marker}"
                self.met.add(marker)

    def check_acts(self, step, is_forged=False, has_rights=True):
        """An organiser may do most of them, but not on the strength of a From line."""
        for act, (sql, exempt) in marked_club.ACTS.items():
            is_exempt = has_rights and self.userid in exempt
            if not is_exempt or (is_forged and act not in marked_club.NEED_NO_PROOF):
                now = self._rows(self.club.home.store.db, sql)
                assert now == self._at_start(sql), f"{step}: {act}"

    def check_mail(self, step, mails, is_caused=True, is_forged=False):
        for mail in mails:
            text = " ".join([mail.subject, mail.text, *mail.parts("text/html")])
            text += "".join(
                f" {word}" for png in mail.parts("image/png") for word in _pictured(png)
            )
            assert "Child" not in text, f"{step}: a real name was mailed"
            for reader in re.findall(r"mail-(\w+)@", mail.to) or [None]:
                self.check(step, text, reader, step)
                if is_caused and reader != self.userid:
                    self._check_reach(step, mail, text, reader, is_forged)

    def _check_reach(self, step, mail, text, reader, is_forged):
        writer, two = self.userid, {self.userid, reader}
        if SAID in text:
            assert not is_forged, f"{step}: unproven words reached {reader}"
        if two == {"tess", "comet"}:  # a teacher and her own pupil
            return
        if SAID in text:
            assert two.isdisjoint(PUPILS) or "olga" in two, f"{step}: words reached {reader}"
            assert not (writer == "wanda" and step.startswith("broadcast")), step
            assert not (reader == "wanda" and "board" in mail.subject.lower()), step
        if "code" in mail.subject or ("confirm" in mail.subject and not reader):  # nobody's words
            return
        assert not (writer == "carol" and reader in ("alice", "bob")), f"{step}: carol got through"
        if writer != "olga" and not two.isdisjoint(PUPILS):
            assert two <= INSIDERS or "olga" in two or "Board" in mail.subject, step
            assert reader in PUPILS or reader == "olga" or "watching" in text, step
            assert writer in PUPILS, f"{step}: an outsider reached {reader}"


@cache
def _pictured(png):
    colours = {colour for _, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors(4096)}
    return [word for word, ink in INKS.items() if ImageColor.getrgb(ink) in colours]


@pytest.fixture(params=VIEWERS)
def walk(request, filled_club, monkeypatch):
    monkeypatch.setattr(registry, "_entry_points", lambda package=None: ENTRY_POINTS)
    monkeypatch.setattr(
        "pbem.workers.limited.call", lambda work, arguments, *limits: work(*arguments)
    )
    monkeypatch.setattr("pbem.club.coaching.reviews.seconds_for", lambda *_: 0.01)
    monkeypatch.setattr("os.fsync", lambda _: None)
    club = filled_club(marked_club.fill)
    club.home.store.db.execute("PRAGMA synchronous=OFF")
    userid, expected = VIEWERS[request.param]
    with closing(Walk(club, userid)) as walk:
        walk.expected = set(expected)
        yield walk


def _choices(form, slot, userid):
    if slot.name.startswith("BOARD"):
        return [*map(str, BOARDS)]
    if slot.name == "USERID":
        return [userid or "sam"]
    if slot.name.islower():
        return slot.name.split("|")
    if slot.optional and slot.name not in SAMPLES:
        return [""]
    return SAMPLES.get(slot.name, form.example.split()[-1:]) + ([""] if slot.optional else [])


def command_lines(userid):
    """Each form with each board, player, tournament and group that it can name."""
    for form in [*TABLE.forms, *forms_of(load_game("words"))]:
        if form.needs_login and not userid:
            continue
        for words in itertools.product(*(_choices(form, slot, userid) for slot in form.slots)):
            game = next((BOARDS[int(word)] for word in words if word in map(str, BOARDS)), "words")
            yield form, " ".join([game if form.per_game else "", form.name, *words]).strip()
        if form.options and "from" in [each.name for each in form.options(load_game("words"))]:
            for number, other in itertools.product(BOARDS, ["", "sam", "robot-easy"]):
                yield form, f"words {form.name} -from={number} {userid or 'sam'} {other}"
    for other in [*SAMPLES["PLAYER"], "carol", "olga"]:
        yield TABLE.form("challenge", per_game=True), f"words challenge {userid or 'sam'} {other}"
    for typed in (GUEST, GUEST[:-1]):
        yield TABLE.form("profile", per_game=False), f"profile {typed}"
    yield TABLE.form("forgot", per_game=False), "forgot mistyped@example.org"
    for two in ("sam otter", "carla bob"):
        yield TABLE.form("challenge", per_game=True), f"words challenge {two}"
    if userid:
        yield TABLE.form("message", per_game=False), f"message {userid} {PASSWORD} comet"
        yield TABLE.form("block", per_game=False), f"block {userid} {PASSWORD} olga"
        for line in (
            "group new 9c *",
            "group share 7b * tess",
            "words pair * comet otter",
            "words pair * comet sam",
        ):
            words = line.replace("*", f"{userid} {PASSWORD}").split()
            yield parse(words, TABLE).form, " ".join(words)


def _as_guest(player, request, line):
    """A guest has no password, so this is the command as a page would make it."""
    request = request._replace(actor=Visitor(player, is_guest=True))
    with suppress(Refusal):
        command = parse(line.split(), TABLE)
        values = {name: value for name, value in command.values.items() if name != "PASSWORD"}
        return request._replace(lines=[Line(command._replace(values=values), SAID)])
    return request


def test_every_command_over_http(walk):
    club, player = walk.club, walk.userid and walk.club.home.store.players.named(walk.userid).id
    for _, line in command_lines(walk.userid):
        changes = club.home.store.db.total_changes
        request = typed_request(Visitor(player, sends_commands=True), line.split(), SAID)
        if walk.userid == GUEST:
            request = _as_guest(player, request, line)
        for reply in dispatch(club.home, TABLE, request):
            walk.check(line, json.dumps(reply.as_json()), walk.userid, line)
            assert reply.error or not marked_club.must_be_refused(line, walk.userid), line
            if reply.error and reply.error.code == Code.PRIVATE_BOARD:
                assert re.search(r"\b1[01]\d|class", line), f"{line}: refused for a board not named"
        if club.home.store.db.total_changes != changes:
            walk.check_mail(line, club.new_mail())
            walk.check_acts(line)
            walk.turn_back()
    assert walk.expected <= walk.met


@pytest.mark.parametrize("walk", ["organiser"], indirect=True)
def test_every_command_with_the_key_of_a_teacher_and_organiser(walk):
    """It is held to all that holds for a stranger, and leaves her own account as it is."""
    club, olga = walk.club, walk.club.home.store.players.named("olga")
    club.rows("INSERT INTO teachers (player) VALUES (?)", olga.id)
    club.rows("INSERT INTO group_teachers (group_id, player) VALUES (1, ?)", olga.id)
    walk.start_here()
    actor, account = Visitor(olga.id, sends_commands=True, key="bot"), _account_of(club, olga)
    lines = {line.replace(f"olga {PASSWORD}", "") for _, line in command_lines("olga")}
    done = set()
    for line in sorted(lines):
        changes = club.home.store.db.total_changes
        for reply in dispatch(club.home, TABLE, typed_request(actor, line.split(), SAID)):
            walk.check(line, json.dumps(reply.as_json()), "sam", line)
            if not reply.error:
                done.add(" ".join(line.split()))
        if club.home.store.db.total_changes != changes:
            mails = club.new_mail()
            assert not any(address(pupil) in m.to for m in mails for pupil in PUPILS), line
            walk.check_acts(line, has_rights=False)
            assert _account_of(club, olga) == account, line
            walk.turn_back()
    assert {"words show 101", "words challenge olga bob", "words seek"} <= done


def _account_of(club, player):
    store = club.home.store
    return store.players.get(player.id), store.players.addresses(player), store.keys.of(player.id)


@pytest.mark.parametrize("walk", ["player"], indirect=True)
def test_no_secret_is_mailed_to_anothers_address(walk):
    for form, line in command_lines(walk.userid):
        if form.needs_login and any(str(number) in line for number in walk.boards):
            walk.check_mail(line, walk.club.mail("nobody@example.org", line), is_caused=False)
            walk.turn_back()


def _walk_by_mail(walk, with_login):
    sender = address(walk.userid) if walk.userid else "nobody@example.org"
    for form, line in command_lines(walk.userid):
        if form.needs_login == with_login:
            mails = walk.club.mail(sender, line, SAID if form.body else "")
            walk.check_mail(line, mails, is_forged=not with_login)
            walk.check_acts(line, is_forged=not with_login)
            walk.turn_back()


@pytest.mark.parametrize("walk", [kind for kind in VIEWERS if kind != "guest"], indirect=True)
def test_every_command_that_a_from_line_alone_can_send(walk):
    _walk_by_mail(walk, with_login=False)
    assert walk.expected & {"heron", "zqcontest"} <= walk.met


@pytest.mark.parametrize("walk", ["player", "pupil", "organiser"], indirect=True)
def test_every_command_by_mail_with_a_password(walk):
    """A login makes the same viewer at every door, so these three stand for all."""
    _walk_by_mail(walk, with_login=True)
    assert walk.expected - {"classquiet", "zqhidden"} <= walk.met


def requests(route):
    """Each address that the route has, with each action that its module has."""
    values = {
        "number": BOARDS,
        "userid": ["alice", "otter"],
        "name": [*TOURNAMENTS, *CLASSES],
        "game": ["words"],
        "action": getattr(sys.modules[route.view.__module__], "_ACTIONS", ["any"]),
    }
    names = re.findall(r"\{(\w+)\}", route.path)
    for chosen in itertools.product(*(values.get(name, ["any"]) for name in names)):
        yield route.path.format(**dict(zip(names, chosen, strict=True)))


def _form(club, path):
    number = re.match(r"/boards/(\d+)", path)
    revision = club.home.store.boards.find(int(number[1])).revision if number else 0
    moves = dict.fromkeys(["move", "typed", "queued", "line"], "zqb")
    words = dict.fromkeys(["comment", "text", "note"], SAID)
    people = dict.fromkeys(["with", "present", "players", "userid", "winner", "first0"], "otter")
    people |= {"second0": "comet", "teacher": "tess", "kind": "play", "name": "7b", "sure": "on"}
    return (
        {"revision": revision, "game": "words", "seek": 1, "opponent": "bob"}
        | moves
        | words
        | people
    )


def _come_back_as_guest(club, browser):
    browser.get("/")
    [cookie] = browser.jar
    cookie.value = f"guest.{web_logins.begin(club, club.store.players.named(GUEST))}"


def test_every_route(walk):
    with web_door(walk.club) as port:
        browser = Client(f"http://127.0.0.1:{port}")
        if walk.userid == GUEST:
            _come_back_as_guest(walk.club.home.club(), browser)
        elif walk.userid:
            browser.log_in(walk.userid, PASSWORD)
        walk.start_here()
        key = browser.form_key()
        cookies = list(browser.jar)
        for route in ROUTES:
            for path in requests(route):
                if route.method == "GET":
                    text = browser.get(path) + browser.get(f"{path}?at=1&try=on&game=words")
                else:
                    text = browser.post(path, form=key, **_form(walk.club, path))
                    assert "form is out of date" not in text, path
                    walk.check_mail(path, walk.club.new_mail())
                    walk.check_acts(path)
                    walk.turn_back()
                    for cookie in cookies:
                        browser.jar.set_cookie(cookie)
                assert browser.status < 500, path
                walk.check(path, text, walk.userid)
    assert walk.expected <= walk.met
