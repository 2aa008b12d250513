"""For a card that is refused or warned of: the words that failed, and the nearest wordings that compile.

Nothing here runs while cards are loaded. It is for the commands and the page that show a card to a person.
"""

from domain.cards.suggestions.adviser import MOST_CARDS, Advice, Adviser, Suggestion

__all__ = ["MOST_CARDS", "Advice", "Adviser", "Suggestion"]
