"""Card files: finding them, reading them, and choosing among several printings of a card."""
