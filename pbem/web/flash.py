"""A message that follows a redirect to the next page, in a signed cookie."""

from itsdangerous import BadData, URLSafeSerializer
from starlette.responses import Response

from pbem.club.digests import keyed_digest
from pbem.web.visit import Visit
from pbem.web.wording import Button

_COOKIE = "pbem-said"
_SECONDS = 60
_LONGEST = 1000


def _signer(visit: Visit) -> URLSafeSerializer:
    return URLSafeSerializer(keyed_digest(visit.home.store, "said", visit.cookie))


def put(visit: Visit, response: Response, message: str, button: Button | None = None) -> None:
    signed = _signer(visit).dumps([message[:_LONGEST], *(button or ())])
    visit.set_cookie(response, _COOKIE, signed, _SECONDS)


def read(visit: Visit) -> tuple[str, Button | None]:
    try:
        message, *button = _signer(visit).loads(visit.http.cookies.get(_COOKIE, ""))
    except BadData:
        return "", None
    return message, Button(*button) if button else None


def clear(visit: Visit, response: Response) -> None:
    if _COOKIE in visit.http.cookies:
        visit.set_cookie(response, _COOKIE, "", 0)
