"""What the measurements share: processes, HTTP clients, and readings of CPU time and memory."""
