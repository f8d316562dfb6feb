"""A club in which every private thing carries a marker, and who may read each."""

from pbem.club.accounts import guests, players
from pbem.club.actors import OPERATOR
from pbem.club.boards import board_log, turns
from pbem.club.groups import importing, teachers
from pbem.club.groups.class_list import Pupil
from pbem.club.letters.player_input import NO_INPUT
from pbem.club.letters.talk import keep
from pbem.club.model import loading
from pbem.games import load_game
from pbem.workers.tournaments import advance

PASSWORD = "secret-word"
# alice and bob play, wanda watches, both block carol, sam is a stranger, olga organises, and tess
# teaches 8a.
ADULTS = ["alice", "bob", "wanda", "carol", "sam", "olga", "tess"]
CLASSES = {"7b": ["otter", "heron", "maple"], "8a": ["comet"]}
PUPILS = [userid for userids in CLASSES.values() for userid in userids]
INSIDERS = {*CLASSES["7b"], "olga"}
BOARDS = dict.fromkeys([*range(101, 107), 108, 110], "words") | {103: "cards"}
GUEST = "guestotto"  # who plays the robot on board 110
TOURNAMENTS = ["race", "top", "classcup"]
# 101 and 104 are live, 106 is a contest's, and 108 is a finished copy of 101.
ENGINE_HELP = (
    "words hint 101",
    "words review 101",
    "words review 104",
    "words hint 106",
    "words tell 106",
    "words review 108",
    "words tell 108",
)

_SEATED = "(SELECT board, userid FROM seats JOIN players ON id = player)"
_PAIRS = f"SELECT a.board FROM {_SEATED} a JOIN {_SEATED} b USING (board) WHERE"
_ENTERED = "SELECT tournament, userid, withdrawn FROM entrants JOIN players ON id = player WHERE"
_CLASS = tuple(CLASSES["7b"])
# What a viewer must not do: a query whose answer would change, and the userids that may.
ACTS = {
    "paired a pupil with an outsider": (
        f"""{_PAIRS} a.userid IN {_CLASS} AND b.userid NOT IN {(*_CLASS, "olga")}
            AND b.userid NOT LIKE 'robot%'""",
        {"olga"},
    ),
    "paired carol with one who blocks her": (
        f"{_PAIRS} a.userid IN ('carol', 'carla') AND b.userid IN ('alice', 'bob')",
        {"alice", "bob", "olga"},
    ),
    "paired a guest with a person": (
        f"{_PAIRS} a.userid LIKE 'guest%' AND b.userid NOT IN (a.userid, 'robot-easy')",
        set(),
    ),
    "began a board for others": (
        f"""SELECT number FROM boards WHERE tournament IS NULL AND guest IS NULL
            AND number NOT IN
            (SELECT board FROM {_SEATED} WHERE userid = :viewer)
            AND NOT (:viewer = 'tess' AND number NOT IN (SELECT board FROM {_SEATED}
                     WHERE userid != 'comet' AND userid NOT LIKE 'robot%'))""",
        {"olga"},
    ),
    "changed the board of others": (
        f"""SELECT number, revision FROM boards WHERE number <= {max(BOARDS)} AND number NOT IN
            (SELECT board FROM {_SEATED} WHERE userid = :viewer)""",
        {"olga"},
    ),
    "gave a robot a live position": (
        f"""SELECT number FROM boards JOIN {_SEATED} ON board = number WHERE userid LIKE 'robot%'
            AND substr(json_extract(options, '$.from'), 1, 3) IN ('101', '104', '108')""",
        set(),
    ),
    "entered a pupil in public, or an outsider in a class's tournament": (
        f"{_ENTERED} (userid IN {_CLASS}) != (tournament LIKE 'class%')"
        " AND tournament IN ('race', 'top', 'classcup')",
        {"olga"},
    ),
    "opened a tournament": (
        f"SELECT name FROM tournaments WHERE name NOT IN {(*TOURNAMENTS, 'classquiet')}",
        {"olga"},
    ),
    "started or ended another's tournament": (
        """SELECT name, tournaments.status FROM tournaments JOIN players ON id = maker
           WHERE userid != :viewer""",
        {"olga"},
    ),
    "changed a class that is not theirs": (
        """SELECT *, (SELECT count(*) FROM group_teachers WHERE group_id = id) FROM player_groups
           LEFT JOIN activities ON group_id = id WHERE id = 1""",
        {"olga"},
    ),
    "changed the account of another class's pupil": (
        f"""SELECT * FROM players JOIN group_members ON player = id
            WHERE userid IN {_CLASS} AND :viewer NOT IN {_CLASS}""",
        {"olga"},
    ),
    "refereed a tournament": (
        f"""SELECT name, held_after, pairings.*, (SELECT count(*) FROM entrants
                WHERE tournament = name AND withdrawn) FROM tournaments
            LEFT JOIN pairings ON tournament = name
            WHERE name IN {(*TOURNAMENTS,)} AND :viewer IN ('tess', 'wanda')""",
        {"olga"},
    ),
    "made a class": ("SELECT count(*) FROM player_groups", {"olga", "tess"}),
    "had a pupil's code sent to an address that was only typed": (
        "SELECT 1 FROM codes WHERE address = 'mistyped@example.org' AND purpose = 'reset'",
        set(),
    ),
    "blocked between pupil and organiser": (
        f"""SELECT 1 FROM blocks JOIN players a ON a.id = player JOIN players b ON b.id = blocked
            WHERE 'olga' IN (a.userid, b.userid)
            AND (a.userid IN {_CLASS} OR b.userid IN {_CLASS})""",
        set(),
    ),
}
NEED_NO_PROOF = {"began a board for others"}


