"""Puts every process of the soak ahead of real time, by the size of the file that SOAK_CLOCK names.

A size, unlike a content, is never seen half written.
"""

import os
import time

_real_time, _file = time.time, os.environ["SOAK_CLOCK"]
time.time = lambda: _real_time() + os.path.getsize(_file)
