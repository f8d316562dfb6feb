"""Turns the verbs that a game adds for itself into commands."""

import secrets
from collections.abc import Callable, Sequence
from functools import cache, partial

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.context import Club
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, defer, say
from pbem.errors import Code, Refusal
from pbem.games import Options, Question, Report, Search, Verb, load_game
from pbem.games.registry import AnyGame
from pbem.language.table import Form
from pbem.workers.tasks import task


@cache
def forms_of(game: AnyGame) -> Sequence[Form]:
    # Those that start with a board go first, since the others take any words.
    return [_form(game, verb) for verb in sorted(game.verbs, key=lambda verb: not verb.on_board)]


def _form(game: AnyGame, verb: Verb) -> Form:
    login = "BOARD USERID PASSWORD " if verb.on_board else ""
    example_login = "101 alice secret1" if verb.on_board else ""
    return Form(
        verb.name,
        per_game=True,
        arguments=login + ("[WORDS ...]" if verb.words else ""),
        summary=verb.summary,
        example=" ".join(filter(None, [game.name, verb.name, example_login, verb.example])),
        run=partial(_answer, verb),
        options=lambda _: verb.options,
        shown_as=(login + verb.words).strip(),
    )


def _answer(verb: Verb, call: Call, board: int | None = None, words: Sequence[str] = ()) -> Reply:
    position, seat, state = None, None, None
    if board is not None:
        position = call.seated_at(board)
        access.check_playing(position, call.player)
        if refusal := access.why_no_verb(call.club, position, verb.name):
            raise refusal
        access.check_reader(call.viewer, "What is said of your board")
        seat = position.order.index(call.player.id)
        state = call.game.redeal(position.state, seat, secrets.token_hex())
    question = Question(words, call.command.options, call.progress, state)
    if not verb.slow or call.club.is_operator:
        return _reply(call.game, verb, verb.answer(question))
    if not isinstance(verb.answer, Search):
        raise Refusal(Code.FAULT, f"The host must update {call.game.title} to run {verb.name}.")
    verb.answer.parse(question)
    # The words have been accepted, so they hold no password and may be stored.
    return defer(
        "verb",
        game=call.game.name,
        verb=verb.name,
        words=words,
        options=call.command.options,
        board=board,
        revision=position and position.revision,
        seat=seat,
    )


def _reply(game: AnyGame, verb: Verb, report: Report) -> Reply:
    return say(f"{game.title} {verb.name}", *report.blocks, data=report.data)


@task("verb")
def _search(
    club: Club,
    progress: Callable[[str], None],
    game: str,
    verb: str,
    words: Sequence[str],
    options: Options,
    board: int | None,
    revision: int | None,
    seat: int | None,
) -> Reply:
    rules, state = load_game(game), None
    if board:
        position = access.find_position(Viewer(club), board, revision=revision)
        state = rules.redeal(position.state, seat, secrets.token_hex())
    asked = next(v for v in rules.verbs if (v.name, v.on_board) == (verb, bool(board)))
    return _reply(rules, asked, asked.answer(Question(words, options, progress, state)))
