"""Chess for pbem, on python-chess."""

from pbem_chess.game import Chess

GAME = Chess()
