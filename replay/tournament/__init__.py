"""The `.tournament` file, and its audit."""
