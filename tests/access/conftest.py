import pytest

from tests.groups.classes import import_names


@pytest.fixture
def pupils(club):
    """The userid and password of otter and heron, in 7b, and of maple, in 8a. alice organises."""
    club.configure(organisers=("alice",))
    logins = import_names(club, "7b", "Ann Lee", "Ben Okafor") + import_names(club, "8a", "Dan Roe")
    return [f"{login.userid} {login.password}" for login in logins]
