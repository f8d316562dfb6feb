"""A game with a slow verb, as written for release 0.1.0."""

import os
import time

from pbem_nim import Nim

from pbem.drawing import Prose
from pbem.games import BadQuestion, Report, Verb


def count(question):
    if len(question.words) != 1 or not question.words[0].isdigit():
        raise BadQuestion("Give one number to count to.")
    question.progress("starting")
    while os.environ.get("TALLY_NEVER_ENDS"):
        question.progress("counting")
        time.sleep(0.1)
    return Report([Prose(f"Counted to {question.words[0]}.")])


class Tally(Nim):
    title = "Tally"
    verbs = (Verb("count", "N", "Counts to N.", "3", count, slow=True),)


GAME = Tally()
