"""Programs that play: the Universal Game Interface from both ends, and matches."""
