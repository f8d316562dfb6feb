"""`pbem admin`"""

import os
import secrets

import click

from pbem.cli import admin_tournaments
from pbem.cli.admin_groups import COMMANDS, group_name
from pbem.cli.admin_running import do, flags, show
from pbem.cli.flags import with_home_path
from pbem.cli.named_game import WITH_GAME_OPTIONS, named_game
from pbem.club import access
from pbem.club import admin as acts
from pbem.club.access import Viewer
from pbem.club.accounts.passwords import hash_password
from pbem.club.actors import OPERATOR
from pbem.club.clocks.local_time import timestamp
from pbem.club.home import Home
from pbem.club.letters.suppression import mailbox
from pbem.club.model.options import challenge_options, read_duration
from pbem.club.trace import entries, in_words
from pbem.language.options import is_option, read_options
from pbem.language.words import normalised

_BOARD = click.argument("board", type=click.IntRange(1, 10**9))
_USERID = click.argument("userid", type=str.lower)


@click.group()
@with_home_path
def admin(path: str | None) -> None:
    """Run the club. Whatever changes anything is recorded; see `pbem admin log`."""
    click.get_current_context().obj = flags()._replace(home=path)


for _command in (*COMMANDS, *admin_tournaments.COMMANDS):
    admin.add_command(_command)


@admin.command(context_settings=WITH_GAME_OPTIONS)
@click.option("--round-robin", is_flag=True, help="Everyone plays everyone else once.")
@click.argument("game", type=str.lower)
@click.argument("words", nargs=-1, metavar="[-OPTION ...] USERID ...", type=str.lower)
def pair(round_robin: bool, game: str, words: tuple[str, ...]) -> None:
    """Start games: the first player with the second, the third with the fourth, and so on."""
    rules = named_game(game)
    options = read_options(list(filter(is_option, words)), challenge_options(rules))
    userids = [word for word in words if word and not is_option(word)]
    do(lambda club: acts.pair(club, rules, userids, options, round_robin))


@admin.command()
@click.option("--group", type=group_name, metavar="NAME", help="List its userids and real names.")
def players(group: str | None) -> None:
    """List the accounts, with their addresses."""
    with Home(flags().home) as home:
        club, rows = home.club(OPERATOR), []
        if group:
            members = club.store.groups.members(access.find_group(Viewer(club), group))
            show(("userid", "name"), [(member.userid, member.name) for member in members])
            return
        for player in club.store.players.everyone():
            addresses = [
                f"{address} ({mailbox(club, address).stopped or state})"
                for address, state in club.store.players.addresses(player)
            ]
            rows.append((player.userid, player.status, ", ".join(addresses)))
    show(("userid", "status", "addresses"), rows)


@admin.command()
@_USERID
def suspend(userid: str) -> None:
    """Stop a player from doing anything. Their games lapse unrated if time runs out."""
    do(lambda club: acts.set_suspended(club, userid, True))


@admin.command()
@_USERID
def restore(userid: str) -> None:
    """End a player's suspension."""
    do(lambda club: acts.set_suspended(club, userid, False))


@admin.command()
@_USERID
@click.argument("new_userid", type=str.lower)
def rename(userid: str, new_userid: str) -> None:
    """Give a player another userid. Their games, ratings and password stay."""
    do(lambda club: acts.rename(club, userid, new_userid))


@admin.command()
@_USERID
def remove(userid: str) -> None:
    """Close an account, cancel its open boards and hide its name."""
    do(lambda club: acts.remove(club, userid))


@admin.command()
@click.argument("name", metavar="[ADDRESS|DOMAIN]", required=False)
def ban(name: str | None) -> None:
    """Ignore mail from an address or domain, and let no account take it. Or list the bans."""
    if name is not None:
        do(lambda club: acts.ban(club, name))
        return
    with Home(flags().home) as home:
        bans = home.store.bans.everything()
    show(("banned", "since"), [(banned, timestamp(at)) for banned, at in bans])


@admin.command()
@click.argument("name", metavar="ADDRESS|DOMAIN")
def unban(name: str) -> None:
    """End a ban."""
    do(lambda club: acts.unban(club, name))


@admin.command("reset-password")
@_USERID
@click.argument("password", required=False)
def reset_password(userid: str, password: str | None) -> None:
    """Set a password: the one given, with - the one typed, or else a new random one."""
    if password == "-":
        password = os.environ.get("PBEM_PASSWORD") or click.prompt("New password", hide_input=True)
    chosen = normalised(password) if password else secrets.token_hex(6)
    password_hash, shown = hash_password(chosen), "" if password else f" It is: {chosen}"
    do(lambda club: acts.reset_password(club, userid, password_hash) + shown)


@admin.command()
@_BOARD
@click.argument("days", type=read_duration)
def extend(board: int, days: str) -> None:
    """Give the player to move more time: DAYS, or hours such as 36h."""
    do(lambda club: acts.extend(club, board, days))


@admin.command()
@_BOARD
@click.argument("verdict", type=str.lower, required=False, metavar="[WINNER|draw]")
@click.option("--draw", is_flag=True, help="Nobody won.")
@click.option("--winner", type=str.lower, metavar="USERID", help="For a player called draw.")
def adjudicate(board: int, verdict: str | None, draw: bool, winner: str | None) -> None:
    """End a game with a result, or correct one so given. It is rated if everyone had moved."""
    if [bool(verdict), draw, bool(winner)].count(True) != 1:
        raise click.UsageError("Give one verdict: the winner, or --draw.")
    do(lambda club: acts.adjudicate(club, board, verdict or winner, is_userid=bool(winner)))


@admin.command()
@click.argument("board", type=click.IntRange(1, 10**9), nargs=-1, required=True)
def cancel(board: tuple[int, ...]) -> None:
    """End games with no result."""
    do(lambda club: acts.cancel(club, *board))


@admin.command()
@click.option("--drop", type=int, multiple=True, metavar="MAIL", help="Never send this mail.")
def outbox(drop: tuple[int, ...]) -> None:
    """List the mail that is waiting or has failed, or drop some of it."""
    if drop:
        do(lambda club: acts.drop(club, drop))
        return
    with Home(flags().home) as home:
        unsent = home.store.outbox.unsent()
    rows = [(d.mail, d.state, d.attempts, d.address, d.subject, d.last_error or "") for d in unsent]
    show(("mail", "state", "tries", "address", "subject", "error"), rows)


@admin.command()
@click.argument("mail", nargs=-1, type=int)
def retry(mail: tuple[int, ...]) -> None:
    """Try now to send these mails, or all that are waiting or have failed."""
    do(lambda club: acts.retry(club, mail))


@admin.command()
@click.argument("who", metavar="USERID|ADDRESS")
def trace(who: str) -> None:
    """List 30 days of someone's mail, in and out, and what became of each."""
    with Home(flags().home) as home, home.store.reading():
        found = entries(home.club(OPERATOR), who)
    if flags().json:
        columns = ("when", "way", "address", "mail", "outcome")
        show(columns, [(timestamp(at), *rest) for at, *rest in found])
    else:
        show(("when", "way", "mail | outcome"), in_words(found))


@admin.command("rebuild-ratings")
def rebuild_ratings() -> None:
    """Work out every rating again from the stored results."""
    do(acts.rebuild_ratings)


@admin.command()
def log() -> None:
    """List what has been done with these commands."""
    with Home(flags().home) as home:
        recorded = home.store.admin_log.acts()
    show(("when", "act"), [(timestamp(at), " ".join(act.split())) for at, act in recorded])
