"""The HTTP server, its Redis store, and the `judgecall` command."""
