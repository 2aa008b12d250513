"""Plays matches while servers and stores fail, and checks that nothing was lost."""
