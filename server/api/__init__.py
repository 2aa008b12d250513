"""The HTTP API: its routes, their schemas, who may use them, and their metrics."""
