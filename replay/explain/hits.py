"""The hits and healings that make up the damage on a card, each with the terms of its amount."""

import re
from typing import NamedTuple

from domain.table.facts import Term, read_terms
from replay.explain.aiming import Aim, aim
from replay.explain.causes import HITS, Causes, by_rule, dealer_of, is_note, stay, victim_of
from replay.story import Happening, Sighting, Story

_STATED_DAMAGE = re.compile(r"\b([0-9]{1,6}) (?:\w+ )??(?:(\w+) )?damage\b")


class Hit(NamedTuple):
    happening: Happening
    """The note that tells of it. A judge's correction has none, and stands for itself."""
    amount: int
    """Negative for a healing."""
    total: int
    aim: Aim | None
    """None for a healing."""


def hits_on(causes: Causes, card: Sighting) -> list[Hit]:
    """In order, since the card last had no damage. Their amounts add up to the damage that it has."""
    hits = []
    for happening, found in stay(card) if "damage" in card.marks else ():
        fact = happening.fact
        if fact.kind == "mark" and fact.mark == "damage":
            was, total = found.marks.get("damage", (0,))[0], fact.value or 0
        elif fact.kind == "move":
            was, total = 0, (fact.marks or {}).get("damage", 0)
        else:
            continue
        told = (
            happening.parent if happening.parent and is_note(happening.parent, *HITS, "healed") else happening
        )
        hits.append(Hit(told, total - was, total, aim(causes, told, found) if total > was else None))
        if not was:
            break
    return hits[::-1]


def terms_of(story: Story, hit: Happening) -> tuple[Term, ...]:
    """Empty if nothing changed the amount."""
    if hit.fact.kind != "note" or hit.fact.verb not in HITS:
        return ()
    parent = hit.parent
    if parent is not None and parent.fact.kind == "note" and parent.fact.verb == "reckoned":
        return read_terms(parent.fact.detail)
    if story.seen.state.format > 1 or _calculation(hit):
        return ()
    terms = _inferred(story, hit)
    if terms and (unexplained := hit.fact.detail - sum(term.amount for term in terms)):
        terms.append(Term(unexplained, "unrecorded"))
    return tuple(terms) if len(terms) > 1 else ()


def calculation_of(story: Story, hit: Happening) -> Happening | None:
    """In a log with no terms, a game's own note of its sum, if that has more than one term and a total."""
    if story.seen.state.format > 1 or (note := _calculation(hit)) is None:
        return None
    return note if sum(map(bool, getattr(note.fact, "detail", None) or ())) > 2 else None


def _calculation(hit: Happening) -> Happening | None:
    note = hit.parent
    numbers = note is not None and note.fact.kind == "note" and isinstance(note.fact.detail, tuple)
    return note if note and numbers and by_rule(hit) and len(note.cards) == 2 else None


def _inferred(story: Story, hit: Happening) -> list[Term]:
    """A log of format 1 has no terms. They are worked out from what the table and the cards showed."""
    layout, source = story.seen.narrator.layout, hit.fact.cause.source
    if by_rule(hit):
        if (dealer := dealer_of(hit)) is None or (face := story.face(dealer)) is None:
            return []
        if layout.attack not in face.stats:
            return []
        _, shown = dealer.marks.get(layout.attack or "", (None, None))
        parts = getattr(shown and shown.fact, "parts", None) or ((face.stats[layout.attack or ""], ""),)
        return [Term(parts[0][0], "printed"), *(Term(amount, "boost", name) for amount, name in parts[1:])]
    text = story.seen.narrator.source(source)
    if len(stated := _STATED_DAMAGE.findall(text)) != 1 or "for each" in text.lower():
        return []
    (amount, kind), victim = stated[0], victim_of(hit)
    stats = face.stats if victim and (face := story.face(victim)) else {}
    met = [name for name in layout.affinities if kind.capitalize() in stats.get(name, ())]
    return [Term(int(amount), "printed"), *(Term(layout.affinities[n], n, kind.capitalize()) for n in met)]
