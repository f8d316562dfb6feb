"""Games as text: writing them out, reading them in, and checking a deal."""

from collections.abc import Callable

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards.records import file_suffix, record_of, spelt_options, spelt_steps
from pbem.club.context import Club
from pbem.club.letters.board_letter import seed_digest
from pbem.club.model.position import Position
from pbem.commands.lists import BEFORE
from pbem.commands.preview import new_board, options_of_a_new_board, seat_names, try_out
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, defer, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, Verbatim
from pbem.drawing.blocks import TextFile
from pbem.errors import Code, Refusal
from pbem.games import Option, load_game
from pbem.language.options import read_options
from pbem.language.records import Skipped, records_in
from pbem.language.table import Body
from pbem.language.words import listed
from pbem.plurals import counted
from pbem.store.boards import BoardStatus
from pbem.workers.tasks import task

_MOST_RECORDS, _MOST_LINES_NAMED = 500, 8
_RECORD = Option("record", "Give a record to read, which import takes too.")


def _open_board(call: Call, board: int) -> Position:
    position = call.position(board)
    if call.game.has_chance and not access.is_deal_open(call.club, position.board):
        raise Refusal(
            Code.PRIVATE_BOARD,
            "That would give away the deal. Ask when the game has ended for everyone.",
        )
    return position


@command(
    "GAME export BOARD",
    "Gives the game as one preview command, or as a record. With hidden tiles, only once it has"
    " ended.",
    "trilbert export 101 -record",
    options=lambda _: [_RECORD],
)
def export(call: Call, board: int) -> Reply:
    position, game = _open_board(call, board), call.game
    spelt, moves = spelt_options(position), spelt_steps(call.club, position)
    text = " ".join([game.name, "preview", "new", str(len(position.order)), *spelt, *moves])
    data = {"command": text, "options": spelt, "moves": moves}
    if "record" in call.command.options:
        text = data["record"] = record_of(call.club, position)
    return say(f"export of {position.title}", Verbatim(text), data=data)._replace(position=position)


@command(
    "GAME export PLAYER",
    "Gives the records of a player's finished games: by mail as a file, in a shell as output.",
    "trilbert export alice",
    options=lambda _: [_RECORD, BEFORE],
)
def export_all(call: Call, userid: str) -> Reply:
    club, game, player = call.club, call.game, access.find_player(call.club, userid)
    before = call.command.options.get("before")
    ended = access.select_boards(
        call.viewer, game.name, [player], "inactive", _MOST_RECORDS + 1, before
    )
    boards = [
        board.number
        for board in ended[-_MOST_RECORDS:]
        if board.status == BoardStatus.FINISHED and access.is_deal_open(club, board)
    ]
    if not boards and len(ended) <= _MOST_RECORDS:
        none = Prose(f"{player.userid} has no finished game of {game.title}.")
        return say(
            f"{game.title} games of {player.userid}", none, data={"boards": [], "record": ""}
        )
    oldest = ended[1].number if ended[_MOST_RECORDS:] else None
    asked = {"userid": player.userid, "boards": boards, "oldest": oldest}
    return defer("export", game=game.name, as_file=bool(club.sender), **asked)


@task("export")
def _export_boards(
    club: Club,
    progress: Callable[[str], None],
    game: str,
    userid: str,
    boards: list[int],
    oldest: int | None,
    as_file: bool,
) -> Reply:
    records = []
    for number in boards:
        progress(f"board {number}")
        records.append(record_of(club, access.find_position(Viewer(club), number)))
    text, more = "\n\n".join(records), ""
    if oldest:
        more = f"For older games, send: {game} export {userid} -before={oldest}"
        text = "\n\n".join([*records, f"; {more}"])
    blocks: list[Block] = [Verbatim(text)]
    if as_file:
        name = f"{game}-{userid}.{file_suffix(load_game(game))}"
        count = f"The file has the records of {userid}'s finished games: {len(records)}. {more}"
        blocks = [Prose(count.strip()), TextFile(name, text + "\n")]
    topic = f"{load_game(game).title} games of {userid}"
    return say(topic, *blocks, data={"boards": boards, "record": text})


@command(
    "GAME import [N]",
    "Reads a record from the body or standard input, and shows its last position. Of several, N"
    " says which. Nothing is stored.",
    "trilbert import",
    body=Body.RECORD,
    options=options_of_a_new_board,
    is_slow=True,
)
def import_record(call: Call, count: int | None) -> Reply:
    game, records = call.game, records_in(call.game, call.body)
    if not records:
        raise Refusal(
            Code.EMPTY,
            "There was no record. Put it in the body of the mail, not in an attached file."
            if call.club.sender
            else "There was no record. Give it as the body or standard input.",
        )
    if (count is None and records[1:]) or not 1 <= (count or 1) <= len(records):
        raise Refusal(
            Code.BAD_RECORD,
            f"Records in that text: {len(records)}. Say which is meant: {game.name} import 1",
        )
    record = records[(count or 1) - 1]()
    options = read_options(record.options, options_of_a_new_board(game)) | call.command.options
    if game.has_chance and "seed" not in options:
        raise Refusal(Code.BAD_RECORD, f"A record of {game.title} needs the -seed of its deal.")
    start = new_board(game, record.players or seat_names(game.players[0]), options)
    news = [f"This is the last position of a record of {game.title}. Nothing has been stored."]
    if record.closing:
        news.append(f"The record ends with: {record.closing}.")
    if any(record.skipped):
        news.append(f"Skipped: {_in_words(record.skipped)}.")
    return try_out(call, start | {"is_record": True}, record.steps, news)


def _in_words(skipped: Skipped) -> str:
    parts = []
    if skipped.comments:
        parts.append(counted(skipped.comments, "comment"))
    if skipped.variations:
        parts.append(counted(skipped.variations, "variation"))
    if skipped.lines:
        named = [str(line) for line in skipped.lines[:_MOST_LINES_NAMED]]
        if more := len(skipped.lines) - len(named):
            named.append(f"{more} more")
        parts.append(f"text on {'lines' if named[1:] else 'line'} {listed(named)}")
    return listed(parts)


@command(
    "GAME audit BOARD [CODE]",
    "Checks a finished game's deal against the SHA-256 in its first mail, and replays it.",
    "tsuro audit 103",
    shown_as="BOARD [SHA-256]",
)
def audit(call: Call, board: int, code: str | None) -> Reply:
    if not call.game.has_chance:
        raise Refusal(Code.NO_DEAL, f"{call.game.title} has no deal to check.")
    position = _open_board(call, board)
    seed, given = position.board.seed, code
    digest, count = seed_digest(seed), len(spelt_steps(call.club, position))
    if given and given != digest:
        raise Refusal(Code.WRONG_DIGEST, f"That is NOT the SHA-256 of this board's seed, {digest}.")
    verdict = "which is the one that you gave" if given else "which the first mail should show"
    return say(
        f"audit of {position.title}",
        Verbatim(f"The seed is\n  {seed}\nand its SHA-256, {verdict}, is\n  {digest}"),
        Prose(f"Dealt afresh from that seed, all {count} steps replay within the rules."),
        Prose("To check without trusting this server, run its export on your own copy of pbem."),
        data={"seed": seed, "sha256": digest, "matches": True if given else None},
    )._replace(position=position)
