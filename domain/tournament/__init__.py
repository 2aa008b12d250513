"""A tournament: its players, its rounds, its standings, and the chain of events that proves them."""
