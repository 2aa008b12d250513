"""Measures the server and the rules, beside boardgame.io."""
