"""Zeitgeist's cards in a spreadsheet, where each attack and each defence has a column, or several."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.columns import Columns, Row, Starters
from domain.games.zeitgeist.arms import INEVITABLE, NEUTRAL, RANGES

_COLOURS = {"pink": "Wind", "green": "Earth", "red": "Fire", "blue": "Water", "black": "Dark"}
_ZEAL = {
    said: zeal
    for colour, zeal in _COLOURS.items()
    for said in (colour, zeal.lower(), colour + zeal.lower(), zeal.lower() + colour)
}
_ARMS = {"attacks": "(attack|atk|att|a)", "defences": "(defen[cs]e|def|d|shield)"}
_PARTS = {
    "cost": "(zeal)?cost|zeal",
    "amount": "damage|dmg|power|blocks?|blocked|value|amount",
    "type": "type",
}
_NUMBERS = {1: "(1|one|i)", 2: "(2|two|ii)", 3: "(3|three|iii)"}
_TYPE_WORDS = re.compile(rf"\b(?:{'|'.join((*RANGES, NEUTRAL, INEVITABLE))})\b", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:damage|dmg|blocks?|blocked|shield|def|defen[cs]e|for)\b", re.IGNORECASE)
_PRICE = re.compile(r"\bcosts?:? ?(\d+)(?: zeal)?|(\d+) ?z(?:eal)?\b", re.IGNORECASE)


def _headings() -> dict[str, str]:
    found = {}
    for stat, arm in _ARMS.items():
        found[f"{stat} all"] = f"{arm}(s|options)"
        for number, said in _NUMBERS.items():
            found[f"{stat} {number}"] = f"{arm}(option)?{said}"
            for part, words in _PARTS.items():
                found[f"{stat} {number} {part}"] = f"{arm}({said}({words})|({words}){said})"
    return found


def _arm(written: str) -> str:
    """ "Sword 1/2" and "2 Sword (cost 1)" as "1/2 Sword". What could be read in two ways is left as it is."""
    kinds = [word.lower() for word in _TYPE_WORDS.findall(written)]
    rest = _FILLER.sub("", _TYPE_WORDS.sub("", written))
    if price := _PRICE.search(rest):
        amount = re.fullmatch(r"\W*(\d+)\W*", rest.replace(price[0], " ", 1))
        numbers = amount and f"{price[1] or price[2]}/{amount[1]}"
    else:
        both = re.fullmatch(r"\W*(\d+) *(?:[-/:|\u2013\u2192]|->) *(\d+)\W*", rest)
        numbers = both and f"{both[1]}/{both[2]}"
    manners = [kind for kind in kinds if kind in (NEUTRAL, INEVITABLE)]
    types = [kind.capitalize() for kind in kinds if kind not in manners]
    return " ".join((numbers, *manners, *types)) if numbers else written


def _gather(row: Row, stat: str) -> None:
    listed = row.fields.pop(f"{stat} all", "")
    written = [each.strip() for each in re.split(r"[;\n]|,(?![^()]*\))| \| ", listed) if each.strip()]
    for number in _NUMBERS:
        whole = row.fields.pop(f"{stat} {number}", "")
        cost, amount, type = (row.fields.pop(f"{stat} {number} {part}", "") for part in _PARTS)
        numbers = [re.sub(r"\.0$", "", each) for each in (cost, amount, whole) if each]
        if numbers or type:
            written.append(f"{'/'.join(numbers)} {type}".strip())
    if written:
        row.fields[stat] = arms = [_arm(each) for each in written]
    own = [place for field, place in sorted(row.places.items()) if field.startswith(f"{stat} ")]
    if own:
        # With a column each, the fault is most likely at the first that has no clear form, or is empty.
        clear = r"\d+/\d+" + (" .+" if stat == "attacks" else "")
        odd = [at for at, each in enumerate(arms if written else ()) if not re.fullmatch(clear, each)]
        row.places[stat] = own[odd[0] * len(own) // 3 if odd and odd[0] < 3 else 0]


def _coloured_cost(row: Row) -> None:
    """ "1 + 2 Fire" is a sum, and "3 (2 Fire)" a whole cost with its symbols."""
    cost = row.fields.get("cost")
    if not isinstance(cost, str) or "symbols" in row.fields:
        return
    whole = re.fullmatch(r"(\d) ?\((.+)\)", cost)
    shares = [
        re.fullmatch(r" *(\d)? *([a-z]*)( zeal)? *", s)
        for s in re.split("[+,]", (whole[2] if whole else cost).lower())
    ]
    plain = ("", "any", "generic", "colorless", "colourless", "uncolored")
    if all(share and share[0].strip() and share[2] in (*_ZEAL, *plain) for share in shares):
        counted = [(int(share[1] or 1), share[2]) for share in shares if share]
        row.fields["cost"] = int(whole[1]) if whole else sum(count for count, _ in counted)
        row.fields["symbols"] = [
            _ZEAL[word] for count, word in counted if word in _ZEAL for _ in range(count)
        ]


def _complete(rows: Sequence[Row], starters: Starters) -> None:
    for row in rows:
        _coloured_cost(row)
        # "Arrow +1" only repeats what the rules say of every weakness.
        for stat in {"weakness", "resistance"} & row.fields.keys():
            row.fields[stat] = [re.sub(" ?-1$", "", word) for word in row.fields[stat] if word != "1"]
        for stat in _ARMS:
            _gather(row, stat)


def _spread(stat: str, value: Any) -> Mapping[str, str] | None:
    """A defence gets a word after it, since a spreadsheet takes a bare "1/2" for a date."""
    if stat not in _ARMS:
        return None
    title, after = ("Attack", "") if stat == "attacks" else ("Defense", " block")
    return {f"{title} {number}": value[number - 1] + after if value else "" for number in _NUMBERS}


COLUMNS = Columns(
    headings={
        "colour": "(zeal|card)?colou?r|element|zealtype",
        "cost": "(total)?zeal(cost)?",
        "symbols": "(zeal|colou?r|cost)(symbols|requirements?)|colou?red(zeal|cost)|requiredzeal",
        "subtypes": "subtype|(being|creature)types?|races?|tribes?",
        "move": "mov(ement)?|moves|mv|boots?|speed|slots?",
        "hp": "(health|hit|life)(points)?|hearts?",
        **_headings(),
        "weakness": "weak(nesses|to)?",
        "resistance": "res(ists?|istances|istantto)?",
    },
    words={"type": {"creature": "being"}, "colour": _ZEAL, "symbols": _ZEAL},
    kinds="subtypes",
    pairs=tuple(f"{stat} {number}" for stat in _ARMS for number in _NUMBERS),
    complete=_complete,
    titles={"colour": "Color", "cost": "Zeal Cost", "hp": "HP"},
    spread=_spread,
)
