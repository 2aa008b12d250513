"""For a card that is refused or warned of: the words that failed, and the nearest wordings that compile.

Nothing here runs while cards are loaded. It is for the commands and the page that show a card to a person.

`search.py` tries changes to the designer's own text, guided by `recogniser.py`, until the card compiles. The
changes come from `phrases.py` (known turns of phrase), `frames.py` (a clause's gist in the grammar's words),
and the modules of `changes/`. `fluency.py` and `usage.py` keep them English, `doubts.py` adds the other ways
to read the best one, and `adviser.py` runs it all. `translation/` is a small trained network that rewords the
card too, and `offers.py` picks which wordings to offer.
"""

from domain.cards.suggestions.adviser import MOST_CARDS, Advice, Adviser
from domain.cards.suggestions.offers import Suggestion

__all__ = ["MOST_CARDS", "Advice", "Adviser", "Suggestion"]
