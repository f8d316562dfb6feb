"""Tournaments and ladders."""

from pbem.club import access
from pbem.club.context import Club
from pbem.club.rates import Rate, limits_apply
from pbem.club.tournaments import entries, ladder, letters, opening, progress, standings, tables
from pbem.club.tournaments.options import separate, tournament_options
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.errors import Code, Refusal, Remedy, over_limit
from pbem.games.registry import AnyGame
from pbem.language.kinds import name_for
from pbem.language.table import Body
from pbem.language.words import listed, plain, without_full_stop
from pbem.plurals import counted
from pbem.store.players import ROBOT, Player
from pbem.store.topics import Topic, TopicKind
from pbem.store.tournaments import Format, Tournament, TournamentStatus

_MOST_LISTED, _MOST_FINISHED, _MOST_ROBOTS = 200, 20, 3


@command(
    "GAME tournament USERID PASSWORD TITLE",
    "Opens a tournament, ladder or contest, which then runs itself. See help tournaments.",
    "trilbert tournament alice secret1 autumn -format=swiss -players=8",
    shown_as="USERID PASSWORD NAME",
    writes=True,
    options=tournament_options,
)
def tournament(call: Call, title: str) -> Reply:
    club, maker, name = call.club, call.player, name_for(title)
    group = separate(call.game, call.command.options)[0].get("group")
    access.check_may_open(call.viewer, group)
    if not call.viewer.organises(access.owning_group(call.viewer, group)):
        _check_not_too_many(call)
    if without_full_stop(plain(call.command.password or "")) in (name, plain(title)):
        raise Refusal(
            Code.BAD_NAME, "A tournament's name is public, so it cannot be your password."
        )
    opened = opening.open_tournament(call.viewer, call.game, title, call.command.options)
    return _answer(
        club,
        opened,
        f"{name} is open",
        Prose(tables.summary(opened) + entries.who_sees(club, opened)),
        Prose(f"Nobody is in it yet, not even {maker.userid}. Each player sends:"),
        Verbatim(f"    join {name} USERID PASSWORD"),
        Prose("To start it with those who have joined, send:"),
        Verbatim(f"    start {name} {maker.userid} PASSWORD"),
    )


def _check_not_too_many(call: Call) -> None:
    club, player = call.club, call.player
    made = opening.unfinished_by(club, player)
    most = club.settings.limits.tournaments_per_player
    if limits_apply(club.settings, club.actor) and made >= most:
        raise over_limit(
            f"{player.userid} has opened {made} tournaments that have not finished, which is the"
            " limit",
            "tournaments_per_player",
        )


@command(
    "join NAME USERID PASSWORD",
    "Enters a tournament that is open, or a ladder at any time.",
    "join spring carol secret3",
    writes=True,
)
def join(call: Call, name: str) -> Reply:
    club, player = call.club, call.player
    before = access.find_tournament(call.viewer, name)
    if refusal := access.why_not_join(call.viewer, before):
        raise refusal
    joined = entries.enter(club, before, [player])
    _count_entry(call, before)
    blocks: list[Block] = [Prose(f"{player.userid} has joined. {tables.summary(joined)}")]
    if before.status == TournamentStatus.OPEN:
        blocks.append(_field(club, joined))
    elif joined.format == Format.LADDER:
        own = ladder.rungs(club, name)[-1]
        blocks += letters.how_to_climb(club, standings.crosstable(club, joined), own)
    else:
        blocks.append(Prose(f"{player.userid} will be paired from the next round on."))
    return _answer(club, joined, f"{player.userid} has joined {name}", *blocks)


def _count_entry(call: Call, tournament: Tournament) -> None:
    """Each entry can bring many boards, to which no other limit applies."""
    club, player = call.club, call.player
    if club.is_operator or access.may_referee(call.viewer, tournament):
        return
    if Rate.ENTRIES.full_until(club, player.id):
        most = club.settings.limits.entries_per_day
        raise over_limit(f"A player may make {most} entries a day", "entries_per_day")
    Rate.ENTRIES.tally(club, player.id)


def _field(club: Club, tournament: Tournament) -> Prose:
    field = listed(entrant.userid for entrant in opening.ready_entrants(club, tournament))
    if tournament.status == TournamentStatus.OPEN:
        return Prose(f"Entered so far: {field}. Each player gets a mail when it starts.")
    return Prose(f"The players are {field}. Each is being sent a mail about what to do next.")


@command(
    "enter NAME USERID PASSWORD PLAYER ...",
    f"Enters up to {_MOST_ROBOTS} robots in a tournament of yours. An organiser may enter anyone.",
    "enter spring alice secret1 robot-easy",
    writes=True,
)
def enter(call: Call, name: str, userids: list[str]) -> Reply:
    club, found = call.club, _own_tournament(call, name, "enter others in")
    newcomers = entries.newcomers_among(club, found, userids)
    found = entries.give_to_group(club, found, newcomers)
    by_organiser = access.may_referee(call.viewer, found)
    if people := [player for player in newcomers if not player.is_robot]:
        access.check_may_enter_people(call.viewer, found, people)
    if not by_organiser:
        _check_only_a_few_robots(club, found, newcomers)
        _count_entry(call, found)
    entered = entries.enter(club, found, newcomers, late=by_organiser)
    news = f"Entered {listed(player.userid for player in newcomers)}. {tables.summary(entered)}"
    news += entries.who_sees(club, entered, newcomers)
    field = [_field(club, entered)] if found.status == TournamentStatus.OPEN else []
    return _answer(club, entered, f"new entries in {name}", Prose(news), *field)


