"""The stage that mails a reply to whoever wrote."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.letter import server_letter
from pbem.club.letters.listed_boards import topic_of
from pbem.dispatch.budget import Budget
from pbem.dispatch.receipts import LineResult
from pbem.dispatch.reply import Reply
from pbem.drawing import Prose, Verbatim
from pbem.drawing.blocks import plain_text
from pbem.language.table import Command
from pbem.language.words import listed
from pbem.plurals import plural
from pbem.store.players import Player


def answer(club: Club, reply: Reply, command: Command | None, login: Player | None) -> None:
    if not club.sender or reply.mailed:
        return
    likely = login or _likely_reader(club, command)
    for letter in reply.letters:
        sending.to_address(club, club.sender, letter, likely)


def _likely_reader(club: Club, command: Command | None) -> Player | None:
    """Of the players who share the sender's address."""
    named = command and (command.userid or command.values.get("PLAYER"))
    if isinstance(named, str):
        return access.player_named(club, named)
    token = club.token
    return club.store.players.get(int(token.subject)) if token and token.is_a_players else None


def failed_lines(numbers: Sequence[object]) -> str:
    return f"{plural('Line', len(numbers))} {listed(map(str, numbers))} failed."


def line_result(number: int, reply: Reply) -> LineResult:
    outcome = ("done", "refused", "not understood")[reply.exit_code]
    text = f"=== Command {number}: {outcome} ===\n\n{plain_text(reply.blocks)}"
    return LineResult(text, reply.line, reply.exit_code)


def answer_the_rest(club: Club, budget: Budget) -> None:
    if club.sender and (letter := budget.last_letter()):
        sending.to_address(club, club.sender, letter)


def answer_multiple(club: Club, results: Sequence[LineResult]) -> None:
    if club.sender and results:
        failed = [result.line for result in results if result.exit_code and result.line]
        summary = [Prose(f"{failed_lines(failed)} The others were done.")] if failed else []
        summary = [Prose("No line was done.")] if len(failed) == len(results) else summary
        texts = [Verbatim(result.text) for result in results]
        letter = server_letter("results of multiple", *summary, *texts)
        if reader := _likely_reader(club, None):  # so that it can be answered as the overview was
            live = access.select_boards(access.recipient(club, reader), None, [reader], "active")
            letter = letter._replace(topic=topic_of(club, reader, (b.number for b in live)))
        sending.to_address(club, club.sender, letter, reader)
