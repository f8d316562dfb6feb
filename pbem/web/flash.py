"""A message that follows a redirect to the next page, in a signed cookie."""

from itsdangerous import BadData, URLSafeSerializer
from starlette.responses import Response

from pbem.club.digests import keyed_digest
from pbem.web.visit import Visit

_COOKIE = "pbem-said"
_SECONDS = 60
_LONGEST = 1000


def _signer(visit: Visit) -> URLSafeSerializer:
    return URLSafeSerializer(keyed_digest(visit.home.store, "flash", visit.cookie))


def put(visit: Visit, response: Response, message: str) -> None:
    visit.set_cookie(response, _COOKIE, _signer(visit).dumps(message[:_LONGEST]), _SECONDS)


def read(visit: Visit) -> str:
    try:
        return str(_signer(visit).loads(visit.http.cookies.get(_COOKIE, "")))
    except BadData:
        return ""


def clear(visit: Visit, response: Response) -> None:
    if _COOKIE in visit.http.cookies:
        visit.set_cookie(response, _COOKIE, "", 0)