def _check_only_a_few_robots(club: Club, found: Tournament, newcomers: list[Player]) -> None:
    entrants = ladder.rungs(club, found.name)
    if len(newcomers) + sum(bool(ROBOT.fullmatch(e.userid)) for e in entrants) > _MOST_ROBOTS:
        raise Refusal(Code.LIMIT, f"Only an organiser may enter more than {_MOST_ROBOTS} robots.")


def _own_tournament(call: Call, name: str, act: str) -> Tournament:
    found = access.find_tournament(call.viewer, name)
    if not access.may_run(call.viewer, found):
        raise Refusal(Code.NOT_ALLOWED, f"Only its maker or an organiser may {act} {name}.")
    return found


@command(
    "leave NAME USERID PASSWORD",
    "Withdraws from a tournament or ladder, and resigns your unfinished games in it.",
    "leave spring bob secret2",
    writes=True,
)
def leave(call: Call, name: str) -> Reply:
    left = access.find_tournament(call.viewer, name)
    lost = entries.withdraw(call.club, left, [call.player], resigns=True)
    news = f"{call.player.userid} has left {name}"
    text = f"{news}. Games resigned: {lost}." if lost else f"{news}."
    return _answer(call.club, left, news, Prose(text))


@command(
    "start NAME USERID PASSWORD",
    "Starts a tournament now. For its maker or an organiser.",
    "start spring alice secret1",
    writes=True,
)
def start(call: Call, name: str) -> Reply:
    club = call.club
    started = opening.start(club, _own_tournament(call, name, "start"))
    field, summary = opening.ready_entrants(club, started), Prose(tables.summary(started))
    reply = _answer(club, started, f"{name} is starting", summary, _field(club, started))
    is_told = club.sender_is(call.player) and any(e.player == call.player.id for e in field)
    return reply._replace(mailed=is_told)


@command(
    "cancel NAME USERID PASSWORD",
    "Calls off a tournament that has not started. For its maker or an organiser.",
    "cancel spring alice secret1",
    writes=True,
)
def cancel(call: Call, name: str) -> Reply:
    entries.call_off(call.club, _own_tournament(call, name, "cancel"), call.player)
    return say(f"{name} is off", Prose(f"{name} is called off. Anyone who had joined is told."))


@command(
    "climb NAME USERID PASSWORD OPPONENT",
    f"On a ladder, challenges a player up to {ladder.REACH} places higher. You move first.",
    "climb top-table bob secret2 alice",
    writes=True,
    body=Body.COMMENT,
)
def climb(call: Call, name: str, opponent: str) -> Reply:
    found = access.find_tournament(call.viewer, name)
    pairing = ladder.pair_climb(call.club, found, call.player, opponent)
    return call.announced(progress.open_board(call.club, found, pairing, call.player_input))


@command("GAME tournaments", "The same for one game.", "trilbert tournaments")
@command(
    "tournaments [GAME]",
    "Lists the tournaments and ladders that are open, running or lately finished.",
    "tournaments",
)
def tournaments(call: Call, game: AnyGame | None = None) -> Reply:
    game = game or call.command.game
    data, blocks = [], list[Block]()
    for status in TournamentStatus:
        most, rows = _MOST_FINISHED if status == TournamentStatus.FINISHED else _MOST_LISTED, []
        found = access.select_tournaments(
            call.viewer, game.name if game else None, status, most + 1
        )
        for each in found[:most]:
            count = opening.field_size(call.club, each)
            data.append(tables.listing(each, count))
            words = f"{tables.what_it_is(each)}, with {counted(count, 'player')}"
            rows.append((each.name, f"{words}. It {tables.how_it_stands(each)}."))
        cut = f" (the newest {most})" if len(found) > most else ""
        blocks += [Prose(status.upper() + cut), table(rows)] if rows else []
    usages = "    join NAME USERID PASSWORD\n    crosstable NAME"
    how = [Prose("To enter one, or to see its table, send:"), Verbatim(usages)]
    return say(
        f"tournaments at {game.title}" if game else "tournaments",
        *([*blocks, *how] if blocks else [Prose("There are no tournaments yet.")]),
        Remedy("For the rules, and how to open one", "help tournaments"),
        data={"tournaments": data},
    )


@command(
    "crosstable NAME",
    "Shows a tournament's table, with each player's games and their board numbers.",
    "crosstable spring",
)
def crosstable(call: Call, name: str) -> Reply:
    found = access.find_tournament(call.viewer, name)
    whole = standings.crosstable(call.club, found)
    if found.status == TournamentStatus.OPEN:
        field = listed(standing.entrant.userid for standing in whole.standings)
        so_far = f"Entered so far: {field}." if field else "Nobody has joined yet."
        how: list[Block] = [
            Prose(f"{so_far} To join:"),
            Verbatim(f"    join {name} USERID PASSWORD"),
        ]
        is_barred = call.viewer.players and access.why_not_join(call.viewer, found)
        blocks: list[Block] = [Prose(so_far)] if is_barred else how
    else:
        blocks = tables.table_blocks(whole, whole.standings, games=True)
        blocks.append(Prose(f"Boards are in brackets. To see one, send: {found.game} show BOARD"))
    summary = Prose(tables.summary(found))
    return say(f"table of {name}", summary, *blocks, data=tables.as_data(whole)).about(
        Topic(TopicKind.TOURNAMENT, name)
    )


def _answer(club: Club, tournament: Tournament, topic: str, *blocks: Block) -> Reply:
    return say(
        topic, *blocks, data=tables.listing(tournament, opening.field_size(club, tournament))
    ).about(Topic(TopicKind.TOURNAMENT, tournament.name))
