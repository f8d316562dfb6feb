"""Mail about an account's password, which goes to all its addresses and ahead of other mail."""

from pbem.club.accounts import unconfirmed
from pbem.club.clocks.local_time import moment
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.letters.suppression import mailbox
from pbem.club.rates import Rate
from pbem.drawing import Prose
from pbem.errors import Code, Refusal, Remedy, over_limit
from pbem.settings import HOUR
from pbem.store.outbox import MailKind
from pbem.store.players import Player


def send(club: Club, player: Player, letter: Letter) -> None:
    if uid := sending.to_player(club, player, letter):
        club.store.outbox.set_kind(uid, MailKind.CODE)


def check_reachable(club: Club, player: Player) -> None:
    """Refuses unless a mail could go now to one of the player's addresses."""
    boxes = {a: mailbox(club, a) for a in sending.mailable_addresses(club, player)}
    if not boxes:
        raise Refusal(
            Code.NO_ADDRESS,
            f"{player.userid} has no address, so no code can be sent. A group's organiser, or the"
            " server's operator, can set a new password.",
        )
    limits = [
        unconfirmed.full_limit(club, box.key, is_code=True)
        if unconfirmed.is_limited(club, address)
        else None
        for address, box in boxes.items()
        if not box.stopped
    ]
    if not limits:
        raise Refusal(
            Code.NO_ADDRESS,
            f"No code was sent, because mail to {player.userid} has bounced or been stopped."
            " Reply to any of our earlier mails to start it again, or ask the operator.",
        )
    if (until := Rate.SENT.full_until(club)) and until > club.now + HOUR:  # the code would be stale
        raise over_limit(
            "No code was sent, because the server has sent all the mail that it may today",
            "sent_per_day",
            f"Try again after {moment(until)}.",
        )
    if all(limits):
        setting, until = min(filter(None, limits), key=lambda full: full.until)
        raise over_limit(
            f"No code was sent, because {player.userid} has no confirmed address, and no more mail"
            " may go to an unconfirmed one for now",
            setting,
            f"Try again after {moment(until)}.",
        )


def password_changed(club: Club, player: Player) -> Letter:
    """Tells the owner, in case it was not their doing. Returns the letter."""
    letter = server_letter(
        f"password of {player.userid} changed",
        Prose(f"The password of {player.userid} has been changed."),
        Prose(
            "Replies to earlier mails no longer count as moves. For fresh ones, send:"
            f" all show {player.userid}"
        ),
        Remedy("If you did not want this", f"forgot {player.userid}"),
    )
    send(club, player, letter)
    return letter
