"""The shortest way to a first game."""

from dataclasses import replace

from pbem.club.accounts import passwordless
from pbem.club.coaching.exercises import FIRST_OPPONENT
from pbem.club.context import Club
from pbem.club.reply_tokens import Purpose
from pbem.commands.challenges import start_with_writer
from pbem.dispatch.call import Call
from pbem.dispatch.identify import writer_without_name
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import command, unlisted
from pbem.dispatch.welcome import welcome
from pbem.errors import Code, Refusal
from pbem.games.registry import AnyGame


@command(
    "play GAME [OPPONENT]",
    f"By mail: starts a game in which you move first, against {FIRST_OPPONENT} unless you name"
    " someone. A newcomer needs no account.",
    "play trax",
    writes=True,
)
def play(call: Call, game: AnyGame, opponent: str | None) -> Reply:
    club = call.club
    writer = writer_without_name(call.viewer)
    if not writer and not club.sender:
        raise Refusal(Code.MAIL_ONLY, f"Name both players: {game.name} challenge USERID robot")
    if not writer and not _may_sign_up(club):
        return welcome(club)
    if not writer:
        writer = passwordless.open_account(club)
        call = replace(call, login=writer, feedback=[passwordless.greeting(writer), *call.feedback])
    opponents = [opponent] if opponent else []
    if not opponent and game.players[-1] > 1:
        opponents = [FIRST_OPPONENT] * max(game.players[0] - 1, 1)
    return start_with_writer(call, game, writer, opponents)


def _may_sign_up(club: Club) -> bool:
    """A reply to our mail proves the address."""
    is_proven = club.token is not None and club.token.purpose == Purpose.WELCOME
    return is_proven and club.settings.signup == "open"


def _welcome(call: Call) -> Reply:
    return welcome(call.club)


WELCOME = unlisted("welcome", _welcome)
