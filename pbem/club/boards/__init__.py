"""What changes a board: turns, offers, plans and pairing."""
