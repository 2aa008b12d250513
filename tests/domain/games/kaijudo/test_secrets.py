"""Nothing that a viewer can get tells a hidden card, or lets one be followed."""

from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from domain.engine.dealer import Dealer
from domain.engine.game import Game
from domain.games.kaijudo.bot import Duelist
from domain.games.kaijudo.duel import Duel
from domain.table.seats import READER
from domain.views.cache import perspective_of
from tests.domain.games.kaijudo.table import casting, creature, duel, next_turn, pebbles, spell, tapped
from tests.domain.playing import facts_of, played, starter_pair
from tests.domain.scene import STAMP, starter_faces
from tests.domain.swapping import _exported, _told, swap_shows_nothing

ONLOOKERS = ["p1", "p2", "public"]
BEAR, EEL, OX = creature("Bear"), creature("Eel"), creature("Ox")
PRYING = [
    "Look at your opponent's hand.",
    "Look at one of your opponent's shields.",
    "Look at the top card of your deck. If it's a creature, you may reveal it and put it into your hand.",
    "Look at the top 3 cards of your deck. Put them on the bottom of your deck in any order.",
    "Reveal the top 2 cards of your deck. Put them on the bottom of your deck in any order.",
    "Search your deck. You may reveal a spell from it and put that card into your hand.",
    "Put one of your shields into your hand. Put a card from your hand into your shield zone.",
    "Put a card from your hand on the bottom of your deck. Draw 2 cards.",
    "You may discard a spell. If you do, draw 2 cards.",
    "You may discard 2 spells. Draw a card.",
    "You may put a creature that is level 2 or less from your hand into the battle zone.",
    "You may cast a spell from your hand for free.",
    "Your opponent discards a card at random.",
    "Your opponent discards a creature.",
    "Shuffle target enemy creature into its owner's deck.",
    "Return target creature to its owner's hand.",
    "Break one of your opponent's shields.",
    "Clash with your opponent. If you won the clash, draw a card.",
    "Name a card. Draw a card.",
]
SLY = [
    "Blocker",
    "Double Breaker\nShield Blast",
    "You may summon this creature from your mana zone.",
    "You may summon this creature from your hand for free.",
    "If this creature would be put into your discard pile from anywhere, put it into your mana zone instead.",
    "When this creature leaves the battle zone, draw a card.",
    "Whenever this creature breaks a shield, draw a card.",
]


@cache
def prying_deck():
    """Cheap cards that reach into hidden places far more often than a starter deck's do."""
    spells = [spell(f"Pry {n}", "Shield Blast\n" * (n % 2) + text) for n, text in enumerate(PRYING)]
    creatures = [creature(f"Sly {n}", text, level=1 + n % 3) for n, text in enumerate(SLY)]
    return {**dict.fromkeys(spells, 2), **dict.fromkeys(creatures, 3)}


def everything(game, viewer):
    """All that the viewer can get, hashes aside."""
    match = game.match
    views = [perspective_of(match, viewer, at).view() for at in range(1, match.version + 1)]
    return views, perspective_of(match, viewer).cards(), _told(match, viewer), _exported(match, viewer)


def assert_alike(first, second, viewers):
    assert everything(first, "judge") != everything(second, "judge"), "the two games should differ"
    for viewer in viewers:
        assert everything(first, viewer) == everything(second, viewer)


# The two properties


def swapping_unseen_cards_shows_nothing(examples, phases=tuple(Phase)):
    """Returns, for each example, the actions that the twin followed and the cards that were swapped."""
    runs = []

    @settings(max_examples=examples, phases=phases, report_multiple_bugs=False)
    @given(st.integers(0, 10_000), st.sampled_from(ONLOOKERS), st.integers(0, 90), st.booleans())
    def holds(seed, viewer, length, prying):
        decks = [prying_deck()] * 2 if prying else starter_pair("kaijudo", seed)
        spare = list(prying_deck() if prying else starter_faces("kaijudo").values())
        runs.append(swap_shows_nothing("kaijudo", seed, viewer, decks, spare, length))

    holds()
    return runs


def reordering_hidden_cards_shows_nothing(examples, phases=tuple(Phase)):
    """The swap leaves alone a card that was seen, but where it lay in a deck or a hand is a secret still."""
    cards = [BEAR, EEL, OX, spell("Zap", "Draw a card.")]
    names = [card.name for card in cards]
    seek = spell("Seek", "Search your deck. You may reveal a creature from it and put it into your hand.")
    rob = spell(
        "Rob", "Look at your opponent's hand. Choose a card from it. Your opponent discards that card."
    )

    def play(deck, hand, pick):
        side = {"hand": ["Seek", "Rob"], "mana": pebbles(2), "whole deck": deck}
        game = duel(*cards, seek, rob, p1=side, p2={"hand": hand})
        return game.do("Cast Seek").do(pick).do("Cast Rob").do(pick)

    @settings(max_examples=examples, phases=phases, report_multiple_bugs=False)
    @given(st.permutations(names), st.permutations(names), st.sampled_from(names[:3]))
    def holds(deck, hand, pick):
        plain, mixed = play(names, names, pick), play(deck, hand, pick)
        for viewer in ("p1", "public"):
            assert everything(plain, viewer) == everything(mixed, viewer)

    holds()


