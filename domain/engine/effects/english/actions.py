"""The English for actions, and for the words that arrange them.

Square brackets show how far an "if" or a "may" reaches, where the sentence alone would not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.engine.effects.english.cards import noun_phrase, placed
from domain.engine.effects.english.inflection import capitalised, listed
from domain.engine.effects.english.speaker import YOU, Clause, Plural, Speaker
from domain.engine.effects.language import Wording
from domain.table.face import Node
from domain.table.traits import description

Place = tuple[str, str | None]
_OPEN_ENDED = ("if", "may", "unless", "later", "cases", "one_of", "for_each")
"""These would seem to govern whatever followed them in the sentence."""


def _steps(action: Node) -> list[Node]:
    if action[0] == "cue":
        # It only tells the later steps what the card answers.
        return []
    return [step for part in action[1:] for step in _steps(part)] if action[0] == "effect" else [action]


def _is_open_ended(step: Node) -> bool:
    return step[0] in _OPEN_ENDED or (step[0] == "by" and _is_open_ended(_steps(step[2])[-1]))


def deed(say: Speaker, action: Node) -> str:
    """In the imperative if it is for you to do, and else with the player who does it."""
    said = say.each(action)
    if isinstance(said, Clause) or say.actor == YOU:
        return said
    return say.clause(say(say.actor), said)


def sentences(say: Speaker, action: Node) -> str:
    """An ability's whole effect, a sentence for each step. It lacks its first capital and its last stop."""
    first, *others = [deed(say, step) for step in _steps(action)] or ["do nothing"]
    later = [capitalised(each) if each.startswith("if ") else f"Then {each}" for each in others]
    return ". ".join([first, *later])


def _effect(say: Speaker, *actions: Node) -> str:
    steps = _steps(("effect", *actions))
    if len(steps) < 2:
        return say.each(steps[0]) if steps else "do nothing"
    said = [deed(say, step) for step in steps]
    closed = [f"[{each}]" if _is_open_ended(step) else each for step, each in zip(steps, said, strict=True)]
    joined = " and then ".join([*closed[:-1], said[-1]])
    return Clause(joined) if isinstance(said[0], Clause) else joined


def _may(say: Speaker, action: Node) -> str:
    # Whoever may is the subject of all that follows.
    steps = [say.each(step) for step in _steps(action)]
    if any(isinstance(step, Clause) for step in steps):
        return Clause(f"{say(say.actor)} may have this happen: [{deed(say, action)}]")
    return Clause(f"{say(say.actor)} may {' and then '.join(steps)}")


def _if(say: Speaker, condition: Node, then: Node, otherwise: Node | None = None) -> str:
    said = deed(say, then)
    if otherwise is None:
        return Clause(f"if {say(condition)}, {said}")
    said = f"[{said}]" if _steps(then)[-1][0] in ("if", "cases") else said
    return Clause(f"if {say(condition)}, {said}; otherwise, {deed(say, otherwise)}")


def _for_each(say: Speaker, amount: Any, action: Node) -> str:
    said = say.each(action)
    if len(_steps(action)) == 1 and not isinstance(said, Clause):
        return f"{said} {for_each(say, amount)}"
    return Clause(f"{for_each(say, amount)}, {deed(say, action)}")


def for_each(say: Speaker, amount: Any) -> str:
    match amount:
        case ("count", ("cards", _, _, filters)):
            return f"for each {noun_phrase(say, filters, False)}"
    return f"{amount} times" if isinstance(amount, int) else f"as many times as {say(amount)}"


def _one_of(say: Speaker, *actions: Node) -> str:
    said = [deed(say, each) for each in actions]
    either = "either " + " or ".join(said)
    if say.actor != YOU and any(step[:2] == ("by", YOU) for each in actions for step in _steps(each)):
        return Clause(f"{say(say.actor)} decides on one: {either}")
    return Clause(either) if isinstance(said[0], Clause) else either


def _by(say: Speaker, who: Node, action: Node) -> str:
    steps = _steps(action)
    if who == ("each_player",) and any(s[0] == "unless" or s[:2] == ("if", ("did",)) for s in steps):
        return Clause(f"for each player in turn, {deed(replace(say, actor=('that_player',)), action)}")
    return Clause(deed(replace(say, actor=who), action))


def _later(say: Speaker, event: Node, action: Node) -> str:
    match event:
        case ("on", "turn_ends", whose, None, None):
            moment = f"at the end of {say.whose(whose)} turn"
        case ("on", "turn_starts", whose, None, None):
            moment = f"at the start of {say.whose(whose)} next turn"
        case ("on", "battle_ends", *_):
            moment = "after the battle"
        case _:
            moment = f"the next time that {say(event)}"
    return Clause(f"{moment}, {deed(say, action)}")


def _modes(say: Speaker, count: int, choices: Sequence[tuple[int, Node]], or_more: bool = False) -> str:
    modes = "; ".join(f"({number}) {deed(say, mode)}" for number, (_, mode) in enumerate(choices, 1))
    return f"choose {count}{' or more' * or_more} of these: {modes}"


def say_place(say: Speaker, place: Place, owner: str = "its owner's") -> str:
    zone, how = place
    if how in ("top", "bottom"):
        return f"on the {how} of {owner} {say.zone(zone)}"
    inside = "onto" if say.zone(zone).endswith("field") else "into"
    return f"{inside} {'the' if zone == say.in_play else owner} {say.zone(zone)}" + (
        f", {how}" if how else ""
    )


def _owner(say: Speaker, cards: Node) -> str:
    """A card goes to its owner's zones. Who that is can be said only if we know where it comes from."""
    match cards:
        case ("top" | "top_up_to", _, whose) if whose != ("each_player",):
            return say.whose(whose)
        case ("cards", _, _, filters):
            for test in placed(filters):
                if test[0] == "in" and test[1] != say.in_play and test[2] not in (None, ("each_player",)):
                    return say.whose(test[2])
    return "their owner's" if isinstance(say(cards), Plural) else "its owner's"


def _put(manner: str = "") -> Wording:
    def put(say: Speaker, cards: Node, *places: Place) -> str:
        where = listed([say_place(say, place, _owner(say, cards)) for place in places], "or")
        if described := description(cards):
            filters = placed(described.filters)
            taken = [("from", *t[1:]) if t[0] == "in" and t[1] != say.in_play else t for t in filters]
            cards = described._replace(filters=tuple(taken))
        return f"put {say(cards)} {where}{manner}"

    return put


WORDINGS: Mapping[str, Wording] = {
    "effect": _effect,
    "may": _may,
    "if": _if,
    "cases": lambda say, *tests: "do each of these that applies: " + ", ".join(f"[{say(t)}]" for t in tests),
    "unless": lambda say, price, action: Clause(f"{deed(say, price)}; if not, {deed(say, action)}"),
    "by": _by,
    "for_each": _for_each,
    "modes": _modes,
    "one_of": _one_of,
    "later": _later,
    "otherwise": lambda say, action=None: Clause(
        f"otherwise, {deed(say, action)}" if action else "it is not"
    ),
    "if_instead": lambda say, condition, action: Clause(f"if {say(condition)}, instead {deed(say, action)}"),
    "amend": lambda say, _, rider: say(rider),
    "move": _put(),
    "arrange": _put(", in any order"),
    "scatter": _put(", in a random order"),
    "reveal_until": lambda say, wanted: (
        f"reveal cards from the top of {say.whose(('actor',))} deck until {say.any(wanted)} is revealed"
    ),
    "remember": lambda say, amount: f"count {say(amount)}",
}
