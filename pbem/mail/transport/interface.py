"""What delivery needs of a way out."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from pbem.store.outbox import Delivery, Mail


class Fault(Enum):
    """What a failure is about."""

    WAY_OUT = auto()  # nothing can go at the moment
    ACCOUNT = auto()  # our sender, login or quota, beyond doubt
    LIKELY_ACCOUNT = auto()  # unless other mail goes
    UNKNOWN = auto()  # our account, if it meets two recipients and no other mail goes
    FOR_NOW = auto()  # this mail or address, but it may pass
    TOO_LARGE = auto()
    NO_SUCH_ADDRESS = auto()


class Failure(NamedTuple):
    fault: Fault
    reason: str  # for people, with no address in it
    reply_code: str | None = None  # such as "550 5.7.1"; unlike the words, it holds no session's id
    refuses_content: bool = False  # for good, and only once the relay had seen the mail


class Transport(Protocol):
    repeats_safely: bool  # sending a mail again after a crash makes no second copy

    def is_open(self) -> bool:
        """Whether mail is worth trying, as far as can be told without sending one."""

    def send(
        self, mail: Mail, deliveries: Sequence[Delivery], compose: Callable[[], bytes]
    ) -> dict[int, Failure]:
        """The failures, by the delivery's id. It composes only a mail that can go."""

    def settle(self) -> Failure | None:
        """Makes all that was sent safe from a power cut. A failure counts for all of it."""

    def close(self) -> None: ...
