"""The words that designers write: grammar, synonyms, and what "it" and "the target" stand for."""
