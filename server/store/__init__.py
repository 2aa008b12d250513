"""The repositories of matches, rounds, judges and keys, and the indexes over them."""
