"""Words to a Command. Any word may be a misplaced password, so no error repeats one."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.errors import Code, Misunderstood
from pbem.games import game_names, load_game
from pbem.games.registry import AnyGame, is_game
from pbem.language.kinds import read_move, read_userid
from pbem.language.options import is_option, read_options
from pbem.language.table import Command, Form, Slot, Table
from pbem.language.words import did_you_mean, listed, plain, without_full_stop


class ParseError(Misunderstood):
    """With as much as was understood."""

    def __init__(
        self, code: Code, message: str, game: AnyGame | None = None, forms: Sequence[Form] = ()
    ) -> None:
        super().__init__(code, message)
        self.game = game
        self.partial: Command | None = None
        self.forms = forms  # the right ways to write it
        self.missing: Slot | None = None  # what the words stopped short of
        self.progress = 0  # how many words fitted


def parse(words: Sequence[str], table: Table) -> Command:
    if not words:
        raise ParseError(Code.UNKNOWN_COMMAND, "There is no command. Send help for a list of them.")
    return match_any(*find_forms(words, table))


def match_any(game: AnyGame | None, forms: Sequence[Form], rest: Sequence[str]) -> Command:
    errors = []
    for form in forms:
        try:
            return match(form, game, rest[form.name.count(" ") :])
        except ParseError as error:
            errors.append(error)
    best = max(errors, key=lambda error: error.progress)
    best.game, best.forms = game, forms
    raise best


def wants_password(words: Sequence[str], table: Table) -> bool:
    """Whether a word after these would be in a password's place."""
    with suppress(ParseError):
        game, forms, rest = find_forms(words, table)
        for form in forms:
            try:
                match(form, game, rest[form.name.count(" ") :])
            except ParseError as error:
                if error.missing and error.missing.kind.secret:
                    return True
    return False


def _name(words: Sequence[str], index: int) -> str:
    return without_full_stop(plain(words[index])) if index < len(words) else ""


def find_forms(
    words: Sequence[str], table: Table
) -> tuple[AnyGame | None, list[Form], Sequence[str]]:
    first, second = _name(words, 0), _name(words, 1)
    if not is_game(first):
        forms = [form for form in table.server_forms() if form.answers_to(first)]
        if not forms:
            raise ParseError(Code.UNKNOWN_COMMAND, _unknown_first_word(first, table))
        if fitting := [form for form in forms if form.name.partition(" ")[2] in ("", second)]:
            return None, fitting, words[1:]
        seconds = sorted({form.name.partition(" ")[2] for form in forms})
        message = f"After {first} comes {listed(seconds, 'or')}.{did_you_mean(second, seconds)}"
        raise ParseError(Code.UNKNOWN_COMMAND, message, forms=forms)
    game = load_game(first)
    if forms := table.forms_for_verb(game, second):
        return game, forms, words[2:]
    if forms := [form for form in table.game_forms() if second in form.mentions]:
        message = f"For that, use {forms[0].name}. {forms[0].summary}"
        raise ParseError(Code.UNKNOWN_COMMAND, message, game, forms)
    if forms := [form for form in table.server_forms() if form.name == second]:
        raise ParseError(Code.UNKNOWN_COMMAND, f"No game's name goes before {second}.", forms=forms)
    verbs = sorted({form.name for form in table.game_forms(game)})
    problem = "That is not a command of" if second else "A command must follow"
    message = (
        f"{problem} {game.name}.{did_you_mean(second, verbs)} Its commands are {listed(verbs)}."
    )
    raise ParseError(Code.UNKNOWN_COMMAND, message, game)


def _unknown_first_word(word: str, table: Table) -> str:
    for form in table.game_forms():
        if form.answers_to(word):
            every = (f for f in table.server_forms() if f.name == f"all {form.name}")
            others = "".join(f" For every game: {other.usage()}." for other in every)
            return f"The game's name comes first: {form.usage()}. Send list for the games.{others}"
    known = [*game_names(), *(form.name.split()[0] for form in table.server_forms())]
    return (
        f"The first word is neither a command nor a game.{did_you_mean(word, known)}"
        " Send help for a list of commands."
    )


def match(form: Form, game: AnyGame | None, words: Sequence[str]) -> Command:
    slots = form.slots
    command = Command(form, game, {slot.name: [] for slot in slots if slot.repeats}, {})
    option_words: list[str] = []

    def fail(code: Code, message: str, progress: int, missing: Slot | None = None) -> ParseError:
        error = ParseError(code, message)
        error.partial, error.progress, error.missing = command, progress, missing
        return error

    def satisfied(slot: Slot) -> bool:
        return slot.optional or bool(slot.repeats and command.values[slot.name])

    at = 0
    for index, typed in enumerate(words):
        word = without_full_stop(typed) if index == len(words) - 1 else typed
        if not (at < len(slots) and slots[at].kind.secret) and is_option(plain(word)):
            option_words.append(plain(word))
            continue
        if game and at < len(slots) and _may_be_numbered(slots[at], word):
            from pbem.language.move_words import without_move_numbers  # few commands need it

            if not (word := without_move_numbers(game, word)):
                continue
        tried: list[Slot] = []
        while at < len(slots) and (value := _read(slots[at], game, typed, word)) is None:
            tried.append(slots[at])
            if not satisfied(slots[at]):
                raise fail(Code.BAD_ARGUMENT, _wrong_word(tried, index, form), index)
            at += 1
        if at == len(slots):
            message = _wrong_word(tried, index, form) if tried else "There are too many words."
            if slots and slots[-1].name in ("NAME", "TITLE"):
                message += f" {slots[-1].kind.rule}"
            raise fail(Code.BAD_ARGUMENT, message, index)
        if slots[at].repeats:
            command.values[slots[at].name].append(value)
        else:
            command.values[slots[at].name] = value
            at += 1
    for slot in slots[at:]:
        if not satisfied(slot):
            message = f"The command stops short: it needs {slot.kind.noun} next. {slot.kind.rule}"
            if "PASSWORD" in command.values:
                message = f"{message.strip()} Or is it the password that is missing?"
            raise fail(Code.MISSING_ARGUMENT, message.strip(), len(words), slot)
    try:
        known = form.options(game) if form.options and game else ()
        command.options.update(read_options(option_words, known))
        if form.check:
            form.check(command, **command.arguments_for(form.check))
    except Misunderstood as error:
        raise fail(error.code, str(error), len(words)) from None
    return command


def _may_be_numbered(slot: Slot, word: str) -> bool:
    return slot.repeats and slot.kind.read is read_move and "." in word


def _read(slot: Slot, game: AnyGame | None, typed: str, word: str) -> object:
    """`word` lacks the full stop that may end a command; a password or userid may own one."""
    if slot.kind.secret:
        return typed
    if slot.kind.read is read_userid and read_userid(plain(word)):
        return read_userid(plain(typed)) or plain(word)
    if slot.kind.read is read_move and game and game.case_matters:
        from pbem.language.move_words import plain_but_moves  # few games need it

        return read_move(plain_but_moves(game, word))
    return slot.kind.read(word if slot.kind.keeps_case else plain(word))


def _wrong_word(tried: list[Slot], index: int, form: Form) -> str:
    nouns = listed((slot.kind.noun for slot in tried), "or")
    return f"Word {index + 1} after {form.name} should be {nouns}. {tried[0].kind.rule}".strip()
