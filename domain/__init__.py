"""The games and the matches played in them. No web, no store, no clock, no global randomness."""
