"""Tells everyone on a board what has happened there."""

from collections.abc import Mapping, Sequence

from pbem.club import access
from pbem.club.context import Club
from pbem.club.letters import sending, talk
from pbem.club.letters.board_letter import BoardLetter, status_line, turn_subject
from pbem.club.letters.letter import Letter
from pbem.club.letters.player_input import NO_INPUT, PlayerInput
from pbem.club.model.position import Position
from pbem.drawing import Block, Prose
from pbem.drawing.blocks import Status
from pbem.language.words import listed
from pbem.store.notices import Notice, NoticeKind
from pbem.store.players import Player

NO_MOVE_MADE = "No move was made, and it is still your turn."


def announce(
    club: Club,
    position: Position,
    notices: Sequence[Notice],
    player_input: PlayerInput = NO_INPUT,
    subject: str = "",
    feedback_for: Mapping[int, Sequence[str]] | None = None,
    to_all: bool = False,
    is_new: bool = False,
) -> BoardLetter:
    """With `to_all`, the actor is written to even if they take no copies."""
    actor, news = player_input.by, [notice.text for notice in notices]
    board_letter = BoardLetter(club, position, news, player_input.block, subject, is_new)
    if player_input.comment:
        talk.keep(club, position, actor, player_input.comment, player_input.move)
    deaf = _deaf(club, position, player_input)
    without_comment = BoardLetter(club, position, news, None, subject, is_new)
    if notices:
        club.store.notices.save(position.board.number, position.revision, notices)
    last_to_act = position.steps[-1].event.player if position.steps else None
    was_answered = bool((news or is_new) and position.steps and position.steps[-1].event.automatic)
    is_robots_act = bool(actor and actor.is_robot)
    robot_answers = (player_input.move or is_robots_act) and _waits_for_a_robot(position)
    for player in position.seated:
        is_actor = actor is not None and player.id == actor.id
        feedback = [*player_input.feedback, *_not_passed_to(deaf)] if is_actor else []
        feedback += (feedback_for or {}).get(player.id, ())
        if robot_answers and player in position.still_playing and not player.is_robot:
            # Its answer comes at once, and one mail then tells it all.
            club.store.notices.put_off(position.board.number, player.id, [*news, *feedback])
            board_letter.told_later(feedback)
            continue
        if position.has_robot and not player.is_robot:
            feedback = club.store.notices.take_put_off(position.board.number, player.id) + feedback
        # With copies off, a player still hears that it is their turn, or that the game is over.
        has_news = position.mover in (None, player) or was_answered or to_all
        is_copy = is_actor and not has_news and not (player_input.wants_copy and feedback)
        wanted = not is_copy or (player_input.wants_copy and player.copies)
        is_just_out = is_actor or (not actor and player.id == last_to_act)
        follows = player.id not in position.gone or position.ending or is_just_out
        if wanted and follows and not player.is_robot:
            theirs = without_comment if player in deaf else board_letter
            sending.to_player(club, player, theirs.for_reader(player, feedback), is_copy)
    for watcher in access.watchers(club, position):
        sending.to_player(
            club, watcher, without_comment.for_reader(None, [_why(position, watcher)])
        )
    return board_letter


def _waits_for_a_robot(position: Position) -> bool:
    """Whether one is to move, and only one person is still playing."""
    people = sum(not player.is_robot for player in position.still_playing)
    return people == 1 and bool(position.mover and position.mover.is_robot)


def _deaf(club: Club, position: Position, player_input: PlayerInput) -> list[Player]:
    """The players whom this writer's words do not reach."""
    if not (player_input.by and player_input.comment):
        return []
    people = [player for player in position.seated if not player.is_robot]
    return [player for player in people if not access.hears(club, player, player_input.by)]


def _not_passed_to(deaf: Sequence[Player]) -> list[str]:
    names = [player.userid for player in deaf]
    return [f"Your words were not passed on to {listed(names)}."] if names else []


def _why(position: Position, watcher: Player) -> str:
    stop = f"{position.game.name} unsubscribe all {watcher.userid} PASSWORD"
    return f"You are watching this board. To stop, send: {stop}"


def announce_start(
    club: Club, position: Position, player_input: PlayerInput, news: Sequence[str]
) -> BoardLetter:
    board, news = position.board, [*news]
    if board.day and club.store.boards.first_of_day(board, position.order[0]) != board.number:
        news.append("Only your first try of the day counts, so this one is for practice.")
    notices = [Notice(NoticeKind.START, text) for text in news]
    return announce(
        club, position, notices, player_input, f"New {turn_subject(position)}", is_new=True
    )


def announce_chat(club: Club, position: Position, player_input: PlayerInput) -> Letter:
    """Without the board. Returns the writer's copy."""
    writer, comment = player_input.by, player_input.block
    assert writer
    assert comment
    talk.keep(club, position, writer, player_input.comment)
    subject = f"{position.game.title} chat {position.board.number} {writer.userid}"
    blocks: list[Block] = [
        comment,
        Prose(f"That is a message about {position.title}."),
        Status(status_line(position)),
    ]
    how = [Prose("To answer, reply to this mail. To see the board, reply with the word show.")]
    deaf = _deaf(club, position, player_input)
    news = [NO_MOVE_MADE] if position.mover == writer else []
    news += [*player_input.feedback, *_not_passed_to(deaf)]
    own = Letter(subject, [*map(Prose, news), *blocks, *how], position)
    for player in position.seated:
        if player.id == writer.id and (player.copies or news):
            sending.to_player(club, player, own, is_copy=not news)
        elif player not in (writer, *deaf) and (player.id not in position.gone or position.ending):
            sending.to_player(club, player, Letter(subject, [*blocks, *how], position))
    return own


def reaches_sender(club: Club, position: Position) -> bool:
    """Whether the board's own mails are an answer to whoever wrote."""
    return any(sending.reaches_sender(club, player) for player in position.seated)
