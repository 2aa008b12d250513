"""Which printing of a card is played, when there are several, and where they disagree."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from domain.cards.compiler.cache import compile_cards
from domain.cards.decoding import looks_garbled
from domain.cards.files.fields import LONGEST_FLAVOUR, Printing, allowed_on, check_fields, quoted, type_of
from domain.cards.files.pictures import Picture, PictureError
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
    picture: Picture | None = None
    flavour: str = ""
    copies: int | None = None
    """How many of it its sheet wants in the sheet's deck."""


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
        key: _illustrated(
            _choose(rules, [_card(p, c, compiled) for p, c in zip(same, checked[key], strict=True)]),
            by_name[key],
        )
        for key, same in rivals.items()
    }


def _illustrated(card: PoolEntry, printings: Sequence[Printing]) -> PoolEntry:
    """With the last picture and the last flavour text that its files give. TOML's come after a sheet's."""
    printings = [*[p for p in printings if p.places][-1:], *(p for p in printings if not p.places)]
    warnings, picture, flavour = list(card.warnings), None, ""
    for printing in [p for p in printings if p.art is not None][-1:]:
        try:
            if printing.art:
                found = Picture(Path(os.path.realpath(Path(printing.source).parent)), printing.art)
                found.check()
                picture = found
        except PictureError as error:
            warnings.append(_placed(printing, "art", f"its picture {quoted(printing.art)} {error}"))
    for printing in [p for p in printings if p.flavour is not None][-1:]:
        lines = (" ".join(line.split()) for line in (printing.flavour or "").strip().splitlines())
        flavour = "\n".join("".join(filter(str.isprintable, line)) for line in lines)
        if len(flavour) > LONGEST_FLAVOUR:
            cut = f"its flavour text is cut to {LONGEST_FLAVOUR:,} characters"
            warnings.append(_placed(printing, "flavour", cut))
    return replace(card, picture=picture, flavour=flavour[:LONGEST_FLAVOUR], warnings=tuple(warnings))


def _placed(printing: Printing, field: str, remark: str) -> str:
    place = printing.places.get(field) or printing.places.get("")
    return f"{place}: {remark}" if place else remark


def _field_of(fault: str, printing: Printing) -> str:
    """The first field that a fault speaks of."""
    said = re.findall(r"\w+", re.sub(r'".*?"|of type', "", fault))
    return next((word for word in said if word in printing.places), "")


def _rivals(rules: Ruleset, same: Sequence[Printing], starter: PoolEntry | None) -> list[Printing]:
    """The printings of one name with the errata written into each, the highest rank first."""
    errata = [p for p in same if p.rank is None and not p.places]
    printings = sorted((p for p in reversed(same) if p.rank is not None), key=lambda p: -(p.rank or 0))
    # A sheet's row is a whole card. It never falls back on an older one, which would hide a mistake in it.
    if rows := [p for p in same if p.places]:
        row = rows.pop()
        older = [p.source for p in (*printings, *rows) if p.fields != row.fields]
        replaced = [f"it takes the place of the card of this name in {source}" for source in older]
        printings = [replace(row, warnings=(*row.warnings, *replaced))]
    elif not printings:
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
    if starter and not (printings[0].places and _is_same(printings[0], starter, rules.vocabulary)):
        warnings.append("it takes the place of the starter card of this name")
    rivals = [replace(p, name=name, warnings=tuple(warnings)) for p in printings]
    for erratum in errata:
        if erratum.fields or (erratum.art is None and erratum.flavour is None):
            rivals = [_corrected(printing, erratum, rules.vocabulary) for printing in rivals]
    return rivals


def _is_same(printing: Printing, starter: PoolEntry, vocabulary: Vocabulary) -> bool:
    """A template holds the starter cards, and those that were left alone replace nothing."""
    card = check_fields(printing.name, printing.fields, vocabulary)
    return (
        isinstance(card, Printed)
        and replace(card, text=starter.text) == starter.printed
        and (card.text.split() == starter.text.split())
    )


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
        places={field: place for field, place in printing.places.items() if field not in erratum.fields},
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
            printing.fault or "; ".join(_placed(printing, _field_of(f, printing), f) for f in checked),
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
        why and _placed(printing, "text", why),
        done.unread,
        warnings,
        erratum=printing.erratum,
        copies=printing.copies,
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
