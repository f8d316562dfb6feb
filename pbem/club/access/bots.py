"""Bots are accounts that programs play. They meet people only when those people choose it."""

from collections.abc import Sequence

from pbem.club.access.viewer import Viewer
from pbem.club.context import Club
from pbem.errors import Code, Refusal
from pbem.store.players import BOT_ENDING, Player
from pbem.store.tournaments import Tournament


def _is_person(player: Player) -> bool:
    return not (player.is_bot or player.is_robot)


def may_approach(player: Player, other: Player) -> bool:
    """With a challenge, a message, or by taking up a seek."""
    return not (player.is_bot and _is_person(other))


def check_may_approach(player: Player, others: Sequence[Player]) -> None:
    if not all(may_approach(player, other) for other in others):
        raise Refusal(Code.NOT_ALLOWED, "A bot meets a person only when that person asks.")


def check_people_chose_bots(viewer: Viewer, seated: Sequence[Player]) -> None:
    """A challenge needs no password, so it need only seem to come from each of the people."""
    club, bots = viewer.club, [player for player in seated if player.is_bot]
    if not bots or viewer.may_arrange_for(seated):
        return
    sender = "" if viewer.login else club.sender or ""
    asking = [p for p in seated if viewer.is_(p.id) or club.store.players.address_state(p, sender)]
    check_may_approach(bots[0], [player for player in seated if player not in asking])


def why_not_for(tournament: Tournament, player: Player) -> Refusal | None:
    if player.is_robot or player.is_bot == bool(tournament.for_bots):
        return None
    whom = "bots" if tournament.for_bots else "people"
    return Refusal(Code.NOT_ALLOWED, f"{tournament.name} is for {whom}, so not {player.userid}.")


def check_may_be_called(club: Club, player: Player, userid: str) -> None:
    """A bot's userid is its mark, so a new userid may declare an account a bot."""
    if player.is_bot == userid.endswith(BOT_ENDING):
        return
    if player.is_bot:
        why = f"A bot stays a bot, so its userid must end in {BOT_ENDING}."
        raise Refusal(Code.BAD_USERID, why, "new_userid")
    store = club.store
    if store.listings.has_met_others(player.id) or store.groups.of(player.id):
        raise Refusal(
            Code.BAD_USERID,
            f"A userid that ends in {BOT_ENDING} is a bot's, and {player.userid} has been among"
            " others as a person. Sign the bot up with an account of its own.",
            "new_userid",
        )
