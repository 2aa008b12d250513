"""To work lasting effects out only when their grounds change gives what doing so after every fact does."""

import pytest

from domain.engine.continuous.dependencies import STATS, grounds_of
from domain.games import GAMES, ruleset
from tests.domain.correcting import meddled
from tests.domain.games.kaijudo.table import creature
from tests.domain.playing import played, without_footing


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_the_same_without_the_footing(game):
    def heads():
        return [played(game, seed, folly=0.1, actions=150).head for seed in range(3)]

    with without_footing(game):
        plain = heads()
    assert heads() == plain


@pytest.mark.parametrize("game", GAMES)
def test_it_is_the_same_through_corrections_and_rewinds(game):
    def heads():
        matches = [meddled(game, seed, actions=60, rewinds=0.04) for seed in range(2)]
        assert any(match.state.rewinds for match in matches)
        return [match.head for match in matches]

    with without_footing(game):
        plain = heads()
    assert heads() == plain


@pytest.mark.parametrize(
    ("text", "grounds"),
    [
        ("Each of your other creatures gets +1000 power.", set()),
        ("While you have 4 or more shields, this creature gets +1000 power.", {"p1.shields", "p2.shields"}),
        ("This creature gets +1000 power for each card in your mana zone.", {"p1.mana", "p2.mana"}),
        ("While this creature is tapped, it gets +1000 power.", {"tapped"}),
        ('While this creature has power 6000 or more, it has "Blocker".', {STATS, "attacking", "blocking"}),
        ("While battling an enemy creature, this creature gets +1000 power.", None),
    ],
)
def test_an_ability_goes_by_what_its_words_name(text, grounds):
    statics = [ability for _, ability in creature("Bear", text).abilities]
    assert grounds_of(statics, ruleset("kaijudo").game) == grounds
