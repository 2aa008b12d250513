"""Why a fact happened, a card's history, and the difference between two points.

Each takes a live `Match` or a `MatchFile`, and a viewer (p1, p2, public, judge, or for a live match
official). It answers with data that is ready for JSON, drawn from that viewer's knowledge alone, or raises
`NoSuchError`. None of them changes the match. Of the events after those that it is asked about, it says
only what they abandoned or superseded: to keep that back too, give it `Match.until`.
"""

from collections.abc import Callable
from typing import Any

from domain.table.facts import CardLine
from domain.table.names import name_key
from domain.table.seats import SEATS, with_names
from domain.table.table import Card
from domain.views.narration import Narrator
from domain.views.to_json import Json, card_json, handle_id
from replay.explain.account import Account
from replay.explain.causes import Causes
from replay.explain.hits import Hit, terms_of
from replay.explain.sums import Sum
from replay.sight import Log, NoSuchError, event_number
from replay.story import Happening, Story

__all__ = ["NoSuchError", "difference", "history", "why"]


def why(log: Log, viewer: str, event: int, fact: int) -> Json:
    """Explains the fact of that event whose "n" is `fact`.

    "story" tells it in a few sentences. "chain" runs from the fact back to the first cause, each link with
    the rule or line of text that did it, and "cut" says if it is too long to give whole. "choices" are
    those that had a part, the one that began it last. A death by damage has "hits": each hit and healing,
    in order. "sums" are the numbers that had a part, each with the "causes" of its last change, in the form
    of a chain, and "fresh" if that was just now. "rulings" are those that any of this comes from, so it is
    empty for ordinary play.
    """
    return why_in(Story(log, viewer), event, fact)


def why_in(story: Story, event: int, fact: int) -> Json:
    """`why`, for a story that has not been read past that event."""
    story.read_to(event)
    link = next((h for h in story.happenings if (h.event, h.narrated["n"]) == (event, fact)), None)
    if link is None:
        raise NoSuchError(f"Event {event} has no such fact.")
    return explain(story, link)


def explain(story: Story, happening: Happening) -> Json:
    """`why`, for a fact of the last event that the story has read."""
    causes = Causes(story)
    account = Account(causes, happening)
    return {
        "story": account.story(),
        "chain": [_link(story, link) for link in account.chain],
        "cut": account.cut,
        "rulings": list(map(story.choice, account.rulings)),
        "choices": list(map(story.choice, account.choices)),
        "hits": [_hit(causes, hit) for hit in account.hits],
        "sums": [_sum(causes, found, fresh=account.is_fresh(found)) for found in account.sums],
    }


def history(log: Log, viewer: str, card: str, at: int | None = None) -> Json:
    """All that the viewer saw happen to a card, up to event `at`.

    `card` is a handle, such as "c12", from the game being played at `at`; or a name, for each card that
    the viewer read as that. A card that was hidden and came back is, for all they know, another.
    A rewind frees the handles of the play that it abandons, so the timeline that led to `at` comes first.
    """
    story = Story(log, viewer).read_to(at)
    game = story.seen.state.game_number
    found = [c for c in story.games if story.games[c] == game and card in map(handle_id, story.handles[c])]
    if len(found) > 1:
        timeline = set(story.seen.state.timeline(len(story.events)))
        bearers = {
            s.card
            for h in story.happenings
            if h.event in timeline
            for s in h.cards
            if handle_id(s.handle) == card
        }
        found = [c for c in found if c in bearers] or found
    if not found:
        wanted = name_key(card)
        named = (s.card for h in story.happenings for s in h.cards if s.name and name_key(s.name) == wanted)
        found = list(dict.fromkeys(named))
    if not found:
        raise NoSuchError("No card with that handle or name has been seen.")
    return {"cards": [_history(story, card) for card in found]}


def difference(log: Log, viewer: str, first: int, second: int) -> Json:
    """What is not the same after event `second` as after event `first`. Either may be the earlier."""
    story = Story(log, viewer)
    points = sorted({event_number(log, first), event_number(log, second)})
    states = {at: _state(story.read_to(at)) for at in points}
    before, after = states[first], states[second]
    found: Json = {"from": first, "to": second}
    narrator = story.seen.narrator
    labels: dict[str, Callable[[str], str]] = {
        "match": lambda name: with_names(name, narrator.names),
        "counters": lambda key: narrator.counter(key) if "." in key else key,
        "zones": narrator.zone,
    }
    for part, label in labels.items():
        found[part] = [
            {
                "name": name,
                "before": old,
                "after": new,
                "text": f"{label(name)}: {_change(narrator, old, new)}",
            }
            for name, old, new in _changes(before[part], after[part])
        ]
    changes = [(old, new) for _, old, new in _changes(before["cards"], after["cards"])]
    # A card that was drawn before a rewind and again after it is two cards to the viewer. That is no change.
    both = [old for old, new in changes if new is None and (None, old) in changes]
    found["cards"] = [_card_change(story, old, new) for old, new in changes if (old or new) not in both]
    between = story.events[points[0] : points[-1]]
    found["rulings"] = [story.choice(event["seq"]) for event in between if "ruling" in event]
    return found


