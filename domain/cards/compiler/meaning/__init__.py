"""Turns a parsed sentence into the effect language.

Most phrases need nothing here: an alias is a word of the language, and its parts are the arguments.
A list stands for several things side by side (filters, traits, events); a tuple is one node.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.meaning import abilities, actions, cards, conditions, health
from domain.cards.compiler.meaning.parts import Timed, Until, event, flat

_LOOSE = "loose_"
_TAKE_DURATION = (
    *("doubled", "timed_trigger", "timed_ability", "timed_both"),
    *("trigger_for_the_time", "replacement_for_the_time"),
)

MEANINGS: Mapping[str, Callable[..., Any]] = {
    "several": lambda *parts: flat(parts),
    "nothing": lambda *_: None,
    "last": lambda *parts: parts[-1],
    "one": lambda *_: 1,
    **cards.MEANINGS,
    **actions.MEANINGS,
    **abilities.MEANINGS,
    **conditions.MEANINGS,
    **health.MEANINGS,
}


def meaning(tree: Any, values: Sequence[Any], own: Mapping[str, Callable[..., Any]]) -> Any:
    """`values` are those of the sentence's words, and `own` the game's `Vocabulary.meanings`."""
    if tree is None:
        return None
    if isinstance(tree, str):
        return values[int(tree)]
    alias = plain(tree)
    parts = [meaning(child, values, own) for child in tree.children]
    until = next((part.when for part in parts if isinstance(part, Until)), None)
    if until is not None and alias not in _TAKE_DURATION and not alias.endswith("_for"):
        made = _mean(alias, [part for part in parts if not isinstance(part, Until)], own)
        is_grant = isinstance(made, tuple) and made[:1] == ("give",)
        return MEANINGS["for_the_time"](Until(until), made) if is_grant else Timed(made, until)
    return _mean(alias, parts, own)


def plain(tree: Any) -> str:
    """Its alias, without the marks that say how loose a reading it is."""
    return str(tree.data).replace(_LOOSE, "")


def looseness(tree: Any) -> int:
    """Of two ways to parse a sentence, the one with less is meant."""
    return sum(str(each.data).count(_LOOSE) for each in tree.iter_subtrees_topdown())


def _mean(alias: str, parts: list[Any], own: Mapping[str, Callable[..., Any]]) -> Any:
    if special := own.get(alias) or MEANINGS.get(alias):
        return special(*parts)
    if alias.startswith("as_"):
        return alias[3:].replace("_", " ")
    if alias.startswith("is_"):
        return ("marked", alias[3:])
    if alias.startswith("on_"):
        return event(alias[3:], None, *parts)
    return (alias, *parts)
