"""The log tells the game, and nobody is shown a seat's, a decision's or a zone's id."""

import re
from contextlib import suppress
from functools import cache
from itertools import product

import pytest

from domain.games import GAMES, ruleset
from domain.match.events import RULINGS
from domain.match.match import Match
from domain.match.refusal import RefusedError
from domain.table.facts import CardLine, Cause, Mark, Note
from domain.views.announcements import announced
from domain.views.cache import events_for, perspective_of
from domain.views.perspective import Perspective
from replay import why_not
from tests.domain.playing import play, starter_pair
from tests.domain.scene import STAMP

NAMES = {"p1": "Ann", "p2": "Bo"}
ENGLISH = ("text", "prompt", "label")


def ids_in(text, game):
    """Zeitgeist's slots look like decisions' ids, and are meant for people."""
    grid = ruleset(game).layout.grid
    slots = {slot for row in grid.slots for slot in row} if grid else set()
    return set(re.findall(r"\b(?:p[12]|d[0-9]+)\b|[{}]|\bNone\b", text)) - slots


def english_in(value):
    if isinstance(value, list):
        for item in value:
            yield from english_in(item)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from [item] if name in ENGLISH and isinstance(item, str) else english_in(item)


def begun(game="kaijudo", names=NAMES, **terms):
    match = Match.create("m", game, b"seed", STAMP, **terms)
    for (seat, name), deck in zip(names.items(), starter_pair(game, 1), strict=False):
        match.join(seat, name, deck, "", STAMP)
    return match


def played_on(match, actions=20_000):
    for _ in play(match, 1, folly=0.2, actions=actions):
        pass
    return match


@cache
def whole(game):
    return played_on(begun(game))


def lines(match, viewer="p1", after=0):
    events = events_for(match, viewer, after, 10_000)
    return [(line["kind"], line["text"]) for event in events for line in event["lines"]]


@pytest.mark.parametrize("game", GAMES)
def test_no_id_is_in_any_line_fact_prompt_label_or_result_of_a_whole_game(game):
    for viewer in ("p1", "public", "judge"):
        told = set(english_in(events_for(whole(game), viewer, 0, 10_000)))
        assert len(told) > 100
        assert [text for text in told if ids_in(text, game)] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_lines_share_out_the_facts_and_tell_every_death_and_the_end(game):
    events = events_for(whole(game), "p2", 0, 10_000)
    for event in (event for event in events if event["lines"]):
        assert [n for line in event["lines"] for n in line["facts"]] == [fact["n"] for fact in event["facts"]]
    table, deaths = Perspective("judge"), 0
    for event, record in zip(events, whole(game).records, strict=True):
        for fact in (fact for fact in event["facts"] if fact.get("verb") == "destroyed"):
            if card := table.table.cards.get(int(fact["card"][1:])):
                deaths += 1
                assert card.name in next(
                    line["text"] for line in event["lines"] if fact["n"] in line["facts"]
                )
        table.witness(record)
    assert deaths
    assert events[-1]["lines"][-1]["text"] == events[-1]["result"]["text"]
    assert sum(len(event["lines"]) for event in events) < sum(len(event["facts"]) for event in events) * 0.6


@pytest.mark.parametrize("game", GAMES)
def test_an_event_reads_the_same_for_one_who_comes_late(game):
    match, late = whole(game), Perspective("p1")
    events = events_for(match, "p1", 0, 10_000)
    for record in match.records:
        late.narrates = record.header.seq % 3 == 0
        late.witness(record)
        assert not late.narrates or late.narrated[-1] == events[record.header.seq - 1]


def test_a_deed_is_one_line_and_a_hidden_card_stays_a_card():
    match = played_on(begun(), 12)
    own, other = lines(match, "p1"), lines(match, "p2")
    assert own[:3] == [
        ("match", "A match of Kaijudo is created."),
        ("match", "Ann joins."),
        ("match", "Bo joins."),
    ]
    assert own[4][0] == "turn" and re.fullmatch("Turn 1: (Ann|Bo)", own[4][1])
    assert any(re.fullmatch(r"(Ann|Bo) summons [\w ]+\.", text) for _, text in own)
    differing = [(mine[1], theirs[1]) for mine, theirs in zip(own, other, strict=True) if mine != theirs]
    assert differing
    for mine, theirs in differing:
        hidden = theirs if mine.startswith("Ann") else mine
        assert re.search(r"draws a card|looks at \d cards|A card goes", hidden), (mine, theirs)