def _link(story: Story, happening: Happening) -> Json:
    event, because = happening.event, story.seen.json.source(happening.fact.cause.source)
    return {"event": event, **happening.narrated, "because": because, **story.annotations(event)}


def _hit(causes: Causes, hit: Hit) -> Json:
    story = causes.story
    own, *chain = [_link(story, link) for link in causes.chain(hit.happening)]
    terms = [
        {"amount": term.amount, "kind": term.kind, "text": story.seen.narrator.term(term)}
        | ({"because": story.seen.json.source(term.about)} if isinstance(term.about, CardLine) else {})
        for term in terms_of(story, hit.happening)
    ]
    return {
        **own,
        "amount": hit.amount,
        "total": hit.total,
        "terms": terms,
        "causes": chain,
        "choice": hit.aim and story.choice(hit.aim.event),
        "aimed": bool(hit.aim and hit.aim.chose_it),
    }


def _sum(causes: Causes, found: Sum, *, fresh: bool) -> Json:
    story = causes.story
    return {
        "name": found.card.name,
        "owner": found.card.card.owner,
        "stat": found.stat,
        "value": found.value,
        "parts": [{"amount": amount, "from": label} for amount, label in found.parts],
        "causes": [_link(story, link) for link in causes.chain(found.setter)] if found.setter else [],
        "text": found.text(story),
        "fresh": fresh,
    }


def _history(story: Story, card: Card) -> Json:
    sightings = [(h, s) for h in story.happenings for s in h.cards if s.card is card]
    lying = story.in_sight().get(card)
    return {
        "name": next((s.name for _, s in sightings if s.name), None),
        "owner": card.owner,
        "game_number": story.games[card],
        "handles": list(map(handle_id, story.handles[card])),
        "zone": lying and lying.zone.key,
        "facts": [_link(story, happening) for happening, _ in sightings],
    }


def _state(story: Story) -> Json:
    state, table = story.seen.state, story.table
    return {
        "match": {
            "status": state.status,
            "game": state.game_number,
            **{f"{seat}'s wins": wins for seat, wins in state.score.items()},
        },
        "counters": dict(table.counters),
        "zones": {key: zone.count for key, zone in table.zones.items()},
        "cards": {
            known_as: {"zone": card.zone.key, "name": card.name, "marks": {}, **card_json(card)}
            for known_as, card in story.in_sight().items()
        },
    }


def _changes(before: dict[Any, Any], after: dict[Any, Any]) -> list[tuple[Any, Any, Any]]:
    pairs = ((key, before.get(key), after.get(key)) for key in {**before, **after})
    return [(key, old, new) for key, old, new in pairs if old != new]


def _card_change(story: Story, old: Json | None, new: Json | None) -> Json:
    narrator = story.seen.narrator

    def where(card: Json | None) -> str:
        if card is None:
            return "out of sight"
        marks = ", ".join(
            mark if v is True else f"{mark} {_worded(narrator, v)}" for mark, v in card["marks"].items()
        )
        return narrator.zone(card["zone"]) + (f" ({marks})" if marks else "")

    name = (new and new["name"]) or (old and old["name"])
    text = f"{name or 'A card'}: {where(old)} -> {where(new)}"
    if old and new and old["zone"] == new["zone"]:
        marks = [
            narrator.mark(mark, now)
            if None in (was, now) and mark != "under"
            else f"{mark} {_change(narrator, was, now)}"
            for mark, was, now in _changes(old["marks"], new["marks"])
        ]
        how = ", ".join(marks) or "it was shown or reshuffled, or it left and came back"
        text = f"{name or 'A card'}, in {narrator.zone(new['zone'])}: {how}"
    return {"name": name, "before": old, "after": new, "text": text}


def _change(narrator: Narrator, old: Any, new: Any) -> str:
    return f"{_worded(narrator, old)} -> {_worded(narrator, new)}"


def _worded(narrator: Narrator, value: Any) -> object:
    return "none" if value is None else narrator.names[value] if value in SEATS else value
