import pytest

from pbem.settings import Imap
from tests.harness import write
from tests.service.daemons import PASSWORD, Dovecot, need, open_folder
from tests.service.mailboxes import read


@pytest.fixture
def dovecot(request):
    """An indirect parameter is added to its settings."""
    need("dovecot")
    with open_folder() as folder, Dovecot(folder, getattr(request, "param", "")) as running:
        yield running


@pytest.fixture
def account(game, dovecot):
    ca_file = str(dovecot.folder / "ca.pem")
    account = Imap("127.0.0.1", dovecot.port, "tls", "games", PASSWORD, ca_file=ca_file)
    game.configure(imap=account)
    dovecot.append(write("alice", "trilbert resign 101 alice secret1"))  # from before set-up
    read(game)
    return account
