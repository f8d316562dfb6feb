"""A look-up starts quickly because it loads little. `make bench` has the time."""

import subprocess
import sys

import pytest

from pbem.commands import TABLE
from pbem.store import Store

SHOW = """
import atexit, sys
from pbem.cli.program import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""
NOT_FOR_A_LOOK_UP = (
    "pbem.club.boards",
    "pbem.club.groups",
    "pbem.club.letters.sending",
    "pbem.club.results",
    "pbem.club.tournaments",
    "pbem.mail",
    "pbem.printing",
    "pbem.robots",
    "pbem.service",
    "pbem.web",
    "multiprocessing",
    "passlib",
    "PIL",
    "sqlite_utils",
)
MOST_MODULES = 135  # of ours, at about a third of a millisecond each


def test_showing_a_board_loads_one_family_and_nothing_that_writes(game):
    words = [sys.executable, "-c", SHOW, "--home", game.path, "trilbert", "show", "101"]
    shown = subprocess.run(words, capture_output=True, text=True, check=True)
    assert "It is alice's turn." in shown.stdout
    loaded = shown.stderr.split()
    assert [name for name in loaded if name.startswith(NOT_FOR_A_LOOK_UP)] == []
    assert [name for name in loaded if "pbem.commands." in name] == ["pbem.commands.viewing"]
    assert sum(name.startswith("pbem") for name in loaded) <= MOST_MODULES


def test_all_the_forms_of_a_verb_are_in_one_family():
    """The table stops loading families at the first that has the verb."""
    forms, families = TABLE.game_forms(), {}
    for word in {word for form in forms for word in (form.name, form.shortest, *form.also)}:
        families[word] = {form.run.__module__ for form in forms if form.answers_to(word)}
    assert {word: found for word, found in families.items() if len(found) > 1} == {}


@pytest.mark.parametrize("name", Store.__annotations__)
def test_each_group_of_statements_is_found_by_its_name(empty_club, name):
    assert type(getattr(empty_club.home.store, name)).__name__ == Store.__annotations__[name]
