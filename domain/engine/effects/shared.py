"""The words that every game's language starts from."""

from domain.engine.effects.actions import ACTIONS
from domain.engine.effects.english import ENGLISH
from domain.engine.effects.flow import FLOW
from domain.engine.effects.language import Language
from domain.engine.effects.nouns import NOUNS

SHARED = Language(NOUNS, FLOW, ACTIONS, ENGLISH)
