"""The HTTP API: its routes, their shapes, and who may call them."""
