"""Positions with a proved win in a few moves, for any game for two with nothing hidden."""
