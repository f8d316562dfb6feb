"""What every act of the club is given: the store, the settings, the time, and who acts."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.club.actors import SERVER, Actor, Operator, Seen, Sender, Visitor
from pbem.club.reply_tokens import ReplyToken
from pbem.settings import Settings
from pbem.store import Store
from pbem.store.players import MAILABLE, Player


class Club(NamedTuple):
    store: Store
    settings: Settings
    now: int
    actor: Actor
    seen: Seen
    publisher: Callable[["Club", object], None]  # handed in, since subscribers lie above this
    organiser: Player | None = None  # whose login is behind one of the operator's acts

    def as_server(self) -> "Club":
        return self._replace(actor=SERVER)

    def publish(self, event: object) -> None:
        self.publisher(self, event)

    def record(self, act: str) -> str:
        """In the admin log, which gets no real name. Returns the act, as its report."""
        by = f" (By {self.organiser.userid}.)" if self.organiser else ""
        self.store.admin_log.add(act + by, self.now)
        return act

    @property
    def authority(self) -> str:
        """Who the players are told has done such an act."""
        return "The organiser" if self.organiser else "The server's operator"

    @property
    def is_operator(self) -> bool:
        return isinstance(self.actor, Operator)

    @property
    def sender(self) -> str | None:
        """The From address, if a mail is being handled."""
        return self.actor.address if isinstance(self.actor, Sender) else None

    @property
    def sender_is_authenticated(self) -> bool:
        return isinstance(self.actor, Sender) and self.actor.is_authenticated

    @property
    def message_id(self) -> str | None:
        return self.actor.message_id if isinstance(self.actor, Sender) else None

    @property
    def token(self) -> ReplyToken | None:
        return self.actor.token if isinstance(self.actor, Sender) else None

    @property
    def web_player(self) -> int | None:
        return self.actor.player if isinstance(self.actor, Visitor) else None

    @property
    def key(self) -> str:
        """The name of the key that the actor has shown, if any."""
        return self.actor.key if isinstance(self.actor, Visitor) else ""

    @property
    def is_logged_in_program(self) -> bool:
        """Whether the actor sends commands with a key or an HTTP login."""
        return bool(self.web_player) and not self.is_on_a_page

    @property
    def is_on_a_page(self) -> bool:
        """Whether the actor is someone who taps, and knows no commands."""
        return isinstance(self.actor, Visitor) and not self.actor.sends_commands

    def sender_is(self, player: Player) -> bool:
        """Whether the answer goes to this player: to one of their addresses, or their session."""
        if not self.sender:
            return self.web_player == player.id
        state = self.store.players.address_state(player, self.sender)
        return state in MAILABLE
