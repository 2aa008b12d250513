"""Kaijudo cards from the community's files: OCTGN sets and Cockatrice card databases.

A module that `Ruleset.card_files` names gives `ALIASES` and `read_cards`.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element

from domain.cards.files.fields import Printing, tidy_name
from domain.cards.files.markup import DAMAGED, text_of

ALIASES = {
    "Chasm Gigavolver": "Chasm Gigabolver",
    "Dark-Seer Jurion": "Dark-Seer Jurlon",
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
_EVOLUTION = re.compile(r"^[ \t]*(vortex )?evolution\b[^\w\n]*put\b", re.IGNORECASE | re.MULTILINE)
_BLANK = re.compile(r"\W*|n/a|none", re.IGNORECASE).fullmatch


def read_cards(root: Element, source: str) -> list[Printing]:
    """Every card of the file, or none if it is in neither format."""
    if root.tag not in ("set", "cockatrice_carddatabase"):
        return []
    read, rank = (_octgn, _OCTGN) if root.tag == "set" else (_cockatrice, _COCKATRICE)
    printings = []
    for number, card in enumerate(root.iterfind("cards/card"), 1):
        name = tidy_name(card.get("name") or text_of(card.find("name")))
        if DAMAGED in card.attrib or not name:
            fault = "its XML is damaged" if DAMAGED in card.attrib else "it has no name"
            printings.append(Printing(name or f"card {number} of {source}", {}, source, rank, fault))
            continue
        fields, warnings = _tidied(read(card), source)
        printings.append(Printing(name, fields, source, rank, warnings=warnings))
    return printings


def _octgn(card: Element) -> dict[str, Any]:
    found = {
        item.get("name", "").strip().lower(): item.get("value", "").strip() or text_of(item)
        for item in card.iterfind("property")
    }
    return {
        "type": found.get("type", ""),
        "level": found.get("level", ""),
        "civilizations": found.get("civilization", ""),
        "races": found.get("race", ""),
        "power": found.get("power", ""),
        "text": found.get("rules") or found.get("text", ""),
    }


def _cockatrice(card: Element) -> dict[str, Any]:
    def field(*tags: str) -> str:
        # Version 4 of the format keeps these inside <prop>.
        return next((text for tag in tags if (text := text_of(card.find(f".//{tag}")))), "")

    type, *races = re.split(r"[\u2013\u2014-]", field("type", "maintype"), maxsplit=1)
    power = field("pt").partition("/")[0].strip()
    if hundreds := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?\+?", power):
        power = str(int(Decimal(hundreds[1]) * 100))
    return {
        "type": type,
        "level": field("manacost", "cmc"),
        "civilizations": " ".join(map(text_of, card.findall(".//color") + card.findall(".//colors"))),
        "races": "".join(races),
        "power": power,
        "text": field("text"),
    }


def _tidied(found: Mapping[str, str], source: str) -> tuple[dict[str, Any], tuple[str, ...]]:
    fields: dict[str, Any] = {name: value for name, value in found.items() if not _BLANK(value)}
    type = " ".join(found["type"].lower().split())
    type = f"{type} creature" if type.endswith("evolution") else type
    warnings = []
    if (evolves := _EVOLUTION.search(found["text"])) and type in ("creature", "evolution creature"):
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
    return {**fields, "type": type, "text": found["text"]}, tuple(warnings)


def _civilizations(written: str) -> list[str]:
    """From words or initials, in the game's own order. Any other word is kept, to be refused by name."""
    found: list[str] = []
    for word in re.findall(r"\w+", written):
        initials = set(word.upper()) <= set(_CIVILIZATIONS)
        found += [_CIVILIZATIONS[initial] for initial in word.upper()] if initials else [word.title()]
    known = [name for name in _CIVILIZATIONS.values() if name in found]
    return known + [name for name in found if name not in known]
