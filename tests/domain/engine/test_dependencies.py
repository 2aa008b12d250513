"""Working continuous effects out only when a dependency changes gives the same as after every fact."""

import pytest

from domain.engine.continuous.dependencies import STATS, Dependencies
from domain.engine.game import Game
from domain.games import GAMES, ruleset
from tests.domain.correcting import meddled
from tests.domain.games.kaijudo.table import creature
from tests.domain.playing import played, without_dependencies


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_the_same_without_declared_dependencies(game):
    def heads():
        return [played(game, seed, folly=0.1, actions=150).head for seed in range(3)]

    with without_dependencies(game):
        plain = heads()
    assert heads() == plain


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_it_is_the_same_through_corrections_and_rewinds(game):
    def heads():
        matches = [meddled(game, seed, actions=60, rewinds=0.04) for seed in range(2)]
        assert any(match.state.rewinds for match in matches)
        return [match.head for match in matches]

    with without_dependencies(game):
        plain = heads()
    assert heads() == plain


@pytest.mark.parametrize(
    ("text", "dependencies"),
    [
        ("Each of your other creatures gets +1000 power.", set()),
        ("While you have 4 or more shields, this creature gets +1000 power.", {"p1.shields", "p2.shields"}),
        ("This creature gets +1000 power for each card in your mana zone.", {"p1.mana", "p2.mana"}),
        ("While this creature is tapped, it gets +1000 power.", {"tapped"}),
        ('While this creature has power 6000 or more, it has "Blocker".', {STATS, "attacking", "blocking"}),
        ("While battling an enemy creature, this creature gets +1000 power.", None),
    ],
)
def test_an_ability_depends_on_what_its_words_name(text, dependencies):
    statics = [ability for _, ability in creature("Bear", text).typed_abilities]
    game = ruleset("kaijudo").game
    assert game.DEPENDENCIES.of(statics, game.NOUN_ZONES, game.BENEATH) == dependencies


@pytest.mark.parametrize("name", ["DEPENDENCIES", "FOOTING"])
def test_a_game_declares_them_by_either_name_and_its_subclass_inherits_them(name):
    declared = Dependencies(zones=("field",))
    game = type("Parent", (Game,), {name: declared})
    for each in (game, type("Child", (game,), {})):
        assert each.DEPENDENCIES is each.FOOTING is declared
