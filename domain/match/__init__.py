"""The Match aggregate: its events, the hash chain over them, and the referee."""
