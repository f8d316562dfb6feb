"""A board's options and position, loaded from its log. Nothing here changes a board."""
