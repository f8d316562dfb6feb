"""Issues and looks up one-use codes."""

import re
import secrets

from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.settings import DAY, HOUR
from pbem.store.codes import CodePurpose, OneUseCode
from pbem.store.players import Player

LIFETIMES = {
    CodePurpose.VERIFY: 30 * DAY,
    CodePurpose.INVITE: 30 * DAY,
    CodePurpose.RESET: 2 * HOUR,
}
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_LENGTH = 14  # 69 bits, so guesses need no limit


def issue(
    club: Club,
    purpose: CodePurpose,
    player: Player,
    address: str | None = None,
    game: str | None = None,
    lifetime: int | None = None,
) -> tuple[str, OneUseCode]:
    text = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    code = OneUseCode(0, keyed_digest(club.store, "code", text), player.id, address, game)
    return text, club.store.codes.add(purpose, code, club.now + (lifetime or LIFETIMES[purpose]))


def picked_from(text: str) -> str:
    """The code in what was pasted, which may be its whole line."""
    found = re.findall(rf"\b[{_LETTERS}]{{{_LENGTH}}}\b", text)
    return found[-1] if found else text


def typed(club: Club, purpose: CodePurpose, text: str) -> OneUseCode | None:
    return club.store.codes.by_digest(purpose, keyed_digest(club.store, "code", text), club.now)


def answered(club: Club, purpose: CodePurpose) -> OneUseCode | None:
    """The code that the mail being answered was about, if the answer is from where it went."""
    token, sender = club.token, club.sender or ""
    code = token and club.store.codes.by_id(purpose, int(token.subject), club.now)
    return code if code and (code.address or "").lower() == sender.lower() else None


def player_of(club: Club, code: OneUseCode) -> Player:
    """Whom it is for, or who sent the invitation."""
    return club.store.players.get(code.player)
