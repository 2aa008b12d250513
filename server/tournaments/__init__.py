"""Runs tournaments: keeps each in step with its matches, pairs its rounds, and publishes it."""
