"""Remembers which lines of a mail have been handled, so that a copy of it does nothing twice."""

import json
from typing import NamedTuple

from pbem.club.context import Club
from pbem.dispatch.request import Request


class LineResult(NamedTuple):
    text: str
    line: int  # its number in the body
    exit_code: int


def is_handled(club: Club, request: Request, number: int) -> bool:
    return bool(request.receipt and club.store.receipts.find(request.receipt, number))


def record(club: Club, request: Request, number: int, result: LineResult | None = None) -> None:
    """`result` is kept for the one reply to `multiple`, in case the mail is cut short."""
    if request.receipt:
        club.store.receipts.add(request.receipt, number, result and json.dumps(result), club.now)


def earlier_result(club: Club, request: Request, number: int) -> LineResult | None:
    earlier = club.store.receipts.find(request.receipt, number) if request.receipt else None
    return LineResult(*json.loads(earlier.result)) if earlier and earlier.result else None
