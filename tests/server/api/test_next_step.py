"""The second step of a choice, seen before the first is sent."""

import pytest

from domain.games import GAMES, ruleset
from domain.match.match import Match, Stamp
from domain.views.cache import perspective_of
from domain.views.next_step import begins_a_choice, next_step
from tests.replay.samples import pool


def known_cards(match, seat):
    zones = perspective_of(match, seat).view()["table"]["zones"]
    return sorted(card["name"] for zone in zones for card in zone["cards"] if "name" in card)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_it_is_the_decision_that_then_comes_and_no_new_card_is_seen_on_the_way(game):
    steps, decks = ruleset(game).layout.first_steps, list(pool(game).starter_decks.values())
    foreseen = set()
    for seed in range(40):
        match = Match.create("0" * 20, game, bytes([seed]) * 32, Stamp(1))
        for seat, deck in (("p1", seed), ("p2", seed + 1)):
            match.join(seat, seat, decks[deck % len(decks)], "", Stamp(1))
        while match.state.asked and match.version < 70:
            seat, decision, chosen = match.bot_choice(seed)
            known, head = known_cards(match, seat), match.head
            begins = len(chosen) == 1 and begins_a_choice(match, chosen[0])
            step = next_step(match, seat, decision, chosen[0]) if begins else None
            assert match.head == head
            match.act(seat, decision, chosen, Stamp(1))
            if step:
                assert step == perspective_of(match, seat).view()["decision"]
                assert known_cards(match, seat) == known
                foreseen.add(step["kind"])
        if foreseen:
            break
    assert foreseen and foreseen <= set(steps.values())


def test_it_is_only_for_the_deciding_seat_and_leaves_no_trace(client):
    match, judge = client.begin("zeitgeist"), client.judge()
    while (decision := match.decision())["kind"] != "act":
        match.play(1)
    seat, other = sorted(("p1", "p2"), key=lambda each: each != decision["seat"])
    zeal, *_, end = decision["options"]
    version = match.view()["version"]

    def ask(who, option, of=decision["id"]):
        return match.get(who, f"/next-step?decision={of}&option={option}")

    assert len(ask(seat, zeal["id"]).ok["decision"]["options"]) == 6
    assert ask(seat, end["id"]).ok == {"decision": None}
    assert match.view()["version"] == version and match.get(judge, "/evidence").ok["entries"] == []
    assert ask(other, zeal["id"]).problem == ask(other, "o999").problem == (422, "not_your_decision")
    assert ask(seat, "o999").problem == ask(seat, "x").problem == (422, "unknown_option")
    assert ask(seat, zeal["id"], of="d1").problem == (409, "decision_closed")