@pytest.mark.slow
def test_swapping_cards_that_a_viewer_never_saw_changes_nothing_that_they_can_get():
    runs = swapping_unseen_cards_shows_nothing(80)
    assert sum(followed >= 30 and swapped >= 20 for followed, swapped in runs) >= 16


def test_reordering_a_deck_or_a_hand_changes_nothing_for_whoever_looks_through_it():
    reordering_hidden_cards_shows_nothing(15)


# Planted leaks, which the properties must find


def name_in_a_fact(plant):
    move = Dealer.move

    def leaking(self, card, zone, **how):
        move(self, card, zone, **how)
        if zone == "hand":
            self.note("takes", detail=card.name)

    plant(Dealer, "move", leaking)


def blast_asked_only_when_there_is_one(plant):
    def choose(self, *question, always=False, **how):
        return Game.choose(self, *question, always=always and how.get("verb") != "blast", **how)

    plant(Duel, "choose", choose)


def place_in_the_deck_list_as_a_shields_handle(plant):
    record = Dealer.record

    def keeping(self, fact):
        keeps = fact.kind == "move" and fact.from_zone.endswith("deck") and fact.to_zone.endswith("shields")
        record(self, fact._replace(handle=fact.card) if keeps else fact)

    plant(Dealer, "record", keeping)


def shields_offered_in_the_order_of_their_names(plant):
    def choose(self, player, prompt, cards, *limits, **how):
        listed = (lambda: sorted(cards(), key=lambda card: card.name)) if prompt.verb == "break" else cards
        return Game.choose(self, player, prompt, listed, *limits, **how)

    plant(Duel, "choose", choose)


def turn_ended_unasked_when_nothing_can_be_played(plant):
    act = Duel.act

    def hasty(self, player):
        return len(self.actions(player)) > 1 and (yield from act(self, player))

    plant(Duel, "act", hasty)


def bot_that_reads_the_shields(plant):
    score = Duelist.score
    plant(Duelist, "score", lambda bot, o: len(o.card.name) if o.verb == "break" else score(bot, o))


@pytest.mark.slow
@pytest.mark.parametrize(
    "leak",
    [
        name_in_a_fact,
        blast_asked_only_when_there_is_one,
        place_in_the_deck_list_as_a_shields_handle,
        shields_offered_in_the_order_of_their_names,
        turn_ended_unasked_when_nothing_can_be_played,
        bot_that_reads_the_shields,
    ],
)
def test_the_swap_finds_a_planted_leak(leak, monkeypatch):
    leak(monkeypatch.setattr)
    with pytest.raises(AssertionError) as failure:
        swapping_unseen_cards_shows_nothing(80, [Phase.generate])
    assert failure.traceback[-1].name in ("_assert_alike", "swap_shows_nothing"), "it broke in another way"


def test_the_reordering_finds_options_that_come_in_the_order_of_the_deck(monkeypatch):
    monkeypatch.setattr("domain.engine.effects.actions.by_name", list)
    with pytest.raises(AssertionError) as failure:
        reordering_hidden_cards_shows_nothing(15, [Phase.generate])
    assert failure.traceback[-1].name == "holds"


# Who may read what. The swap takes this from the facts, so it is held here.


@pytest.mark.parametrize("viewer", ONLOOKERS)
def test_a_shield_and_a_deck_are_hidden_from_their_owner_too_and_a_hand_from_all_others(viewer):
    texts = {"deck": "Slayer", "shields": "Protector", "hand": "Skirmisher"}
    hidden = {zone: creature(f"Secret of the {zone}", text) for zone, text in texts.items()}
    side = {zone: ["Pebble", "Pebble", card.name] for zone, card in hidden.items()}
    game = duel(*hidden.values(), p1={"battle": ["Pebble"]}, p2=side)
    next_turn(next_turn(game.do("Attack p2").do("Break shield 1").do()))
    got = repr(everything(game, viewer))
    known = {zone for zone, card in hidden.items() if card.name in got or card.text[0] in got}
    assert known == ({"hand"} if viewer == "p2" else set())


