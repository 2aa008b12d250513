"""Asks for advice on one card, beside a game's starter cards."""

from functools import cache

from domain.cards.compiler.readback import read_back
from domain.cards.pool import load_pool
from domain.cards.printed import Printed
from domain.cards.suggestions import Adviser
from domain.games import ruleset


@cache
def adviser(game):
    pool = load_pool(ruleset(game))
    return Adviser(pool.rules, [card.printed for card in pool.cards.values()])


def card(text, type="spell"):
    return Printed("Example", type, {}, text)


def offered(game, type, text):
    return adviser(game).advise(card(text, type)).suggestions


def reading(game, printed):
    return tuple(read_back(adviser(game).proofreader.compile(printed).face, ruleset(game)))
