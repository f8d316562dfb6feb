"""The contract that every game must keep. It needs no test tools; `pbem check-game` runs it."""

from pbem.testing.breaches import Breach
from pbem.testing.contract import Table, breaches_of, check_game, check_play, tables_of
from pbem.testing.doors import check_doors
from pbem.testing.lessons import check_lesson, check_lessons

__all__ = [
    "Breach",
    "Table",
    "breaches_of",
    "check_doors",
    "check_game",
    "check_lesson",
    "check_lessons",
    "check_play",
    "tables_of",
]