def test_in_whole_games_a_hidden_card_is_shown_only_by_a_card_a_break_or_being_played():
    rules = set()
    for seed in range(12):
        match = played("kaijudo", seed, folly=0.2, options={"pay": "ask"})
        for fact in facts_of(match.records):
            if fact.kind == "move":
                seat, zone = fact.to_zone.split(".")
                assert fact.readers == {"deck": 0, "shields": 0, "hand": READER[seat]}.get(zone, 7)
            elif fact.kind == "show" and isinstance(rule := fact.cause.source, str):
                seat, zone = fact.zone.split(".")
                rules.add((rule, zone, "owner" if fact.readers == READER[seat] else "all"))
    assert rules - {("summon", "hand", "all")} == {("break", "shields", "owner"), ("KJ-6", "hand", "all")}


def test_only_the_player_who_decides_gets_the_options_or_their_number():
    game = duel(p2={"hand": pebbles(2)}).do("End the turn")
    assert set(game.view("p1")["decision"]) == {"id", "seat", "kind", "prompt", "because"}
    assert game.view("p1")["decision"] == game.view("public")["decision"]


def test_a_hidden_card_is_shown_before_its_type_decides_where_it_goes_instead():
    text = (
        "Each time a creature would be put into your opponent's discard pile from anywhere, "
        "your opponent puts that creature on the bottom of his or her deck instead."
    )
    mill = spell("Mill", "Put the top card of your deck into your discard pile.")
    game = duel(
        creature("Warden", text), mill, BEAR, p1=casting("Mill", deck=["Bear"]), p2={"battle": ["Warden"]}
    )
    assert game.do("Cast Mill").cards("p1", "deck")[-1] == "Bear"
    assert "Everyone sees Bear in p1's deck." in game.log("public")


# Following a card


def test_a_blast_that_is_kept_looks_like_a_shield_that_has_none():
    zap = spell("Zap", "Shield Blast\nDraw a card.")
    games = [
        duel(zap, p1={"battle": ["Pebble"]}, p2={"shields": [name]}).do("Attack p2").do()
        for name in ("Zap", "Pebble")
    ]
    assert_alike(*games, ["p1", "public"])


def test_a_card_returned_to_hand_cannot_be_told_from_its_copy_there():
    def play(copy):
        wave = spell("Wave", "Return target enemy creature to its owner's hand.")
        game = duel(wave, BEAR, p1=casting("Wave"), p2={"hand": ["Bear"], "battle": ["Bear"]})
        game.do("Cast Wave").do("End the turn")
        game.match.act("p2", game.decision["id"], [copy], STAMP)
        assert game.cards("p2", "mana") == ["Bear"]
        return game

    assert_alike(play("o1"), play("o2"), ["p1", "public"])


@pytest.mark.parametrize("where", ["into your shield zone", "on the bottom of your deck"])
def test_a_card_from_a_hand_that_was_seen_cannot_be_followed_to_a_hidden_place(where):
    def play(pick):
        spy, stash = spell("Spy", PRYING[0]), spell("Stash", f"Put a card from your hand {where}.")
        game = duel(spy, stash, BEAR, OX, p1=casting("Spy"), p2=casting("Stash", hand=["Bear", "Ox"]))
        return next_turn(game.do("Cast Spy")).do("Cast Stash").do(pick)

    assert_alike(play("Bear"), play("Ox"), ["p1", "public"])


def test_the_order_in_which_revealed_cards_are_put_back_is_a_secret():
    def play(pick):
        game = duel(spell("Sort", PRYING[4]), BEAR, OX, p1=casting("Sort", deck=["Bear", "Ox"]))
        return game.do("Cast Sort").do(pick)

    assert_alike(play("Bear"), play("Ox"), ["p2", "public"])


def test_a_question_does_not_point_at_a_card_that_has_gone_into_hiding():
    whirl = creature(
        "Whirl", "Whenever this creature attacks, shuffle target tapped enemy creature into its owner's deck."
    )
    echo = creature("Echo", "Whenever an enemy creature leaves the battle zone, draw a card.")
    game = duel(whirl, echo, BEAR, p1={"battle": ["Whirl", "Echo", "Echo"]}, p2={"battle": [tapped("Bear")]})
    assert game.do("Attack Bear with Whirl").asking == ("p1", "which_ability")
    on_the_table = {card["handle"] for zone in game.view("p1")["table"]["zones"] for card in zone["cards"]}
    options = game.decision["options"]
    assert {
        option[part] for option in options for part in ("card", "target") if part in option
    } <= on_the_table


def test_a_card_that_was_looked_at_is_forgotten_when_the_deck_is_shuffled():
    peek, stir = spell("Peek", "Look at the top card of your deck."), spell("Stir", "Shuffle your deck.")
    game = duel(peek, stir, BEAR, p1={"hand": ["Peek", "Stir"], "mana": pebbles(2), "deck": ["Bear"]})
    assert game.do("Cast Peek").cards("p1", "deck", "p1") == ["Bear"]
    assert game.do("Cast Stir").cards("p1", "deck", "p1") == []
