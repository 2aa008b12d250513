"""Which cards an action is done to, and whether it is bad for them."""

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.quantities import is_chosen
from domain.cards.compiler.everyday.roles import HARM, HELP, UNCLEAR
from domain.cards.compiler.everyday.shaping import sole_step
from domain.cards.compiler.meaning.parts import IT, OPPONENT, YOU
from domain.cards.compiler.sentences import uses
from domain.table.face import Node
from domain.table.traits import description

AIMS = {
    **dict.fromkeys(
        ("destroy", "exile", "suffer", "stun", "rotate", "push", "push_up_to", "delay", "splash", "wound"),
        HARM,
    ),
    **dict.fromkeys(
        ("counter_spell", "negate", "push_back", "take_over", "throw_away", "set_stat", "each_of"), HARM
    ),
    **dict.fromkeys(("heal", "unrotate", "hasten", "hasten_down_to", "cleanse"), HELP),
    **dict.fromkeys(
        (
            "move",
            "enter_at",
            "redirect",
            "shuffle_in",
            "arrange",
            "scatter",
            "shift",
            "shift_straight",
            "relocate",
            "swap_places",
        ),
        UNCLEAR,
    ),
    **dict.fromkeys(("choose", "consider", "look", "reveal", "discard", "give", "set_health"), UNCLEAR),
    **dict.fromkeys(("add_counters", "remove_counters", "swap_between"), UNCLEAR),
    **dict.fromkeys(("scale_stat", "swap_stats", "set_wait", "swap_waits", "create", "give_back"), UNCLEAR),
}
"""The actions whose first argument is the cards that they are done to, and whether that is bad for those."""
FOR_THE_DEAD_TOO = (
    "move",
    "enter_at",
    "exile",
    "shuffle_in",
    "arrange",
    "scatter",
    "create",
    "consider",
    "take_over",
)
_HINDRANCES = (
    "cant_use",
    "cant_attack",
    "cant_move",
    "cant_defend",
    "cant_be_healed",
    "silenced",
    "loses",
    "stays_rotated",
)
FOR_ONE_BATTLE = (
    *(
        "takes",
        "deals",
        "armour",
        "cant_be_damaged",
        "strikes_first",
        "cant_defend",
        "cant_be_defended",
        "blocks_nothing",
    ),
    *("neutral_damage", "inevitable_damage", "ignores_resistance"),
)
ON_ITS_OWN_TURN = (
    "cant_use",
    "cant_attack",
    "cant_move",
    "must_attack",
    "cant_play",
    "cant_draw",
    "boost",
    "costs",
    "deals",
    "silenced",
)


def is_hindrance(trait: Node) -> bool:
    match trait:
        case ("boost", _, int() as amount) | ("deals", ("plus", int() as amount), *_):
            return amount < 0
        case ("boost", _, ("times", int() as amount, _)):
            return amount < 0
        case ("takes", ("plus", int() as amount), *_):
            return amount > 0
    return trait[0] in _HINDRANCES or trait[:2] == ("deals", ("scaled", 0, 1))


def is_lasting_ban(trait: Node, until: str | None) -> bool:
    return until is None and (trait[0] in ("proof", "summons_around") or trait[0].startswith("cant_"))


def points_ahead(condition: Node, then: Node, usual: Node) -> bool:
    """In "heal all allies by 1. If ..., heal them by 3 instead", "them" comes before its cards."""
    then, usual = sole_step(then), sole_step(usual)
    if then[0] not in (*AIMS, "damage") or usual[0] not in (*AIMS, "damage"):
        return False
    first, second = (each[4] if each[0] == "damage" else each[1] for each in (then, usual))
    return first == IT and description(second) is not None and not uses(condition, "it", "that", "the")


def chosen_anchor(action: Node) -> Node | None:
    cards = action[4] if action[0] == "damage" else action[1]
    anchors = (test[1] for test in cards[3] if test[0] in terms.RELATIONS) if description(cards) else ()
    return next((each for each in anchors if is_chosen(each)), None)


def side_of(cards: Node) -> Node | None:
    """Whose the cards are, if the words for them say."""
    tests = described.filters if (described := description(cards)) else ()
    said = [cards[-1]] if cards[0] == "top" else [test[-1] for test in tests if test[0] in ("whose", "in")]
    return next((player for player in said if player in (YOU, OPPONENT)), None)
