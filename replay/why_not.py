"""What kept a card from being played, attacking, or being chosen, at a decision of a match.

Unlike the other questions, this one needs the rules, and so the whole log: a live match, or a whole file.
"""

from domain.engine import why_not as inquiry
from domain.match.match import Match
from domain.table.names import name_key
from domain.table.table import Card
from domain.views.perspective import Perspective
from domain.views.reasons import ReasonWriter
from domain.views.to_json import Json, handle_id
from replay.sight import NoSuchError


class NoDecisionError(NoSuchError):
    """No game was waiting for an answer at that point."""


def reasons(match: Match, seen: Perspective, card: str) -> Json:
    """At the match's open decision. `seen` is the asker's perspective after its last event."""
    if not match.state.in_game:
        raise NoDecisionError(f"No decision of a game was open after event {match.version}.")
    known = _find(seen, card)
    game = match.referee.game()
    asked_about = game.table.cards[known.handle]
    decision = seen.json.decision() or {}
    handle = handle_id(known.handle)
    return {
        "at": match.version,
        "card": handle,
        "name": known.name,
        "decision": {part: decision[part] for part in ("id", "seat", "kind", "prompt")},
        "options": [o for o in decision.get("options", ()) if handle in (o.get("card"), o.get("target"))],
        "reasons": ReasonWriter(seen, asked_about).reasons(inquiry.why_not(game, asked_about, seen.viewer)),
    }


def _find(seen: Perspective, wanted: str) -> Card:
    """A hidden card and one that does not exist get the same words."""
    cards = seen.table.cards.values()
    found = [card for card in cards if handle_id(card.handle) == wanted]
    if not found:
        found = [card for card in cards if card.name and name_key(card.name) == name_key(wanted)]
        # A judge reads the decks too, but means a copy that could do something.
        found = [card for card in found if card.zone.name != "deck"] or found[:1]
    if not found:
        raise NoSuchError("No card that you can see at that point has that handle or name.")
    if len({(card.zone, *card.marks.items()) for card in found}) > 1:
        places = ", ".join(
            f"{handle_id(card.handle)} in {seen.narrator.zone(card.zone.key)}" for card in found
        )
        raise NoSuchError(f"Several cards have that name. Give a handle: {places}.")
    return found[0]
