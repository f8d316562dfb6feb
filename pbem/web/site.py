"""The HTTP server that runs beside the mail doors."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from functools import partial
from typing import NoReturn

import uvicorn
from starlette import routing
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response

from pbem.club.home import Home
from pbem.dispatch.reply import Reply
from pbem.errors import Code, Refusal, TryLater
from pbem.faults import describe
from pbem.web.clients import ThreadPool, client_of
from pbem.web.commands import command
from pbem.web.connections import Connection, OpenConnections
from pbem.web.fresh_slips import FreshSlips
from pbem.web.game_faults import GameFault
from pbem.web.refusals import NotFound
from pbem.web.rendering import STATIC, address, bare_page, go_to, problem_page, return_to
from pbem.web.repeats import Repeats
from pbem.web.routes import ROUTES, Route
from pbem.web.visit import Visit
from pbem.web.waiting import WaitingPages

log = logging.getLogger("pbem")

Wake = Callable[[Sequence[Reply]], None]

_MOST_KEPT = 2 << 20  # more than any command or form reads of a body
_GAME_FAULT = "This game has a fault, which the host has been told of. Nothing has been lost."
_STALE_FORM = "That form is out of date, so nothing was done. Load its page afresh."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self';"
    " connect-src 'self'; img-src 'self' data:; form-action 'self'; frame-ancestors 'none';"
    " base-uri 'none'; manifest-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",  # a page may show a hand, and goes stale with the next move
}


async def _read_body(request: Request, most: int) -> bytes | None:
    body, size = bytearray(), 0
    async for chunk in request.stream():
        body += chunk[: _MOST_KEPT - len(body)]
        if (size := size + len(chunk)) > most:
            return None
    return bytes(body)


def _trouble(request: Request, text: str, status: int) -> Response:
    """For when no page can be made, so it needs neither a thread nor the database."""
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(f"{text}\n", status)
    again = request.url.query if request.method == "GET" else None
    return HTMLResponse(bare_page(text, again), status, _HEADERS)


def _no_such_page(_: Visit) -> NoReturn:
    raise NotFound("There is no such page here.")


def _view(route: Route, visit: Visit) -> Response:
    is_form = visit.http.method == "POST" and route.needs_our_form
    if route.needs_login and not visit.player:
        if visit.guest:
            said = "A guest can only play robots. Log in or sign up, and your games come with you."
            return go_to(visit, address("/login", next=return_to(visit)), said)
        said = "Your session has ended, so that was not done. Log in again." if is_form else ""
        if is_form:
            visit.set_player(None)
        return go_to(visit, address("/login", next=return_to(visit)), said)
    if is_form and not visit.has_our_form:
        return problem_page(visit, Refusal(Code.NOT_ALLOWED, _STALE_FORM))
    try:
        return route.view(visit)
    except Refusal as error:
        return problem_page(visit, error)
    except TryLater as reason:
        return problem_page(visit, Refusal(Code.LIMIT, f"{reason.on_page}. Try again later."))
    except GameFault:
        return problem_page(visit, Refusal(Code.GAME_FAULT, _GAME_FAULT), 500)


def _static(file: str) -> routing.Route:
    async def endpoint(request: Request) -> Response:
        lasts = "max-age=31536000, immutable" if request.url.query else "no-cache"
        return FileResponse(STATIC / file, headers={"Cache-Control": lasts})

    return routing.Route(f"/{file}", endpoint)


def application(
    home: Home, pools: Mapping[str, ThreadPool], waiting: WaitingPages, wake: Wake
) -> Starlette:
    limits, repeats = home.settings.limits, Repeats()

    def respond(route: Route, request: Request, body: bytes) -> Response:
        try:
            return _view(route, Visit(home, request, body, wake))
        except Exception as error:  # uvicorn would log its text, which may quote a password
            log.error("web request failed: %s", describe(error))
            return _trouble(request, "A fault on our side; please try again later.", 503)

    async def answer(route: Route, request: Request, body: bytes | None = None) -> Response:
        pool, client = pools[route.pool], client_of(request)
        try:
            with pool.admitting(client):
                if body is None and (body := await _read_body(request, limits.mail_bytes)) is None:
                    return _trouble(request, f"The limit is {limits.mail_bytes:,} bytes.", 413)
                run = partial(pool.run, client, partial(respond, route, request, body))
                is_command = route.view is command
                response = await (
                    run() if is_command else repeats.once(request.url.path, body, run)
                )
        except ClientDisconnect:
            return Response(status_code=408)
        except TryLater as reason:
            why = reason if route.view is command else reason.on_page
            return _trouble(request, f"{why}. Try again later.", 429)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    async def answer_or_wait(route: Route, request: Request) -> Response:
        """Waiting holds no thread. The view then runs afresh, so a revoked key gets nothing."""
        response = await answer(route, request)
        if not (idle := getattr(request.state, "idle", None)):
            return response
        waited = await waiting.wait_for_turn(request, idle)
        if waited.status_code == 200:
            return await answer(route, request, b"")
        return response if waited.status_code == 204 else waited

    async def unknown(request: Request, _: Exception) -> Response:
        return await answer(Route("GET", "", _no_such_page, needs_our_form=False), request)

    routes = [
        *(_static(file.name) for file in STATIC.iterdir()),
        routing.Route("/boards/{number}/wait", waiting.wait),
        *(routing.Route(r.path, partial(answer_or_wait, r), methods=[r.method]) for r in ROUTES),
    ]
    site = Starlette(routes=routes, exception_handlers={404: unknown, 405: unknown})
    site.state.fresh_slips = FreshSlips()
    return site


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are for the whole server."""
        yield


@asynccontextmanager
async def serving(home: Home, listener: socket.socket, wake: Wake) -> AsyncIterator[None]:
    with ExitStack() as stack:
        pools = {
            name: stack.enter_context(closing(ThreadPool(name, home.settings)))
            for name in {route.pool for route in ROUTES}
        }
        waiting = WaitingPages(home)
        config = uvicorn.Config(
            application(home, pools, waiting, wake),
            log_config=None,
            access_log=False,
            lifespan="off",
            server_header=False,
            http=partial(Connection, OpenConnections(home.settings)),  # type: ignore[arg-type]
            ws="none",
            forwarded_allow_ips=list(home.settings.listen.trusted_proxies),
            timeout_graceful_shutdown=10,
        )
        server = _Server(config)
        task = asyncio.create_task(server.serve([listener]))
        try:
            yield
        finally:
            waiting.close()
            server.should_exit = True
            await task
