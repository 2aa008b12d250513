"""How the effect language reads back in English.

Most words give a template where they are defined. Here are those whose English depends on their parts.
"""

from domain.engine.effects.english import abilities, actions, cards, conditions
from domain.engine.effects.language import Language

ENGLISH = Language()
ENGLISH.wording(**cards.WORDINGS, **conditions.WORDINGS, **actions.WORDINGS, **abilities.WORDINGS)
