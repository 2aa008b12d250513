"""Sees to it that no word of a card is dropped in silence."""
