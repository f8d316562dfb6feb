import gc
import os
import pickle
import random
import shutil
import sys
import tempfile
from contextlib import ExitStack
from functools import lru_cache
from types import SimpleNamespace

import freezegun
import pytest
from hypothesis import settings

from pbem.club.accounts import passwords
from pbem.club.home import Home
from pbem.drawing import png
from pbem.settings import Settings
from tests.forking import CHEAP_HASH
from tests.harness import ClubUnderTest

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# The usual list would show threads the real time. pytest needs it, for its durations. The others
# never call our code, and have hundreds of modules that each freezing would search.
freezegun.configure(
    default_ignore_list=[
        "_pytest.timing",
        *"dns fontTools networkx openpyxl PIL playwright pygments selenium urllib3".split(),
    ]
)
passwords._COST = CHEAP_HASH
# Or each of the hundreds of processes that tests start would compile the whole program.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At the usual threshold, collecting garbage is a sixth of the run.
gc.set_threshold(100_000)
# Every commit and every mail is flushed, which costs nothing in memory.
if os.path.isdir("/dev/shm") and shutil.disk_usage("/dev/shm").free > 2**31:
    tempfile.tempdir = os.environ.setdefault("TMPDIR", "/dev/shm")


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a disk, a server or a browser."""
    return os.cpu_count() + 1


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No test may meet the developer's home, relay or login."""
    for name in list(os.environ):
        if name.startswith("PBEM_") and name != "PBEM_CASES":
            monkeypatch.delenv(name)
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "default-home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch, request):
    """A test gets the same deals at each run. In a rare one, no Kaliko hand can open the game."""
    _seed_deals(monkeypatch, request.node.nodeid)


def _seed_deals(monkeypatch, seed):
    chance = random.Random(seed)
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("pbem.club.model.position.secrets", seeded)


@pytest.fixture(scope="session")
def _empty_home(tmp_path_factory):
    """Copying a database is ten times as quick as making one."""
    with Home(tmp_path_factory.mktemp("empty"), Settings()) as home:
        pass
    return home.path


@pytest.fixture(scope="session")
def _encode_once():
    """Hundreds of tests mail the same few pictures."""
    encode = png.encode
    remembered = lru_cache(2048)(lambda pickled: encode(pickle.loads(pickled)))
    return lambda scene: remembered(pickle.dumps(scene._replace(targets=())))


@pytest.fixture
def empty_club(tmp_path, monkeypatch, _empty_home, _encode_once):
    """An empty club."""
    monkeypatch.setattr(png, "encode", _encode_once)
    shutil.copytree(_empty_home, tmp_path / "home")
    club = ClubUnderTest(tmp_path / "home")
    with club.home:
        yield club


@pytest.fixture(scope="session")
def _filled():
    """For each function that has filled a club, that club."""
    return {}


@pytest.fixture
def filled_club(tmp_path, tmp_path_factory, monkeypatch, _encode_once, _filled):
    """`filled_club(fill)` is a club as `fill` leaves an empty one. `fill` runs only once."""

    def filled_club(fill):
        if fill not in _filled:
            first = ClubUnderTest(tmp_path_factory.mktemp("filled"))
            with first.home, monkeypatch.context() as while_filling:
                _seed_deals(while_filling, fill.__name__)
                fill(first)
            _filled[fill] = first
        club = ClubUnderTest(shutil.copytree(_filled[fill].path, tmp_path / "home"))
        club.home.settings = _filled[fill].home.settings
        stack.enter_context(club.home)
        return club

    monkeypatch.setattr(png, "encode", _encode_once)
    with ExitStack() as stack:
        yield filled_club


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
