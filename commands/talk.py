"""Players' words to each other. Nobody learns another's address."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.club.access import seats
from pbem.club.access.privacy import CHAT_OFF
from pbem.club.accounts import players
from pbem.club.clocks.local_time import iso, zone_of
from pbem.club.letters import sending, talk
from pbem.club.letters.announcements import NO_MOVE_MADE, announce_chat, reaches_sender
from pbem.club.letters.letter import Letter, server_letter
from pbem.commands.viewing import find_players, talk_blocks
from pbem.dispatch.call import Call
from pbem.dispatch.comments import MASK, PLANS_UNSET, why_no_talk
from pbem.dispatch.private_content import private_content
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command, unlisted
from pbem.drawing import Block, Prose, Verbatim
from pbem.drawing.blocks import Comment
from pbem.errors import Refusal
from pbem.language.table import Body
from pbem.language.words import listed, visible
from pbem.store.players import Player, PlayerStatus

_MOST_RECIPIENTS = 20


def _check_has_text(call: Call) -> None:
    if not call.body:
        code = "empty" if call.club.settings.chat and CHAT_OFF not in call.asides else "chat_off"
        raise Refusal(code, " ".join([*call.asides, "There was no text to pass on."]))


@command(
    "GAME chat BOARD USERID PASSWORD",
    "Sends the body to the board's players and subscribers.",
    "trilbert chat 101 alice secret1",
    writes=True,
    body=Body.TEXT,
)
def chat(call: Call, board: int) -> Reply:
    club, position, player = call.club, call.position(board), call.player
    if player not in club.store.interests.watchers(call.game.name, position.board.number, False):
        seats.check_seated(position, player)
    call.check_may_see(position)
    if call.plans:
        call = replace(call, asides=[*call.asides, PLANS_UNSET])
    if not call.body and position.mover == player:
        call = replace(call, asides=[NO_MOVE_MADE, *call.asides])
    if call.held and not call.body:
        blocks = [*map(Prose, call.asides), Prose("Nothing has gone to anyone else.")]
        letter = Letter(f"pbem: {position.title}, held back", blocks, position)
        return Reply([letter], position, position.hand_of(call.reader), asides=call.asides)
    _check_has_text(call)
    letter = announce_chat(club, position, call.remarks)
    is_told = reaches_sender(club, position)
    seat = position.hand_of(call.reader)
    return Reply([letter], position, seat, mailed=is_told, asides=call.asides)


# A reply that is only talk. Unlike the command, it has not said that any of it is for the others.
REMARK = unlisted("GAME chat BOARD USERID PASSWORD", chat, writes=True, body=Body.COMMENT)


@command(
    "GAME send BOARD USERID PASSWORD",
    "Passes on the talk that was last held back because it might be private.",
    "trilbert send 101 alice secret1",
    writes=True,
    body=Body.COMMENT,
)
def send(call: Call, board: int) -> Reply:
    club, player, store = call.club, call.player, call.club.store.talk
    seats.check_seated(call.position(board), player)
    held, token = store.held(board, player.id), club.token
    if not held:
        raise Refusal("empty", "None of your talk on this board is being held back.")
    if call.held or (token and not call.command.password and token.held != held.id):
        raise Refusal(
            "stale_reply",
            "Other text of yours has been held back since, so nothing was passed on. To say"
            " something now, reply with chat and then your words.",
        )
    if reason := why_no_talk(club, call.command, player):
        raise Refusal("chat_off", reason)
    if what := private_content(club, call.command, held.text, player, ()):
        raise Refusal("empty", f"Your text was not passed on, because it holds {what}.")
    store.release(held)
    store.save_note(board, player.id, store.note(board, player.id).replace(held.text, "").strip())
    return chat(replace(call, body=f"{held.text}\n\n{call.body}".strip()), board)


@command(
    "GAME talk BOARD USERID PASSWORD",
    "Shows a board's comments and chat, to its players and subscribers.",
    "trilbert talk 101 alice secret1",
)
def show_talk(call: Call, board: int) -> Reply:
    position = call.position(board)
    call.check_may_see(position)
    if not talk.may_read(call.club, position, call.player):
        raise Refusal("not_your_board", "A board's talk is for its players and subscribers.")
    if not call.reader:
        raise Refusal("wrong_address", "A board's talk is mailed only to your own addresses.")
    remarks, zone = talk.read(call.club, position, call.reader), zone_of(call.club, call.reader)
    blocks = talk_blocks(remarks) or [Prose("Nothing has been said.")]
    data = {"talk": [remark._asdict() | {"at": iso(remark.at, zone)} for remark in remarks]}
    letter = Letter(f"pbem: {position.title}, its talk", blocks, position)
    return Reply([letter], position, position.hand_of(call.reader), data)


@command(
    "GAME note BOARD USERID PASSWORD [TEXT ...]",
    "Keeps the body, or the words, as your private note on a board, in place of the last. It"
    " comes back in your own mails. The word none clears it.",
    "trilbert note 101 alice secret1 watch the left side",
    writes=True,
    body=Body.NOTE,
)
def note(call: Call, board: int, words: list[str]) -> Reply:
    position, store = call.position(board), call.club.store.talk
    seats.check_seated(position, call.player)
    password = call.command.password
    typed = " ".join(MASK if password and password in word else visible(word) for word in words)
    text = "\n".join(filter(None, [typed, call.note]))
    if text:
        is_cleared = text.lower().rstrip(".") in ("none", "clear", "off")
        most = call.club.settings.limits.comment_characters
        store.save_note(board, call.player.id, "" if is_cleared else text[:most])
    kept = store.note(board, call.player.id)
    blocks: list[Block] = [Prose(f"You have {'a' if kept else 'no'} note on {position.title}.")]
    blocks += map(Prose, call.asides)
    if not call.reader:
        return say("your note", *blocks)
    blocks += [Comment("Your private note", kept)] if kept else []
    letter = Letter(f"pbem: {position.title}, your note", blocks, position)
    return Reply([letter], position, position.hand_of(call.reader), {"note": kept or None})


@command(
    "message USERID PASSWORD PLAYER ...",
    "Sends the body to other players.",
    "message alice secret1 bob carol",
    writes=True,
    body=Body.TEXT,
)
def message(call: Call, userids: list[str]) -> Reply:
    if len(userids) > _MOST_RECIPIENTS:
        raise Refusal("limit", f"A message can go to at most {_MOST_RECIPIENTS} players.")
    named = [players.check_active(player) for player in find_players(call.club, userids)]
    return _pass_on(call, named, "message")


@command(
    "broadcast USERID PASSWORD",
    "Sends the body to every player. Only for those whom the operator allows.",
    "broadcast alice secret1",
    writes=True,
    body=Body.TEXT,
)
def broadcast(call: Call) -> Reply:
    if call.player.userid not in call.club.settings.broadcasters:
        raise Refusal("not_allowed", "Only players named by the server's operator may broadcast.")
    everyone = call.club.store.players.everyone()
    return _pass_on(
        call,
        [p for p in everyone if p.status == PlayerStatus.ACTIVE and not p.is_robot],
        "broadcast",
    )


def _pass_on(call: Call, recipients: Sequence[Player], kind: str) -> Reply:
    _check_has_text(call)
    userid = call.player.userid
    letter = server_letter(
        f"{kind} from {userid}",
        Comment(userid, call.body),
        Prose(f"A reply to this mail will not reach {userid}. To answer, use this Subject:"),
        Verbatim(f"    message USERID PASSWORD {userid}"),
    )
    willing = [p for p in recipients if not call.club.store.blocks.has(p, call.player)]
    sent = sum(sending.to_player(call.club, player, letter) is not None for player in willing)
    report = f"Your {kind} is on its way to {sent} of the {len(recipients)} players."
    return say(f"{kind} sent", Prose(report), *map(Prose, call.asides), data={"sent": sent})


@command(
    "block USERID PASSWORD [PLAYER ...]",
    "Stops these players' challenges, messages and comments. With none, lists those blocked.",
    "block alice secret1 carol",
    writes=True,
)
def block(call: Call, userids: list[str]) -> Reply:
    for other in find_players(call.club, userids):
        if other.id == call.player.id:
            raise Refusal("same_player", "You cannot block yourself.")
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
    userid, names = call.player.userid, [p.userid for p in call.club.store.blocks.of(call.player)]
    text = f"{userid} blocks {listed(names)}. Games that have begun go on." if names else ""
    return say(
        f"blocks of {userid}", Prose(text or f"{userid} blocks nobody."), data={"blocked": names}
    )
