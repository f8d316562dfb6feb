"""A lesson's or a puzzle's page. The moves that have been tried are in its address."""

from collections.abc import Sequence

from starlette.responses import Response

from pbem.club.coaching.exercises import Attempt, Exercise, Result, first_game
from pbem.dispatch.exercises import look_at
from pbem.errors import Misunderstood, Refusal
from pbem.games import Steps
from pbem.web import coordinates, pictures
from pbem.web.game_faults import noting
from pbem.web.pages import moving
from pbem.web.pages.finding import game_named
from pbem.web.refusals import NotFound
from pbem.web.rendering import address, go_to, page
from pbem.web.visit import Visit


def show(verb: str, visit: Visit) -> Response:
    attempt = _attempt(verb, visit, moving.typed_line(visit.query.get("line", "")))
    with noting(visit.club, attempt.position.game.name, f"a {verb}'s page"):
        return _show(visit, attempt)


def answer(verb: str, visit: Visit) -> Response:
    """Only a form can make a try count."""
    moves = moving.typed_line(visit.field("line"))
    attempt = _attempt(verb, visit, moves)
    if attempt.problem:
        return _show(visit, attempt)
    [reply] = visit.run(attempt.words)
    if reply.error:
        raise reply.error
    return go_to(visit, _link(attempt.exercise, attempt.words[3:]))


def _attempt(verb: str, visit: Visit, moves: Sequence[str]) -> Attempt:
    words = [game_named(visit).name, verb]
    if id := visit.http.path_params.get("id"):
        words += [id, *moves]
    try:
        with visit.club.store.reading():
            return look_at(visit.club, words)
    except Misunderstood:
        raise NotFound(f"There is no such {verb}.") from None


def _link(exercise: Exercise, moves: Sequence[str], **query: object) -> str:
    path = f"/games/{exercise.position.game.name}/{exercise.verb}s/{exercise.id}"
    return address(path, line=" ".join(moves), **query)


def _show(visit: Visit, attempt: Attempt) -> Response:
    exercise, verdict, then, problem, notes, others = attempt
    is_asking = not verdict or verdict.result == Result.RIGHT
    shown, draft = then if then and is_asking else exercise, None
    if is_asking:
        try:
            draft = moving.draft(
                shown.position, moving.steps_in(shown.position.game, visit.query), shown.hand
            )
        except Refusal as error:
            problem, draft = error, moving.draft(shown.position, Steps(), shown.hand)
    display = draft.partial.display if draft else pictures.display_of(attempt.position, shown.hand)
    is_zoomed, game = "zoom" in visit.query, shown.position.game
    line = shown.moves if draft else attempt.words[3:]

    def link(steps: Steps, is_zoomed: bool = is_zoomed) -> str:
        zoom, target = ("on", "#chosen") if is_zoomed else (None, "#play")
        return _link(shown, line, zoom=zoom, **steps._asdict()) + target

    position = shown.position if draft else attempt.position
    steps, has_coordinates = draft.steps if draft else Steps(), coordinates.are_wanted(visit)
    laid = () if draft and draft.is_picking else display.laid
    response = page(
        visit,
        "exercise",
        shown.title,
        problem,
        game=game,
        exercise=shown,
        verdict=verdict,
        draft=draft,
        display=display,
        board=pictures.board(display.scene, draft.partial.spots if draft else (), link, laid),
        diagram=game.diagram(position.state, position.view(shown.hand)),
        link=link,
        is_zoomed=is_zoomed,
        zoom=link(steps, not is_zoomed),
        here=_link(shown, ()),
        clear=link(Steps()),
        hint=shown.hint and link(Steps(shown.hint)),
        skip=shown.skip_to and _link(shown._replace(id=shown.skip_to), ()),
        then=then and _link(then, then.moves),
        notes=notes,
        others=[(each.label, _link(shown._replace(id=each.id), ())) for each in others],
        first_game=first_game(game),
        has_coordinates=has_coordinates,
        switch=_link(
            shown, line, coordinates="off" if has_coordinates else "on", **steps._asdict()
        ),
    )
    return coordinates.remembered(visit, response)
