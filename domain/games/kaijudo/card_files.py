"""Kaijudo cards from the community's files: OCTGN sets and Cockatrice card databases.

A module that `Ruleset.card_files` names gives `ALIASES` and `read_cards`.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Any
from xml.etree.ElementTree import Element

from domain.cards.files.fields import Printing, quoted, tidy_name
from domain.cards.files.markup import DAMAGED, text_of
from domain.games.kaijudo.columns import EVOLUTION
from domain.games.kaijudo.vocabulary import VOCABULARY
from domain.table.names import name_key

ALIASES = {
    "Bloodhound Dragon": "Bloodbound Dragon",
    "Chasm Gigavolver": "Chasm Gigabolver",
    "Chasmblade Quartz": "Chasmblaze Quartz",
    "Commisar Soris": "Commissar Soris",
    "Dark-Seer Jurion": "Dark-Seer Jurlon",
    "Death Liger the Justiciar": "Death Liger the Justicar",
    "Flamewing Pheonix": "Flamewing Phoenix",
    "Harbringer of the Void": "Harbinger of the Void",
    "Helios Ring": "Helios Rings",
    "Hover Talon": "Hover-Talon",
    "Ion Crusher": "Ion Cruiser",
    "Lamp Lighter": "Lamp-Lighter",
    "Master Trader Cephalia": "Master Trader Cephelia",
    "Shadowblade Conquerer": "Shadowblade Conqueror",
    "Tide Anger": "Tide Angler",
}
"""Each spelling with the one that is shown when the files hold both."""

# Where the two transcriptions differ, a third (ygopro-kj) nearly always sides with Cockatrice.
_OCTGN, _COCKATRICE = 1, 2
_CIVILIZATIONS = {"L": "Light", "W": "Water", "D": "Darkness", "F": "Fire", "N": "Nature"}
_BLANK = re.compile(r"\W*|n/a|none", re.IGNORECASE).fullmatch
_DASH = re.compile(r"[\u2013\u2014-]")
_LOWEST_POWER = 500
"""Cockatrice files give power whole or in hundreds, and no card has as much as 500 hundreds."""

# Each game definition for OCTGN names its own properties.
_PROPERTIES = {
    "type": ("type", "cardtype", "maintype"),
    "level": ("level", "cost", "manacost", "mana"),
    "civilizations": (
        *("civilization", "civilizations", "civilisation", "civilisations", "civ"),
        *("color", "colors", "colour", "colours"),
    ),
    "races": ("race", "races", "subtype", "subtypes", "creaturetype"),
    "power": ("power",),
    "text": ("rules", "text", "rulestext", "cardtext", "ruletext", "abilities", "ability", "effect"),
}
_NOT_RULES = re.compile("flavou?r|rarity|number|artist|illustrator|set|image|name|^id$")


def read_cards(root: Element, source: str) -> list[Printing]:
    """Every card of the file, or none if it is in neither format."""
    if root.tag not in ("set", "cockatrice_carddatabase"):
        return []
    read, rank = (_octgn, _OCTGN) if root.tag == "set" else (_cockatrice, _COCKATRICE)
    printings = []
    for number, card in enumerate(root.iterfind("cards/card"), 1):
        name = tidy_name(card.get("name") or text_of(card.find("name")))
        if fault := _fault(card, name):
            printings.append(Printing(name or f"card {number} of {source}", {}, source, rank, fault))
            continue
        fields, warnings = _tidied(read(card), source)
        printings.append(Printing(name, fields, source, rank, warnings=warnings))
    return printings


def _fault(card: Element, name: str) -> str:
    """Why an entry cannot be read at all."""
    if DAMAGED in card.attrib or not name:
        return "its XML is damaged" if DAMAGED in card.attrib else "it has no name"
    given = _properties(card)
    known = {key for keys in _PROPERTIES.values() for key in keys}
    strange = [
        each for each in given if name_key(each) not in known and not _NOT_RULES.search(name_key(each))
    ]
    # A text under a name that is not known would otherwise leave the card blank, and playable.
    wordy = [each for each in strange if " " in given[each] or given[each] in VOCABULARY.keywords]
    for field, usual, suspects in (("type", "Type", strange), ("text", "Rules", wordy)):
        if suspects and not any(name_key(each) in _PROPERTIES[field] for each in given):
            listed = " or ".join(map(quoted, suspects[:5]))
            return f'it has no property "{usual}". If {listed} is that, rename it'
    return ""


def _properties(card: Element) -> dict[str, str]:
    items = card.iterfind("property")
    return {item.get("name", ""): item.get("value", "").strip() or text_of(item) for item in items}


def _octgn(card: Element) -> dict[str, Any]:
    found = {name_key(name): value for name, value in _properties(card).items()}
    fields = {field: next(filter(None, map(found.get, keys)), "") for field, keys in _PROPERTIES.items()}
    type, races = _type_and_races(fields["type"])
    return {**fields, "type": type, "races": fields["races"] or races}


def _type_and_races(line: str, main_type: str = "") -> tuple[str, str]:
    """A type line is "Creature - Race", or either half. Cockatrice 4 also gives the main type by itself."""
    type, *races = _DASH.split(line, maxsplit=1)
    if main_type and not get_close_matches(_spelt_out(type), VOCABULARY.types, 1, 0.9):
        return main_type, line
    return main_type if "evolution" in main_type.lower() else type, "".join(races)


def _spelt_out(type: str) -> str:
    type = " ".join(type.lower().split())
    return f"{type} creature" if type.endswith("evolution") else type


def _cockatrice(card: Element) -> dict[str, Any]:
    def field(*tags: str) -> str:
        # Version 4 of the format keeps these inside <prop>.
        return next((text for tag in tags if (text := text_of(card.find(f".//{tag}")))), "")

    type, races = _type_and_races(field("type", "maintype"), _DASH.split(field("maintype"))[0])
    power = field("pt").partition("/")[0].strip()
    hundreds = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?\+?", power)
    if hundreds and Decimal(hundreds[1]) < _LOWEST_POWER:
        power = str(int(Decimal(hundreds[1]) * 100))
    return {
        "type": type,
        "level": cost if (cost := field("manacost").strip("{}")).isdigit() else field("cmc", "manacost"),
        "civilizations": " ".join(map(text_of, card.findall(".//color") + card.findall(".//colors"))),
        "races": races,
        "power": power,
        "text": field("text"),
    }


def _tidied(found: Mapping[str, str], source: str) -> tuple[dict[str, Any], tuple[str, ...]]:
    fields: dict[str, Any] = {name: value for name, value in found.items() if not _BLANK(value)}
    type, text = _spelt_out(found["type"]), found["text"]
    warnings = []
    if type not in VOCABULARY.types and (near := get_close_matches(type, VOCABULARY.types, 1, 0.9)):
        warnings.append(f"{source} spells its type {quoted(found['type'])}")
        type = near[0]
    if (evolves := EVOLUTION.search(text)) and type in ("creature", "evolution creature"):
        if type == "creature":
            warnings.append(f"{source} calls it a plain creature; it is an evolution, as its text says")
        type = "vortex evolution creature" if evolves[1] else "evolution creature"
    if "civilizations" in fields:
        fields["civilizations"] = _civilizations(found["civilizations"])
    if type == "spell":
        fields.pop("races", None)
        if fields.get("power") == "0":
            del fields["power"]
    elif "races" in fields:
        fields["races"] = [
            race for part in re.split("[/,]", found["races"]) if (race := part.strip(" .\t\n"))
        ]
    return {**fields, "type": type, "text": text}, tuple(warnings)


def _civilizations(written: str) -> list[str]:
    """From words or initials, in the game's own order. Any other word is kept, to be refused by name."""
    found: list[str] = []
    for word in re.findall(r"\w+", written):
        initials = set(word.upper()) <= set(_CIVILIZATIONS)
        found += [_CIVILIZATIONS[initial] for initial in word.upper()] if initials else [word.title()]
    known = [name for name in _CIVILIZATIONS.values() if name in found]
    return known + [name for name in found if name not in known]
