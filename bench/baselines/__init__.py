"""What Judgecall is measured against: boardgame.io, and its own first release."""
