"""A turn's clock, the time that is fair to charge, and vacations."""
