"""What a Kaijudo card is made of, and what the phrases of words.lark mean."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from domain.cards.compiler.meaning import MEANINGS as SHARED_MEANINGS
from domain.cards.compiler.meaning.abilities import grants
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    SELF,
    THAT_KEYWORD,
    YOU,
    Group,
    Place,
    SenselessError,
    Timed,
    at_least_one,
    event,
    every,
)
from domain.cards.compiler.sentences import parts
from domain.engine.effects.context import PLAYERS
from domain.engine.ruleset import Stat, Vocabulary
from domain.games.kaijudo.traits import Discount, Evolution
from domain.table.face import Face, Node
from domain.table.traits import Static, When, description, read_trait

CIVILIZATIONS = ("Light", "Water", "Darkness", "Fire", "Nature")
_OF_PLAYERS = ("cant_attack", "cant_be_attacked", "cant_blast", "cant_block", "cant_play", "discount")
_MOST_BREAKS = 100
_HAS_CARDS_UNDER = at_least_one(("count", every("card", ("under", SELF))))
_BOTH_FIGHTERS = ("both", SELF, every("creature", ("battling", SELF)))


def _evolution(words: Node) -> Evolution:
    bases = description(words)
    if bases is None or bases.how_many is None:
        raise SenselessError("it does not say how many creatures it is put on")
    if _names_other_zone(bases.filters):
        raise SenselessError("an evolution creature is put only on creatures in the battle zone")
    _, most = bases.how_many
    return Evolution("evolution", cast(int, most), bases._replace(how_many=None))


def _names_other_zone(filters: Sequence[Node]) -> bool:
    return any(test[0] == "in" and test[:2] != ("in", "battle") for test in filters)


def _discount_each(amount: Node, each: Node) -> Discount:
    discount = Discount(*each)
    return discount._replace(amount=("times", discount.amount, amount))


def _first_attacker(gains: Any) -> Node:
    first = every("creature", ("whose", YOU), ("marked", "attacking"))
    traits = tuple(trait for trait, _ in grants(gains))
    return ("static", ("compare", ("so_far", event("attacks")), "at most", 1), first, traits)


def _costing(cards: Node, given: Any) -> Node:
    """ "Your spells cost 1 less" is a discount of yours, since the cards are not in play to hold it."""
    if any(read_trait(trait).kind != "discount" for trait, _ in given) or cards[0] not in ("self", "cards"):
        raise SenselessError("a change of cost needs a sentence of its own")
    whose = SELF
    if described := description(cards):
        whose = next((test[1] for test in described.filters if test[0] == "whose"), ("each_player",))
    return ("give", whose, tuple((Discount(*trait)._replace(cards=cards), until) for trait, until in given))


def _all_but(cards: Node) -> Node:
    if (described := description(cards)) is None:
        raise SenselessError("it must describe a kind of creature")
    return every("creature", ("not", ("any_of", described.filters)))


def _beaten_by(winner: Node) -> Node:
    """In a tie both are beaten, and neither is the winner."""
    beaten = ("marked", "beaten")
    return every("creature", beaten, ("battling", narrowed(winner, ("not", beaten))))


def _plays(cards: Node) -> Node:
    """A card that is played "from your hand" is no longer there."""
    described = description(cards)
    if described is None or not (places := [test for test in described.filters if test[0] == "in"]):
        return event("plays", None, cards)
    anywhere = described._replace(filters=tuple(test for test in described.filters if test not in places))
    _, zone, _ = places[0]
    return event("plays", None, anywhere, ("going", None, zone))


def _boosts(node: Node) -> bool:
    trait = read_trait(node)
    return any(map(_boosts, trait.traits)) if isinstance(trait, Static) else trait.kind == "boost"


def _only_while(gain: Any, stance: Node) -> Any:
    given = grants(gain)
    static = ("static", stance, SELF, tuple(trait for trait, _ in given))
    until = next((until for _, until in given if until), None)
    return Timed(static, until) if until else static


def _enters_zone(place: Place) -> Node:
    if place.zone == "battle":
        raise SenselessError('write "enters the battle zone"')
    return event("arrives", condition=SHARED_MEANINGS["route"](None, place, None))


def _clash_level(cards: Node, level: int) -> Node:
    if cards not in (SELF, IT):
        raise SenselessError("a card can say that only of itself")
    return ("clash_level", level)


def _clash_rider(revealed: Node, action: Node) -> Node:
    if (described := description(revealed)) is None:
        raise SenselessError("it must describe a kind of card")
    return ("amend", "clash", ("if", ("and", ("won_clash",), ("fit", IT, described.filters)), action))


def _has_each_civilization(player: Node, bound: tuple[str, int], group: Group) -> Node:
    if bound != ("at least", 1):
        raise SenselessError("only one of each civilization can be asked for")
    return (
        "compare",
        ("civilizations", group.cards(None, ("whose", player))),
        "at least",
        len(CIVILIZATIONS),
    )


def _for_the_turn(node: Any) -> Any:
    """KJ-17: a boost with no stated end lasts until the end of the turn."""
    match node:
        case ("give", who, timed):
            return (
                "give",
                who,
                tuple((t, until or ("end of turn" if _boosts(t) else None)) for t, until in timed),
            )
        case ("effect" | "may" | "if" | "by", *_):
            return tuple(map(_for_the_turn, node))
    return node


def _cant_use(keyword: str) -> Node:
    if keyword != "Shield Blast":
        raise SenselessError(f"{keyword} is not an ability that a player uses")
    return ("cant_blast",)


def _mismatch(face: Face) -> str | None:
    abilities = [ability for _, ability in face.typed_abilities]
    if ("evolution" in face.type) != any(ability.kind == "evolution" for ability in abilities):
        return "an evolution creature, and no other card, has a line that says what it is put on"
    triggered = [each for each in abilities if isinstance(each, When)]
    conditions = [each.condition for each in abilities if isinstance(each, Static) and each.who != SELF]
    for part in parts((*triggered, *conditions)):
        match part:
            case ("fit", cards, filters) if cards == SELF and _names_other_zone(filters):
                return "outside the battle zone, a card's text can change only the card itself"
    return None


def _grant(who: Node, gains: Any) -> Node:
    """What a card says of its own summoning is its own, though the sentence is about "you"."""
    given = grants(gains)
    kinds = {read_trait(trait).kind for trait, _ in given}
    discounted = [Discount(*trait).cards for trait, _ in given if read_trait(trait).kind == "discount"]
    if None in discounted:
        return _costing(who, given)
    if (group := description(who)) and kinds <= {"can_attack", "as_if_tapped"}:
        # A creature needs the permission before it is attacking.
        who = group._replace(filters=tuple(test for test in group.filters if test != ("marked", "attacking")))
    own = kinds <= {"summon_from", "summon_free", "discount"} and all(cards == SELF for cards in discounted)
    if who[0] in PLAYERS and not own and not kinds.issubset(_OF_PLAYERS):
        raise SenselessError("only a creature can have that")
    return ("give", SELF if own else who, given)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    "effect": lambda *actions: _for_the_turn(SHARED_MEANINGS["effect"](*actions)),
    "grant": _grant,
    "on_plays": _plays,
    "untapped": lambda: ("not", ("marked", "tapped")),
    "arriving_tapped": lambda place: place._replace(how="tapped"),
    "as_new_shield": lambda whose: Place("shields", whose),
    "the_loser": lambda: ("recalled", "loser"),
    "the_attacker": lambda: every("creature", ("marked", "attacking")),
    "the_winner": lambda: ("recalled", "winner"),
    "the_unleashed": lambda: ("recalled", "unleashed"),
    "costs": lambda bound: ("stat", "level", *bound),
    "evolution": _evolution,
    "unleash_ability": lambda effect: (
        "when",
        (event("attacks", SELF, None, _HAS_CARDS_UNDER),),
        ("unleash", effect),
    ),
    "neither_banished": lambda condition: ("static", condition, _BOTH_FIGHTERS, (("cant_be_destroyed",),)),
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
    "after_casting": lambda _, place: ("amend", "play_free", (place.zone, place.how)),
    "give_and_battle": lambda grant, rival: ("effect", grant, ("battle", IT, rival)),
    "attackers_reach": lambda who, cards: ("give", who, ((("can_attack", cards), "end of turn"),)),
    "only_creatures": lambda: ("cant_attack", ("any_player",)),
    "can_attack_as_tapped": lambda cards: [("can_attack", cards), ("as_if_tapped", cards)],
    "ignores": lambda keywords: [("ignores", keyword) for keyword in keywords],
    "that_keyword": lambda: [THAT_KEYWORD],
    "must_attack_anything": lambda: ("must_attack", None),
    "only_while": _only_while,
    "enters_zone": _enters_zone,
    "clash_level": _clash_level,
    "clash_rider": _clash_rider,
    "least_cost": lambda cards, least: ("static", None, YOU, (("least_cost", least, cards),)),
    "your_discount": lambda discount: _grant(YOU, discount),
    "won_clash_having": lambda bound, group: (
        "and",
        ("won_clash",),
        SHARED_MEANINGS["has_so_many"](YOU, bound, group),
    ),
    "has_each_civilization": _has_each_civilization,
    "misses_next_untap": lambda: Timed(("stays_tapped",), "end of the opponent's next turn"),
    "summon_from": lambda _, place: ("summon_from", place.zone),
    "summon_free": lambda _: ("summon_free",),
    "surcharge": lambda amount, cards: ("discount", -amount, cards),
    "second_discount": lambda amount: ("discount", amount, every("creature", ("second_summon",))),
    "cant_attack_or_block": lambda: [("cant_attack", None), ("cant_block",)],
    "untouchable": lambda by: [("cant_be_attacked", by), ("cant_be_blocked", by)],
    "broke_a_shield": lambda: ("happened", "breaks"),
    "won_a_battle": lambda: ("happened", "wins"),
    "whole_discard": lambda whose: every("card", ("in", "discard", whose)),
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
    "civilizations_in": lambda place: ("civilizations", every("card", ("in", place.zone, place.whose))),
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
        "Trapper",
        "Triple Breaker",
        "World Breaker",
    ),
    synonyms={
        **dict.fromkeys(("battle field", "battlefield", "battlezone"), "battle zone"),
        "may attack": "can attack",
        "powerful attacker": "powerful attack",
    },
    dashed=("Evolution", "Vortex Evolution", "Unleash"),
    meanings=MEANINGS,
    check_text=_mismatch,
    reminders=(
        "^this card .* mana zone tapped",
        "power 0 or? less is banished",
        "^to clash,",
        "first choose what",
        "^they can still attack",
        "discard pile after you cast it",
    ),
)
