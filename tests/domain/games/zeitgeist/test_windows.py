"""ZG-14: the windows that public facts show to be empty are skipped, and no others."""

import pytest

from domain.cards.pool import load_pool
from domain.games import ruleset
from domain.games.zeitgeist.responses import windows
from domain.match.refusal import IllegalError
from tests.domain.games.zeitgeist.boards import (
    BLANK,
    FIRE,
    FOE,
    NEIGHBOURS,
    PAWN,
    WATER,
    face_down,
    hazard,
    position,
    spell,
)
from tests.domain.playing import play, seated, starter_pair
from tests.domain.scene import starter_faces
from tests.domain.swapping import swap_shows_nothing

RULES = ruleset("zeitgeist")
GIFT = spell("Gift", "Gain 1 life.")
TRAP = face_down(hazard("Trap", "Gain 1 life.", cost=6))


@pytest.fixture(scope="module")
def pinned():
    return load_pool(RULES).pinned_options()


def test_a_pool_pins_the_responses_that_no_cheaper_one_covers():
    faces = [
        spell("Feint", "Trick\nGain 1 life.", cost=2),
        spell("Dearer", "Trick\nGain 1 life.", cost=3, symbols=("Fire",)),
        spell("Shield", "Trick\nHeal target being you control by 1.", cost=1),
        hazard("Snare", "Destroy target attacking enemy being.", cost=1, symbols=("Dark",)),
        GIFT,
    ]
    assert windows.cheapest(faces) == ("Hazard 1 Dark when attacked", "Trick 1 with a being", "Trick 2")


@pytest.mark.parametrize(
    ("response", "side", "asked"),
    [
        ("Trick 1", {"hand": [BLANK]}, False),
        ("Trick 1", {"hand": [BLANK], "zeal": [(FIRE, {"rotated": 90})]}, False),
        ("Trick 1", {"hand": [BLANK], "zeal": [FIRE]}, True),
        ("Trick 1", {"zeal": [TRAP]}, False),
        ("Trick 1 Water", {"hand": [BLANK], "zeal": [FIRE]}, False),
        ("Trick 1 Water", {"hand": [BLANK], "zeal": [WATER]}, True),
        ("Trick 0 with a being", {"hand": [BLANK]}, False),
        ("Trick 0 against a card", {"hand": [BLANK]}, True),
        ("Hazard 1", {"zeal": [TRAP]}, True),
        ("Hazard 1 when attacked", {"zeal": [TRAP]}, False),
    ],
)
def test_a_player_is_asked_only_if_they_could_give_a_pinned_response(response, side, asked):
    game = position(p1={"hand": [GIFT, GIFT]}, p2=side, options={"cheapest_responses": [response]})
    assert (game.do("Play Gift").asking == ("p2", "respond_card")) == asked


def test_a_hazard_for_an_attack_is_asked_for_in_one():
    options = {"cheapest_responses": ["Hazard 1 when attacked"]}
    game = position(NEIGHBOURS, A=PAWN, x=FOE, p2={"zeal": [TRAP]}, options=options)
    assert game.attack().asking == ("p2", "respond_attack")


def test_no_skipped_window_would_have_offered_a_hidden_card(pinned):
    """Plays with every window open, and asks at each what the pinned responses would have said."""
    offered = 0
    for seed in range(6):
        match = seated("zeitgeist", seed)
        for _ in play(match, seed, folly=0.2, actions=250):
            game = match.state.in_game and match.referee.game()
            verb = game and game.decision.prompt.verb
            hidden = game and any(
                option.verb in ("play", "summon", "flip") for option in game.decision.options
            )
            if hidden and verb != "act" and verb.startswith(("respond", "trick")):
                own, game.options = game.options, {**game.options, **pinned}
                might = windows.might_play_a_trick if verb == "trick" else windows.might_respond
                assert might(game, game.decision.player)
                game.options, offered = own, offered + 1
    assert offered > 20


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["p1", "public"])
def test_skipping_windows_gives_no_hidden_card_away(pinned, viewer):
    spare = list(starter_faces("zeitgeist").values())
    runs = [
        swap_shows_nothing("zeitgeist", n, viewer, starter_pair("zeitgeist", n), spare, 60, pinned)
        for n in (0, 3)
    ]
    assert sum(followed for followed, _ in runs) > 60


def test_a_deck_with_a_response_that_the_match_did_not_pin_is_refused():
    with pytest.raises(IllegalError, match='"Second Spark" is a "Trick 1 with a being", which this match'):
        seated("zeitgeist", 0, options={"cheapest_responses": ["Hazard 0", "Trick 2"]})


def test_a_response_that_cannot_be_read_is_refused():
    with pytest.raises(IllegalError, match="must be a list of texts that match"):
        seated("zeitgeist", 0, options={"cheapest_responses": ["Trick one"]})
