"""The mechanics that designers expect of any game whose cards fight: tokens, Taunt, discounts, limits."""

from domain.engine.effects.language import Language
from domain.engine.everyday.actions import ACTIONS
from domain.engine.everyday.choices import CHOICES
from domain.engine.everyday.nouns import NOUNS
from domain.engine.everyday.prices import PRICES
from domain.engine.everyday.tokens import TOKENS
from domain.engine.everyday.traits import TRAITS
from domain.engine.health import HEALTH

EVERYDAY = Language(HEALTH, NOUNS, ACTIONS, CHOICES, PRICES, TOKENS, TRAITS)
