"""What keeps a server running: its start, its data folder, its processes, HTTP and the sweeper."""
