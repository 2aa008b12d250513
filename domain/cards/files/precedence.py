"""Which printing of a card is played, when there are several, and where they disagree."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.cards.compiler.cache import compile_cards
from domain.cards.decoding import looks_garbled
from domain.cards.files.fields import Printing, allowed_on, check_fields, quoted, type_of
from domain.cards.printed import Compiled, Printed
from domain.engine.ruleset import Ruleset, Vocabulary
from domain.table.face import Face
from domain.table.names import name_key


@dataclass(frozen=True)
class Disagreement:
    field: str
    used: Any
    used_from: str
    other: Any
    other_from: str


@dataclass(frozen=True)
class PoolEntry:
    """All that a pool knows of one name."""

    name: str
    text: str
    source: str
    printed: Printed | None
    """None if its fields are faulty."""
    face: Face | None
    """None if it cannot be played."""
    why: str = ""
    unread: str = ""
    warnings: tuple[str, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    erratum: str = ""
    """What the errata that ship with the game say of it."""


def settle(
    rules: Ruleset, printings: Sequence[Printing], starters: Mapping[str, PoolEntry]
) -> dict[str, PoolEntry]:
    """One card for each name, by its key. `printings` are in the order of their files."""
    by_name: dict[str, list[Printing]] = {}
    for printing in printings:
        by_name.setdefault(rules.card_key(printing.name), []).append(printing)
    rivals = {key: _rivals(rules, same, starters.get(key)) for key, same in by_name.items()}
    checked = {
        key: [[p.fault] if p.fault else check_fields(p.name, p.fields, rules.vocabulary) for p in same]
        for key, same in rivals.items()
    }
    batch = {repr(card): card for cards in checked.values() for card in cards if isinstance(card, Printed)}
    beside = [card.printed for card in starters.values() if card.printed]
    compiled = dict(zip(batch, compile_cards(rules, list(batch.values()), beside), strict=True))
    return {
        key: _choose(rules, [_card(p, c, compiled) for p, c in zip(same, checked[key], strict=True)])
        for key, same in rivals.items()
    }


def _rivals(rules: Ruleset, same: Sequence[Printing], starter: PoolEntry | None) -> list[Printing]:
    """The printings of one name with the errata written into each, the highest rank first."""
    errata = [p for p in same if p.rank is None]
    printings = sorted((p for p in reversed(same) if p.rank is not None), key=lambda p: -(p.rank or 0))
    if not printings:
        whole = isinstance(check_fields(errata[0].name, errata[0].fields, rules.vocabulary), Printed)
        if starter and starter.printed and not whole:
            fields = {"type": starter.printed.type, "text": starter.text, **starter.printed.stats}
            printings = [Printing(starter.name, fields, "the starter cards")]
            starter = None
        else:
            printings = [errata.pop(0)]
    spellings = [p.name for p in printings]
    name = next((name for name in rules.aliases.values() if name in spellings), spellings[0])
    warnings = [warning for p in printings for warning in p.warnings]
    warnings += [f"{p.source} spells it {quoted(p.name)}" for p in printings if p.name != name]
    if looks_garbled(name):
        warnings.append(
            f"its name looks garbled; retype it in {printings[0].source}, and save the file as UTF-8"
        )
    if starter:
        warnings.append("it takes the place of the starter card of this name")
    rivals = [replace(p, name=name, warnings=tuple(warnings)) for p in printings]
    for erratum in errata:
        rivals = [_corrected(printing, erratum, rules.vocabulary) for printing in rivals]
    return rivals


def _corrected(printing: Printing, erratum: Printing, vocabulary: Vocabulary) -> Printing:
    type = type_of({**printing.fields, **erratum.fields}, vocabulary)
    kept = {
        field: value
        for field, value in printing.fields.items()
        if type is None or field not in vocabulary.stats or allowed_on(vocabulary.stats[field], type)
    }
    note = f"{erratum.source} overrides its {', '.join(erratum.fields) or 'nothing'}"
    return replace(
        printing,
        fields={**kept, **erratum.fields},
        # A damaged entry has lost its text. Unless the errata give it, the card would play as blank.
        fault="" if "text" in erratum.fields else printing.fault,
        warnings=(*printing.warnings, note),
    )


def _card(printing: Printing, checked: Printed | list[str], compiled: Mapping[str, Compiled]) -> PoolEntry:
    if not isinstance(checked, Printed):
        text = str(printing.fields.get("text", ""))
        return PoolEntry(
            printing.name,
            text,
            printing.source,
            None,
            None,
            "; ".join(checked),
            "",
            printing.warnings,
            erratum=printing.erratum,
        )
    done = compiled[repr(checked)]
    why = done.why if done.unread in done.why else f"{done.why.rstrip('.')}: {quoted(done.unread)}"
    warnings = printing.warnings + done.warnings
    return PoolEntry(
        printing.name,
        checked.text,
        printing.source,
        checked,
        done.face,
        why,
        done.unread,
        warnings,
        erratum=printing.erratum,
    )


def _choose(rules: Ruleset, cards: Sequence[PoolEntry]) -> PoolEntry:
    used = min(cards, key=lambda card: (card.face is None, card.printed is None))
    found: dict[str, Disagreement] = {}
    warnings = list(used.warnings)
    for other in cards:
        if other is used:
            continue
        if used.face and not other.face:
            warnings.append(f"the printing in {other.source} is passed over: {other.why}")
        for field, ours, theirs in _differences(rules, used, other):
            found.setdefault(
                repr((field, theirs)), Disagreement(field, ours, used.source, theirs, other.source)
            )
    return replace(used, warnings=tuple(dict.fromkeys(warnings)), disagreements=tuple(found.values()))


def _differences(rules: Ruleset, used: PoolEntry, other: PoolEntry) -> list[tuple[str, Any, Any]]:
    if not used.printed or not other.printed:
        return []
    ours, theirs = ({"type": card.type, **card.stats} for card in (used.printed, other.printed))
    found = [
        (f, ours.get(f), theirs.get(f))
        for f in ours | theirs
        if _comparable(ours.get(f)) != _comparable(theirs.get(f))
    ]
    if used.face and other.face:
        same = _effects(rules, used.face) == _effects(rules, other.face)
    else:
        same = len({name_key(re.sub(r"\([^()]*\)", "", card.text)) for card in (used, other)}) == 1
    return found if same else [*found, ("text", used.text, other.text)]


def _comparable(value: object) -> object:
    return sorted(map(name_key, value)) if isinstance(value, tuple) else value


def _effects(rules: Ruleset, face: Face) -> list[str]:
    """The order of a card's abilities matters only for a spell, and where its lines break does not."""
    steps = [
        node[1][1:] if node[0] == "spell" and node[1][0] == "effect" else [node] for _, node in face.abilities
    ]
    effects = [repr(step) for some in steps for step in some]
    return effects if face.type in rules.vocabulary.spells else sorted(effects)
