"""A match on a terminal: the table, the transcript and the stepper."""
