"""A judge at a scene: corrections by a card's name, and a run of them at random."""

import random

import pytest

from domain.games import ruleset
from domain.match.refusal import RefusedError
from domain.table.seats import JUDGE, SEATS
from domain.views.cache import perspective_of
from tests.domain.playing import assert_cards_conserved, play, seated, starter_pair
from tests.domain.scene import STAMP


def _rule(match, ruling, **details):
    match.rule("j", "Ann", ruling, "Why.", STAMP, **details)


def _handle(game, name):
    if "judge:j" not in game.match.state.looked:
        _rule(game.match, "look")
    cards = perspective_of(game.match, JUDGE).table.cards.values()
    return next(f"c{card.handle}" for card in cards if card.name == name)


def put(game, name, zone, marks=None):
    _rule(game.match, "move_card", card=_handle(game, name), zone=zone, marks=marks or {})
    return game


def mark(game, name, counter, value):
    """With no name, it is a player's counter."""
    card = {"card": _handle(game, name)} if name else {}
    _rule(game.match, "set_counter", counter=counter, value=value, **card)
    return game


def refused(correction, game, *details):
    """Why. The table is as it was."""
    before = game.view()["table"]
    with pytest.raises(RefusedError) as refusal:
        correction(game, *details)
    assert game.view()["table"] == before
    return str(refusal.value)


def meddle(game, seed, actions=120):
    """Plays on through corrections of the cards at hand. Returns how many were accepted."""
    match = meddled(game, seed, actions, each=lambda match: [perspective_of(match, s).view() for s in SEATS])
    assert_cards_conserved(match, starter_pair(game, seed))
    return sum(record.body().get("ruling") == "move_card" for record in match.records)


def meddled(game, seed, actions, rewinds=0.0, each=lambda match: None):
    """The match. `rewinds` is how often the judge rewinds instead, and `each` follows every correction."""
    rules, whim = ruleset(game), random.Random(seed)
    match = seated(game, seed, options={"disclose": "by_judge"})
    _rule(match, "look")
    grid, marks = rules.layout.grid, sorted({name for names in rules.game.MARKS.values() for name in names})
    for _ in play(match, seed, folly=0.25, actions=actions):
        live = match.referee.game()
        if live.decision is None or whim.random() < 0.5:
            continue
        if rewinds and whim.random() < 2 * rewinds:
            _rule(match, "rewind", to=max(3, match.version - 4), order=whim.choice(["keep", "reshuffle"]))
            continue
        named = [each.card for each in (live.decision.prompt, *live.decision.options) if each.card]
        lying = [card for card in live.table.cards.values() if card.zone.name != "deck"]
        card, zone = whim.choice(whim.choice([named or lying, lying])), whim.choice(list(rules.game.ZONES))
        given = {whim.choice(marks): whim.choice([None, True, 2, 90])} if whim.random() < 0.3 else {}
        if grid and zone in grid.zones:
            given["slot"] = whim.choice(whim.choice(grid.slots))
        try:
            _rule(match, "move_card", card=f"c{card.handle}", zone=zone, marks=given)
        except RefusedError as refusal:
            assert "cannot go on" not in str(refusal)
        else:
            each(match)
    return match
