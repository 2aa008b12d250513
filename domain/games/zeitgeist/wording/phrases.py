"""What the everyday phrases of words.lark mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.dialect import MEANINGS as EVERYDAY_MEANINGS
from domain.cards.compiler.everyday.meaning import grants, zones
from domain.cards.compiler.everyday.meaning.grants import give
from domain.cards.compiler.everyday.meaning.protection import Harm
from domain.cards.compiler.everyday.meaning.triggers import played_as_activated
from domain.cards.compiler.everyday.terms import AROUND, HOLDER
from domain.cards.compiler.meaning.abilities import grants as listed
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    Place,
    SenselessError,
    Timed,
    event,
    every,
    flat,
)
from domain.cards.compiler.sentences import parts
from domain.engine.continuous import durations
from domain.engine.everyday.traits import ATTACK, Costs, Proof
from domain.games.zeitgeist import keywords
from domain.games.zeitgeist.arms import ATTACK_BONUS, DEFENCE_BONUS, ORDINALS, RANGES
from domain.games.zeitgeist.board import FACE_DOWN, LONG, OPENING_LIFE, SHORT
from domain.table.face import Node
from domain.table.traits import Amount, description

_PENDING = (("in", "pending", None), ("other",))
_BEINGS = every("being", ("is", "being"))
_PHYSICAL = ("Punch", "Sword", "Scratch", "Arrow")


def attack_type(word: str) -> str:
    return keywords.among(word, tuple(RANGES), "type of attack")


def _of_reach(reach: int) -> list[str]:
    return [type for type, own in RANGES.items() if own == reach]


def _with_types(types: Any) -> Node:
    return ("attacking_with", *flat([types]))


def _wounds(size: int) -> int:
    if size >= 0:
        raise SenselessError("the counters of damage are -1 HP counters")
    return -size


def _stat_counters(count: Amount | None, amount: int, stat: str) -> Any:
    if stat == "hp" and amount < 0:
        raise SenselessError("those are the counters of damage")
    return EVERYDAY_MEANINGS["stat_counters"](count, amount, stat)


def _so_many(count: Amount | None, size: int) -> Amount:
    return (count or 1) * size if not isinstance(count, tuple) else ("times", size, count)


def _blows_gain(blows: Node, gains: Any) -> Node:
    """The cost of its attacks is their own, and the rest is the being's."""
    _, who, only, *lasting = blows
    if any(part[:1] == ("is",) and part[1].capitalize() in RANGES for part in parts(who)):
        raise SenselessError("that is a type of attack, and no kind of card")
    given = []
    for trait, until in listed(gains, *lasting):
        if trait[0] == "costs":
            if not isinstance(trait[1], int) or (
                only and (len(listed(gains)) > 1 or only[0] != "attacking_with")
            ):
                raise SenselessError(
                    "a change to the cost of attacks needs a number, and a sentence of its own"
                )
            trait, only = ("arms_cost", "attack", trait[1], *(only[1:] if only else ())), None
        given.append(Timed(trait, until))
    node: Node = EVERYDAY_MEANINGS["blows_gain"](("blows", who, only), given)
    return node


def _cant_be(passives: Sequence[str], harm: Harm | None) -> Any:
    match harm:
        case Harm(_, ("cards", _, _, (("attacking_with", *types),))) if set(passives) <= {
            "attacked",
            "targeted",
        }:
            return ("out_of_reach", *types)
    return EVERYDAY_MEANINGS["cant_be"](passives, harm)


def _by_attack_types(types: Any) -> Harm:
    return Harm(ATTACK, every("being", _with_types(types)))


class _Targeted(tuple[Any, ...]):
    """Cards whose effects were called "targeted"."""


def _unaffected(sources: Node) -> Node:
    if isinstance(sources, _Targeted):
        return ("keyword", "Zeitguard", None) if sources[3] else Proof("proof", "targeted")
    node: Node = EVERYDAY_MEANINGS["unaffected"](sources)
    return node


