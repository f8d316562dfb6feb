"""`pbem play`"""

import re
import secrets

import click

from pbem import robots
from pbem.cli import exercises
from pbem.cli.flags import Flags
from pbem.cli.named_game import WITH_GAME_OPTIONS, named_game
from pbem.cli.output import print_reply
from pbem.club.boards import blunders, turns
from pbem.club.coaching.exercises import FIRST_OPPONENT
from pbem.club.coaching.hints import Hint
from pbem.club.letters.board_letter import board_blocks
from pbem.club.letters.captions import blunder_line
from pbem.club.model.position import Position, practice_board
from pbem.commands.challenges import check_player_count
from pbem.commands.help import page_blocks
from pbem.dispatch.reply import say
from pbem.drawing import Block, Prose
from pbem.errors import Refusal
from pbem.games import Question
from pbem.language.options import read_options
from pbem.language.words import plain, split
from pbem.robots.reasons import has_safe_move

_PERSON = "person"
_TAKING_BACK = ("undo", "takeback")


@click.command(context_settings=WITH_GAME_OPTIONS)
@click.option(
    "--against",
    type=click.Choice([*robots.LEVELS, _PERSON]),
    default="robot",
    show_default=True,
    help="Who takes the other seats.",
)
@click.option("--players", type=int, help="How many seats, if the game allows more than two.")
@click.option("--second", is_flag=True, help="Let the other side move first.")
@click.argument("game", type=str.lower)
@click.argument(
    "options", nargs=-1, metavar="[-OPTION ... | lesson [N] | puzzle [ID]]", type=str.lower
)
def play(
    against: str, players: int | None, second: bool, game: str, options: tuple[str, ...]
) -> None:
    """Play or learn here and now, with no account. Type a move, or hint, undo, help or quit.

    After pbem login, GAME may be the number of one of your boards.
    """
    flags: Flags = click.get_current_context().obj
    if re.fullmatch("[0-9]{1,9}", game):
        from pbem.cli.next import play_boards  # loads readline

        if options:
            raise click.UsageError("Nothing follows a board's number. Flags go before play.")
        play_boards(flags, int(game))
        return
    rules = named_game(game)
    if options and options[0] in exercises.VERBS:
        if not exercises.practise(rules, options[0], options[1:]):
            return
        against, options = FIRST_OPPONENT, ()
    count = players or rules.players[0]
    check_player_count(rules, count)
    names = [f"player{seat + 1}" for seat in range(count)]
    if against != _PERSON:
        others = (against, *(f"{against}.{number}" for number in range(2, count)))
        names = [*others[: count - 1]]
        names.insert(min(second, count - 1), "player")
    _Table(practice_board(rules, names, read_options(options, rules.options))).run()


def _print(blocks: list[Block]) -> None:
    print_reply(say("", *blocks), Flags(), is_first=False)


class _Table:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._earlier: list[Position] = []  # before each move that a person made
        self._has_blundered = False

    def run(self) -> None:
        while self._play_out() and self._has_blundered and self._wants_another_try():
            self._position = self._earlier.pop()

    def _play_out(self) -> bool:
        """False if a person stops before the end."""
        while mover := self._position.mover:
            if mover.is_robot:
                self._move(self._choose(mover.userid.split(".")[0]))
            elif not self._ask_person(mover.userid):
                return False
        people = [player for player in self._position.seated if not player.is_robot]
        reader = people[0] if len(people) == 1 else None
        _print(board_blocks(self._position, self._position.facing(reader), reader))
        return True

    def _wants_another_try(self) -> bool:
        _print([Prose(blunder_line(self._position))])
        try:
            typed = input("\nType undo to take it back, or press Enter to stop: ")
        except EOFError:
            return False
        return plain("".join(split(typed))) in (*_TAKING_BACK, "yes", "y")

    def _choose(self, level: str) -> object:
        game, state = self._position.game, self._position.state
        return robots.choose_move(game, state, robots.LEVELS[level], secrets.token_hex())

    def _move(self, move: object) -> None:
        position, event = self._position, self._position.move_event(move)
        self._has_blundered = blunders.is_own_goal(position, event) or (
            blunders.is_punished(position, event)
            and has_safe_move(position.game, self._earlier[-1].state)
        )
        self._position = position.after(event)

    def _ask_person(self, name: str) -> bool:
        """Until the position changes. False to stop playing."""
        position, game = self._position, self._position.game
        previous = self._earlier[-1].mover if self._earlier else position.mover
        if game.has_hands and previous != position.mover:
            click.clear()
            click.pause(f"Pass the keyboard to {name}, and press a key.")
        _print(board_blocks(position, position.view_of(position.mover), position.mover))
        while self._position is position:
            prompt = f"{name}, your move (such as {game.example_move(position.state)}): "
            word = exercises.typed_word(game, prompt)
            if word is None or word in ("quit", "exit", "resign"):
                return False
            self._obey(word)
        return True

    def _obey(self, word: str) -> None:
        position = self._position
        try:
            if word in ("help", "?"):
                _print(page_blocks(position.game.help_page(), position.game))
            elif word == "hint":
                self._hint()
            elif word in _TAKING_BACK and self._earlier:
                self._position = self._earlier.pop()
            elif word in _TAKING_BACK:
                click.echo("There is no move to take back.")
            else:
                self._move(turns.read_move(position, word))
                self._earlier.append(position)
        except Refusal as error:
            click.echo(f"{error}\nYou can also type hint, undo, help or quit.")

    def _hint(self) -> None:
        game, state = self._position.game, self._position.state
        if own := [verb for verb in game.verbs if verb.name == "hint" and verb.on_board]:
            _print([*own[0].answer(Question([], {}, lambda _: None, state)).blocks])
        else:
            hint = Hint(self._position)
            _print([*map(Prose, hint.news()), *hint.threats_shown()])
