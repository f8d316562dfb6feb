"""Makes a player's text fit to pass on: no commands, plans, secrets or passwords."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.accounts.passwords import could_be_password
from pbem.club.context import Club
from pbem.club.letters.sent_words import sent_words
from pbem.club.model.position import Position
from pbem.dispatch.holding import Parted, part_talk
from pbem.dispatch.likeness import PUNCTUATION, Likeness, likeness, names_player
from pbem.dispatch.private_content import open_moves, position_of, private_content
from pbem.language.move_words import bare_words
from pbem.language.note_lines import split_note
from pbem.language.plan_lines import split_plans
from pbem.language.table import Body, Command, Table
from pbem.language.words import normalised, plain, split, unwrapped, without_invisibles
from pbem.store.players import Player

MASK = "[hidden]"
_MOST_GUESSES = 8  # each costs a hash
_LIKE_A_COMMAND = (
    "Part of your text looked like a command. It may hold a password, so it was neither run nor"
    " passed on. To send several commands, put multiple in the Subject."
)
_MAYBE_A_PASSWORD = "Part of your text was not passed on, since it may hold a password."
_PLAN_ON_A_PAGE = "Your plan was neither set nor passed on. To set one, choose Try moves."
_UNCLEAR_PLAN = "No plan was set. To set a conditional move, write just: if THEIRS then MINE"
PLANS_UNSET = "Your if and queue lines were neither set nor passed on. Send them by themselves."
OFFER = "propose"  # on a line under a move, it offers a draw with that move
_CUES = re.compile(r"\b(pw|pwd|pass|passwd|password)\b", re.IGNORECASE)


class Screened(NamedTuple):
    text: str = ""  # fit to pass on
    feedback: Sequence[str] = ()  # what to tell its writer
    plans: Sequence[str] = ()  # its `if`, `queue` and `propose` lines
    note: str = ""  # its private part
    held: str = ""  # what may be private too


def screen(
    club: Club,
    table: Table,
    command: Command,
    text: str,
    writer: Player | None,
    is_password: Callable[[Player, str], bool] | None,
) -> Screened:
    """Without `is_password`, every word that looks like one is hidden."""
    if not text.strip():
        return Screened()
    if command.form.body == Body.RECORD:
        return Screened(text)
    most, feedback = club.settings.limits.comment_characters, []
    whole = without_invisibles(text).strip()
    # Cut first, at a space, so that the work is bounded and no password is left in half.
    text = whole if len(whole) <= most else re.sub(r"(?<=\s)\S{1,128}\Z", "", whole[:most])
    if len(whole) > most:
        feedback.append(f"Your text was cut to the limit of {most:,} characters.")
    lines = text.expandtabs(4).splitlines()
    private: list[str] | None = None
    if command.form.body == Body.NOTE:
        lines, private = [], lines
    elif command.board:
        lines, private = split_note(lines)
    note = _without_password(
        command, "\n".join(private or ()).strip(), writer, is_password, feedback
    )
    if note and command.form.body != Body.NOTE:
        feedback.append("Your note has been kept for you, and nobody else has seen it.")
    return _comment(club, table, command, lines, writer, is_password, feedback)._replace(note=note)


def _comment(
    club: Club,
    table: Table,
    command: Command,
    lines: list[str],
    writer: Player | None,
    is_password: Callable[[Player, str], bool] | None,
    feedback: list[str],
) -> Screened:
    plans, unclear = list[str](), list[str]()
    if command.game and command.form.body == Body.MOVE_COMMENT:
        plans, unclear, lines = split_plans(command.game, lines)
        if offers := [line for line in lines if bare_words(line) == [OFFER] and "?" not in line]:
            plans, lines = [OFFER, *plans], [line for line in lines if line not in offers]
        if unclear := without_commands(club, table, unclear):
            feedback.append(_PLAN_ON_A_PAGE if club.is_on_a_page else _UNCLEAR_PLAN)
    elif command.game and command.board:
        secret = split_plans(command.game, lines)
        lines = [*secret.rest, *secret.unclear] if secret.plans else lines
        if secret.plans:
            feedback.append(_PLAN_ON_A_PAGE if club.is_on_a_page else PLANS_UNSET)
    kept = without_commands(club, table, lines)
    if len(kept) < len(lines):
        feedback.append(_MAYBE_A_PASSWORD if club.is_on_a_page else _LIKE_A_COMMAND)
    text = _tidied("\n".join(line.rstrip() for line in kept))
    viewer = Viewer(club, writer if command.form.needs_login else None)
    if (text or unclear) and (refusal := access.why_no_words(viewer, writer, command)):
        return Screened("", [refusal.message], plans)
    text = _without_password(command, text, writer, is_password, feedback)
    held = _without_password(command, "\n".join(unclear), writer, is_password, feedback)
    if writer and (position := position_of(club, command)):
        text, more = _parted(club, command, position, writer, text)
        held = "\n".join(filter(None, [more, held]))
        if held and sent_words(club, position, writer).are_in(held):
            text, held = f"{text}\n{held}", ""  # a quote is no note, and is refused below
    if text and (what := private_content(club, command, text, writer, plans)):
        text = ""
        feedback.append(f"Your text was not passed on, because it holds {what}.")
    return Screened(text, feedback, plans, held=held)


def _parted(club: Club, command: Command, position: Position, writer: Player, text: str) -> Parted:
    """With the command chat, the writer has said that its first line is for the others."""
    lines = unwrapped(text.splitlines())
    vouched = lines[:1] if command.form.body == Body.TEXT else []
    rest = "\n".join(lines[len(vouched) :])
    talk, held = part_talk(club, position, writer, rest, open_moves(command))
    return Parted(_tidied("\n".join([*vouched, talk])), held)


def _tidied(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n")


def _without_password(
    command: Command,
    text: str,
    writer: Player | None,
    is_password: Callable[[Player, str], bool] | None,
    feedback: list[str],
) -> str:
    password = command.password
    if writer and not password and is_password:
        guesses = password_guesses(text, writer)
        password = next((guess for guess in guesses if is_password(writer, guess)), None)
    elif writer and not password and (masked := _without_likely_passwords(text, writer)) != text:
        text = masked
        feedback.append("A word in your text looked like a password, and has been hidden.")
    if password and password.lower() in normalised(text).lower():
        text = re.sub(re.escape(password), MASK, normalised(text), flags=re.IGNORECASE)
        feedback.append("Your password was in your text, and has been hidden.")
    return text


def without_commands(club: Club, table: Table, lines: list[str]) -> list[str]:
    kept, in_broken_command = [], False
    for line in lines:
        words = split(line)
        kind = likeness(club, table, words) if words else Likeness.PROSE
        # A broken command may have been wrapped, with its password on the next line.
        in_broken_command = kind == Likeness.BROKEN or (in_broken_command and bool(words))
        if not (in_broken_command or kind == Likeness.COMMAND or _holds_login(club, words)):
            kept.append(line)
    return kept


def _holds_login(club: Club, words: list[str]) -> bool:
    """`101 alice something`, anywhere in the line."""
    return any(
        re.fullmatch("#?[0-9]{3,9}", board)
        and could_be_password(word)
        and names_player(club, [plain(userid)])
        for board, userid, word in zip(words, words[1:], words[2:], strict=False)
    )


def _without_likely_passwords(text: str, player: Player) -> str:
    """Those that mix letters and digits, or end a line after a cue or the player's userid."""
    text = re.sub(r"\b(?=\w*[0-9])(?=\w*[^\W0-9]{2})\w{6,}", MASK, text)
    cue = rf"({_CUES.pattern}(?: is|:)?|^\W*{re.escape(player.userid)}) +\S{{6,}}$"
    return re.sub(cue, rf"\1 {MASK}", text, flags=re.IGNORECASE | re.MULTILINE)


def password_guesses(text: str, player: Player) -> list[str]:
    """In a reply without a password: the words most likely to be it, typed out of habit."""
    ranked: list[tuple[int, str]] = []
    for words in map(split, text.splitlines()):
        has_cue = bool(_CUES.search(" ".join(words))) or player.userid in map(plain, words)
        for word in words:
            bare = word.strip(PUNCTUATION)
            # A phone may have given it a capital, and it may be joined to something else.
            forms = [bare, bare[:1].lower() + bare[1:], *re.findall(r"\w{6,}", word), word]
            is_odd = not bare.replace("'", "").isalpha()
            rank = 0 if is_odd else 1 if has_cue else 2 if len(words) <= 4 else None
            ranked += [(rank, f) for f in forms if rank is not None and could_be_password(f)]
    ranked.sort(key=lambda guess: guess[0])
    return list(dict.fromkeys(guess for _, guess in ranked))[:_MOST_GUESSES]
