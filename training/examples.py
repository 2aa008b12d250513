"""Makes a pass over the pairs, varied so that the network learns the wordings and not the cards."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from domain.cards.suggestions.translation.words import LONGEST, START, Task, split, tags_of
from training.pairs import Pair

_TIMES = {"close": 1.3, "free": 0.7, "same": 0.15, "back": 0.3}
"""How often a pair comes up in a pass. The close ones are most like what the network will be asked."""
_KINDS = "beast goblin knight wizard dragon spirit machine elf human"
_ANY_KIND = frozenset({*_KINDS.split(), *(f"{kind}s" for kind in _KINDS.split()), "elves"})
_POINT_BACK = frozenset({"it", "its", "that", "them", "they"})
_ANOTHER_TRIGGER, _OTHER_NUMBERS, _STRANGE_KINDS, _A_LABEL = 0.35, 0.5, 0.5, 0.02
"""The chance of each variation."""


class Example(NamedTuple):
    typed: Sequence[str]
    meant: Sequence[str]
    tags: tuple[str, str, str]
    times: float


def examples_of(pairs: Sequence[Pair]) -> list[Example]:
    examples = []
    for pair in pairs:
        typed, meant, tags = split(pair.typed), split(pair.meant), partial(tags_of, pair.game, pair.type)
        task: Task = "free" if pair.likeness == "free" else "close"
        examples.append(Example(typed, meant, tags(task), _TIMES[pair.likeness]))
        if pair.likeness == "close":
            examples.append(Example(meant, typed, tags("back"), _TIMES["back"]))
    return [each for each in examples if max(len(each.typed), len(each.meant)) <= LONGEST]


def varied(examples: Sequence[Example], luck: Random) -> list[Example]:
    triggered = defaultdict(list)
    for example in filter(_commas, examples):
        triggered[_sort(example)].append(example)
    found = []
    for example in examples:
        for _ in range(int(example.times + luck.random())):
            each = example
            if _commas(each) and luck.random() < _ANOTHER_TRIGGER:
                each = _crossed(*luck.sample([each, luck.choice(triggered[_sort(each)])], 2)) or each
            found.append(_renamed(each, luck))
    return found


def _sort(example: Example) -> tuple[object, ...]:
    """The same for examples that can swap their beginnings."""
    return *example.tags[:2], "back" in example.tags, example.typed[1] == "Once"


def _commas(example: Example) -> tuple[int, int] | None:
    """Where the trigger ends in each wording, if both begin with one and have as many clauses."""
    both = example.typed, example.meant
    if any(example.typed.count(mark) != example.meant.count(mark) for mark in ".,") or "," not in both[0]:
        return None
    for words in both:
        opens = words[1] in ("When", "Whenever", "At", "Once") or words[2] == "time"
        if not opens or "." in words[: words.index(",")]:
            return None
    return example.typed.index(","), example.meant.index(",")


def _crossed(head: Example, tail: Example) -> Example | None:
    """The trigger of one with the effect of the other, unless that effect speaks of its own trigger."""
    ends, starts = _commas(head), _commas(tail)
    if not ends or not starts or _POINT_BACK & {*tail.typed[starts[0] :], *tail.meant[starts[1] :]}:
        return None
    typed = [*head.typed[: ends[0]], *tail.typed[starts[0] :]]
    meant = [*head.meant[: ends[1]], *tail.meant[starts[1] :]]
    return Example(typed, meant, head.tags if "free" in head.tags else tail.tags, 1)


def _renamed(example: Example, luck: Random) -> Example:
    """With other numbers, or with kinds and a label that the network has never seen and must copy."""
    typed, meant = set(example.typed), set(example.meant)
    swaps: dict[str, str] = {}
    numbers = sorted(filter(str.isdigit, typed))
    if numbers == sorted(filter(str.isdigit, meant)) and luck.random() < _OTHER_NUMBERS:
        small = [number for number in numbers if number in set("23456789")]
        swaps.update(zip(small, luck.sample("23456789", len(small)), strict=True))
    kinds = {word for word in typed | meant if word.lower() in _ANY_KIND}
    if kinds <= typed and luck.random() < _STRANGE_KINDS:
        swaps.update({kind: f"{kind}qq" for kind in kinds})
    label = [*["Labelqq", "Qq"][: luck.choice((1, 2))], luck.choice(":\u2014")] * (luck.random() < _A_LABEL)
    one, other = (
        [START, *label, *(swaps.get(w, w) for w in words[1:])] for words in (example.typed, example.meant)
    )
    return example._replace(typed=one, meant=other)
