"""Lets a day of the soak go by, with ticks too close together to count as an outage."""

import os

from pbem.club.home import Home
from pbem.service.tick import tick
from pbem.settings import DAY, MINUTE

STEP = 9 * MINUTE

if __name__ == "__main__":
    clock = os.environ["SOAK_CLOCK"]
    with Home() as home:
        for _ in range(DAY // STEP):
            os.truncate(clock, os.path.getsize(clock) + STEP)
            tick(home)
