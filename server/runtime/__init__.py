"""What keeps a server running: its start, its processes, HTTP, the sweeper, logs and metrics."""
