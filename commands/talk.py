"""Players' words to each other. Nobody learns another's address."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.club import access
from pbem.club.accounts import players
from pbem.club.clocks.local_time import iso, zone_of
from pbem.club.letters import sending
from pbem.club.letters.announcements import NO_MOVE_MADE, announce_chat, reaches_sender
from pbem.club.letters.letter import Letter, server_letter
from pbem.commands.viewing import find_players, talk_blocks
from pbem.dispatch.call import Call
from pbem.dispatch.comments import MASK, PLANS_UNSET
from pbem.dispatch.holding import release_held
from pbem.dispatch.private_content import private_content
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command, unlisted
from pbem.drawing import Block, Prose, Verbatim
from pbem.drawing.blocks import Comment
from pbem.errors import Code, Refusal
from pbem.language.table import Body
from pbem.language.words import listed, without_invisibles
from pbem.store.players import Player

_MOST_RECIPIENTS = 20


def _check_has_text(call: Call) -> None:
    if not call.body:
        refusal = access.why_no_words(call.viewer, call.player, call.command)
        code = refusal.code if refusal else Code.EMPTY
        raise Refusal(code, " ".join([*call.feedback, "There was no text to pass on."]))


@command(
    "GAME chat BOARD USERID PASSWORD",
    "Sends the body to the board's players.",
    "trilbert chat 101 alice secret1",
    writes=True,
    body=Body.TEXT,
)
def chat(call: Call, board: int) -> Reply:
    club, position, player = call.club, call.position(board), call.player
    access.check_seated(position, player)
    if call.plans:
        call = replace(call, feedback=[*call.feedback, PLANS_UNSET])
    if not call.body and position.mover == player:
        call = replace(call, feedback=[NO_MOVE_MADE, *call.feedback])
    if call.held and not call.body:
        blocks = [*map(Prose, call.feedback), Prose("Nothing has gone to anyone else.")]
        letter = Letter(f"pbem: {position.title}, held back", blocks, position)
        return Reply([letter], position, position.view_of(call.reader), feedback=call.feedback)
    _check_has_text(call)
    letter = announce_chat(club, position, call.player_input)
    is_told = reaches_sender(club, position)
    seat = position.view_of(call.reader)
    return Reply([letter], position, seat, mailed=is_told, feedback=call.feedback)


# A reply that is only talk. Unlike the command, it has not said that any of it is for the others.
TALK_REPLY = unlisted("GAME chat BOARD USERID PASSWORD", chat, writes=True, body=Body.COMMENT)


@command(
    "GAME send BOARD USERID PASSWORD",
    "Passes on the talk that was last held back because it might be private.",
    "trilbert send 101 alice secret1",
    writes=True,
    body=Body.COMMENT,
)
def send(call: Call, board: int) -> Reply:
    club, player, position = call.club, call.player, call.seated_at(board)
    held, token = access.held_talk(call.viewer, position), club.token
    if not held:
        raise Refusal(Code.EMPTY, "None of your talk on this board is being held back.")
    if call.held or (token and not call.command.password and token.held != held.id):
        raise Refusal(
            Code.STALE_REPLY,
            "Other text of yours has been held back since, so nothing was passed on. To say"
            " something now, reply with chat and then your words.",
        )
    if refusal := access.why_no_words(call.viewer, player, call.command):
        raise refusal
    if what := private_content(club, call.command, held.text, player, ()):
        raise Refusal(Code.EMPTY, f"Your text was not passed on, because it holds {what}.")
    release_held(club, board, player, held)
    return chat(replace(call, body=f"{held.text}\n\n{call.body}".strip()), board)


@command(
    "GAME talk BOARD USERID PASSWORD",
    "Shows a board's comments and chat, to its players.",
    "trilbert talk 101 alice secret1",
)
def show_talk(call: Call, board: int) -> Reply:
    reader, position = access.check_reader(call.viewer, "A board's talk"), call.position(board)
    talk, zone = access.talk_on(call.viewer, position), zone_of(call.club, reader)
    blocks = talk_blocks(talk) or [Prose("Nothing has been said.")]
    data = {"talk": [said._asdict() | {"at": iso(said.at, zone)} for said in talk]}
    letter = Letter(f"pbem: {position.title}, its talk", blocks, position)
    return Reply([letter], position, position.view_of(call.reader), data)


@command(
    "GAME note BOARD USERID PASSWORD [TEXT ...]",
    "Keeps the body, or the words, as your private note on a board, in place of the last. It"
    " comes back in your own mails. The word none clears it.",
    "trilbert note 101 alice secret1 watch the left side",
    writes=True,
    body=Body.NOTE,
)
def note(call: Call, board: int, words: list[str]) -> Reply:
    position = call.seated_at(board)
    password = call.command.password
    typed = " ".join(
        MASK if password and password in word else without_invisibles(word) for word in words
    )
    text = "\n".join(filter(None, [typed, call.note]))
    if text:
        is_cleared = text.lower().rstrip(".") in ("none", "clear", "off")
        most = call.club.settings.limits.comment_characters
        call.club.store.talk.save_note(board, call.player.id, "" if is_cleared else text[:most])
    if not call.reader:
        where = Prose(f"Your note on {position.title} is shown only at your own addresses.")
        return say("your note", where, *map(Prose, call.feedback))
    kept = access.note_on(call.viewer, position)
    blocks: list[Block] = [Prose(f"You have {'a' if kept else 'no'} note on {position.title}.")]
    blocks += map(Prose, call.feedback)
    blocks += [Comment("Your private note", kept)] if kept else []
    letter = Letter(f"pbem: {position.title}, your note", blocks, position)
    return Reply([letter], position, position.view_of(call.reader), {"note": kept or None})


@command(
    "message USERID PASSWORD PLAYER ...",
    "Sends the body to other players.",
    "message alice secret1 bob carol",
    writes=True,
    body=Body.TEXT,
)
def message(call: Call, userids: list[str]) -> Reply:
    if len(userids) > _MOST_RECIPIENTS:
        raise Refusal(Code.LIMIT, f"A message can go to at most {_MOST_RECIPIENTS} players.")
    named = [players.check_active(player) for player in find_players(call.club, userids)]
    _check_has_text(call)
    access.check_may_message(call.club, call.player, named)
    return _pass_on(call, named, "message")


@command(
    "broadcast USERID PASSWORD",
    "Sends the body to every player. Only for those whom the operator allows.",
    "broadcast alice secret1",
    writes=True,
    body=Body.TEXT,
)
def broadcast(call: Call) -> Reply:
    audience = access.broadcast_audience(call.viewer)
    _check_has_text(call)
    return _pass_on(call, audience, "broadcast")


def _pass_on(call: Call, recipients: Sequence[Player], kind: str) -> Reply:
    userid = call.player.userid
    letter = server_letter(
        f"{kind} from {userid}",
        Comment(userid, call.body),
        Prose(f"A reply to this mail will not reach {userid}. To answer, use this Subject:"),
        Verbatim(f"    message USERID PASSWORD {userid}"),
    )
    willing = access.reachable(call.club, call.player, recipients)
    sent = sum(sending.to_player(call.club, player, letter) is not None for player in willing)
    report = f"Your {kind} is on its way to {sent} of the {len(recipients)} players."
    return say(f"{kind} sent", Prose(report), *map(Prose, call.feedback), data={"sent": sent})


@command(
    "block USERID PASSWORD [PLAYER ...]",
    "Stops these players' games, words and invitations. With none, lists those blocked.",
    "block alice secret1 carol",
    writes=True,
)
def block(call: Call, userids: list[str]) -> Reply:
    for other in find_players(call.club, userids):
        access.check_may_block(call.club, call.player, other)
        call.club.store.blocks.add(call.player, other)
    return _blocked(call)


@command(
    "unblock USERID PASSWORD PLAYER ...",
    "Ends a block.",
    "unblock alice secret1 carol",
    writes=True,
)
def unblock(call: Call, userids: list[str]) -> Reply:
    for other in find_players(call.club, userids):
        call.club.store.blocks.remove(call.player, other)
    return _blocked(call)


def _blocked(call: Call) -> Reply:
    userid, names = call.player.userid, access.blocked_by(call.club, call.player)
    text = f"{userid} blocks {listed(names)}. Games that have begun go on." if names else ""
    return say(
        f"blocks of {userid}", Prose(text or f"{userid} blocks nobody."), data={"blocked": names}
    )
