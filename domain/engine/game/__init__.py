"""One game in progress. `Game` is built up in layers, one to a module, each on the one before.

`Dealer` records facts, `Reader` reads cards' traits, `Asker` puts questions, `Resolver` resolves abilities,
`Mover` moves cards by the rules, and `Game` itself runs the turns.
"""

from domain.engine.game.loop import Game, Placing, Setup, Step

__all__ = ["Game", "Placing", "Setup", "Step"]