def must_be_refused(line, userid):
    """An empty or silent answer would leak nothing, but would mislead."""
    verb, *words = line.split()
    if verb in ("message", "profile") and words and words[-1] in PUPILS:
        [own_class] = [userids for userids in CLASSES.values() if words[-1] in userids]
        return userid not in (*own_class, "olga") and (userid, words[-1]) != ("tess", "comet")
    return line.startswith((*ENGINE_HELP, f"profile {GUEST}"))


def address(userid):
    return f"mail-{userid}@example.org"


def markers(club):
    """Each with the userids that may read it."""
    return {
        **{address(userid): {userid} for userid in [*ADULTS, *PUPILS]},
        **{f"Real{userid}": INSIDERS for userid in CLASSES["7b"]},
        "Realcomet": {"comet", "olga", "tess"},
        "heron": INSIDERS,  # the walk never types this userid
        "classquiet": INSIDERS,  # nor this tournament's name
        "zqhidden": INSIDERS,
        'value="zed"': {*ADULTS, None},  # no form offers a pupil the outsider whom they once met
        str(club.do("profile otter")["data"]["games"][0]["rating"]): INSIDERS,
        GUEST: {GUEST},
        "zqguest": {GUEST},
        "zqcontest": {"alice"},
        "zqplan": {"alice"},
        "handofalice": {"alice"},
        "handofbob": {"bob"},
        club.home.store.boards.find(103).seed: set(),
        "noteofalice": {"alice"},
        "noteofotter": {"otter"},
        "talkofbob": {"alice", "bob"},
        "talkofheron": {"otter", "heron"},
    }


def _import(club, group, userids):
    pupils = [Pupil(row, f"Real{u} Child", [address(u)]) for row, u in enumerate(userids, 1)]
    planned = importing.plan(club.home.club(OPERATOR), group, pupils)
    renamed = [
        new._replace(login=new.login._replace(userid=userid, password=PASSWORD))
        for new, userid in zip(planned.newcomers, userids, strict=True)
    ]
    planned = planned._replace(newcomers=renamed)
    hashes = importing.password_hashes(planned)
    with club.home.store.writing():
        importing.carry_out(club.home.club(OPERATOR), planned, hashes)


def _seat_a_guest(club):
    with club.home.store.writing():
        now = club.home.club()
        guest = guests.admit(now)._replace(userid=GUEST)
        club.rows("UPDATE players SET userid = ? WHERE is_guest", GUEST)
        now.store.profiles.note_seen(guest.id, now.now)
        seated = [guest, *players.seat_takers(now, ["robot-easy"])]
        position = board_log.start(now, load_game("words"), seated, {})
        for word in ("zqguest", "zqb"):
            move = position.game.read_move(position.state, word)
            position = turns.play(now, position, move, NO_INPUT).position
    assert position.board.number == 110


def fill(club):
    def do(*lines):
        club.do(*(line.replace("*", PASSWORD) for line in lines))
        while advance(club.home):
            pass

    club.configure(organisers=("olga",), rate_limits=False)
    do(*(f"signup {userid} * {address(userid)}" for userid in ADULTS))
    for group, userids in CLASSES.items():
        _import(club, group, userids)
    with club.home.store.writing():
        teachers.appoint(club.home.club(OPERATOR), "tess")
    do("group share 8a olga * tess")
    club.configure(broadcasters=tuple({*ADULTS, *PUPILS} - {"wanda"}))
    do("group set 8a olga * chat on")
    do("words subscribe all wanda *", "cards subscribe all wanda *", "words subscribe all carol *")
    do("block bob * carol", "block alice * carol", f"signup carla * {address('carol')}")
    do("words challenge bob alice", "words if 101 alice * zqnever zqplan")
    do("words challenge alice bob", "words move 102 alice * zqa", "words move 102 bob * zqb")
    do("words resign 102 bob *", "cards challenge alice bob")
    for number in (104, 105):
        do("words challenge otter heron", f"words move {number} otter * zqhidden")
        do(f"words move {number} heron * zqb")
    do("words resign 105 heron *", "words seek heron *", "words seek bob * -unrated")
    do("words tournament olga * race -format=contest", "join race alice *", "join race bob *")
    do("start race olga *")
    do("words move 106 alice * zqcontest")
    do("words challenge bob alice -from=101", "words move 108 bob * zqa")
    do("words move 108 alice * zqb", "words resign 108 bob *")
    do("words tournament olga * top -format=ladder", "enter top olga * bob carol sam")
    do("enter top olga * maple", "start top olga *", "leave top maple *")
    do("words tournament otter * classcup", "join classcup heron *")
    do("words tournament heron * classquiet")
    do("words note 101 alice * noteofalice", "words note 104 otter * noteofotter")
    do("signup zed *", "cards pair olga * maple zed", "cards resign 109 zed *")
    _seat_a_guest(club)
    do("words teach 7b olga * play")
    club.configure(tournaments="organisers")
    otter = club.home.store.players.named("otter")
    club.rows(
        "INSERT INTO addresses (player, address, state) VALUES (?, ?, 'claimed')",
        otter.id,
        "mistyped@example.org",
    )
    club.rows("UPDATE ratings SET mu = 987654321, sigma = 1e8 WHERE player = ?", otter.id)
    # Chat is off in a closed group, but its boards may have talk from when it was on.
    with club.home.store.writing():
        for number, userid in ((101, "bob"), (102, "bob"), (104, "heron")):
            position = loading.load_number(club.home.club(), number)
            writer = club.home.store.players.named(userid)
            keep(club.home.club(), position, writer, f"talkof{userid}")
    assert [seat.userid for seat in club.home.store.boards.seats(106)] == ["alice"]
