"""Matches, officials and keys on Redis streams, and the Redis that the server runs for itself."""
