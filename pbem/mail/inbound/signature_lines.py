"""Takes a signature off the writer's text. A command or a move is never part of one."""

from pbem.club.context import Club
from pbem.club.letters import signatures
from pbem.club.reply_tokens import Purpose
from pbem.commands import TABLE
from pbem.dispatch.likeness import Likeness, likeness
from pbem.language.note_lines import split_note
from pbem.mail.inbound import boilerplate
from pbem.mail.inbound.board_reply import BoardReply
from pbem.mail.inbound.mentioned_actions import tells_of_a_draw
from pbem.mail.inbound.own_text import OwnText, opening_of
from pbem.mail.inbound.player_reply import PlayerReply
from pbem.mail.inbound.short_commands import parsed


def without_signature(club: Club, own: OwnText, board: BoardReply | None) -> OwnText:
    """It is the footer, and above that what ended the sender's last mails too."""
    start = signatures.start_of_signature(club, club.sender or "", own.lines)
    if any(_is_whole_command(club, line) for line in own.lines[start:]):
        start = len(own.lines)  # what follows the command is its body
    business, signature, doubtful = list[str](), list[str](), list[str]()
    is_signed = False  # under a name, "B4" may be a room and "Unsubscribe" a link
    for line in filter(None, [*own.lines[start:], *opening_of(own.footer)]):
        is_link = is_signed and line.strip().istitle() and parsed(club, [line.strip()])
        # Not in a footer, where "remise" is a discount.
        is_offer = board and line in own.lines[start:] and tells_of_a_draw([line])
        if is_offer or (_is_command(club, line, board) and not is_link):
            business.append(line)
        elif board and board.moves.on_line(line):
            (doubtful if is_signed else business).append(line)
        else:
            signature.append(line)
            is_signed |= not boilerplate.opens_footer(line)
    return own._replace(
        lines=_with_business(own.lines[:start], business),
        doubtful=[*own.doubtful, *doubtful],
        unlikely=[*own.unlikely, *signature],
    )


def _with_business(lines: list[str], business: list[str]) -> list[str]:
    """It goes above any note, which would run on over it."""
    end = len(split_note(lines)[0]) if business else len(lines)
    return "\n".join([*lines[:end], *business, *lines[end:]]).rstrip().splitlines()


def _is_whole_command(club: Club, line: str) -> bool:
    return bool(line.strip()) and likeness(club, TABLE, line.split()) == Likeness.COMMAND


def _is_command(club: Club, line: str, board: BoardReply | None) -> bool:
    if _is_whole_command(club, line):
        return True
    if board:
        # With a capital, it is how a firm's disclaimer opens.
        is_note = line.startswith("note") and split_note([line])[1]
        return bool(is_note) or board.is_command(line)
    token = club.token
    is_players = token and token.purpose == Purpose.PLAYER
    return bool(token and is_players and PlayerReply(club, token).is_command(line))
