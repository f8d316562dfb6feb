"""Help, made from the command table and from pages of text."""

from collections.abc import Sequence
from pathlib import Path

from pbem.club.context import Club
from pbem.club.letters.board_letter import diagram_blocks
from pbem.club.model.options import options_with_from
from pbem.club.model.position import Position, practice_board
from pbem.commands.challenges import player_counts
from pbem.commands.preview import play_out, seat_names
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import TABLE, command
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.drawing.blocks import Heading, Table
from pbem.errors import Code, Misunderstood, Refusal, Remedy
from pbem.games import Option, game_names, help_paragraphs, load_game
from pbem.games.lessons import has_lessons
from pbem.games.registry import AnyGame, all_games, is_game
from pbem.language.kinds import Numbered
from pbem.language.options import is_option, read_options
from pbem.language.table import Command, Form
from pbem.language.words import did_you_mean, listed
from pbem.puzzles.collection import has_puzzles

PAGES = Path(__file__).with_name("pages")
_MOST_TOPICS = 5
# For each family's module, in the order in which help and the docs list them.
_HEADINGS = {
    "help": "Help",
    "accounts": "Accounts",
    "keys": "Accounts",
    "preferences": "Accounts",
    "invitations": "Accounts",
    "newcomers": "Starting a game",
    "challenges": "Starting a game",
    "opponents": "Starting a game",
    "play": "Playing",
    "planning": "Moving ahead",
    "preview": "Looking",
    "viewing": "Looking",
    "lists": "Looking",
    "lessons": "Learning",
    "puzzles": "Learning",
    "coach": "Learning",
    "standings": "Results",
    "records": "Results",
    "tournaments": "Tournaments",
    "watching": "Watching and talking",
    "talk": "Watching and talking",
    "groups": "Groups and classes",
    "class_lists": "Groups and classes",
    "teaching": "Groups and classes",
    "refereeing": "Groups and classes",
    "sheets": "Groups and classes",
}


def page_names() -> list[str]:
    return sorted(page.stem for page in PAGES.glob("*.txt"))


def _forms_about(topic: str, game: AnyGame | None) -> list[Form]:
    forms = [*TABLE.server_forms(), *TABLE.game_forms(game)]
    return [
        form
        for form in forms
        if form.answers_to(topic) or topic in (*form.name.split(), *form.mentions)
    ]


def _check_topics(command: Command, words: list[str]) -> None:
    game = command.game or next((load_game(topic) for topic in words if is_game(topic)), None)
    if len(words) > _MOST_TOPICS:
        raise Misunderstood(Code.UNKNOWN_TOPIC, f"Ask for at most {_MOST_TOPICS} topics at once.")
    for topic in words:
        if not (
            is_game(topic) or topic in (*page_names(), "commands") or _forms_about(topic, game)
        ):
            known = [*page_names(), *game_names(), *(form.name for form in TABLE.forms)]
            raise Misunderstood(
                Code.UNKNOWN_TOPIC,
                f"There is no help on that.{did_you_mean(topic, known)} The topics are"
                f" {listed(page_names())}, and the name of any game or command.",
            )


@command(
    "help [WORDS ...]",
    "Says how to start, or explains a command, a game or another topic. help commands lists all.",
    "help tutorial",
    also=["rules"],
    shown_as="[TOPIC ...]",
    check=_check_topics,
)
@command(
    "GAME help [WORDS ...]",
    "Gives the game's rules and options, or explains one of its commands.",
    "trilbert help",
    also=["rules"],
    shown_as="[TOPIC ...]",
    check=_check_topics,
)
def help(call: Call, words: list[str]) -> Reply:
    topics = list(dict.fromkeys(words))
    game = call.command.game or next((load_game(t) for t in topics if is_game(t)), None)
    if game and any(_forms_about(topic, game) for topic in topics):
        topics = [topic for topic in topics if not is_game(topic)]  # `help trilbert move`
    if not (topics or game):
        return say("help", *_first_steps(call.club))
    if game and not topics:
        topics = [game.name]
    blocks = [block for topic in topics for block in _topic(call.club, topic, game)]
    return say(f"help on {listed(topics)}", *blocks)


@command("multiple", "Runs each line of the body, or of standard input, as a command.", "multiple")
def multiple(call: Call) -> Reply:
    """Dispatch runs the lines. This is reached only by a `multiple` among them."""
    raise Refusal(Code.NESTED, "One multiple cannot be inside another.")


def _topic(club: Club, topic: str, game: AnyGame | None) -> list[Block]:
    if topic == "commands":
        return _overview(club)
    if is_game(topic):
        return _game_help(load_game(topic))
    if topic in page_names():
        text = (PAGES / f"{topic}.txt").read_text("ascii")
        return page_blocks(text.replace("@address", club.settings.address), None)
    return [block for form in _forms_about(topic, game) for block in _form_help(form, game)]


