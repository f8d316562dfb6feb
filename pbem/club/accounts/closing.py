"""Closing an account."""

from pbem.club.accounts import addresses, erasure
from pbem.club.accounts.players import set_password
from pbem.club.boards import board_log, turns
from pbem.club.context import Club
from pbem.club.letters.player_input import PlayerInput
from pbem.club.model import loading
from pbem.club.model.player_leaving import PlayerLeaving
from pbem.store.players import Player, PlayerStatus


def sign_off(club: Club, player: Player) -> int:
    """Returns how many boards were resigned. The userid stays, for finished games' sake."""
    erasure.note_traces(club, player)
    addresses.erase(club, player)
    club.publish(PlayerLeaving(player.id))
    resigned = 0
    for board in club.store.boards.select(None, [player], "active"):
        if not (position := loading.try_load(club, board, "a resignation")):
            board_log.cancel_unread(club, board)
        elif any(each.id == player.id for each in position.still_playing):
            turns.resign(club, position, PlayerInput(position.players[player.id]))
            resigned += 1
    set_password(club, player, None)
    club.store.groups.erase_name(player.id)
    club.store.talk.erase(player.id)
    club.store.seeks.end_all(player.id)
    club.store.lessons.erase(player.id)
    club.store.puzzles.erase(player.id)
    club.store.profiles.erase(player.id)
    club.store.players.set_status(player, PlayerStatus.GONE)
    return resigned
