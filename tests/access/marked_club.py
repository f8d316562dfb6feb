"""A club in which every private thing carries a marker, and who may read each."""

from pbem.club.actors import OPERATOR
from pbem.club.groups import importing
from pbem.club.groups.class_list import Pupil
from pbem.club.letters.talk import keep
from pbem.club.model import loading
from pbem.workers.tournaments import advance

PASSWORD = "secret-word"
# alice and bob play, wanda watches, both block carol, sam is a stranger, and olga organises.
ADULTS = ["alice", "bob", "wanda", "carol", "sam", "olga"]
CLASSES = {"7b": ["otter", "heron", "maple"], "8a": ["comet"]}
PUPILS = [userid for userids in CLASSES.values() for userid in userids]
INSIDERS = {*CLASSES["7b"], "olga"}
BOARDS = {101: "words", 102: "words", 103: "cards", 104: "words", 105: "words", 106: "words"}
TOURNAMENTS = ["race", "top", "classcup"]


def address(userid):
    return f"mail-{userid}@example.org"


def markers(club):
    """Each with the userids that may read it."""
    return {
        **{address(userid): {userid} for userid in [*ADULTS, *PUPILS]},
        **{f"Real{userid}": INSIDERS for userid in CLASSES["7b"]},
        "Realcomet": {"comet", "olga"},
        "heron": INSIDERS,  # the walk never types this userid
        "classquiet": INSIDERS,  # nor this tournament's name
        "zqhidden": INSIDERS,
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


def fill(club):
    def do(*lines):
        club.do(*(line.replace("*", PASSWORD) for line in lines))
        while advance(club.home):
            pass

    club.configure(organisers=("olga",), rate_limits=False)
    do(*(f"signup {userid} * {address(userid)}" for userid in ADULTS))
    for group, userids in CLASSES.items():
        _import(club, group, userids)
    club.configure(broadcasters=(*ADULTS, *PUPILS))
    do("words subscribe all wanda *", "cards subscribe all wanda *", "words subscribe all carol *")
    do("block bob * carol", "block alice * carol")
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
    do("words tournament olga * top -format=ladder", "enter top olga * bob carol sam")
    do("start top olga *")
    do("words tournament otter * classcup", "join classcup heron *")
    do("words tournament heron * classquiet")
    do("words note 101 alice * noteofalice", "words note 104 otter * noteofotter")
    # Chat is off in a closed group, but its boards may have talk from when it was on.
    with club.home.store.writing():
        for number, userid in ((101, "bob"), (102, "bob"), (104, "heron")):
            position = loading.load_number(club.home.club(), number)
            writer = club.home.store.players.named(userid)
            keep(club.home.club(), position, writer, f"talkof{userid}")
    assert [seat.userid for seat in club.home.store.boards.seats(106)] == ["alice"]
