"""The same game after the changelog's step: its plain function has become a Search."""

import os
import time

from pbem_nim import Nim

from pbem.drawing import Prose
from pbem.games import BadQuestion, Report, Search, Verb


def read_number(question):
    if len(question.words) != 1 or not question.words[0].isdigit():
        raise BadQuestion("Give one number to count to.")
    return question.words[0]


def count(number, progress):
    while os.environ.get("TALLY_NEVER_ENDS"):
        progress("counting")
        time.sleep(0.1)
    return Report([Prose(f"Counted to {number}.")])


class Tally(Nim):
    title = "Tally"
    verbs = (Verb("count", "N", "Counts to N.", "3", Search(read_number, count), slow=True),)


GAME = Tally()
