"""A deck as OCTGN (.o8d) or Cockatrice (.cod) saves it."""

import re

from domain.cards.decks.lines import MARKED, SIDEBOARD, Line, tidy
from domain.cards.decoding import FileFormatError
from domain.cards.files.fields import quoted
from domain.cards.files.markup import DAMAGED, parse_xml, text_of
from domain.cards.index import CardIndex

_ASIDE = re.compile(rf"\b({SIDEBOARD}|extra|tokens?)\b", re.IGNORECASE)


def read_saved(text: str, pool: CardIndex) -> list[Line]:
    root = parse_xml(text)
    if root.tag not in ("deck", "cockatrice_deck"):
        raise FileFormatError(
            f"this is XML, but its root {quoted(root.tag)} is not that of a .o8d or .cod deck"
        )
    # ElementTree keeps no line numbers, but the cards come in the order of their tags.
    shown = re.sub(
        r"<!--.*?-->|<!\[CDATA\[.*?\]\]>", lambda m: "\n" * m[0].count("\n"), text, flags=re.DOTALL
    )
    numbers = (n for n, row in enumerate(shown.split("\n"), 1) for _ in re.findall(r"<card\b", row))
    lines = []
    for part in root:
        side = bool(_ASIDE.search(part.get("name", ""))) and part.tag != "card"
        for card in part.iter("card"):
            name = tidy(card.get("name") or text_of(card))
            count = tidy(card.get("qty") or card.get("number") or "")
            number = next(numbers, None)
            if re.fullmatch("[0-9]{1,9}", count):
                lines.append(Line(number, name, name, int(count), MARKED, pool.find(name), side=side))
                continue
            problem = f"{quoted(name)} has the count {quoted(count)}, which is not a whole number"
            if DAMAGED in card.attrib:
                problem = "this card's XML is damaged"
            lines.append(Line(number, name, name, 0, problem=problem))
    return lines
