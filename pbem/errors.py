"""The ways in which a command can fail."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple


class Code(StrEnum):
    """Why a command failed. Programs rely on these, and docs/program.md lists them."""

    # Words that are not understood
    UNKNOWN_COMMAND = auto()
    UNKNOWN_TOPIC = auto()
    MISSING_ARGUMENT = auto()
    BAD_ARGUMENT = auto()
    BAD_OPTION = auto()
    WRONG_PLAYER_COUNT = auto()
    NO_COMMAND = auto()

    # Accounts
    UNKNOWN_PLAYER = auto()
    WRONG_PASSWORD = auto()
    WRONG_KEY = auto()
    UNKNOWN_KEY = auto()
    TOO_MANY_TRIES = auto()
    SUSPENDED = auto()
    USERID_TAKEN = auto()
    BAD_USERID = auto()
    BAD_PASSWORD = auto()
    BAD_ADDRESS = auto()
    NO_ADDRESS = auto()
    BAD_CODE = auto()
    NOTHING_TO_VERIFY = auto()
    SIGNUP_CLOSED = auto()
    NO_VACATION = auto()
    UNKNOWN_GROUP = auto()
    NOT_A_MEMBER = auto()
    BAD_LIST = auto()

    # Boards
    UNKNOWN_BOARD = auto()
    WRONG_GAME = auto()
    GAME_MISSING = auto()
    GAME_FAULT = auto()
    PRIVATE_BOARD = auto()
    NO_SUCH_MOVE = auto()
    NOT_YOUR_BOARD = auto()
    GAME_OVER = auto()
    NOT_A_PLAYER = auto()
    SAME_PLAYER = auto()
    UNWILLING = auto()
    NOT_FOR_ROBOTS = auto()
    NO_DEAL = auto()
    WRONG_DIGEST = auto()
    UNKNOWN_SEEK = auto()
    BAD_RECORD = auto()
    NO_REVIEW = auto()
    STILL_PLAYING = auto()
    NO_HINT = auto()

    # Moves
    UNREADABLE_MOVE = auto()
    ILLEGAL_MOVE = auto()
    AMBIGUOUS_MOVE = auto()
    NOT_YOUR_TURN = auto()
    WRONG_MOVE_NUMBER = auto()
    POSSIBLE_RESEND = auto()
    NO_SWAP = auto()

    # Offers and plans
    OFFER_OPEN = auto()
    NO_OFFER = auto()
    ALREADY_AGREED = auto()
    NO_UNDO = auto()
    NO_DRAW = auto()
    CANNOT_PLAN = auto()
    YOUR_TURN = auto()
    BAD_LINE = auto()
    NOTHING_SUBMITTED = auto()

    # Replies
    STALE_REPLY = auto()
    BAD_TOKEN = auto()
    WRONG_ADDRESS = auto()
    WRONG_BOARD = auto()
    UNREADABLE_BODY = auto()

    # Tournaments
    UNKNOWN_TOURNAMENT = auto()
    BAD_NAME = auto()
    ALREADY_STARTED = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    TOO_FEW_PLAYERS = auto()
    CANNOT_CLIMB = auto()
    NOT_PAIRED = auto()

    # Other
    LIMIT = auto()
    GAVE_UP = auto()
    EMPTY = auto()
    NESTED = auto()
    CHAT_OFF = auto()
    NOT_ALLOWED = auto()
    MAIL_ONLY = auto()
    UNKNOWN_GAME = auto()
    UNKNOWN_MAIL = auto()
    NO_CLOCK = auto()
    FAULT = auto()


class Remedy(NamedTuple):
    """A next step, as a command. Mail and the shell give its text, and a page gives a button."""

    purpose: str  # such as "For a new one"
    command: str

    @property
    def text(self) -> str:
        return f"{self.purpose}, send: {self.command}"


class Refusal(Exception):
    """The command was understood and will not be done.

    The message is shown and mailed, so it never repeats a word that might be a password.
    `field` is the argument or `-option` at fault, if one is. If the message names a command, an
    option or a setting, `on_page` says the same without it.
    """

    exit_code = 1

    def __init__(
        self,
        code: Code,
        message: str,
        field: str = "",
        remedy: Remedy | None = None,
        *,
        on_page: str = "",
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.field = field
        self.remedy = remedy
        self.on_page = on_page or message

    def __str__(self) -> str:
        return f"{self.message} {self.remedy.text}" if self.remedy else self.message


def passes(check: Callable[..., object], *arguments: object) -> bool:
    """So that a door offers only what would be allowed."""
    try:
        check(*arguments)
    except Refusal:
        return False
    return True


def over_limit(what: str, setting: str, then: str = "") -> Refusal:
    """`what` is a sentence without its full stop, after which mail names the setting."""
    message, on_page = f"{what} (limits.{setting}). {then}", f"{what}. {then}"
    return Refusal(Code.LIMIT, message.strip(), on_page=on_page.strip())


class Misunderstood(Refusal):
    """The words are not a command."""

    exit_code = 2


class TryLater(Exception):
    """The mail cannot be taken now. Its sender keeps it and tries again."""

    def __init__(self, what: str, setting: str = "") -> None:
        super().__init__(f"{what} (limits.{setting})" if setting else what)
        self.on_page = what


class HomeError(Exception):
    """The home, its settings or its database cannot be used until the operator acts."""
