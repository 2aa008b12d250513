"""The public interface for play: a position to choose in, view and copy. See docs/python.md."""

from replay.play.position import Bot, Decision, IllegalChoiceError, Option, Position, Result, default_bot

__all__ = ["Bot", "Decision", "IllegalChoiceError", "Option", "Position", "Result", "default_bot"]
