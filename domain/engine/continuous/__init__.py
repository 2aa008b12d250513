"""Continuous effects: what each card and player has right now, and how the table shows it."""