def _negate(cards: Node) -> Node:
    return ("negate", narrowed(cards, *_PENDING))


def _slots_in(area: tuple[str, Node | None]) -> Node:
    return ("slots_in", *area)


def _moves_to(test: Node) -> Node:
    return event("moves", condition=("fit", ("the", "subject"), (test,)))


def _cue(events: Any, effect: Node = ("effect",)) -> Node:
    return ("when", tuple(flat([events])), effect)


def _shift_holder(steps: int) -> Node:
    return ("shift", HOLDER, steps)


def _relocate(cards: Node, where: Node | None) -> Node:
    if (described := description(cards)) and any(
        test[0] == "in" and test[1] != "field" for test in described.filters
    ):
        raise SenselessError("it is not on the field")
    return ("relocate", cards, where)


def _defences_block(cards: Node, amount: int) -> Node:
    """What is said of "that defence" is for its battle alone."""
    boost = terms.Blocked(("boost", DEFENCE_BONUS, amount))
    return give(cards, Timed(boost, durations.END_OF_BATTLE if cards == terms.TARGET else None))


def _defences_void(cards: Node, blocked: int = 0) -> Node:
    if blocked:
        raise SenselessError('say by how much it changes, as in "blocks 1 less"')
    return give(cards, ("blocks_nothing",))


def _free(cost: int) -> int:
    change: int = EVERYDAY_MEANINGS["costs_nothing"](cost).change
    return change


