"""Zumbi's cards in a spreadsheet, where a unit names the card that it evolves from and not its line."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from domain.cards.files.fields import quoted
from domain.engine.columns import Columns, Row, Starters
from domain.table.names import name_key

_FROM, _INTO = "evolves from", "evolves into"
_STAGE_AND_BASE = re.compile(r"(?:(?:stage )?(\d))?\W*(?:(?:evolves )?from:? (.+?)\)?)?", re.IGNORECASE)
_IN_TEXT = re.compile(r"evolves from ([^.\n]+)(?:\.\s*|\n|$)", re.IGNORECASE)


def _complete(rows: Sequence[Row], starters: Starters) -> None:
    cards: dict[str, Mapping[str, Any]] = {name_key(name): fields for name, fields in starters.items()}
    own = {name_key(row.name): row for row in rows}
    for row in rows:
        if row.fields.get("stage") == 0:  # It does not evolve.
            del row.fields["stage"]
        said = _IN_TEXT.match(row.fields["text"])
        if said and name_key(row.fields.setdefault(_FROM, said[1])) == name_key(said[1]):
            row.fields["text"] = row.fields["text"][said.end() :]
        if (said := _STAGE_AND_BASE.fullmatch(str(row.fields.get("stage")))) and any(said.groups()):
            del row.fields["stage"]
            row.fields.update({"stage": int(said[1])} if said[1] else {})
            row.fields.update({_FROM: said[2]} if said[2] else {})
        if later := own.get(name_key(row.fields.pop(_INTO, ""))):
            later.fields.setdefault(_FROM, row.name)
    bases = {key: row.fields.pop(_FROM) for key, row in own.items() if _FROM in row.fields}
    for row in rows:
        row.fields.pop(_FROM, None)
    # Twice, so that a Stage 3 may stand above its Stage 2.
    for last in (False, True):
        for key, base in bases.items():
            row, below = own[key], name_key(base)
            place = row.places.get(_FROM) or row.places.get("stage", row.place)
            if below in own and (last or below not in bases):
                own[below].fields.setdefault("line", row.fields.get("line", own[below].name))
                _evolve(row, base, own[below].fields, place)
            elif below not in own and cards.get(below, {}).get("line"):
                _evolve(row, base, cards[below], place)
            elif last:
                row.faults.append(f"{place}: no unit in this file is called {quoted(base)}")
    _warn_of_branches([(own[key], base) for key, base in bases.items()])


def _evolve(row: Row, name: str, base: Mapping[str, Any], place: str) -> None:
    below = base.get("stage", 1)
    if isinstance(below, int) and row.fields.setdefault("stage", below + 1) != below + 1:
        row.faults.append(f"{place}: {quoted(name)} is Stage {below}, so this must be Stage {below + 1}")
    if name_key(row.fields.setdefault("line", base["line"])) != name_key(base["line"]):
        row.faults.append(f"{place}: {quoted(name)} is of another line, {quoted(base['line'])}")


def _warn_of_branches(evolved: Sequence[tuple[Row, str]]) -> None:
    middles: dict[str, list[str]] = defaultdict(list)
    for row, _ in evolved:
        if row.fields.get("stage") == 2:
            middles[row.fields.get("line", "")].append(row.name)
    for row, base in evolved:
        if row.fields.get("stage") == 3 and len(middles[row.fields.get("line", "")]) > 1:
            row.warnings.append(f"it evolves from any Stage 2 of its line, not only {quoted(base)} (ZU-3)")


def _all(meant: str, *words: str) -> dict[str, str]:
    return dict.fromkeys(words, meant)


COLUMNS = Columns(
    headings={
        "cost": "cp(cost)?|cost(points?|cp)",
        "rarity": "raritycategory|tier",
        "role": "stance|position|combatrole",
        "atk": "att(ack)?(power|damage)?|damage|dmg|power",
        "hp": "(health|hit|life)(points)?|maxhp",
        "line": "evo(lution)?(line|family|chain)|family",
        "stage": "evo(lution)?(stage)?",
        _FROM: "(evolves?|evolved|evo(lution)?)(from|of)|pre(vious)?(evo(lution)?|stage|form)|baseform",
        _INTO: "evolves?(in)?to|next(evo(lution)?|stage|form)",
    },
    words={
        "type": _all("unit", "undead", "undeadunit", "creature", "zumbi", "zombie", "minion", "monster")
        | _all("item", "equipment", "weapon"),
        "rarity": _all("Mythical", "mythic", "zumbispecial", "mythicalzumbispecial", "zumbispecialmythical")
        | _all("", "itemspell", "spellitem"),
        "role": _all("Offensive", "offense", "offence", "off")
        | _all("Defensive", "defense", "defence", "def"),
        "stage": _all("1", "basic", "base", "i", "stage1")
        | _all("2", "ii", "stage2")
        | _all("3", "iii", "stage3", "final", "finalevolution", "stage3final", "stage3finalevolution"),
    },
    telling=("rarity",),
    complete=_complete,
    titles={"cost": "CP", "atk": "ATK", "hp": "HP"},
)
