"""What kept a card from being played, attacking, or being chosen, at a decision of a match.

Unlike the other questions, this one needs the rules, and so the whole log: a live match, or a whole file.
"""

from collections.abc import Iterator

from domain.engine import why_not as inquiry
from domain.engine.game import Game
from domain.games import ruleset
from domain.match.match import Match
from domain.match.referee import RulesCrashError
from domain.table.names import name_key
from domain.table.table import Card
from domain.views.perspective import Perspective
from domain.views.reasons import ReasonWriter
from domain.views.to_json import Json, handle_id
from replay.checks.cpu_budget import cpu_budget
from replay.matchfile import MatchFile
from replay.sight import NoSuchError, event_number, follow, perspective


class NoDecisionError(NoSuchError):
    """No game was waiting for an answer at that point, or the rules cannot be run up to it."""


class SeveralCardsError(NoSuchError):
    """A name is that of cards that are not alike."""


def why_not(file: MatchFile, viewer: str, card: str, at: int | None = None) -> Json:
    """At the decision that was open after event `at`. `card` is a handle, or a name that tells one card.

    "reasons" says what kept the card from each thing that such a card does, and "options" what the viewer
    was offered with it.
    """
    seen = perspective(file, viewer, at)
    if file.seal.viewer is not None:
        raise NoSuchError("This file is redacted, and the rules need the whole one. Ask the server instead.")
    match = Match.opened_by(file.records[0])
    with cpu_budget():
        for record in file.records[1 : event_number(file, at)]:
            match.apply(record)
        return reasons(match, seen, card)


def reasons(match: Match, seen: Perspective, card: str) -> Json:
    """`why_not` at a match's open decision. `seen` is the asker's perspective after its last event."""
    game, known = _game(match), _find(seen, card)
    decision, handle = seen.json.decision() or {}, handle_id(known.handle)
    return {
        "at": match.version,
        "card": handle,
        "name": known.name,
        "decision": {part: decision[part] for part in ("id", "seat", "kind", "prompt")},
        "options": [o for o in decision.get("options", ()) if handle in (o.get("card"), o.get("target"))],
        "reasons": _reasons(game, seen, known),
    }


def every_answer(file: MatchFile, viewer: str) -> Iterator[dict[str, list[Json]]]:
    """After each event of a whole file, the reasons for each card that is drawn on the viewer's table."""
    match = Match.opened_by(file.records[0])
    piles = ruleset(match.state.game).layout.piles
    for record, (seen, _) in zip(file.records, follow(file, viewer), strict=True):
        if record.header.seq > 1:
            match.apply(record)
        cards = [card for card in seen.table.cards.values() if card.zone.name not in piles]
        try:
            game = _game(match)
        except NoDecisionError:
            yield {}
        else:
            yield {f"c{card.handle}": _reasons(game, seen, card) for card in cards}


def _game(match: Match) -> Game:
    if not match.state.in_game:
        text = f"No decision of a game was open after event {match.version}. Set `at` to one where it was."
        raise NoDecisionError(text)
    try:
        return match.referee.game()
    except RulesCrashError:
        # The crash's own words may name a hidden card.
        raise NoDecisionError(f"The rules cannot be run up to event {match.version}.") from None


def _reasons(game: Game, seen: Perspective, known: Card) -> list[Json]:
    card = game.table.cards[known.handle]
    return ReasonWriter(seen, card).reasons(inquiry.why_not(game, card, seen.viewer))


def _find(seen: Perspective, wanted: str) -> Card:
    """A hidden card and one that does not exist get the same words."""
    cards = seen.table.cards.values()
    found = [card for card in cards if handle_id(card.handle) == wanted]
    if not found:
        found = [card for card in cards if card.name and name_key(card.name) == name_key(wanted)]
        # Whoever asks means a copy that could do something, and not one in a deck or a discard pile.
        found = [card for card in found if card.zone.name not in seen.narrator.layout.piles] or found[:1]
    if not found:
        raise NoSuchError("No card that you can see at that point has that handle or name.")
    if len({(card.zone, *card.marks.items()) for card in found}) > 1:
        places = ", ".join(
            f"{handle_id(card.handle)} in {seen.narrator.zone(card.zone.key)}" for card in found
        )
        raise SeveralCardsError(f"Several cards have that name. Give a handle: {places}.")
    return found[0]
