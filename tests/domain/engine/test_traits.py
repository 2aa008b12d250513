"""A typed trait is still the tuple that a match pins."""

import msgpack
import pytest

from domain.engine.continuous.effects import printed
from domain.games import GAMES
from domain.table.traits import Boost, OtherTrait, Restriction, Static, When
from tests.domain.games.kaijudo.table import creature
from tests.domain.playing import starter_decks


@pytest.mark.parametrize("game", GAMES)
def test_typed_abilities_pack_to_the_pinned_bytes(game):
    faces = [face for deck in starter_decks(game).values() for face in deck if face.abilities]
    assert faces
    for face in faces:
        assert msgpack.packb(face.typed_abilities) == msgpack.packb(face.abilities)


def test_traits_and_patterns_within_an_ability_are_typed_too():
    text = "Each of your other creatures gets +1000 power.\nWhen this creature attacks, draw a card."
    (_, static), (_, when) = creature("Bear", text).typed_abilities
    assert isinstance(static, Static) and isinstance(when, When)
    assert [(type(each), each.stat, each.amount) for each in static.traits] == [(Boost, "power", 1000)]
    assert [(each.event, each.subject) for each in when.patterns] == [("attacks", ("self",))]


def test_a_grant_names_the_fields_of_a_trait_that_the_engine_does_not_know():
    (grant,) = printed(creature("Wall", "This creature can't block."))["cant_block"]
    assert isinstance(grant.trait, OtherTrait)
    assert grant.as_a(Restriction) == Restriction("cant_block", against=None)
