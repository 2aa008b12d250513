"""Trains the network that suggests wordings for a refused card. docs/suggestions.md says when and how."""
