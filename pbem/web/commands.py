"""`POST /command`: the first line is a command, and the rest its body."""

import json

from starlette.responses import Response

from pbem.dispatch.reply import Reply, say
from pbem.drawing import Prose
from pbem.errors import Code, Refusal, TryLater
from pbem.language.words import split
from pbem.web.logins import CHALLENGE, log_in_by_header
from pbem.web.visit import Visit

_LONGEST_LINE = 16_000
_MOST_BODY = 256 * 1024


def command(visit: Visit) -> Response:
    visit.player = None  # a cookie gives no rights here, or another site could borrow them
    visit.sends_commands = True
    if visit.is_from_another_site:
        return _refused(visit, 403, Refusal(Code.NOT_ALLOWED, "Other sites may not send commands."))
    line, _, body = visit.body.decode("utf-8-sig", "replace").lstrip().partition("\n")
    if len(line) > _LONGEST_LINE:
        limit = Refusal(Code.LIMIT, f"A command may have at most {_LONGEST_LINE:,} characters.")
        return _refused(visit, 413, limit)
    try:
        log_in_by_header(visit)
    except Refusal as error:
        return _refused(visit, 401, error)
    whole_lines = body if len(body) <= _MOST_BODY else body[:_MOST_BODY].rpartition("\n")[0]
    try:
        return _answer(visit, 200, visit.run(split(line), whole_lines or body[:_MOST_BODY]))
    except TryLater as reason:
        return _refused(visit, 429, Refusal(Code.LIMIT, f"{reason}. Try again later."))


def _refused(visit: Visit, status: int, error: Refusal) -> Response:
    return _answer(visit, status, [say("error", Prose(str(error)))._replace(error=error)])


def _answer(visit: Visit, status: int, replies: list[Reply]) -> Response:
    query, results = visit.http.query_params, [reply.as_json(visit.club) for reply in replies]
    headers = {"Pbem-Exit-Code": str(max(reply.exit_code for reply in replies))}
    if status == 401:
        headers["WWW-Authenticate"] = CHALLENGE
    if "json" in visit.http.headers.get("accept", "") or "json" in (*query, query.get("format")):
        lines = "".join(f"{json.dumps(result)}\n" for result in results)
        return Response(lines, status, headers, "application/json")
    return Response("\n".join(result["text"] for result in results), status, headers, "text/plain")
