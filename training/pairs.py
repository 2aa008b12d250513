"""Reads the pairs of wordings that the network learns from. All of them are model-written.

A file is named for a game and a type of card. A line of it is a mark, a space and a card's text, with
`\\n` for a line break, and with Zorvath for the card's own name:

    = a wording that compiles
    < what a designer typed for it, which the compiler refuses
    ~ the same card put quite another way

A wording with no `<` line is one that a designer typed as it stands. A few wordings no longer compile.
That does little harm, since the product compiles each suggestion before it offers it.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

LEARNT = Path(__file__).with_name("learnt")
HELD_OUT = Path(__file__).with_name("held_out")
"""Never trained on, so that a new network can be compared with the old."""


class Pair(NamedTuple):
    game: str
    type: str
    typed: str
    meant: str
    likeness: Literal["same", "close", "free"]


def pairs_in(folder: Path) -> Iterator[Pair]:
    for path in sorted(folder.glob("*.txt")):
        game, type = path.stem.split(".")
        for group in f"\n{path.read_text(encoding='utf-8').strip()}".split("\n= ")[1:]:
            meant, *others = (line.replace("\\n", "\n") for line in group.split("\n"))
            if not any(line.startswith("< ") for line in others):
                yield Pair(game, type, meant, meant, "same")
            for line in others:
                if not line.startswith(("< ", "~ ")):
                    raise ValueError(f"{path.name}: a line begins with none of =, < and ~: {line!r}")
                yield Pair(game, type, line[2:], meant, "close" if line.startswith("<") else "free")
