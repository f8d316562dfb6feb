"""Who acts, and what they had seen when they did."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club.reply_tokens import ReplyToken


class Operator:
    """Whoever can run pbem on the home."""

    door = "shell"


class Server:
    """The clocks, the robots and delivery."""

    door = "server"


class Sender(NamedTuple):
    """The writer of a mail. Anyone can forge the address, unless it is proven."""

    address: str
    message_id: str | None = None  # so that answers join its thread
    token: ReplyToken | None = None  # with a good signature
    is_authenticated: bool = False  # by DMARC, DKIM or SPF, for the address's own domain
    name: str = ""  # on the From line

    @property
    def door(self) -> str:
        return "mail"


class Visitor(NamedTuple):
    """Someone on the web."""

    player: int | None = None  # whom they have logged in as
    client: str = ""  # their network address, by which they are held to limits
    sends_commands: bool = False  # and is not just looking at pages
    is_guest: bool = False  # that player is one, and has no account
    key: str = ""  # the name of the key that is their login, if one is

    @property
    def door(self) -> str:
        return "web"


class ShellLogin(Visitor):
    """A key's holder in the operator's shell. It has a visitor's rights, with no hourly limits."""

    @property
    def door(self) -> str:
        return "shell"


Actor = Operator | Server | Sender | Visitor
OPERATOR = Operator()
SERVER = Server()


class SeenBoard(NamedTuple):
    """What the mail or page being answered showed. It needs no proof: it can only refuse a move."""

    board: int
    revision: int
    offer: int = 0
    is_preview: bool = False  # it showed moves that had not been played


class Seen(NamedTuple):
    boards: Sequence[SeenBoard] = ()
    written_at: int | None = None  # by a mail's Date

    def of(self, board: int) -> list[SeenBoard]:
        return [seen for seen in self.boards if seen.board == board]


NOTHING_SEEN = Seen()
