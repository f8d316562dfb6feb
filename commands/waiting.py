"""The answer to the reply `next`: all the boards that wait for the writer, in one mail."""

from pbem.club import access
from pbem.club.letters.board_letter import BoardLetter, diagram_blocks
from pbem.club.letters.captions import captions
from pbem.club.letters.entries import by_deadline
from pbem.club.letters.listed_boards import topic_of
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import unlisted
from pbem.drawing import Block, Prose
from pbem.drawing.blocks import Heading
from pbem.language.words import listed

_MOST_SHOWN = 10


def _next(call: Call) -> Reply:
    found = by_deadline(call.club, access.select_boards(call.viewer, None, [call.player], "next"))
    positions = access.positions(call.viewer, found[:_MOST_SHOWN])
    if not positions:
        return say("no boards", Prose("No board is waiting for you."))
    if len(found) == 1:
        return call.show(BoardLetter(call.club, positions[0]))
    how = f"To move, reply with a line for each board: {positions[0].board.number} MOVE."
    blocks: list[Block] = [Prose(f"{len(found)} boards wait for you, the most urgent first. {how}")]
    for position in positions:
        letter = BoardLetter(call.club, position)
        blocks += [Heading(position.title.upper()), *map(Prose, letter.standing_news)]
        blocks += [*captions(position, call.player), *letter.deadline]
        blocks += diagram_blocks(position, position.view_of(call.reader))
    if rest := found[_MOST_SHOWN:]:
        numbers = listed(str(board.number) for board in rest)
        blocks.append(Prose(f"Still to come: {numbers}. Put next under your moves to see them."))
    reply = say(f"boards that wait for {call.player.userid}", *blocks)
    return reply.about(topic_of(call.club, call.player, (board.number for board in found)))


NEXT = unlisted("next USERID PASSWORD", _next, is_slow=True)
