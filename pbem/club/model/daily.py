"""The day whose deal a daily board shares."""

import time

from pbem.club.context import Club


def today(club: Club) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(club.now))