def test_a_game_and_a_match_end_with_their_reasons():
    match = begun(best_of=3)
    for loser in ("p1", "p2", "p1"):
        played_on(match, 2).concede(loser, STAMP, "game")
    assert [text for kind, text in lines(match) if kind == "result"] == [
        "Bo wins game 1: Ann conceded.",
        "Ann wins game 2: Bo conceded.",
        "Bo wins game 3: Ann conceded.",
        "Bo wins the match, 2 to 1.",
    ]
    result = perspective_of(match, "public").view()["result"]
    assert result == {"winner": "p2", "reason": "games won: 2 to 1", "text": "Bo wins the match, 2 to 1."}


def test_a_match_that_nobody_joined_is_no_draw_and_nor_is_a_void_one():
    absent = begun(names={}, options={"no_show": 60})
    absent.keep_time(STAMP.time + 61_000)
    assert lines(absent)[-1] == ("result", "Nobody joined, so the match was not played.")
    (void := begun()).rule("jo", "Jo", "void", "A fire.", STAMP)
    assert lines(void)[-1] == ("result", "A judge has voided the match, so it has no result.")


def test_a_floors_row_from_the_first_release_is_given_the_same_words():
    absent, void, conceded = begun(names={}, options={"no_show": 60}), begun(), begun()
    absent.keep_time(STAMP.time + 61_000)
    void.rule("jo", "Jo", "void", "A fire.", STAMP)
    conceded.concede("p1", STAMP)
    for match in (absent, void, conceded):
        row = perspective_of(match, "public").view() | {"void": match.state.void}
        stored = row | {"result": {name: row["result"][name] for name in ("winner", "reason")}}
        assert announced(stored) == row


def test_names_are_never_templates_or_seats_and_no_two_are_alike():
    odd = played_on(begun(names={"p1": "p2 {card} %s", "p2": "{0}"}), 12)
    odd.concede("p2", STAMP)
    assert lines(odd)[-1] == ("result", "p2 {card} %s wins: {0} conceded.")
    (twins := begun(names=dict.fromkeys(NAMES, "Jo"))).concede("p1", STAMP)
    assert lines(twins)[-1] == ("result", "Jo (2) wins: Jo (1) conceded.")


def test_a_note_and_a_mark_that_no_layout_knows_get_a_general_wording():
    seen = Perspective("p1", narrates=True)
    for record in begun().records:
        seen.witness(record)
    card = seen.table.zones["p1.hand"].cards[0]
    cause = Cause(CardLine("Hex", 0), None)
    facts = [
        Note("note", cause, "rattled", card.handle, None, None, None),
        Note("note", cause, "spins_round", card.handle, "p2", None, None),
        Mark("mark", cause, (card.handle,), "frozen", True, None),
    ]
    for fact in facts:
        seen.json.fact(fact)
    [line] = seen.json._log.lines(0)
    assert line["text"] == f"Hex: {card.name} is rattled. {card.name} spins round Bo. {card.name} is frozen."


@pytest.mark.parametrize("game", GAMES)
def test_no_id_is_in_any_refusal_or_reason(game):
    match, said = played_on(begun(game, clock={"seconds": 60}), 30), set()
    seen = perspective_of(match, "judge")
    cards = [f"c{zone.cards[-1].handle}" for zone in seen.table.zones.values() if zone.cards]
    for viewer, card in product(("p1", "judge"), cards):
        with suppress(why_not.NoSuchError):
            said.update(english_in(why_not.reasons(match, perspective_of(match, viewer), card)))
    match.rule("jo", "Jo", "look", "So.", STAMP)
    asked, decision = match.state.decider, match.state.decision_id
    other = next(seat for seat in NAMES if seat != asked)
    tries = [
        lambda m: m.act(other, decision, [], STAMP),
        lambda m: m.act(asked, "d2", [], STAMP),
        lambda m: m.join(asked, "Cy", starter_pair(game, 1)[0], "", STAMP),
        lambda m: begun(game, names={}).rule("jo", "Jo", "new_key", "So.", STAMP, seat="p2", key=None),
    ]
    rulings = [("set_counter", {"counter": "p1.luck", "value": 1})]
    rulings += [(kind, {"supersedes": 1}) for kind in RULINGS if kind in ("undo", "note")]
    for card, zone, marks in product(cards[:4], seen.table.zones, ({"odd": 1}, {"rotated": 1}, {})):
        rulings.append(("move_card", {"card": card, "zone": zone, "marks": marks}))
    tries += [
        lambda m, k=kind, d=details: m.rule("jo", "Jo", k, "So.", STAMP, **d) for kind, details in rulings
    ]
    refused = 0
    for attempt in tries:
        try:
            attempt(match)
        except RefusedError as error:
            refused += 1
            said.add(str(error))
    assert refused > 20
    assert [text for text in said if ids_in(text, game)] == []
