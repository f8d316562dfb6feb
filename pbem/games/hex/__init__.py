"""Hex, written with the public kit alone."""

from pbem.games.hex.game import Hex

GAME = Hex()
