"""Continuous effects: what each card and player has right now."""
