"""Looking at boards."""

from collections.abc import Sequence

from pbem.club import access, problems
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter, status_line
from pbem.club.letters.entries import board_entry, by_deadline
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, Verbatim
from pbem.drawing.blocks import Comment
from pbem.errors import Code, Refusal
from pbem.faults import is_in_game
from pbem.language.kinds import Numbered
from pbem.store.boards import Board
from pbem.store.players import Player

SELECTOR = "all|active|inactive|next"
_MOST_SHOWN = 20
_MOST_NAMED = 400  # in the commands that would show the rest
_LAST_SAID = 20


def position_at(call: Call, named: Numbered) -> Position:
    position = call.position(int(named.text))
    if named.number is None:
        return position
    return loading.after_moves(call.club, position, named.number)


@command(
    "GAME show BOARD[#N] ...",
    "Shows boards. #N is the position after N moves; a negative N counts back.",
    "trilbert show 101#0",
)
def show(call: Call, boards: list[Numbered]) -> Reply:
    _check_few(boards)
    return _show_each(call, [position_at(call, named) for named in boards])


@command(
    f"GAME show PLAYER ... [{SELECTOR}]",
    "Shows the players' boards: those being played, unless you say otherwise.",
    "trilbert show alice next",
    is_slow=True,
)
def show_players(call: Call, userids: list[str], choice: str | None) -> Reply:
    return _show_boards_of(call, call.game.name, userids, choice)


@command(
    f"all show PLAYER [{SELECTOR}]",
    "Shows a player's boards in every game, the most urgent first; next is those where it is"
    " their turn.",
    "all show alice next",
    is_slow=True,
)
def all_show(call: Call, userid: str, choice: str | None) -> Reply:
    return _show_boards_of(call, None, [userid], choice)


@command(
    "GAME showas USERID PASSWORD BOARD[#N] ...",
    "Shows boards as you see them, with your hand.",
    "trilbert showas alice secret1 101",
)
def showas(call: Call, boards: list[Numbered]) -> Reply:
    _check_hand_may_go(call, call.game.has_hands)
    _check_few(boards)
    positions = [position_at(call, named) for named in boards]
    for position in positions:
        access.check_seated(position, call.player)
    reply = _show_each(call, positions)
    if positions[1:] or not reply.letters:
        return reply
    if not (said := access.talk_on(call.viewer, positions[0])):
        return reply
    blocks = [*reply.blocks, Prose("The talk so far:"), *talk_blocks(said[-_LAST_SAID:])]
    if said[:-_LAST_SAID]:
        whole = f"{call.game.name} talk {positions[0].board.number} USERID PASSWORD"
        blocks.append(Prose(f"Those are the last {_LAST_SAID}. For all of it, send: {whole}"))
    return reply._replace(letters=[reply.letters[0]._replace(blocks=blocks)])


@command(
    f"GAME showas USERID PASSWORD [{SELECTOR}]",
    "The same for your boards of a game; next is those where it is your turn.",
    "trilbert showas alice secret1 next",
    is_slow=True,
)
@command(
    f"all showas USERID PASSWORD [{SELECTOR}]",
    "The same in every game, the most urgent first.",
    "all showas alice secret1 next",
    is_slow=True,
)
def showas_chosen(call: Call, choice: str | None) -> Reply:
    game = call.command.game
    _check_hand_may_go(call, not game or game.has_hands)
    return _show_boards_of(call, game.name if game else None, [call.player.userid], choice)


def _check_hand_may_go(call: Call, has_hands: bool) -> None:
    if has_hands:
        access.check_reader(call.viewer, "A hand")


def talk_blocks(talk: Sequence[access.TalkLine]) -> list[Block]:
    def author(said: access.TalkLine) -> str:
        if said.move:
            return f"With {said.move_number}. {said.move}, {said.userid}"
        return f"After move {said.move_number}, {said.userid}" if said.move_number else said.userid

    return [Comment(author(said), said.text) for said in talk]


def _check_few(named: Sequence[Numbered]) -> None:
    if len(named) > _MOST_SHOWN:
        raise Refusal(Code.LIMIT, f"One command shows at most {_MOST_SHOWN} boards.")


def _show_boards_of(
    call: Call, game: str | None, userids: Sequence[str], choice: str | None
) -> Reply:
    club = call.club
    whose = find_players(club, userids)
    ids, selector = [player.id for player in whose], choice or "active"
    found = access.select_boards(
        call.viewer, game, whose, "next" if selector == "next" else "active"
    )
    found = [] if selector == "inactive" else by_deadline(club, found)
    found.sort(key=lambda board: board.to_move not in ids)
    if selector in ("inactive", "all"):
        found += access.select_boards(call.viewer, game, whose, "inactive", _MOST_NAMED)[::-1]
    shown, rest = found[:_MOST_SHOWN], found[_MOST_SHOWN:]
    positions = access.positions(call.viewer, sorted(shown) if game else shown)
    data = {"boards": [board_entry(club, position.board) for position in positions]}
    if not positions and not rest:
        return say("no boards", Prose("There are no such boards."), data=data)
    reply = _show_each(call, positions)._replace(data=data)
    if rest:
        reply = reply._replace(letters=[*reply.letters, _how_to_get(call, rest)])
    return reply


def _how_to_get(call: Call, rest: Sequence[Board]) -> Letter:
    verb = f"showas {call.login.userid} PASSWORD" if call.login else "show"
    lines = []
    for game in dict.fromkeys(board.game for board in rest[:_MOST_NAMED]):
        numbers = [str(board.number) for board in rest[:_MOST_NAMED] if board.game == game]
        chunks = (numbers[at : at + 6] for at in range(0, len(numbers), 6))
        lines += [f"{game} {verb} {' '.join(chunk)}" for chunk in chunks]
    beyond = [Prose("Those leave out some. To list all, send: all games USERID all")]
    return server_letter(
        "more boards",
        Prose(
            f"Those are the {_MOST_SHOWN} most urgent. There are more. For the others, send these"
            " lines as the body of a mail:"
        ),
        Verbatim("\n".join(lines)),
        *(beyond if len(rest) > _MOST_NAMED - _MOST_SHOWN else []),
    )


def _show_each(call: Call, positions: Sequence[Position]) -> Reply:
    if len(positions) == 1 and call.most_boards != 0:
        return call.show(BoardLetter(call.club, positions[0]))
    drawn = positions[: call.most_boards]
    return Reply(
        [_letter_or_apology(call, position) for position in drawn],
        data={"boards": [board_entry(call.club, position.board) for position in positions]},
        unshown=[f"{p.title}: {status_line(p)}" for p in positions[len(drawn) :]],
    )


def _letter_or_apology(call: Call, position: Position) -> Letter:
    try:
        return call.show(BoardLetter(call.club, position)).letters[0]
    except Exception as error:
        if not is_in_game(error, position.game):
            raise
        problems.game_fault(call.club, position.board.number, "its diagram", error)
        return server_letter(
            position.title, Prose("A fault in its game keeps it from being drawn.")
        )


def find_players(club: Club, userids: Sequence[str]) -> list[Player]:
    which = "that userid" if len(userids) == 1 else "one of those userids"
    return [access.find_player(club, userid, which) for userid in dict.fromkeys(userids)]
