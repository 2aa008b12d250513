"""The report's statistics, on made-up games whose truth is known."""

import random

import pytest

from domain.table.face import Face
from replay.balance.estimates import Rate
from replay.balance.findings import Findings
from replay.balance.observing import Observation, Side, observe
from replay.balance.running import Played
from replay.selfplay import Series
from tests.domain.playing import facts_of, starter_decks

DECKS = {deck: {Face(f"{deck}{n}", "unit", {}): 3 for n in range(10)} for deck in "ab"}


def made_up(count, seed, chance, cards_drawn=lambda won: 10, decks=DECKS):
    """`chance` is p1's, from each seat's deck and its order."""
    whim, games, series = random.Random(seed), [], Series("", decks, 0)
    for number in range(1, count + 1):
        names = series.pairing(number)
        orders = [whim.sample([f.name for f in decks[n]], 30, counts=decks[n].values()) for n in names]
        winner = "p1" if whim.random() < chance(names, orders) else "p2"
        sides = {
            seat: Side(tuple(order), drawn := frozenset(range(cards_drawn(seat == winner))), drawn)
            for seat, order in zip(("p1", "p2"), orders, strict=True)
        }
        seats = dict(zip(sides, names, strict=True))
        games.append(Played(number, seats, whim.choice([*sides]), winner, 9, None, Observation(9, sides)))
    return Findings(decks, games)


def test_the_interval_is_wilsons_at_99_percent():
    # With no wins, the upper end is z² / (n + z²), where z is 2.5758.
    assert Rate(10, 0).interval() == pytest.approx((0, 0.3989), abs=1e-4)
    assert Rate(2_000, 1_000).interval() == pytest.approx((0.4712, 0.5288), abs=1e-4)
    assert (Rate(2_000, 1_060).differs(), Rate(2_000, 1_060).differs(comparisons=10)) == (True, False)


def test_a_strong_deck_and_a_winner_who_draws_more_make_no_card_look_strong():
    found = made_up(1_000, 1, lambda names, _: 0.8 if names[0] == "a" else 0.2, lambda won: 16 if won else 6)
    assert all(card.drawn.value > card.not_drawn.value + 0.1 for card in found.cards)
    assert [card.verdict for card in found.cards] == [""] * 20
    assert "The strongest deck is a" in found.summary()[1]


@pytest.mark.parametrize("decks", [DECKS, {"a": DECKS["a"]}], ids=["two decks", "a mirror"])
def test_a_cards_true_effect_is_found(decks):
    def chance(_, orders):
        return 0.5 + 0.1 * (orders[0][:10].count("a7") - orders[1][:10].count("a7"))

    best, second, *_ = made_up(1_500, 2, chance, decks=decks).cards
    low, high = best.effect.interval()
    assert (best.face.name, best.verdict, second.verdict) == ("a7", "strong", "")
    assert low < 0.1 < high < low + 0.1


@pytest.mark.parametrize(
    ("strong", "told"),
    [(1, "It stands apart from the rest"), (2, "stand apart from the rest"), (5, "more clearly beat")],
)
def test_only_a_few_cards_can_stand_apart(strong, told):
    names = {f"a{n}" for n in range(strong)}

    def chance(_, orders):
        mine, theirs = (sum(name in names for name in order[:10]) for order in orders)
        return 0.5 + 0.25 * (mine - theirs)

    found = made_up(600, 2, chance, decks={"a": DECKS["a"]})
    assert {card.face.name for card in found.cards if card.apart} == (names if strong < 5 else set())
    assert told in found.summary()[0]


def test_a_few_games_or_one_that_always_wins_rate_no_card():
    for found in (made_up(29, 1, lambda *_: 0.5), made_up(99, 1, lambda names, _: names[0] == "a")):
        assert (found.rated, found.summary()[0][:20]) == (0, "No card can be rated")
    assert found.lopsided == ["a"]


@pytest.mark.parametrize(
    ("game", "note"), [("zumbi", ("plays", "overcasts")), ("zeitgeist", ("plays", "flips"))]
)
def test_what_is_counted_as_drawn_and_played_is_what_the_log_tells(game, note):
    match, _ = Series(game, starter_decks(game), 4).play(1)
    facts, observed = facts_of(match.records), observe(match)
    names = {f.handle: f.name for f in facts if f.kind == "move" and f.name}
    told = {names[f.card] for f in facts if f.kind == "note" and f.verb in note}
    assert told <= {side.order[place] for side in observed.sides.values() for place in side.played}
    for seat, side in observed.sides.items():
        drawn = [f.name for f in facts if f.kind == "move" and f.to_zone == f"{seat}.hand"]
        assert list(side.order[:4]) == drawn[:4]
        assert {side.order[place] for place in side.drawn} == set(drawn)
        assert 0 < len(side.played) < len(side.order) * 0.8
    assert observed.turns == max(f.value for f in facts if f.kind == "count" and f.counter == "turn")
