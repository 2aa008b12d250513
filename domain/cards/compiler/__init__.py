"""Compiles a card's printed text into the effect language."""
