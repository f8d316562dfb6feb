"""Whether this browser has asked to see the names of places on boards."""

from starlette.responses import Response

from pbem.settings import DAY
from pbem.web.visit import Visit

_COOKIE = "pbem-coordinates"
_LASTS = 365 * DAY


def are_wanted(visit: Visit) -> bool:
    return visit.query.get("coordinates", visit.http.cookies.get(_COOKIE)) == "on"


def remembered(visit: Visit, response: Response) -> Response:
    if "coordinates" in visit.query:
        visit.set_cookie(response, _COOKIE, "on" if are_wanted(visit) else "off", _LASTS)
    return response
