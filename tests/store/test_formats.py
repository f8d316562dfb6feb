"""Each format's dump has a board of every game. Never edit one: add the next beside it."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from pbem.club.rates import Rate
from pbem.errors import HomeError
from pbem.store import Store
from pbem.store.rows import with_utils
from pbem.workers.tournaments import advance
from tests.harness import ClubUnderTest, program
from tests.web.serving import Client, web_door

FORMATS = Path(__file__).parent / "formats"


def restore(version, home, clock, *changes):
    with closing(sqlite3.connect(home / "pbem.db")) as database:
        database.executescript(";".join([(FORMATS / f"{version}.sql").read_text(), *changes]))
        [(last_signup,)] = database.execute("SELECT max(created_at) FROM players")
    clock.move_to(datetime.fromtimestamp(last_signup + 60, UTC))


@pytest.mark.parametrize("version", sorted(dump.stem for dump in FORMATS.glob("*.sql")))
def test_a_stored_club_opens_whole(version, tmp_path, clock):
    restore(version, tmp_path, clock)
    boards = json.loads((FORMATS / f"{version}.json").read_text())

    assert f"all {len(boards)} boards replay" in program(tmp_path, "check").stdout
    empty_club = ClubUnderTest(tmp_path)
    with empty_club.home:
        for board in boards:
            assert empty_club.board(board["number"], board["game"]).items() >= board.items()
        assert [mail.subject for mail in empty_club.new_mail()] == ["Trilbert Board 114 alice"] * 6
        assert (
            empty_club.do("trilbert move 114 bob secret2 accept")["board"]["status"] == "finished"
        )


def test_the_seeks_of_format_1_can_be_taken_up(tmp_path, clock):
    restore(1, tmp_path, clock, "INSERT INTO availability VALUES ('trax', 2, 1, 9, 2, 1798198437)")
    club = ClubUnderTest(tmp_path)
    with club.home:
        [seek] = club.do("seeks")["data"]["seeks"]
        assert (seek["game"], seek["userid"], seek["count"]) == ("trax", "bob", 2)
        board = club.do(f"takeup carol secret3 {seek['number']}")["board"]
        assert sorted(board["players"]) == ["bob", "carol"]
        assert club.rows("SELECT most FROM availability WHERE player = 2") == [(9,)]


def test_what_format_2_added_opens_too(tmp_path, clock):
    restore(2, tmp_path, clock)
    assert "Émile" in program(tmp_path, "admin", "players", "--group", "7b").stdout
    club = ClubUnderTest(tmp_path)
    with club.home:
        for line, words in {
            "trax talk 115 erin secret5": "Good luck",
            "trax note 115 erin secret5": "Watch the corner",
            "set dave secret4": "Europe/Paris",
            "block dave secret4": "carol",
            "seeks": "-totaltime=10",
        }.items():
            assert words in club.do(line)["text"]
        assert club.do("trilbert review 116")["data"]["turning_point"] == 3
        assert club.do("trax move 115 dave secret4 accept")["board"]["moves"] == ["@0/"]
        club.do("brick resign 118 dave secret4")
        advance(club.home)
        assert "finished" in club.do("crosstable spring")["text"]


def test_what_format_3_added_opens_too(tmp_path, clock):
    restore(3, tmp_path, clock)
    club = ClubUnderTest(tmp_path)
    with club.home, web_door(club) as port:
        key = "Bearer pbem_1b612723fb12d127d3554abd6a7b40264eb9a4a8"
        turns = Client(f"http://127.0.0.1:{port}").get("/turns", Authorization=key)
        assert 119 in [board["number"] for board in json.loads(turns)["boards"]]
        club.do("hex send 119 alice secret1")
        assert "keep to the left" in club.do("hex talk 119 bob secret2")["text"]
        assert club.refusal("join engines carol secret3") == "not_allowed"
        club.do("group stop 7b bob secret2")


def test_the_counts_of_format_2_still_count(tmp_path, clock):
    soon = "(SELECT max(created_at) + 600 FROM players)"
    restore(
        2,
        tmp_path,
        clock,
        *[f"INSERT INTO tallies VALUES ('reset_codes_per_hour', 'x', {soon})"] * 2,
        f"""INSERT INTO allowances VALUES ('x', {soon} - 3600, '{{"commands_per_hour": 7}}')""",
        f"INSERT INTO mailboxes (key, idle_mails, idle_at) VALUES ('x', 4, {soon} - 600)",
    )
    with ClubUnderTest(tmp_path).home as home:
        rates = Rate.RESET_CODES, Rate.COMMANDS, Rate.IDLE_MAILS
        assert [rate.count(home.club(), "x") for rate in rates] == [2, 7, 4]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("bob rejects the offer.", ["offer"]),
        ("That ends bob's offer of a draw.", ["offer"]),
        ("bob has swapped.", ["other"]),
        ("A new game has begun.", []),
    ],
)
def test_a_notice_of_format_2_gets_a_kind(tmp_path, clock, text, kinds):
    quoted = text.replace("'", "''")
    restore(2, tmp_path, clock, f"REPLACE INTO notices VALUES (115, 1, '{quoted}')")
    with closing(Store(tmp_path / "pbem.db")) as store:
        assert store.notices.on(115, 1) == [(kind, text) for kind in kinds]


def shape(connection):
    """Every table, with its columns, rules and indexes, whatever the layout of their SQL."""
    return {
        table.name: (
            table.columns,
            table.foreign_keys,
            sorted("".join(check.check.split()) for check in table.checks),
            sorted(
                (index.name, index.unique, index.partial, index.columns) for index in table.indexes
            ),
            {trigger.name: trigger.sql.split() for trigger in table.triggers},
            [words in table.schema for words in ("WITHOUT ROWID", "AUTOINCREMENT")],
        )
        for table in with_utils(connection).tables
    }


def test_an_upgraded_database_has_the_shape_of_a_new_one(empty_club, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript((FORMATS / "1.sql").read_text())
    with closing(Store(tmp_path / "old.db")) as upgraded:
        assert shape(upgraded.db) == shape(empty_club.home.store.db)


def test_an_upgrade_that_fails_at_its_end_leaves_format_1_as_it_was(tmp_path, clock):
    restore(1, tmp_path, clock, "CREATE TABLE keys (x)")  # the last that format 3 makes

    def dump():
        with closing(sqlite3.connect(tmp_path / "pbem.db")) as database:
            return [*database.iterdump(), *database.execute("PRAGMA user_version")]

    before = dump()
    with pytest.raises(HomeError, match="is as it was: table keys already exists"):
        Store(tmp_path / "pbem.db")
    assert dump() == before


def test_groups_are_closed_and_given_their_tournaments(tmp_path, clock):
    restore(
        2,
        tmp_path,
        clock,
        "UPDATE player_groups SET chat = 1, hidden = 0",
        "INSERT INTO tournaments VALUES ('cup', 'trax', 'swiss', '{}', NULL, NULL, NULL, 0, 0,"
        " NULL, NULL, 'open', 0)",
        "INSERT INTO entrants (tournament, player, rank, played_at)"
        " VALUES ('cup', 6, 1, 0), ('cup', 7, 2, 0), ('cup', 2, 3, 0)",
    )
    club = ClubUnderTest(tmp_path)
    with club.home:
        assert club.rows("SELECT chat, hidden FROM player_groups") == [(0, 1)]
        assert club.refusal("join cup carol secret3") == "private_board"
        assert club.rows("SELECT group_id FROM tournaments WHERE name = 'spring'") == [(None,)]


def test_userids_that_were_given_up_before_stay_taken(tmp_path, clock):
    acts = (
        "Renamed zed to zeb.",
        "Renamed zeb to bob.",
        "Removed una, who is now erin. Cancelled: 0.",
    )
    restore(2, tmp_path, clock, *(f"INSERT INTO admin_log VALUES (NULL, 0, '{a}')" for a in acts))
    club = ClubUnderTest(tmp_path)
    with club.home:
        for userid in ("zed", "zeb", "una"):
            assert club.refusal(f"signup {userid} secret9") == "userid_taken"


def test_every_board_that_has_ended_gets_its_cause(tmp_path, clock):
    restore(2, tmp_path, clock)
    club = ClubUnderTest(tmp_path)
    with club.home:
        causes = club.rows("SELECT DISTINCT status, cause FROM boards")
    assert all((status == "active") == (cause is None) for status, cause in causes)
    assert ("finished", "won") in causes
