"""Match files: write, read, verify, step through and explain. Needs no server and no Redis."""
