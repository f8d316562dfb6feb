"""More time, which a player gives their opponent."""

from pbem.club.clocks import setting
from pbem.club.clocks.local_time import length_in_words
from pbem.club.context import Club
from pbem.club.letters.announcements import announce
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import PlayerInput
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal
from pbem.store.notices import Notice, NoticeKind
from pbem.store.players import Player


def receiver(position: Position, giver: Player) -> Player:
    """Nobody else may be kept waiting by it."""
    others = [player for player in position.still_playing if player.id != giver.id]
    if position.board.tournament:
        raise Refusal(Code.NO_CLOCK, "In a tournament, only an organiser can give more time.")
    if len(others) > 1:
        raise Refusal(Code.NO_CLOCK, "More time can be given only when two are playing.")
    if not others or others[0].is_robot:
        raise Refusal(Code.NO_CLOCK, "You have no opponent with a clock on this board.")
    if position.mover != others[0] and "totaltime" not in position.board.options:
        raise Refusal(
            Code.NO_CLOCK,
            f"{others[0].userid}'s clock is not running. Give time on their turn.",
        )
    return others[0]


def give_time(
    club: Club, position: Position, seconds: int, player_input: PlayerInput
) -> BoardLetter:
    giver = player_input.player
    opponent = receiver(position, giver)
    setting.give(club, position.board, opponent.id, seconds)
    given = f"{giver.userid} has given {opponent.userid} {length_in_words(seconds)} more."
    return announce(club, position, [Notice(NoticeKind.TIME, given)], player_input)
