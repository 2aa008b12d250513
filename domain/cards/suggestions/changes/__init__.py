"""The changes that need no list of phrases. Each takes a fault and yields edits."""
