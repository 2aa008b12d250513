"""Joins an ability's sentences into one effect: "otherwise", "instead", further sentences, and modes."""

from collections.abc import Callable, Sequence
from typing import Any

from domain.cards.compiler.meaning.actions import chosen_first
from domain.cards.compiler.meaning.parts import THAT_KEYWORD, SenselessError
from domain.table.face import Node

LAYS_OUT = ("look", "reveal", "reveal_until", "search", "pile")
_POINTS_BACK = {"rest": LAYS_OUT}
_RECALLED = {
    "revealed": ("reveal", "reveal_until"),
    "discarded": ("discard",),
    "chosen": ("choose",),
    "damaged": ("damage",),
}
_LEAVE_IT_THERE = (
    *("give", "heal", "suffer", "wound", "stun", "rotate", "unrotate", "cleanse", "take_over"),
    *("set_stat", "set_health", "scale_stat", "swap_stats", "add_counters", "remove_counters"),
    *("shift", "shift_straight", "relocate", "push", "push_up_to", "push_back"),
)
_AMOUNT_AT = {"damage": 2, "heal": 2, "gain": 1, "lose": 1, "draw": 1}


def parts(node: Any) -> list[Node]:
    """The node and all the tuples inside it, in the order of the text."""
    if not isinstance(node, tuple):
        return []
    found = [node]
    for part in node:
        if isinstance(part, tuple):
            found += parts(part)
    return found


def uses(node: Any, *words: str) -> bool:
    """Whether any of these words of the effect language stands in the node, at any depth."""
    return any(part and part[0] in words for part in parts(node))


def _amended(node: Any, word: str, amend: Callable[[Node], Node]) -> Any:
    """The node with its last outermost `word` amended, or None if it holds none."""
    if not isinstance(node, tuple) or not node:
        return None
    if node[0] == word:
        return amend(node)
    for at in reversed(range(len(node))):
        if (amended := _amended(node[at], word, amend)) is not None:
            return (*node[:at], amended, *node[at + 1 :])
    return None


def is_open(ability: Node) -> bool:
    """Whether it has an effect that a further sentence could continue."""
    return uses(ability, "effect")


def continued(ability: Node, sentence: Node) -> Node:
    amended: Node = _amended(ability, "effect", lambda effect: _followed(effect, sentence))
    return amended


def with_mode(ability: Node, line: int, mode: Node) -> Node | None:
    amended: Node | None = _amended(
        ability, "modes", lambda modes: (*modes[:2], (*modes[2], (line, mode)), *modes[3:])
    )
    return amended


def _followed(effect: Node, sentence: Node) -> Node:
    actions = list(effect[1:])
    for action in sentence[1:] if sentence[0] == "effect" else (sentence,):
        last: Node = actions[-1] if actions else ("nothing",)
        if action[0] == "if" and action[1] == ("otherwise",):
            action = ("otherwise", action[2])
        match action:
            case ("if", ("did",), ("effect", ("amend", *_) as rider)):
                action = rider
        if action[0] == "otherwise":
            actions[-1:] = [_otherwise(last, action[1])]
        elif action[0] == "if_instead":
            replaced = _replaced(actions, *action[1:])
            actions[replaced] = [_instead(actions[replaced], *action[1:])]
        elif action[0] == "amend":
            actions[-1:] = [_with_rider(last, *action[1:])]
        elif joined := _joined(last, action, named=names_cards(tuple(actions[:-1]))):
            actions[-1] = joined
        else:
            actions.append(action)
    return ("effect", *actions)


def _joined(last: Node, action: Node, *, named: bool) -> Node | None:
    """The last action with the next one inside it, if that is where the next belongs.

    `named` says that an earlier action has picked out cards, which "it" could be.
    """
    match last:
        case ("if", _, branch, *otherwise) if _about_one_card(last, action):
            return _otherwise(last, action) if otherwise or _takes_it(branch) else ("cases", last, action)
        case ("if", condition, branch) if _depends_on(condition, branch, action):
            return ("if", condition, _followed(_as_effect(branch), action))
        case ("cases", *_, test) if _about_one_card(test, action):
            return (*last, action)
        case ("cases", *before, test) if inner := _joined(test, action, named=named):
            return ("cases", *before, inner)
        case ("later", moment, branch) if _depends_on((), branch, action):
            return ("later", moment, _followed(_as_effect(branch), action))
        case ("give", who, ((("when" | "instead" as kind, awaited, branch), until),)):
            awaits_it = not named and names_cards(awaited) and uses(branch, "it") and uses(action, "it")
            if who == ("you",) and (
                _depends_on((), branch, action) or (awaits_it and not names_cards(action))
            ):
                return ("give", who, (((kind, awaited, _followed(_as_effect(branch), action)), until),))
    return None


def _takes_it(branch: Node) -> bool:
    """Whether it begins by taking the card that was tested out of its zone."""
    while branch[0] in ("effect", "may", "by"):
        branch = branch[2] if branch[0] == "by" else branch[1]
    if branch[0] in _LEAVE_IT_THERE:
        return False
    return any(part[:1] in (("it",), ("that",)) for part in branch[1:2] if isinstance(part, tuple))


def _with_rider(last: Node, word: str, rider: Node) -> Node:
    """A sentence that changes how the one before it is done gives that one's word a further argument."""
    amended: Node | None = _amended(last, word, lambda node: (*node, rider))
    if amended is None:
        raise SenselessError(f'it follows no "{word}"')
    return amended


def _as_effect(action: Node) -> Node:
    return action if action[0] == "effect" else ("effect", action)


