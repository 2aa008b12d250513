"""The failed words and the suggestions that `cards check` and `cards show` print."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from domain.cards.printed import NO_EFFECT
from server.cli.terminal import say

if TYPE_CHECKING:
    from domain.cards.pool import Pool, PoolEntry
    from domain.cards.suggestions import Advice


def advice_for(pool: "Pool", cards: Sequence["PoolEntry"]) -> dict[str, "Advice"]:
    """By name, for the cards whose text is refused, and then for those with words that have no effect."""
    warned = [card for card in cards if card.face and any(NO_EFFECT in each for each in card.warnings)]
    needy = [card.printed for card in [*(card for card in cards if not card.face), *warned] if card.printed]
    if not needy:
        return {}
    # Importing it loads lark, which a set that is sound and cached does without.
    from domain.cards.suggestions import MOST_CARDS, Adviser

    if len(needy) > MOST_CARDS:
        say(
            f"note: only {MOST_CARDS} cards get suggestions at a time. `cards show` has any other's.",
            err=True,
        )
    adviser = Adviser(pool.rules, [card.printed for card in pool.cards.values() if card.printed])
    return {card.name: adviser.advise(card) for card in needy[:MOST_CARDS]}


def as_fields(advice: Mapping[str, "Advice"], card: "PoolEntry", warning: str = NO_EFFECT) -> dict[str, Any]:
    """For `--json`. Of a card's warnings, only one about words that have no effect has any advice."""
    found = advice.get(card.name) if NO_EFFECT in warning else None
    return {
        "failed": [{"start": start, "end": end} for start, end in (found.failed if found else ())],
        "suggestions": list(map(asdict, found.suggestions if found else ())),
    }


def say_advice(advice: Mapping[str, "Advice"], card: "PoolEntry", *, with_effects: bool = False) -> None:
    if (found := advice.get(card.name)) is None:
        return
    if found.failed and not card.face:
        text = card.text
        for start, end in reversed(found.failed):
            text = f"{text[:start]}>>{text[start:end]}<<{text[end:]}"
        say(f"  Look at: {_on_one_line(text)}")
    for suggestion in found.suggestions:
        say(f"  Try: {_on_one_line(suggestion.text)}")
        if suggestion.changes:
            say(f"       It may mean something else: it {'; it '.join(suggestion.changes)}.")
        if with_effects:
            say(f"       The engine would do this: {' '.join(suggestion.effects)}")


def _on_one_line(text: str) -> str:
    return " / ".join(filter(None, map(str.strip, text.splitlines())))
