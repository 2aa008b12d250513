"""What the phrases of words.lark mean, and what the everyday words are in Time is Key."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.cards.compiler.dialect import Lift
from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.dialect import MEANINGS as EVERYDAY_MEANINGS
from domain.cards.compiler.everyday.dialect import Everyday
from domain.cards.compiler.everyday.meaning import abilities, grants, triggers, zones
from domain.cards.compiler.meaning.abilities import grants as listed
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    IT,
    OPPONENT,
    SELF,
    YOU,
    SenselessError,
    Timed,
    Until,
    all_hold,
    event,
    flat,
)
from domain.cards.compiler.sentences import parts, uses
from domain.cards.printed import Printed
from domain.engine.continuous import durations
from domain.engine.everyday.traits import FREE, Costs
from domain.games.time_is_key import exile
from domain.table.face import Face, Node
from domain.table.traits import Amount, description

WAITING = ("among", ("waiting_cards",))
TIME_LEFT = "time left"
_CLOCKS = ("time", "wait", TIME_LEFT)
_LASTS = re.compile(
    r"(?:^|(?<=\. ))(?:(?:This (?:spell|card)|It) )?"
    r"(?:lasts|(?:stays|remains)(?: active| in (?:your|the) spell zone| in play)+)"
    r"(?: for)? \(?(\d{1,2}|two|three|four|five)\)? (?:of your )?turns?"
    r"(?: after it (?:activates|resolves|takes effect))?(?:\. ?|$)",
    re.IGNORECASE | re.MULTILINE,
)
_DURING_A_PHASE = re.compile(r"(?:during|in) [^,]*\b(?:end|placement) phase,", re.IGNORECASE)
# The grammar reads "is put into" both as a placing and as an effect's move, and a trigger means either.
_IS_PUT = re.compile(
    r"(\bwhen(?:ever)? [^,.]* is) put(?= in(?:to)? (?:the|your|your opponent's) (?:waiting|spell) zone,)",
    re.IGNORECASE,
)
_FOR_A_PLAYER = ("gain", "lose", "draw")
_COUNTERED = re.compile(
    r"((?:Counter|Negate|Cancel) [^.]*)\. It (?:goes|is sent) to the graveyard"
    r"(?: with(?: no|out) effect)?(?=\.|$)"
)


def _waiting(cards: Node, *more: Node) -> Node:
    said = described.filters if (described := description(cards)) else ()
    return narrowed(cards, *(test for test in (WAITING, *more) if test not in said))


def _is_waiting(cards: Node) -> bool:
    filters = described.filters if (described := description(cards)) else ()
    return any(test == WAITING or test[:2] in (("in", "waiting"), ("in", "spell")) for test in filters)


def _is_to_come(cards: Node) -> bool:
    """Whether the words are about cards as they are placed."""
    return any(part[:1] == ("played_by",) or part[:2] == ("in", "hand") for part in parts(cards))


def _retimed(cards: Node, amount: Amount) -> Node:
    match amount:
        case ("down_to", less, least):
            return ("hasten_down_to", *_retimed(cards, less)[1:], least)
        case int() if amount < 0:
            return ("hasten", _waiting(cards), -amount)
        case ("times", -1, size):
            return ("hasten", _waiting(cards), size)
        case ("times", int() as each, count) if each < 0:
            return ("hasten", _waiting(cards), ("times", -each, count))
    return ("delay", _waiting(cards), amount)


def _raised(owned: tuple[Node, str], amount: Amount) -> Node:
    cards, stat = owned
    if stat not in _CLOCKS:
        return grants.raised(owned, amount)
    return _grant(cards, Costs("costs", amount))


def _grant(who: Node, gains: Any) -> Node:
    """ "Waits 1 less" is a discount for cards to come, and hastens a card that is waiting."""
    if ("is", "spell") in parts(who) and any(trait[0] == "cant_attack" for trait, _ in listed(gains)):
        raise SenselessError("a spell does not attack, and a player cannot be kept from its effect")
    match listed(gains):
        case ((("costs", amount, None, None), None),) if who != SELF and not _is_to_come(who):
            return _retimed(who, amount)
        case ((("frozen",), until),) if _is_waiting(who):
            owners = [test[-1] for test in who[3] if test[0] in ("in", "whose") and test[-1]]
            frozen = (
                ("frozen",)
                if all(test == WAITING or test[0] == "whose" for test in who[3])
                else ("frozen", who)
            )
            if who[2] is None:
                return grants.give(owners[0] if owners else ("each_player",), Timed(frozen, until))
    return grants.give(who, gains)


def _static(condition: Node | None, grant: Any) -> Any:
    """With nothing to say when, "your Dragons wait 1 less" is about those that are placed from now on."""
    match grant:
        case ("hasten" | "delay" | "hasten_down_to" as verb, cards, amount, *least):
            plain = terms.rewritten(cards, lambda part: part if part != ("only", IT, (WAITING,)) else SELF)
            if described := description(plain):
                plain = described._replace(
                    filters=tuple(test for test in described.filters if test != WAITING)
                )
            change = amount if verb == "delay" else grants.minus(amount)
            grant = grants.give(plain, Costs("costs", ("down_to", change, *least) if least else change))
    return abilities.static(condition, grant)


def _waiting_doing(make: Callable[[Node], Node]) -> Callable[[Node], Node]:
    def doing(who: Node) -> Node:
        if who == SELF:
            raise SenselessError("this card is not waiting while its text is at work")
        return make(_waiting(who))

    return doing


def _set_stat(owned: tuple[Node, str], amount: Amount, until: Until | None) -> Node:
    if owned[1] in _CLOCKS:
        return ("set_wait", _waiting(owned[0]), amount)
    node: Node = EVERYDAY_MEANINGS["set_stat_for"](owned, amount, until)
    return node


def _sent_unresolved(cards: Node) -> Node:
    if description(cards) and not any("spell" in part for part in parts(cards)):
        raise SenselessError("only a spell has an effect to lose")
    return ("counter_spell", _waiting(cards, ("is", "spell")))


def _enters_battle_with(rival: Node | None) -> Node:
    return event("enters_battle", condition=rival and ("fit", ("the", "subject"), (("battling_now", rival),)))


def _in_battle_phase(player: Node) -> Node:
    return ("and", ("turn_of", player), ("in_phase", "battle"))


_STEALS_TIME = ("when", (event("damages", SELF),), ("effect", ("gain", terms.DEALT, "time")))


def _is_placed_in(cards: Node, *said: Any) -> list[Node]:
    """Only units are placed in the waiting zone, and only spells in the spell zone."""
    *whose, type = said
    if description(cards) and type and ("is", type) not in cards[3]:
        cards = narrowed(cards, ("is", type))
    return [event("plays", whose[0] if whose else None, SELF if cards == IT else cards)]


def _is_put_in(cards: Node, *said: Any) -> list[Node]:
    """A card is put there by being placed, or by an effect. Each of the two has an event of its own."""
    *whose, type = said
    if type is None:
        raise SenselessError("name one of the two zones")
    route = ("going", "spell" if type == "spell" else "waiting", None)
    moved = event("arrives", condition=all_hold(route, *map(triggers.owned_by, whose)))
    return [*_is_placed_in(cards, *said), *triggers.happening(cards, moved)]


def _banished_instead(who: Node) -> Node:
    if not any(part[:2] == ("struck", "destroys") for part in parts(who)):
        raise SenselessError('it does not say instead of what; write "cards destroyed by this card"')
    return ("exile", who)


def _clash(*sides: Node) -> Node:
    if any(description(cards) and cards[2] != (1, 1) for cards in sides):
        raise SenselessError("a fight is between two cards")
    return ("clash", *sides)


def _swap_with(one: Node, other: Node) -> Node:
    if (swap := zones.swap_with(one, other))[0] != "exchange":
        raise SenselessError('it does not say where the other card is, as in "in your waiting zone"')
    return swap


def _create_waiting(count: Amount | None, token: tuple[Node, Any], wait: Amount) -> Node:
    model, boons = token
    if boons:
        raise SenselessError("a token can be given an ability only on the battlefield")
    return ("create_waiting", model, count or 1, wait)


MEANINGS: Mapping[str, Callable[..., Any]] = {
    **EVERYDAY_MEANINGS,
    "waiting": lambda: WAITING,
    "defending": lambda: ("attacked_now", None),
    "own_kind": lambda: ("same_kind", SELF),
    "counting_of": lambda whose: [WAITING, whose and ("whose", whose)],
    "turns_left": lambda turns: ("stat", TIME_LEFT, "exactly", turns),
    "turns_waited": lambda card: ("stat_of", card, "wait"),
    "time_left_on": lambda card: ("stat_of", card, TIME_LEFT),
    "in_placement_phase": lambda: ("and", ("turn_of", YOU), ("in_phase", "placement")),
    "in_end_phase": lambda: ("and", ("turn_of", YOU), ("in_phase", "end")),
    "sent_unresolved": _sent_unresolved,
    "on_own_turn": lambda: ("turn_of", YOU),
    "in_battle_phase": _in_battle_phase,
    "on_battle_starts": lambda player: event("battle_starts", player),
    "places": lambda player, cards, type: _is_placed_in(cards, player, type),
    "enters_battle_with": _enters_battle_with,
    "leaves_waiting": lambda whose=None: event(
        "enters", condition=all_hold(("going", None, "waiting"), triggers.owned_by(whose))
    ),
    "is_exiled": lambda: event("arrives", condition=("going", "exile", None)),
    "enters_waiting_of": lambda whose: event("starts_waiting", condition=("fit", IT, (("whose", whose),))),
    "delay": lambda cards, amount: ("delay", _waiting(cards), amount),
    "hasten": lambda cards, amount: ("hasten", _waiting(cards), amount),
    "adds_time": lambda amount, cards: ("delay", _waiting(cards), amount),
    "removes_time": lambda amount, cards: ("hasten", _waiting(cards), amount),
    "removes_all_time": lambda cards: ("set_wait", _waiting(cards), 0),
    "resets": lambda cards: ("set_wait", _waiting(cards), None),
    "swap_with": _swap_with,
    "swap_waits": lambda cards: ("swap_waits", _waiting(cards)),
    "counter_spell": lambda cards: ("counter_spell", _waiting(cards, ("is", "spell"))),
    "extra_turn": lambda *_: grants.give(OPPONENT, Timed(("skips", "turn"), durations.ITS_NEXT_TURN)),
    "next_whole_turn": lambda: Timed(("skips", "turn"), durations.ITS_NEXT_TURN),
    "with_time": lambda amount: lambda who: ("set_wait", who, amount),
    "clocks_stop": lambda cards: _grant(_waiting(cards), ("frozen",)),
    "clock_proof": lambda card, *deeds: grants.give(card, [("proof", deed, None) for deed in deeds]),
    "is_hastened": lambda amount: _waiting_doing(lambda who: ("hasten", who, amount)),
    "is_delayed": lambda amount: _waiting_doing(lambda who: _retimed(who, amount)),
    "is_hurried": lambda: _waiting_doing(lambda who: ("set_wait", who, 0)),
    "is_banished": lambda: lambda who: ("exile", who),
    "is_countered": lambda: lambda who: ("counter_spell", _waiting(who, ("is", "spell"))),
    "exile_own": lambda cards: ("exile", abilities.given_up(cards)),
    "create_waiting": _create_waiting,
    "timeless_once": lambda: Timed(("timeless",), "end of turn"),
    "steals_time": lambda: _STEALS_TIME,
    "grant": _grant,
    "raised_by": _raised,
    "lowered_by": lambda owned, amount: _raised(owned, grants.minus(amount)),
    "raised_each": lambda owned, amount, count: _raised(owned, ("times", amount, count)),
    "lowered_each": lambda owned, amount, count: _raised(owned, ("times", grants.minus(amount), count)),
    "set_stat_for": _set_stat,
    "static": lambda grant: _static(None, grant),
    "static_while": _static,
    "while_static": lambda grant, condition: _static(condition, grant),
    "so_many_strikers": lambda count: count - 1,
    "further_strikers": lambda count=1: count,
    "more_strikers": lambda count, *_: grants.give(YOU, ("more_strikers", count)),
    "is_placed_in": _is_placed_in,
    "is_put_in": _is_put_in,
    "is_banished_instead": lambda: _banished_instead,
    "with_less_time": lambda amount: lambda who: ("hasten", _waiting(who), amount),
    "with_more_time": lambda amount: lambda who: ("delay", _waiting(who), amount),
    "clash": _clash,
    "cant_target": lambda player: ("cant_attack", player),
    "stat_left_after": lambda stat, card: ("stat_of", card, TIME_LEFT if stat in _CLOCKS else stat),
    "remaining": lambda stat: TIME_LEFT if stat in _CLOCKS else stat,
    "next_enters": lambda nth: EVERYDAY_MEANINGS["nth_costs"](nth, Costs("costs", FREE)),
}


def _timed_as(part: Any) -> Any:
    """A waiting card's "time" is what it has left, and any other card's is its printed wait."""
    match part:
        case ("cards", noun, count, filters) if "time" in (word for test in filters for word in test):
            stat = TIME_LEFT if _is_waiting(part) or noun == "spell" else "wait"
            return (
                "cards",
                noun,
                count,
                tuple(tuple(stat if w == "time" else w for w in t) for t in filters),
            )
    return part


def _printed_wait(part: Any) -> Any:
    match part:
        case ("stat", "time", *rest):
            return ("stat", "wait", *rest)
        case ("stat_of" | "stat_parity" as word, which, "time"):
            return (word, which, "wait")
        case ("scale_stat", _, "time" | "wait" | "time left", *_):
            raise SenselessError(
                'time is changed with "add 1 time to" or "remove 1 time from" a waiting card'
            )
    return part


def _exiled_last(part: Any) -> Any:
    """TK-8: in "exile a card. Its owner gains 1 time", the card is read before it goes."""
    match part:
        case ("effect", *before, ("exile", ("cards", _, (1, 1), _) as cards), then) if _only_reads_it(then):
            return ("effect", *before, ("choose", cards), then, ("exile", IT))
    return part


def _clock_read_first(part: Any) -> Any:
    """A card that has stopped waiting has no time left, so that is read before it goes."""
    if not isinstance(part, tuple) or part[:1] != ("effect",):
        return part
    for at, step in enumerate(part[1:-1], 1):
        reads = [
            each
            for each in part[at + 1 :]
            if any(p[:1] + p[2:] == ("stat_of", TIME_LEFT) for p in parts(each))
        ]
        if (
            reads
            and step[0] != "choose"
            and uses(step, "move", "destroy", "exile", "counter_spell", "set_wait")
        ):
            if step[0] in ("may", "if", "by") or reads != [part[at + 1]] or not _only_reads_it(reads[0]):
                raise SenselessError(
                    "the card has no time left by then; choose it, use that number, and move it last"
                )
            return (*part[:at], ("choose", step[1]), reads[0], (step[0], IT, *step[2:]), *part[at + 2 :])
    return part


def _only_reads_it(action: Node) -> bool:
    match action:
        case ("by", who, inner):
            return _only_reads_it(inner) or (who == ("owner",) and inner[0] in _FOR_A_PLAYER)
        case ("if", ("fit", ("it",) | ("that", _), _), ("effect", inner) | inner):
            return (inner[2] if inner[0] == "by" else inner)[0] in _FOR_A_PLAYER
    return action[0] in _FOR_A_PLAYER and any(part[:1] == ("stat_of",) for part in parts(action))


def _as_it_waits(part: Any) -> Any:
    """TK-21: by the time that its own trigger works, this card is waiting."""
    match part:
        case ("give", ("self",), ((("costs", amount, None, None), None),)):
            return _retimed(SELF, amount)
    return part


def _entered_at_once(part: Any) -> Any:
    """A unit whose wait is ended enters only after the effect, too late for the words that speak of it."""
    if not isinstance(part, tuple) or part[:1] != ("effect",):
        return part
    steps = list(part)
    for at, step in enumerate(part[1:], 1):
        ended = step[0] == "set_wait" and step[2] == 0 and ("is", "spell") not in parts(step)
        if ended and any(uses(then, "it", "that") and uses(then, "give", "later") for then in part[at + 1 :]):
            steps[at] = ("move", step[1], ("battlefield", None))
    return tuple(steps) if steps != list(part) else part


class Words(Everyday):
    terms = {  # noqa: RUF012
        terms.UNIT: "unit",
        terms.ATTACK_STAT: "atk",
        terms.HEALTH: "health",
        terms.COST: "wait",
        terms.FIELD: "battlefield",
        terms.GRAVE: "graveyard",
        terms.SPELL: "spell",
    }
    plays_off_the_field = True
    assumptions = {  # noqa: RUF012
        **Everyday.assumptions,
        "cant_target": 'to "target" a player is read as to attack them, so effects can still reach them',
        "turns_waited": "the turns that a card waited are read as its printed wait, even if that was changed",
    }
    own_synonyms = {  # noqa: RUF012
        **dict.fromkeys(("field", "board", "battlezone", "battle zone"), "battlefield"),
        **dict.fromkeys(("discard pile", "grave"), "graveyard"),
        **dict.fromkeys(("minion", "monster", "unit card", "non spell card", "battlefield card"), "unit"),
        **dict.fromkeys(("hp", "health point", "hit point"), "health"),
        **dict.fromkeys(("power", "attack power"), "atk"),
        **dict.fromkeys(("countdown", "clock", "wait time", "waiting time", "wait timer"), "time"),
        **dict.fromkeys(("time cost", "printed time", "original time", "clock number", "time value"), "wait"),
        **dict.fromkeys(("attack directly", "attack the player"), "attack your opponent"),
        **{f"{whose} remaining time": f"{whose} time" for whose in ("your", "opponent", "player")},
        "spell card": "spell",
        "library": "deck",
    }

    def retyped(self, card: Printed) -> Printed:
        """TK-11: a spell whose text says how long it stays is a lasting spell."""
        if card.type == "unit" or not (said := _LASTS.findall(card.text)):
            return card
        turns = int({"two": 2, "three": 3, "four": 4, "five": 5}.get(said[0].lower(), said[0]))
        if len(said) > 1 or not turns or card.stats.get("lasts", turns) != turns:
            return card
        return replace(card, type="lasting spell", stats={**card.stats, "lasts": turns})

    def reworded(self, line: str, card: Printed, names: Sequence[str], lift: Lift) -> str:
        """What becomes of a countered spell goes without saying."""
        if card.type == "lasting spell" and self.retyped(card) is not card:
            line = _LASTS.sub("", line)
        line = _IS_PUT.sub(r"\1 placed or put", line)
        return super().reworded(_COUNTERED.sub(r"\1", line), card, names, lift)

    def reading(self, read: Any) -> Any:
        if any(part[:2] in (("boost", "time"), ("boost", TIME_LEFT)) for part in parts(tuple(flat([read])))):
            raise SenselessError("only a player or a waiting card gains and loses time")
        return super().reading(read)

    def check_sentence(self, sentence: str, abilities: Sequence[Node]) -> None:
        """ "During" such a phase may be read as a trigger, which is no use to a rule."""
        super().check_sentence(sentence, abilities)
        for ability in abilities if _DURING_A_PHASE.match(sentence) else ():
            match ability:
                case ("when", _, ("effect", ("give", _, given))) if any(
                    until is None and trait[0] != "boost" for trait, until in given
                ):
                    raise SenselessError(
                        'that would begin in the phase, and never end. Write "during" a turn'
                    )

    def on_a_spell(self, ability: Node) -> list[Node]:
        """TK-21: a card is played as it begins to wait, and a spell's text works only at the end of that."""
        if ability[0] == "when" and any(each[1] == "plays" and SELF in each[2:4] for each in ability[1]):
            raise SenselessError(
                "it has two readings: as the spell begins to wait, or as it takes effect."
                ' A spell does nothing before then, so leave out "when"'
            )
        return super().on_a_spell(ability)

    def sense(self, read: Any) -> Any:
        """In "with the most time left", "left" can go with either word."""
        return super().sense(terms.in_terms(read, {TIME_LEFT: "time"}))

    def token(self, name: str, kinds: Sequence[str], numbers: Mapping[str, int]) -> Face:
        stats = {"wait": 0, "kinds": tuple(kinds), "atk": 0, **numbers}
        return Face(name, "unit", stats)

    def finished(self, face: Face, spell: bool, warnings: list[str]) -> Face:
        if any(part[:1] == ("give",) and (("timeless",), None) in part[2] for part in parts(face.abilities)):
            warnings.append('it is read as for the rest of the game. For one turn, write "this turn"')
        return super().finished(face, spell, warnings)

    def adapted(self, face: Face, ability: Node) -> list[Node]:
        for change in (
            _timed_as,
            _printed_wait,
            _exiled_last,
            exile.counted,
            _clock_read_first,
            _as_it_waits,
            _entered_at_once,
        ):
            ability = terms.rewritten(ability, change)
        return [ability]
