import pytest

from tests.mail.replies.boards import Boards


@pytest.fixture(autouse=True)
def _no_pictures(monkeypatch):
    """Drawing them would take most of these tests' time."""
    monkeypatch.setattr("pbem.drawing.raster.to_png", lambda scene: b"")


@pytest.fixture
def boards(club):
    return Boards(club)