def _first_steps(club: Club) -> list[Block]:
    """No more than a phone's screen holds."""
    steps = [
        ("list", "the games"),
        ("trax lesson", "learn a game"),
        ("play trax", "play a robot, by mail"),
        ("rules trax", "a game's rules"),
        ("help tutorial", "play a friend"),
        ("help commands", "all else"),
    ]
    return [
        Prose(f"This is pbem, for playing games by email. Send {club.settings.address} one of:"),
        table(steps),
        Prose("To move, reply to the mail that shows your board."),
        *_contact(club),
    ]


def _contact(club: Club) -> list[Block]:
    contact = club.settings.contact
    return [Prose(f"To reach a person, write to {contact}")] if contact else []


def _overview(club: Club) -> list[Block]:
    return [
        Prose(
            f"Mail a command to {club.settings.address}, in the Subject or at the top of the body,"
            " or type it after pbem in a shell. In a reply to one of our mails, leave out USERID"
            " and PASSWORD. Before a board's number, GAME can be left out."
        ),
        Prose(f"The games are {listed(game.name for game in all_games())}."),
        *(
            block
            for title, forms in families().items()
            for block in (Heading(title.upper()), _usages(forms, None))
        ),
        Prose(f"For more, send help and a command, a game, or {listed(page_names(), 'or')}."),
        *_contact(club),
    ]


def families() -> dict[str, list[Form]]:
    """The table under its headings."""
    grouped: dict[str, list[Form]] = {}
    for module, title in _HEADINGS.items():
        forms = [form for form in TABLE.forms if form.run.__module__.endswith(f".{module}")]
        grouped.setdefault(title, []).extend(forms)
    return grouped


def _usages(forms: Sequence[Form], game: AnyGame | None) -> Table:
    return table((form.usage(game), form.summary) for form in forms)._replace(is_stacked=True)


def _options(options: Sequence[Option]) -> Table:
    return table((option.spelling, option.help) for option in options)


def _form_help(form: Form, game: AnyGame | None) -> list[Block]:
    blocks: list[Block] = [_usages([form], game)]
    if others := [*form.also, *filter(None, [form.shortest])]:
        blocks.append(Prose(f"For {form.name} you may write {listed(others, 'or')}."))
    if game and form.options and form.options(game):
        blocks.append(_options(form.options(game)))
    return [*blocks, Verbatim(f"For example: {form.example}")]


def _game_help(game: AnyGame) -> list[Block]:
    blocks: list[Block] = [Prose(f"{game.title}, for {player_counts(game)}")]
    if has_lessons(game):
        blocks.append(Remedy("To learn it by playing", f"{game.name} lesson"))
    if has_puzzles(game):
        blocks.append(Remedy("For today's puzzle", f"{game.name} puzzle"))
    blocks += page_blocks(game.help_page(), game)
    if options := options_with_from(game):
        blocks += [Heading("OPTIONS OF A CHALLENGE"), _options(options)]
    if own := [form for form in TABLE.game_forms(game) if form not in TABLE.forms]:
        blocks.append(Heading("COMMANDS OF ITS OWN"))
        blocks += [block for form in own for block in _form_help(form, game)]
    return [*blocks, Remedy("For the commands that every game has", "help commands")]


def page_blocks(page: str, game: AnyGame | None) -> list[Block]:
    return [
        block for paragraph in help_paragraphs(page) for block in paragraph_blocks(paragraph, game)
    ]


def paragraph_blocks(paragraph: str, game: AnyGame | None) -> list[Block]:
    """An indented one is kept as it is. docs/adding-a-game.md has the rest of the form."""
    if paragraph.startswith("@diagram") and game:
        return _diagram(game, paragraph.split()[1:])
    if paragraph.startswith("@table\n"):
        rows = (map(str.strip, line.split("|")) for line in paragraph.splitlines()[1:])
        return [table(map(list, rows), 4)]
    if paragraph.startswith("@see "):
        purpose, _, words = " ".join(paragraph.split()[1:]).rpartition(": ")
        return [Remedy(purpose, words)]
    if paragraph.startswith(" "):
        return [Verbatim(paragraph)]
    return [Heading(paragraph) if paragraph.isupper() else Prose(" ".join(paragraph.split()))]


def _diagram(game: AnyGame, words: list[str]) -> list[Block]:
    position = example_position(game, words)
    return diagram_blocks(position, position.hand_of(position.mover))


def example_position(game: AnyGame, words: list[str]) -> Position:
    options = read_options([word for word in words if is_option(word)], game.options)
    moves = [Numbered(word, None) for word in words if not is_option(word)]
    position, error = play_out(
        practice_board(game, seat_names(game.players[0]), options, "help"), moves
    )
    if error:
        raise ValueError(f"The help page of {game.name} is wrong: {error}")
    return position
