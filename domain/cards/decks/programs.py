"""A deck as OCTGN (.o8d), Cockatrice (.cod) or Magic Online (.dek) saves it."""

import re

from domain.cards.decks.lines import MARKED, SIDEBOARD, Line, tidy
from domain.cards.decoding import FileFormatError
from domain.cards.files.fields import quoted
from domain.cards.files.markup import DAMAGED, parse_xml, text_of
from domain.cards.index import CardIndex

_ASIDE = re.compile(rf"\b({SIDEBOARD}|extra|tokens?)\b", re.IGNORECASE)
_SLEEVE = r"""(<sleeve\b[^<>]{0,200}>|\bsleeve=["'])[A-Za-z0-9+/=\s]+"""
_CARD_TAGS = ("card", "cards")
"""A .dek file has a <Cards> for each card. Elsewhere that may be a wrapper."""
CARD_TAG = re.compile(r"<cards?\b", re.IGNORECASE)


def without_sleeve(data: bytes | str) -> bytes | str:
    """OCTGN saves the picture of a custom sleeve inside the deck, where it is many times the deck's size."""
    if isinstance(data, str):
        return re.sub(_SLEEVE, r"\1", data)
    return re.sub(_SLEEVE.encode(), rb"\1", data)


def read_saved(text: str, pool: CardIndex) -> list[Line]:
    root = parse_xml(text)
    if root.tag not in ("deck", "cockatrice_deck"):
        raise FileFormatError(
            f"this is XML, but its root {quoted(root.tag)} is not that of a .o8d, .cod or .dek deck"
        )
    # ElementTree keeps no line numbers, but the cards come in the order of their tags.
    shown = re.sub(
        r"<!--.*?-->|<!\[CDATA\[.*?\]\]>", lambda m: "\n" * m[0].count("\n"), text, flags=re.DOTALL
    )
    numbers = (n for n, row in enumerate(shown.split("\n"), 1) for _ in CARD_TAG.findall(row))
    lines = []
    for part in root:
        aside = bool(_ASIDE.search(part.get("name", ""))) and part.tag not in _CARD_TAGS
        for card in (each for each in part.iter() if each.tag in _CARD_TAGS):
            number = next(numbers, None)
            if card.tag == "cards" and "name" not in card.attrib and "quantity" not in card.attrib:
                continue
            side = aside or card.get("sideboard", "").strip().lower() in ("true", "1")
            name = tidy(card.get("name") or text_of(card))
            count = tidy(card.get("qty") or card.get("number") or card.get("quantity") or "")
            if re.fullmatch("[0-9]{1,9}", count):
                lines.append(Line(number, name, name, int(count), MARKED, pool.find(name), side=side))
                continue
            problem = f"{quoted(name)} has the count {quoted(count)}, which is not a whole number"
            if DAMAGED in card.attrib:
                problem = "this card's XML is damaged"
            lines.append(Line(number, name, name, 0, problem=problem))
    return lines
