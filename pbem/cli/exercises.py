"""Lessons and puzzles in `pbem play`."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime

import click

from pbem.cli.flags import Flags
from pbem.cli.output import print_reply
from pbem.club.coaching import lessons, puzzles
from pbem.club.coaching.exercises import (
    Attempt,
    Exercise,
    attempt_blocks,
    first_game,
    other_answers,
)
from pbem.dispatch.reply import say
from pbem.errors import Code, Misunderstood
from pbem.games.registry import AnyGame
from pbem.language.move_words import plain_but_moves
from pbem.language.words import split
from pbem.language.yes_or_no import read_answer

Attempting = Callable[[AnyGame, str | None, Sequence[str]], Attempt]


def _puzzle(game: AnyGame, id: str | None, moves: Sequence[str]) -> Attempt:
    return puzzles.attempt(puzzles.shipped(game, id, datetime.now(UTC).date()), moves)


VERBS: Mapping[str, Attempting] = {"lesson": lessons.attempt, "puzzle": _puzzle}


def practise(game: AnyGame, verb: str, ids: Sequence[str]) -> bool:
    """Until none is left, or the reader stops. True if they then want a game."""
    if len(ids) > 1:
        raise Misunderstood(Code.BAD_ARGUMENT, f"After {verb} comes only which one.")
    attempt: Attempt | None = VERBS[verb](game, ids[0] if ids else None, [])
    while attempt:
        print_reply(say("", *attempt_blocks(attempt)), Flags(), is_first=False)
        if not attempt.then:
            answer = read_answer(typed_word(game, f"Would you like {first_game(game)}? ") or "")
            return bool(answer and answer.is_yes)
        attempt = _ask(attempt.then)
    return False


def _ask(asked: Exercise) -> Attempt | None:
    """Until there is something new to show. None to stop."""
    attempting, game = VERBS[asked.verb], asked.position.game
    while (word := typed_word(game, "Your move: ")) not in (None, "quit", "exit"):
        if word == "hint" and asked.hint:
            click.echo(f"Try {asked.hint}")
        elif word in ("next", "skip") and asked.skip_to:
            return attempting(game, asked.skip_to, [])
        else:
            attempt = attempting(game, asked.id, [*asked.moves, word or ""])
            if not attempt.problem:
                return attempt
            click.echo(f"{attempt.problem}\nType quit to stop.{other_answers(asked, 'Type')}")
    return None


def typed_word(game: AnyGame, prompt: str) -> str | None:
    try:
        return plain_but_moves(game, "".join(split(input(f"\n{prompt}"))))
    except EOFError:
        return None
