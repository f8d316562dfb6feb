import pytest

from tests.groups.classes import import_names, make_teacher


@pytest.fixture
def logins(club):
    """The group 7b, of otter, heron and maple. alice is an organiser."""
    club.configure(organisers=("alice",))
    return import_names(club, "7b", "Ann Lee", "Ben Okafor", "Zoë Müller")


@pytest.fixture
def two_classes(club):
    """alice teaches 7b, of otter, heron and maple. bob teaches 8a, of comet. Gives the logins."""
    logins = import_names(club, "7b", "Ann Lee", "Ben Okafor", "Zoë Müller")
    logins += import_names(club, "8a", "Dan Roe")
    make_teacher(club, "alice", "7b")
    make_teacher(club, "bob", "8a")
    return {login.userid: f"{login.userid} {login.password}" for login in logins}
