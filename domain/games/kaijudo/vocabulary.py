"""What a Kaijudo card is made of, and what the phrases of words.lark mean."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.meaning import IT, SELF, YOU, Place, SenselessError, Timed, event, gifts, narrowed
from domain.cards.compiler.meaning import MEANINGS as SHARED_MEANINGS
from domain.cards.compiler.sentences import parts
from domain.engine.effects.context import PLAYERS
from domain.engine.ruleset import Stat, Vocabulary
from domain.table.face import Face, Node

CIVILIZATIONS = ("Light", "Water", "Darkness", "Fire", "Nature")
_OF_PLAYERS = ("cant_attack", "cant_be_attacked", "cant_blast", "cant_block", "cant_play", "discount")
_MOST_BREAKS = 100
_BENEATH = (("under", SELF),)
_BATTLING_THIS = ("cards", "creature", None, (("battling", SELF),))


def _evolution(bases: Node) -> Node:
    if bases[0] != "cards" or bases[2] is None:
        raise SenselessError("it does not say how many creatures it is put on")
    if any(test[0] == "in" and test[1] != "battle" for test in bases[3]):
        raise SenselessError("an evolution creature is put only on creatures in the battle zone")
    return ("evolution", bases[2][1], (*bases[:2], None, bases[3]))


def _discount_each(amount: Node, discount: Node) -> Node:
    return ("discount", ("times", discount[1], amount), *discount[2:])


def _first_attacker(gains: Any) -> Node:
    first = ("cards", "creature", None, (("whose", YOU), ("marked", "attacking")))
    traits = tuple(trait for trait, _ in gifts(gains))
    return ("static", ("compare", ("so_far", event("attacks")), "at most", 1), first, traits)


def _costing(cards: Node, given: Any) -> Node:
    """ "Your spells cost 1 less" is a discount of yours, since the cards are not in play to hold it."""
    if any(trait[0] != "discount" for trait, _ in given) or cards[0] not in ("self", "cards"):
        raise SenselessError("a change of cost needs a sentence of its own")
    whose = (
        next((test[1] for test in cards[3] if test[0] == "whose"), ("each_player",))
        if cards != SELF
        else SELF
    )
    return ("give", whose, tuple(((*trait[:2], cards), until) for trait, until in given))


def _all_but(cards: Node) -> Node:
    if cards[0] != "cards":
        raise SenselessError("it must describe a kind of creature")
    return ("cards", "creature", None, (("not", ("any_of", cards[3])),))


def _beaten_by(winner: Node) -> Node:
    """In a tie both are beaten, and neither is the winner."""
    beaten = ("marked", "beaten")
    return ("cards", "creature", None, (beaten, ("battling", narrowed(winner, ("not", beaten)))))


def _plays(cards: Node) -> Node:
    """A card that is played "from your hand" is no longer there."""
    places = [test for test in cards[3] if test[0] == "in"] if cards[0] == "cards" else []
    if not places:
        return event("plays", None, cards)
    anywhere = (*cards[:3], tuple(test for test in cards[3] if test not in places))
    return event("plays", None, anywhere, ("going", None, places[0][1]))


def _for_the_turn(node: Any) -> Any:
    """KJ-17."""
    word = node[0] if isinstance(node, tuple) and node else None
    if word == "give":
        usual = {"boost": "end of turn"}
        return (*node[:2], tuple((trait, until or usual.get(trait[0])) for trait, until in node[2]))
    return tuple(map(_for_the_turn, node)) if word in ("effect", "may", "if", "by") else node


def _cant_use(keyword: str) -> Node:
    if keyword != "Shield Blast":
        raise SenselessError(f"{keyword} is not an ability that a player uses")
    return ("cant_blast",)


def _mismatch(face: Face) -> str | None:
    bases = [ability[1] for _, ability in face.abilities if ability[0] == "evolution"]
    if ("evolution" in face.type) != bool(bases):
        return "an evolution creature, and no other card, has a line that says what it is put on"
    for _, ability in face.abilities:
        elsewhere = (
            test[0] == "in" and test[1] != "battle"
            for part in parts(ability[:2] if ability[0] == "static" else ability)
            if part[:2] == ("fit", SELF)
            for test in part[2]
        )
        if (ability[0] == "when" or (ability[0] == "static" and ability[2] != SELF)) and any(elsewhere):
            return "outside the battle zone, a card's text can change only the card itself"
    return None


def _gift(who: Node, gains: Any) -> Node:
    """What a card says of its own summoning is its own, though the sentence is about "you"."""
    given = gifts(gains)
    if any(trait[0] == "discount" and trait[2] is None for trait, _ in given):
        return _costing(who, given)
    if who[0] == "cards" and all(trait[0] == "can_attack" for trait, _ in given):
        # A creature needs the permission before it is attacking.
        who = (*who[:3], tuple(test for test in who[3] if test != ("marked", "attacking")))
    own = all(
        t[0] in ("summon_from", "summon_free") or (t[0] == "discount" and t[2] == SELF) for t, _ in given
    )
    if who[0] in PLAYERS and not own and any(trait[0] not in _OF_PLAYERS for trait, _ in given):
        raise SenselessError("only a creature can have that")
    return ("give", SELF if own else who, given)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "effect": lambda *actions: _for_the_turn(SHARED_MEANINGS["effect"](*actions)),
    "gift": _gift,
    "on_plays": _plays,
    "untapped": lambda: ("not", ("marked", "tapped")),
    "arriving_tapped": lambda place: place._replace(how="tapped"),
    "as_new_shield": lambda whose: Place("shields", whose),
    "the_loser": lambda: ("recalled", "loser"),
    "the_attacker": lambda: ("cards", "creature", None, (("marked", "attacking"),)),
    "the_winner": lambda: ("recalled", "winner"),
    "the_unleashed": lambda: ("recalled", "unleashed"),
    "costs": lambda bound: ("stat", "level", *bound),
    "evolution": _evolution,
    "unleash_ability": lambda effect: (
        "when",
        (
            event(
                "attacks",
                SELF,
                None,
                ("compare", ("count", ("cards", "card", None, _BENEATH)), "at least", 1),
            ),
        ),
        ("unleash", effect),
    ),
    "neither_banished": lambda condition: (
        "static",
        condition,
        ("both", SELF, _BATTLING_THIS),
        (("cant_be_destroyed",),),
    ),
    "discount_each": _discount_each,
    "first_attacker": _first_attacker,
    "no_forced_discard": lambda: ("static", None, YOU, (("cant_be_made_to_discard",),)),
    "loser_replacement": lambda winner, action: (
        "instead",
        event("destroyed", _beaten_by(winner)),
        action,
    ),
    "losing_replacement": lambda cards, action: (
        "instead",
        event("destroyed", narrowed(cards, ("marked", "beaten"))),
        action,
    ),
    "this_is": lambda state: ("fit", SELF, (state,)),
    "this_battles": lambda cards: ("fit", SELF, (("battling", cards),)),
    "lure": lambda attackers, bait: (
        "give",
        (*attackers[:2], None, attackers[3]),
        ((("lured", bait), None),),
    ),
    "battle_starts": lambda cards: event("battles", cards),
    "extra_draw": lambda: event("draws", condition=("extra_draw",)),
    "later_attack_ends": lambda: event("attack_ends"),
    "tap_or_untap": lambda cards: ("effect", ("choose", cards), ("one_of", ("tap", IT), ("untap", IT))),
    "break_by_this": lambda shields: ("break", SELF, shields),
    "play_free_from": lambda cards, place: ("play_free", narrowed(cards, ("in", place.zone, place.whose))),
    "after_casting": lambda cards, place: ("move", cards, (place.zone, place.how)),
    "give_and_battle": lambda gift, rival: ("effect", gift, ("battle", IT, rival)),
    "attackers_reach": lambda who, cards: ("give", who, ((("can_attack", cards), "end of turn"),)),
    "only_creatures": lambda: ("cant_attack", ("any_player",)),
    "ignores": lambda keywords: [("ignores", keyword) for keyword in keywords],
    "both_limits": lambda: ["Guard", "Skirmisher"],
    "misses_next_untap": lambda: Timed(("stays_tapped",), "end of the opponent's next turn"),
    "summon_from": lambda _, place: ("summon_from", place.zone),
    "summon_free": lambda _: ("summon_free",),
    "surcharge": lambda amount, cards: ("discount", -amount, cards),
    "second_discount": lambda amount: (
        "discount",
        amount,
        ("cards", "creature", None, (("second_summon",),)),
    ),
    "cant_attack_or_block": lambda: [("cant_attack", None), ("cant_block",)],
    "untouchable": lambda by: [("cant_be_attacked", by), ("cant_be_blocked", by)],
    "broke_a_shield": lambda: ("happened", "breaks"),
    "won_a_battle": lambda: ("happened", "wins"),
    "whole_discard": lambda whose: ("cards", "card", None, (("in", "discard", whose),)),
    "power_boost": lambda amount: ("boost", "power", amount),
    "extra_breaks": lambda count: [("extra_break",)] * min(count, _MOST_BREAKS),
    "misses_own_untap": lambda: Timed(("stays_tapped",), "end of your next turn"),
    "costs_less": lambda amount: ("discount", amount, None),
    "costs_less_each": lambda amount, each: ("discount", ("times", amount, each), None),
    "blocks_only": lambda cards: ("cant_block", _all_but(cards)),
    "cant_use": _cant_use,
    "this_attacks": lambda target: ("fit", SELF, (("attacking", target),)),
    "tapped_this_way": lambda: ("among", ("recalled", "tapped")),
    "costs_more": lambda amount: ("discount", -amount, None),
    "discount_for_each": lambda discount, amount: _discount_each(amount, discount),
    "blocked_only_by": lambda cards: ("cant_be_blocked", _all_but(cards)),
    "player_unleashes": lambda cards: event("player_unleashes", other=cards),
    "civilizations_among": lambda group: ("civilizations", group.cards()),
    "civilizations_in": lambda place: (
        "civilizations",
        ("cards", "card", None, (("in", place.zone, place.whose),)),
    ),
    "own_stat_is": lambda stat, bound: ("fit", SELF, (("stat", stat, *bound),)),
    "shields_broken": lambda: ("so_far", event("broken")),
}

VOCABULARY = Vocabulary(
    types=("creature", "evolution creature", "vortex evolution creature", "spell"),
    spells=("spell",),
    stats={
        "level": Stat(int),
        "civilizations": Stat(tuple, among=CIVILIZATIONS),
        "races": Stat(tuple, on=("creature",), default=()),
        "power": Stat(int, on=("creature",)),
    },
    keywords=(
        "Blocker",
        "Double Breaker",
        "Fast Attack",
        "Guard",
        "Powerful Attack N",
        "Powerful Block N",
        "Protector",
        "Shield Blast",
        "Skirmisher",
        "Slayer",
        "Triple Breaker",
    ),
    synonyms={
        **dict.fromkeys(("battle field", "battlefield", "battlezone"), "battle zone"),
        "powerful attacker": "powerful attack",
    },
    dashed=("Evolution", "Vortex Evolution", "Unleash"),
    meanings=MEANINGS,
    check_text=_mismatch,
)