MEANINGS: Mapping[str, Callable[..., Any]] = {
    **EVERYDAY_MEANINGS,
    **keywords.MEANINGS,
    "grant": lambda who, gains: give(who, gains, ("zeitgeist", "hazard")),
    "face_down": lambda: ("marked", FACE_DOWN),
    "face_up": lambda: ("not", ("marked", FACE_DOWN)),
    "attack_stat": lambda: ATTACK_BONUS,
    "defence_stat": lambda: DEFENCE_BONUS,
    "next_to_this": lambda: ("near", AROUND, 1),
    "its_neighbours": lambda: narrowed(_BEINGS, ("near", IT, 1)),
    "next_to": lambda cards: ("near", cards, 1),
    "next_to_paramount": lambda whose: ("stands_in", "slots next to the Paramount", whose),
    "within_slots": lambda steps, cards: ("near", cards, steps),
    "within_slots_of_this": lambda steps: ("near", AROUND, steps),
    "summoning_zone": lambda whose: ("Summoning Zone", whose),
    "half_of": lambda whose: ("half", whose),
    "stands_in": lambda area: ("stands_in", *area),
    "weak_to": lambda word: ("affine", "weakness", attack_type(word)),
    "resistant_to": lambda word: ("affine", "resistance", attack_type(word)),
    "wounds": _wounds,
    "stat_counters": _stat_counters,
    "wounded": lambda _: ("marked", "damage"),
    "wounds_on": lambda _, card: ("stat_of", card, "damage"),
    "life_lost": lambda each, player: (
        "share",
        ("excess", OPENING_LIFE, ("counter", player, "life")),
        each or 1,
    ),
    "has_moved": lambda: ("happened", "moves"),
    "has_not_moved": lambda: ("not", ("happened", "moves")),
    "has_rested": lambda: [("not", ("happened", "moves")), ("not", ("happened", "attacks"))],
    "rested_last_turn": lambda: [("rested", "move"), ("rested", "attack")],
    "stayed_last_turn": lambda: ("rested", "move"),
    "targeted_effects": lambda *side: _Targeted(EVERYDAY_MEANINGS["any_effects"](*side)),
    "unaffected": _unaffected,
    "cue": _cue,
    "an_attack": lambda: event("attacks", narrowed(_BEINGS, ("whose", OPPONENT))),
    "a_play": lambda cards: event("plays", OPPONENT, cards),
    # Actions
    "rotate": lambda cards, degrees=90: ("rotate", keywords.turned(cards, degrees)),
    "shift_so_far": lambda cards, steps: ("shift", cards, steps),
    "shift_holder": _shift_holder,
    "may_shift": lambda steps: lambda who: ("shift", who, steps),
    "push": lambda cards, steps, origin: (
        ("push_back", cards, steps) if origin == "backward" else ("push", cards, steps, origin or AROUND)
    ),
    "push_away": lambda cards, steps: ("push", cards, steps, AROUND),
    "pull": lambda cards, steps, origin: ("push", cards, -steps, origin),
    "pull_closer": lambda cards, steps: ("push", cards, -steps, AROUND),
    "own_paramount": lambda: YOU,
    "swap_with": zones.swap_with,
    "swap_with_holder": lambda other: zones.swap_with(HOLDER, other),
    "negate": _negate,
    "negate_it": lambda card=IT: ("negate", ("only", card, _PENDING[:1])),
    "is_negated": lambda: lambda who: ("negate", ("only", who, _PENDING[:1])),
    "attack_is_negated": lambda: ("effect", ("negate_attack",)),
    "wound": lambda count, size, cards: ("wound", cards, _so_many(count, size)),
    "unwound": lambda count, size, cards: ("heal", cards, _so_many(count, size)),
    "unwound_all": lambda _, cards: ("heal", cards, None),
    "moves_rotated": lambda cards, place: zones.move(cards, place, lambda who: ("rotate", who)),
    "more_zeal": lambda count=1: give(YOU, Timed(("extra_zeal", count), "end of turn")),
    "one_more_zeal": lambda *_: ("extra_zeal", 1),
    "slots_in": _slots_in,
    "slots_next_to": lambda cards: ("slots_by", "next to", cards),
    "slots_beside": lambda: ("slots_by", "next to", IT),
    "its_slot": lambda: ("slots_by", "of", IT),
    "is_turned": lambda degrees=90: lambda who: ("rotate", keywords.turned(who, degrees)),
    "is_unturned": lambda: lambda who: ("unrotate", who),
    "typed": attack_type,
    "inevitable_typed": lambda word: f"inevitable {attack_type(word)}",
    # What a being has
    "attack_type": attack_type,
    "long_ranged": lambda: _of_reach(LONG),
    "short_ranged": lambda: _of_reach(SHORT),
    "physical": lambda: list(_PHYSICAL),
    "special": lambda: [type for type in RANGES if type not in _PHYSICAL],
    "by_attack_types": _by_attack_types,
    "immune_to_types": lambda types: EVERYDAY_MEANINGS["takes_none"](_by_attack_types(types)),
    "cant_be": _cant_be,
    "cant_be_aimed_at": lambda harm: _cant_be(["targeted"], harm),
    "blows_gain": _blows_gain,
    "blows_stronger": lambda blows, amount: _blows_gain(blows, ("deals", ("plus", amount), None, None, None)),
    "typed_blows": lambda cards, types: ("blows", cards, _with_types(types)),
    "own_typed_blows": lambda types: ("blows", HOLDER, _with_types(types)),
    "your_blows": lambda: ("blows", narrowed(_BEINGS, ("whose", YOU)), None),
    "your_typed_blows": lambda types: ("blows", narrowed(_BEINGS, ("whose", YOU)), _with_types(types)),
    "that_blow": lambda: ("blows", terms.ATTACKER, None, durations.END_OF_BATTLE),
    "next_blow": lambda cards=IT: ("blows", cards, None, durations.END_OF_NEXT_ATTACK),
    "next_blow_this_turn": lambda cards=IT: ("blows", cards, None, durations.END_OF_NEXT_ATTACK_THIS_TURN),
    "from_the_zeal_zone": lambda: ("fit", SELF, (("in", "zeal", None),)),
    "bare_zeal_price": lambda count, colour: keywords.MEANINGS["zeal_price"]((count, colour)),
    "in_line_with": lambda *said: (
        ("in_line", *said) if isinstance(said[1], str) else ("in_line", said[1] or AROUND, said[0])
    ),
    "in_that_line": lambda line: ("in_line", terms.PICKED, line),
    "choose_line": lambda: ("choose", ("cards", "being", (1, 1), (("is", "being"),))),
    "attack_bonus": lambda amount: ("boost", ATTACK_BONUS, amount),
    "defence_bonus": lambda amount: ("boost", DEFENCE_BONUS, amount),
    "defences_block": _defences_block,
    "defences_cheaper": lambda cards, amount: give(cards, ("arms_cost", "defence", -amount)),
    "defences_dearer": lambda cards, amount: give(cards, ("arms_cost", "defence", amount)),
    "damage_is_inevitable": lambda cards=IT: give(cards, ("inevitable_damage",)),
    "resists": lambda types: ("affinity", "resistance", True, *types),
    "is_weak": lambda types: ("affinity", "weakness", True, *types),
    "no_weakness": lambda: ("affinity", "weakness", False, *RANGES),
    "no_resistance": lambda: ("affinity", "resistance", False, *RANGES),
    "moves_further": lambda steps: ("boost", "move", steps),
    "retreats": lambda: ("keyword", "Retreat", None),
    "tricks": lambda: ("keyword", "Trick", None),
    "defends_twice": lambda: ("extra_defences", 1),
    "stays_rotated_once": lambda: Timed(("stays_rotated",), durations.THROUGH_ITS_NEXT_TURN),
    "costs_less_each": lambda amount, count: grants.times(Costs("costs", -amount), count),
    # Triggers
    "moves_to": _moves_to,
    "moves_into": lambda area: _moves_to(("stands_in", *area)),
    "declares_attack": lambda player, party: [event("attacks", narrowed(_BEINGS, ("whose", player)), party)],
    "declares_typed_attack": lambda player, types: [
        event("attacks", narrowed(_BEINGS, ("whose", player), _with_types(types)))
    ],
    "player_dismounts": lambda player, cards: [
        event("dismounts", cards if cards == SELF else narrowed(cards, ("whose", player)))
    ],
    "dismounts_at": lambda test: event("dismounts", condition=("fit", ("the", "subject"), (test,))),
    "arms_cheaper": lambda *said: give(
        said[0] if len(said) > 1 else IT, [("arms_cost", arms, -said[-1]) for arms in ("attack", "defence")]
    ),
    "chosen": lambda noun: terms.Chosen(("that", noun)),
    "defends_against_types": lambda types: event("defends", other=every("being", _with_types(types))),
    "attacked_with_types": lambda types: event("attacked", other=every("being", _with_types(types))),
    "damaged_by_types": lambda types: event(
        "damaged", None, every("being", _with_types(types)), ("done_by", ATTACK)
    ),
    "zeal_slot": lambda whose: Place("zeal", whose),
    "puts_zeal": lambda player, cards: [
        event("arrives", narrowed(cards, ("whose", player)), None, ("going", "zeal", None))
    ],
    "player_moves": lambda player, cards: [event("moves", narrowed(cards, ("whose", player)))],
    "relocate": _relocate,
    "push_up_to": lambda cards, steps, origin: (
        "shift_straight" if origin == "backward" else "push_up_to",
        cards,
        steps,
        origin or AROUND,
    ),
    "pull_up_to": lambda cards, steps, origin: ("push_up_to", cards, -steps, origin),
    "passes_these": lambda group: ("passes_through", group.cards()),
    "negate_any": lambda cards: (
        _negate(cards) if description(cards) else ("negate", ("only", cards, _PENDING[:1]))
    ),
    "choose_any_slot": lambda: ("choose_slot", False),
    "choose_empty_slot": lambda: ("choose_slot", True),
    "wound_equal": lambda size, cards, amount: ("wound", cards, ("times", size, amount)),
    "that_slot": lambda: terms.CHOSEN_SLOT,
    "in_that_slot": lambda: ("within", terms.CHOSEN_SLOT),
    "the_chosen_slot": lambda: ("slots_by", "of", terms.CHOSEN_SLOT),
    "arms_dearer": lambda amount, arms: ("arms_cost", arms, amount),
    "arms_less_dear": lambda amount, arms: ("arms_cost", arms, -amount),
    "that_defence": lambda: terms.TARGET,
    "defences_block_less": lambda cards, amount: _defences_block(cards, -amount),
    "defences_void": _defences_void,
    "surrounding": lambda *said: ("around", said[-1]),
    "defences_better": lambda cards, more, less: give(
        cards, [("boost", DEFENCE_BONUS, more), ("arms_cost", "defence", -less)]
    ),
    "defences_better_after": lambda cards, less, more: give(
        cards, [("boost", DEFENCE_BONUS, more), ("arms_cost", "defence", -less)]
    ),
    "summons_around": lambda card: give(card, ("summons_around",)),
    "gift_of_wounds": lambda count, size: lambda who: ("wound", who, _so_many(count, size)),
    "in_the_slot_of": lambda card: ("slots_by", "of", card),
    "in_or_next_to": lambda slot: ("any_of", (("within", slot),), (("near", slot, 1),)),
    "nth_blows": lambda *said: (
        "blows",
        said[0] if len(said) > 1 else HOLDER,
        _with_types(ORDINALS[said[-1] - 1]),
    ),
    "blocks_more": lambda amount: terms.Blocked(("boost", DEFENCE_BONUS, amount)),
    "summoned_at": lambda test: event("enters", condition=("fit", IT, (test,))),
    "attacks_with_types": lambda types: event(
        "attacks", condition=("fit", ("the", "subject"), (_with_types(types),))
    ),
    "slots_away": lambda steps, cards: ("away", cards or AROUND, steps),
    "within_slots_away": lambda steps, cards: ("near", cards or AROUND, steps),
    "defences_free": lambda cards, cost: give(cards, ("arms_cost", "defence", _free(cost))),
    "defences_block_each": lambda cards, more, count: give(
        cards, grants.times(("boost", DEFENCE_BONUS, more), count)
    ),
    "next_blow_bonus": lambda amount: Timed(("boost", ATTACK_BONUS, amount), durations.END_OF_NEXT_ATTACK),
    "next_blow_bonus_now": lambda amount: Timed(
        ("boost", ATTACK_BONUS, amount), durations.END_OF_NEXT_ATTACK_THIS_TURN
    ),
    "defends_freely": lambda: ("extra_defences", 99),
    "typed_attacks_deal": lambda types, change, victim: give(
        victim, EVERYDAY_MEANINGS["takes"](change, _by_attack_types(types))
    ),
    "arms_bonus": lambda amount: [("boost", ATTACK_BONUS, amount), ("boost", DEFENCE_BONUS, amount)],
    "attack_is_of": lambda types: ("fit", terms.ATTACKER, (_with_types(types),)),
    "attack_is_nth": lambda nth: ("fit", terms.ATTACKER, (_with_types(ORDINALS[nth - 1]),)),
    "cant_activate": lambda cards: ("cant_play", played_as_activated(cards)),
    "cant_use": lambda types: ("cant_use", *types),
    "uses_only": lambda types: ("cant_use", *(type for type in RANGES if type not in types)),
    "none_can_use": lambda types: give(_BEINGS, ("cant_use", *types)),
    "cant_attack_at_all": lambda: ("cant_attack", None),
    "partner": lambda: ("the", "partner"),
    "cant_defend_against": lambda types: grants.only_while(
        ("cant_defend",), ("attacked_now", every("being", _with_types(types)))
    ),
}
