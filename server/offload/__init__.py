"""Keeps a worker's event loop free for moves: heavy work goes to other processes, and the rest gives way."""
