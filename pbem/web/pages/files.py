"""What is fetched beside the pages: small pictures, records and sheets to print."""

from functools import cache, partial

from starlette.responses import PlainTextResponse, Response

from pbem.commands import TABLE
from pbem.commands.help import example_position
from pbem.drawing.blocks import Printout, plain_text
from pbem.drawing.render import to_png
from pbem.drawing.time_limit import in_time
from pbem.games import help_cover
from pbem.games.registry import AnyGame
from pbem.printing import to_pdf
from pbem.web import pictures
from pbem.web.game_faults import noting
from pbem.web.option_fields import chosen_options
from pbem.web.pages.finding import board_named, game_named, look
from pbem.web.pages.moving import Place
from pbem.web.visit import Visit, number_in

_KEPT_FOR_A_DAY = {"Cache-Control": "private, max-age=86400"}


def board_picture(visit: Visit) -> Response:
    """The public view. Its address has the board's revision, so a browser may keep it."""
    number, game = board_named(visit)
    with noting(visit.club, number, "its picture"):
        place = Place.read(number, visit.query)
        position, _ = look(visit, number, game, place.at, place.line or ())
        svg = pictures.thumbnail(pictures.display_of(position, None).scene)
    is_named = place.at is None and visit.query.get("revision") == str(position.revision)
    return Response(svg, 200, _KEPT_FOR_A_DAY if is_named else None, "image/svg+xml")


def shared_picture(visit: Visit) -> Response:
    """The public view, for the preview that a chat program makes of a link. Few can show an SVG."""
    number, game = board_named(visit)
    with noting(visit.club, number, "its picture"):
        position, _ = look(visit, number, game, number_in(visit.query.get("at")))
        scene = pictures.link_preview(pictures.display_of(position, None).scene)
        png = in_time(game.name, partial(to_png, scene))
    return Response(png, media_type="image/png")


@cache
def _sample(game: AnyGame) -> str:
    position = example_position(game, help_cover(game.help_page()))
    return pictures.thumbnail(pictures.display_of(position, None).scene)


def game_picture(visit: Visit) -> Response:
    game = game_named(visit)
    with noting(visit.club, game.name, "its picture"):
        return Response(_sample(game), 200, _KEPT_FOR_A_DAY, "image/svg+xml")


def record(visit: Visit) -> Response:
    (number, game), visit.sends_commands = board_named(visit), True
    reply = visit.do("export", game, {"BOARD": number}, options={"record": True})
    return PlainTextResponse(plain_text(reply.blocks) + "\n")


def sheet(visit: Visit) -> Response:
    game, visit.sends_commands = game_named(visit), True
    form = TABLE.form("sheet", per_game=True)
    assert form.options
    reply = visit.do(form, game, options=chosen_options(form.options(game), visit.query))
    printout = next(block for block in reply.blocks if isinstance(block, Printout))
    with noting(visit.club, game.name, "its sheet"):
        pdf = to_pdf(printout)
    headers = {"Content-Disposition": f'attachment; filename="{printout.name}"'}
    return Response(pdf, 200, headers, "application/pdf")
