"""The one mail that each entrant gets when a round starts, and the one at the end."""

from collections.abc import Sequence
from itertools import groupby

from pbem.club import access
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.tournaments import ladder, tables
from pbem.club.tournaments.standings import Crosstable, Standing, crosstable
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.drawing.blocks import Link
from pbem.errors import Remedy
from pbem.language.words import listed
from pbem.store.players import Player, PlayerStatus
from pbem.store.topics import Topic, TopicKind
from pbem.store.tournaments import Entrant, Format, Tournament, TournamentStatus

_LEADERS_SHOWN, _MOST_WITH_GAMES = 10, 20


def send_news(club: Club, tournament: Tournament, readers: Sequence[Entrant]) -> None:
    whole = crosstable(club, tournament)
    standings = {standing.entrant.player: standing for standing in whole.standings}
    write = _final_letter if tournament.status == TournamentStatus.FINISHED else _round_letter
    for reader in readers:
        club.store.tournaments.save_entrant(tournament.name, reader._replace(awaits_mail=False))
        player = club.store.players.get(reader.player)
        if reader.can_play and not player.is_robot:
            letter = write(club, whole, standings[reader.player])
            topic = Topic(TopicKind.TOURNAMENT, tournament.name)
            sending.to_player(club, player, letter._replace(topic=topic))


def send_called_off(club: Club, tournament: Tournament, player: Player) -> None:
    text = f"{tournament.name}, {tables.what_it_is(tournament)}, has been called off."
    others = Remedy("For those that are open", "tournaments")
    sending.to_player(club, player, server_letter(f"{tournament.name} is off", Prose(text), others))


def send_table_to_maker(club: Club, tournament: Tournament) -> None:
    """If they are not to get it as a player."""
    if not tournament.maker:
        return
    maker = club.store.players.get(tournament.maker)
    entrant = club.store.tournaments.entrant(tournament.name, maker.id)
    may_see = access.may_see_tournament(access.recipient(club, maker), tournament)
    if maker.status == PlayerStatus.ACTIVE and may_see and not (entrant and entrant.can_play):
        letter = _final_letter(club, crosstable(club, tournament), None)
        topic = Topic(TopicKind.TOURNAMENT, tournament.name)
        sending.to_player(club, maker, letter._replace(topic=topic))


def _round_letter(club: Club, whole: Crosstable, own: Standing) -> Letter:
    tournament, userid = whole.tournament, own.entrant.userid
    name, is_swiss = tournament.name, tournament.format == Format.SWISS
    blocks: list[Block] = [Prose(tables.summary(tournament))]
    if tournament.format == Format.LADDER:
        blocks += [*_leaders(whole, own), *how_to_climb(club, whole, own.entrant)]
    else:
        blocks += _own_games(whole, own)
    if is_swiss and tournament.round > 1:
        blocks += [Prose("The table, with any bye of this round:"), *_leaders(whole, own)]
    leave = f"leave {name} {userid} PASSWORD"
    blocks += [
        Prose("For the whole table, for the rules, or to withdraw, send one of these:"),
        Verbatim(f"    crosstable {name}\n    help tournaments\n    {leave}"),
    ]
    subject = f"round {tournament.round} of {name}" if is_swiss else name
    return server_letter(f"{subject} has started", *blocks, *_link(club, name))


def _own_games(whole: Crosstable, own: Standing) -> list[Block]:
    player = own.entrant.player
    games = [pairing for pairing in own.pairings if pairing.round == whole.tournament.round]
    if not games:
        return [Prose(f"{own.entrant.userid} is not paired in this round.")]
    if not any(pairing.board or pairing.second for pairing in games):
        return [Prose(f"{own.entrant.userid} has the bye in this round, which is worth a point.")]
    rows = []
    for pairing in games:
        names = " v ".join(whole.userids[each] for each in pairing.players)
        ended = f": {tables.game_words(whole, pairing, player)}" if pairing.decision else ""
        rows.append((f"Board {pairing.board or '-'}", names + ended))
    section = f", in section {own.entrant.section}" if whole.sections > 1 else ""
    if whole.tournament.format == Format.CONTEST:
        how = "Everyone has the same start and one try. Boards are private until the contest ends."
    else:
        how = "The player named first moves first."
    return [
        Prose(f"{own.entrant.userid} plays on{section}:"),
        table(rows),
        Prose(f"{how} Each board has a mail of its own. To move, reply to that, not to this."),
    ]


def how_to_climb(club: Club, whole: Crosstable, own: Entrant) -> list[Block]:
    above = ladder.within_reach(
        club, [standing.entrant for standing in whole.standings], own.player
    )
    if not above:
        return [
            Prose(
                f"{own.userid} has nobody above to challenge, and will get a mail when challenged."
            )
        ]
    return [
        Prose(f"{own.userid} can challenge {listed((e.userid for e in above), 'or')}, like this:"),
        Verbatim(f"    climb {whole.tournament.name} {own.userid} PASSWORD {above[-1].userid}"),
    ]


def _leaders(whole: Crosstable, own: Standing) -> list[Block]:
    shown = [s for index, s in enumerate(whole.standings) if index < _LEADERS_SHOWN or s is own]
    return tables.table_blocks(whole, shown, games=False)


def _final_letter(club: Club, whole: Crosstable, own: Standing | None) -> Letter:
    """A player gets their own section, and the maker all."""
    tournament, news = whole.tournament, ""
    shown = [s for s in whole.standings if not own or s.entrant.section == own.entrant.section]
    for section, group in groupby(shown, lambda standing: standing.entrant.section):
        winners = [s.entrant.userid for s in group if s.place == 1 and s.points]
        where = f" in section {section}" if whole.sections > 1 else ""
        news += f" First place{where} goes to {listed(winners)}." if winners else ""
    place = [Prose(f"{own.entrant.userid} is in place {own.place} of {len(shown)}.")] if own else []
    if tournament.format == Format.SWISS and tournament.round < (tournament.rounds or 0):
        news += f" It stopped after {tournament.round} of its {tournament.rounds} rounds."
    return server_letter(
        f"final table of {tournament.name}",
        Prose(f"{tables.summary(tournament)}{news}"),
        *place,
        *tables.table_blocks(whole, shown, games=len(shown) <= _MOST_WITH_GAMES),
        Prose("For every game, for how ties are broken, or for another, send one of these:"),
        Verbatim(f"    crosstable {tournament.name}\n    help tournaments\n    tournaments"),
        *_link(club, tournament.name),
    )


def _link(club: Club, name: str) -> list[Block]:
    site = club.settings.public_url
    return [Link(f"{site}/tournaments/{name}")] if site else []
