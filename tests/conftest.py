import os
import random
from types import SimpleNamespace

import freezegun
import pytest
from hypothesis import settings

from pbem.club.accounts import passwords
from tests.harness import ClubUnderTest

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
freezegun.configure(default_ignore_list=[])  # or threads would see the real time
# Nearly every test makes three accounts. One that runs the program checks the real cost.
passwords._COST = {"memory_cost": 8, "rounds": 1, "parallelism": 1}


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No test may meet the developer's home or relay."""
    for name in list(os.environ):
        if name.startswith("PBEM_") and name != "PBEM_CASES":
            monkeypatch.delenv(name)
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "default-home"))


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch, request):
    """A test gets the same deals at each run. In a rare one, no Kaliko hand can open the game."""
    chance = random.Random(request.node.nodeid)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("pbem.club.model.position.secrets", seeded)


@pytest.fixture
def empty_club(tmp_path):
    """An empty club."""
    club = ClubUnderTest(tmp_path / "home")
    with club.home:
        yield club


@pytest.fixture
def club(empty_club):
    """With alice, bob and carol."""
    empty_club.sign_up("alice", "bob", "carol")
    return empty_club


@pytest.fixture
def game(club):
    """With board 101, on which alice is to move against bob."""
    club.do("trilbert challenge alice bob")
    club.new_mail()
    return club


@pytest.fixture
def clock():
    with freezegun.freeze_time("2030-01-01 12:00", real_asyncio=True) as frozen:
        yield frozen
