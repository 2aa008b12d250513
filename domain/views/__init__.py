"""What one viewer knows of a match: their perspective, its JSON, and its English."""
