"""Reads the yes that confirms an address, takes up an invitation or unsubscribes."""

from collections.abc import Callable, Sequence

from pbem.club.accounts import one_use_codes
from pbem.club.reply_tokens import Purpose, ReplyToken
from pbem.commands import accounts, invitations
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import Line
from pbem.dispatch.table import unlisted
from pbem.language.phrases import is_greeting
from pbem.language.table import Command
from pbem.language.words import plain, split
from pbem.language.yes_or_no import read_answer
from pbem.store.codes import CodePurpose


def _confirm_address(call: Call) -> Reply:
    return accounts.confirm_address(call, one_use_codes.answered(call.club, CodePurpose.VERIFY))


_YES: dict[Purpose, Callable[..., Reply]] = {
    Purpose.VERIFY: _confirm_address,
    Purpose.INVITE: invitations.take_up_invitation,
    Purpose.UNSUBSCRIBE: invitations.unsubscribe,
}


def read_yes(token: ReplyToken, lines: Sequence[str]) -> list[Line]:
    """For a mail that is not about a board. Nothing, if the reply is not a yes."""
    first = next((line for line in lines if line and not is_greeting(line)), "")
    answer, words = read_answer(first), [plain(word).strip(".,!") for word in split(first)]
    is_yes = words[:1] == ["yes"] or bool(answer and answer.is_yes)
    if not is_yes and token.purpose != Purpose.INVITE:
        return []
    name = [plain(word).strip(".,!") for word in split(answer.rest)] if answer else words[1:]
    form = unlisted("yes [WORDS ...]", _YES[token.purpose], writes=True)
    return [Line(Command(form, None, {"WORDS": name * is_yes}, {}), idle=not is_yes)]