def _otherwise(last: Node, action: Node) -> Node:
    if last[0] == "cases":
        return (*last[:-1], _otherwise(last[-1], action))
    if last[0] != "if":
        raise SenselessError('"otherwise" follows no "if"')
    inner: Node = last[2][-1] if last[2][0] == "effect" else ("nothing",)
    if len(last) == 3 and inner[0] == "if" and len(inner) == 3 and uses(inner[1], "it", "that"):
        return (*last[:2], (*last[2][:-1], (*inner, action)))
    return (*last, action) if len(last) == 3 else (*last[:3], _otherwise(last[3], action))


def _about_one_card(first: Node, second: Node) -> bool:
    """ "If it's a creature, ... If it's a spell, ..." test the same card."""
    if second[0] != "if" or first[1][0] != "fit":
        return False
    return bool(first[1][:2] == second[1][:2] and first[1][1] != ("self",))


def _depends_on(condition: Node, branch: Node, action: Node) -> bool:
    """Whether a sentence is about what the "if" before it chose or did, and so falls under that "if"."""
    chooses = uses(branch, "choose", "look", "reveal", "reveal_until", "search")
    if not chooses and not uses(condition, "it", "that"):
        chooses = any(part[:1] == ("top",) or (part[:1] == ("cards",) and part[2]) for part in parts(branch))
    if action[0] == "if" and action[1] == ("did",):
        return uses(branch, "may")
    return chooses and uses(action, "it", "that", "rest", "pile", "shuffle")


def _verb(action: Node) -> str:
    return _verb(action[2]) if action[0] == "by" else str(action[0])


def _replaced(actions: Sequence[Node], condition: Node, action: Node) -> slice:
    """The steps that an "instead" takes the place of. That is the last, unless it plainly restates others."""
    steps, verbs = _as_effect(action)[1:], list(map(_verb, actions))
    if len(steps) > 1 and verbs[-len(steps) :] == list(map(_verb, steps)):
        return slice(-len(steps), None)
    if len(actions) < 2 or _verb(steps[0]) == verbs[-1]:
        return slice(-1, None)
    # "Drain", "steal" and a token with a keyword are two steps each.
    if (uses(actions[-1], "dealt") and verbs[-2] in ("damage", "lose")) or (
        verbs[-2] == _verb(steps[0]) == "create" and actions[-1][:2] == ("give", ("it",))
    ):
        return slice(-2, None)
    for at in reversed(range(len(actions) - 1)) if len(steps) == 1 else ():
        if _differs_in_amount(actions[at], steps[0]):
            if uses(condition, "did", "dealt") or (
                uses((condition, action), "it", "that") and names_cards(tuple(actions[at + 1 :]))
            ):
                raise SenselessError('it is not clear what "instead" takes the place of')
            return slice(at, at + 1)
    return slice(-1, None)


def _differs_in_amount(usual: Node, other: Node) -> bool:
    if usual[0] != other[0] or (at := _AMOUNT_AT.get(usual[0])) is None:
        return False
    rest = zip((*usual[:at], *usual[at + 1 :]), (*other[:at], *other[at + 1 :]), strict=False)
    return usual[at] != other[at] and all(new in (old, ("it",), ("same",)) for old, new in rest)


def _instead(steps: Sequence[Node], condition: Node, action: Node) -> Node:
    if not steps:
        raise SenselessError('"instead" follows nothing')

    def either(usual: Node) -> Node:
        return ("if", condition, action, ("effect", usual, *steps[1:]) if steps[1:] else usual)

    # In "target creature gets ... If ..., banish it instead", the creature is chosen either way.
    said = (condition, action[:2] if steps[1:] and action[0] == "effect" else action)
    return chosen_first(steps[0], either) if uses(said, "it", "that") else either(steps[0])


def names_cards(node: Any) -> bool:
    """Whether it picks out cards that "them" could mean. Cards that are only counted are not."""
    if not isinstance(node, tuple) or node[:1] == ("count",):
        return False
    return node[:1] in (("cards",), ("top",), ("reveal_until",), ("create",)) or any(map(names_cards, node))


def with_keywords_named(ability: Node, before: Node | None) -> Node:
    """Puts for "that ability" the keywords by which the text has picked its cards, or else the one before."""
    if not any(THAT_KEYWORD in part for part in parts(ability)):
        return ability
    named = tuple(dict.fromkeys(part[1] for part in parts(ability) if part[:1] == ("has",)))
    named = named or (before[1:2] if before and before[0] == "keyword" else ())
    if not named:
        raise SenselessError('"that ability" follows no keyword: say which')

    def filled(node: Node) -> Node:
        found: list[Any] = []
        for part in node:
            found += named if part == THAT_KEYWORD else [filled(part) if isinstance(part, tuple) else part]
        return tuple(found)

    return filled(ability)


def check_whole(ability: Node) -> None:
    """Refuses an ability that parsed, but refers to cards, a condition or modes that it lacks."""
    seen: set[str] = set()
    for part in parts(ability):
        word = part[0] if part and isinstance(part[0], str) else ""
        needs = _RECALLED.get(part[1], ()) if word == "recalled" else _POINTS_BACK.get(word, ())
        if needs and not seen.intersection(needs):
            raise SenselessError("it speaks of cards that nothing before it has named")
        if word in ("otherwise", "if_instead", "amend"):
            raise SenselessError('"otherwise" or "instead" follows nothing')
        if word == "modes" and len(part[2]) <= part[1]:
            raise SenselessError("there are too few modes to choose from")
        seen.add(word)
