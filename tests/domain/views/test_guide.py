"""Each game tells a newcomer its goal, its turn and its keywords."""

import pytest

from domain.games import GAMES, ruleset


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_has_a_goal_a_turn_and_every_keyword(game):
    rules = ruleset(game)
    guide, vocabulary = rules.layout.drawn()["guide"], rules.vocabulary
    assert guide["goal"]
    assert 3 <= len(guide["turn"]) <= 6
    keywords = {keyword.removesuffix(" N") for keyword in (*vocabulary.keywords, *vocabulary.dashed)}
    assert keywords - set(guide["keywords"]) == set()
