"""Card text to effects; card pools; deck lists."""
