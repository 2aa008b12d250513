"""Zones, cards and counters; the facts that change them; and who may see what."""
