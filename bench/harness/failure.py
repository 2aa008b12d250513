"""The one error of the benchmark."""


class BenchError(Exception):
    """A measurement could not be made, or what was measured misbehaved."""
