"""The site's quickest way to a board. Nobody types this command."""

from pbem.club import access
from pbem.club.accounts import guests, players
from pbem.club.boards import pairing
from pbem.club.letters.player_input import PlayerInput
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import unlisted


def _play_now(call: Call) -> Reply:
    """A visitor who is nobody yet becomes a guest, and has the first seat."""
    club, player = call.club, call.viewer.reader
    if not player or player.is_guest:
        access.check_takes_guests(club)
    player = player or guests.admit(club)
    robots = players.seat_takers(club, ["robot-easy"] * (call.game.players[0] - 1))
    begun = pairing.begin(call.viewer, call.game, [player, *robots], {}, PlayerInput(player))
    return Reply([], begun.position)


PLAY_NOW = unlisted("GAME now", _play_now, writes=True)
