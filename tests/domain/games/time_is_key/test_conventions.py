"""The conventions of card text are the engine's, so they hold beyond the game whose rulings settled them."""

from tests.domain.games.time_is_key.races import cast, unit


def test_if_you_do_is_met_by_a_sacrifice_that_was_replaced():
    ghost = unit("Ghost", text="If this card would be destroyed, return it to your hand instead.")
    game = cast("You may sacrifice a card. If you do, gain 5 time.", {"battlefield": [ghost]})
    before = game.counter("p1.time")
    assert "Ghost" in game.do("Ghost").cards("p1", "hand")
    assert game.counter("p1.time") == before + 5
