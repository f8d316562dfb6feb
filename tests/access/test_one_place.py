"""Commands, pages and letters get boards and people only through club/access."""

import ast

import pytest

from tests.harness import ROOT

GUARDED = {
    *("boards", "players", "groups", "tournaments", "seeks", "talk", "plans", "blocks"),
    *("results", "listings", "profiles", "interests"),
}
# These write, or read of a board or player that the caller has been granted already.
ANYWHERE = {
    *("blocks.add", "blocks.remove", "talk.save_note", "players.save_preferences"),
    *("players.address_state", "players.addresses", "players.set_addresses", "players.owners"),
    *("players.owners_in", "profiles.of", "profiles.save", "results.rating"),
    *(
        "listings.awaited",
        "listings.counts",
        "listings.stamps",
        "listings.waiting_for",
        "listings.rating_history",
    ),
    "listings.awaited",
    *("interests.watch", "interests.stop_watching", "interests.is_watching"),
    *("interests.availability", "interests.save_availability"),
}
IN_LETTERS = {
    *("boards.seats", "boards.log", "boards.first_of_day", "players.get"),
    *("talk.add", "talk.keep_last"),
    *("tournaments.get", "tournaments.pairing_on", "tournaments.entrant", "tournaments.entrants"),
}
FOLDERS = {"commands": ANYWHERE, "pbem/web": ANYWHERE, "pbem/club/letters": ANYWHERE | IN_LETTERS}


def ways_round(source, allowed):
    tree, found = ast.parse(source), []
    methods = {n.value: n.attr for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
    for node in ast.walk(tree):
        if not isinstance(node, ast.Attribute):
            continue
        owner = ast.unparse(node.value).rpartition(".")[2]
        used = f"{node.attr}.{methods.get(node, '*')}"
        if owner == "store" and node.attr in (*GUARDED, "db") and used not in allowed:
            found.append(f"store.{used}")
        if owner == "loading" and node.attr != "after_moves":
            found.append(f"loading.{node.attr}")
    return found


@pytest.mark.parametrize("folder", FOLDERS)
def test_nothing_goes_round_access(folder):
    files = [*(ROOT / folder).rglob("*.py")]
    found = {file.name: ways_round(file.read_text(), FOLDERS[folder]) for file in files}
    assert files
    assert {name: ways for name, ways in found.items() if ways} == {}


@pytest.mark.parametrize(
    "line",
    ["call.club.store.boards.find(1)", "groups = store.groups", "loading.load_number(club, 1)"],
)
def test_a_way_round_is_noticed(line):
    assert ways_round(line, ANYWHERE)


def test_only_access_reads_the_settings_that_grant_rights():
    files = [*(ROOT / "pbem").rglob("*.py"), *(ROOT / "commands").glob("*.py")]
    rights = ("settings.organisers", "settings.broadcasters")
    readers = {f.parent.name for f in files if any(name in f.read_text() for name in rights)}
    assert readers == {"access"}
