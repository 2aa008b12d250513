"""Settles what "it", "the target" and a missing subject stand for, by following an ability in its order."""

from collections.abc import Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.abilities import BATTLE_EVENTS
from domain.cards.compiler.everyday.terms import DEALT, SAME, Around, Holder
from domain.cards.compiler.meaning.parts import IT, OPPONENT, SELF, YOU, SenselessError, every
from domain.cards.compiler.sentences import parts, uses
from domain.engine.continuous import durations
from domain.engine.effects.context import PLAYERS
from domain.table.face import Node
from domain.table.traits import EventPattern, description

OTHER, SUBJECT, PICKED = (("recalled", what) for what in ("other", "subject", "picked"))
HARM, HELP, UNCLEAR = "harm", "help", "unclear"

_DOES = ("attacks", "damages", "destroys", "has_attacked")
_UNDERGOES = ("attacked", "damaged", "destroyed", "defends")
_COUNTS = ("damages", "damaged", "healed", "gains", "loses")
_AIMS = {
    **dict.fromkeys(
        ("destroy", "exile", "suffer", "stun", "rotate", "push", "delay", "splash", "wound"), HARM
    ),
    **dict.fromkeys(("counter_spell", "negate", "take_over", "throw_away", "set_stat", "each_of"), HARM),
    **dict.fromkeys(("heal", "unrotate", "hasten", "cleanse"), HELP),
    **dict.fromkeys(
        ("move", "shuffle_in", "arrange", "scatter", "shift", "relocate", "swap_places"), UNCLEAR
    ),
    **dict.fromkeys(("choose", "consider", "look", "reveal", "discard", "give", "set_health"), UNCLEAR),
    **dict.fromkeys(("add_counters", "remove_counters"), UNCLEAR),
    **dict.fromkeys(("scale_stat", "swap_stats", "set_wait", "swap_waits", "create", "give_back"), UNCLEAR),
}
"""The actions whose first argument is the cards that they are done to, and whether that is bad for those."""
_HINDRANCES = (
    "cant_attack",
    "cant_move",
    "cant_defend",
    "cant_be_healed",
    "silenced",
    "loses",
    "stays_rotated",
)
_FOR_ONE_BATTLE = (
    *("takes", "deals", "armour", "cant_be_damaged", "strikes_first", "cant_defend", "cant_be_defended"),
    *("neutral_damage", "inevitable_damage", "ignores_resistance"),
)
_ON_ITS_OWN_TURN = (
    "cant_attack",
    "cant_move",
    "cant_play",
    "cant_draw",
    "boost",
    "costs",
    "deals",
    "silenced",
)
_THEIR_CHOICE = ("their_choice",)
_POSITIONS = ("next_to", "near", "behind", "in_front_of", "beside", "same_row", "same_column", "in_line")


def _is_hindrance(trait: Node) -> bool:
    match trait:
        case ("boost", _, int() as amount) | ("deals", ("plus", int() as amount), *_):
            return amount < 0
        case ("boost", _, ("times", int() as amount, _)):
            return amount < 0
        case ("takes", ("plus", int() as amount), *_):
            return amount > 0
    return trait[0] in _HINDRANCES or trait[:2] == ("deals", ("scaled", 0, 1))


class Referents:
    def __init__(self, holder: Node | None, unit: str, grave: str, *, one_sided: bool) -> None:
        """`holder` is the card that a sentence with no subject is about, and None on a spell.

        `one_sided` says that only cards of one side are ever next to each other.
        """
        self._holder, self._unit, self._grave, self._one_sided = holder, unit, grave, one_sided
        self._event: EventPattern | None = None
        self._paid: Node | None = None
        self._spoken = self._picked = self._counted = self._self_named = self._harmed = False

    def paying(self, prices: Sequence[Node], paid: Node | None = None) -> None:
        for price in prices:
            if price[0] in ("destroy", "discard") and description(price[1]):
                self._paid = paid or ("recalled", f"{price[0]}ed")

    def ability(self, ability: Node) -> Node:
        match ability:
            case ("when", patterns, action):
                patterns = self._awaiting(patterns)
                return ("when", patterns, self._action(action))
            case ("instead", pattern, action):
                (pattern,) = self._awaiting([pattern])
                return ("instead", pattern, self._action(action))
            case ("activated", prices, action, *rest):
                self.paying(prices)
                return ("activated", self._plain(prices), self._action(action), *rest)
            case ("static", condition, who, traits):
                who = self._words(who)
                return ("static", self._words(condition), who, tuple(map(self._trait, traits)))
            case ("spell", action):
                return ("spell", self._action(action))
            case ("extra_cost", prices):
                self.paying(prices, ("paid_with",))
                return ("extra_cost", self._plain(prices))
        return self._trait(ability)

    def _plain(self, node: Any) -> Any:
        return terms.rewritten(node, lambda part: self._holder or SELF if isinstance(part, Holder) else part)

    def _awaiting(self, patterns: Sequence[Node]) -> tuple[Node, ...]:
        found = []
        for pattern in (EventPattern(*each) for each in patterns):
            if pattern.event == "plays" and isinstance(pattern.other, Holder):
                pattern = pattern._replace(other=SELF)
            if pattern.event in _DOES and pattern.other == IT and not self._chosen:
                pattern = pattern._replace(other=self._holder or SELF)
            found.append(EventPattern(*self._plain(pattern)))
        self._event = first = found[0]
        self._counted = self._counted or first.event in _COUNTS
        for party in (first.subject, first.other):
            if party and (description(party) or party[0] in ("attached_unit", "that")):
                self._spoken = True
        return tuple(found)

    def _trait(self, trait: Node) -> Node:
        if trait[0] in ("when", "instead", "activated", "static"):
            return Referents(SELF, self._unit, self._grave, one_sided=self._one_sided).ability(trait)
        if trait[0] in ("boost", "keyword", "costs"):
            return self._words(trait, UNCLEAR)  # type: ignore[no-any-return]
        return terms.rewritten(trait, self._in_a_rule)  # type: ignore[no-any-return]

    def _in_a_rule(self, part: Any) -> Any:
        """A rule such as "takes less damage from the attacker" is read at every hit."""
        if part in (terms.ATTACKER, terms.TARGET, terms.RIVAL):
            return every(self._unit, ("is", self._unit)) if self._event is None else self._role(part[1])
        return part

    # Actions

    def _action(self, action: Node) -> Node:
        match action:
            case ("effect" | "may" | "one_of" | "cases" | "unless" as word, *steps):
                return (word, *map(self._action, steps))
            case ("if", condition, then, usual) if uses(then, "same") or self._aims_at_nobody(then):
                return self._action(_aimed_alike(condition, then, usual))
            case ("if", condition, *branches):
                return ("if", self._words(condition, UNCLEAR), *map(self._action, branches))
            case ("by", who, inner):
                self._theirs, outer = True, self._theirs
                done, self._theirs = self._action(inner), outer
                return ("by", self._words(who, UNCLEAR), done)
            case ("for_each" | "repeat" | "later" as word, how, inner):
                return (word, self._words(how, UNCLEAR), self._action(inner))
            case ("modes", count, modes, *rest):
                return ("modes", count, tuple((line, self._action(mode)) for line, mode in modes), *rest)
            case ("push", cards, steps, Around()):
                return ("push", self._aimed(cards, HARM), steps, SELF)
            case ("manipulate", inner):
                self._spoken = self._chosen = True
                return ("manipulate", self._action(inner))
            case ("cue", *patterns):
                return ("cue", *self._awaiting(patterns))
            case ("each_of", cards, inner):
                return ("each_of", self._aimed(cards, HARM), self._action(inner))
            case ("give", who, given):
                return self._give(who, given)
            case ("damage", source, amount, kind, victim):
                return self._damage(source, amount, kind, victim)
            case (verb, ("cards", *_) as cards, *rest) if verb in _AIMS and self._needs_its_own(rest):
                return self._action(("each_of", cards, (verb, IT, *rest)))
            case (verb, cards, *rest) if verb in _AIMS and cards[0] != "token":
                rest = [self._words(part, UNCLEAR) for part in rest]
                self._counted = self._counted or verb == "heal"
                self._damaged = self._damaged and verb != "destroy"
                self._harmed = self._harmed or verb in ("destroy", "suffer", "wound")
                return (verb, self._aimed(cards, _AIMS[verb]), *rest)
        done = (action[0], *(self._words(part, UNCLEAR) for part in action[1:]))
        self._spoken = self._spoken or action[0] in ("create", "reveal_until", "search")
        self._counted = (self._counted or action[0] == "lose") and action[0] != "roll"
        return done

    def _aims_at_nobody(self, action: Node) -> bool:
        match _only(action):
            case ("heal", cards, _) | ("damage", *_, cards):
                unspoken = cards == IT and self._holder is None and not self._spoken
                return isinstance(cards, Holder) or unspoken
        return False

    def _needs_its_own(self, amounts: Any) -> bool:
        """In a spell that begins "deal damage to each enemy equal to its Atk", "its" is each one's."""
        free = self._holder is None and not self._spoken and not self._paid
        return free and any(part[:2] == ("stat_of", IT) for part in parts(tuple(amounts)))

    def _damage(self, source: Node, amount: Any, kind: str | None, victim: Node) -> Node:
        if description(victim) and self._needs_its_own([amount]):
            return self._action(("each_of", victim, ("damage", source, amount, kind, IT)))
        if victim == ("actor",) and self._holder is not None and not self._theirs:
            victim = self._holder
        if victim == SAME:
            victim = self._role("rival") if self._event else self._unclear("what takes the damage")
        source = source if source == SELF else self._words(source, HELP)
        amount = self._words(amount, UNCLEAR)
        self._counted = self._harmed = self._damaged = True
        return ("damage", source, amount, kind, self._aimed(victim, HARM))

    def _give(self, who: Node, given: Sequence[tuple[Node, str | None]]) -> Node:
        traits, event = [trait for trait, _ in given], self._event.event if self._event else ""
        if who == YOU and traits[0][0] in ("when", "instead"):
            before = self._event
            timed = tuple((self.ability(trait), until) for trait, until in given)
            self._event = before
            return ("give", who, timed)
        if description(who) and self._needs_its_own(traits):
            return self._action(("each_of", who, ("give", IT, given)))
        if isinstance(who, Holder) and traits[0][0] in ("takes", "armour", "cant_be_damaged"):
            if event in _COUNTS:
                raise SenselessError('the damage has been dealt by then; write "takes 1 less damage"')
            if event in ("attacked", "attacks") and self._event and self._event.subject != self._holder:
                who = terms.TARGET
        match traits:
            case [("deals", ("plus", amount), *_)] if (
                isinstance(who, Holder) and self._holder is None and self._picked
            ):
                return self._damage(SELF, amount, None, PICKED)
        aim = HARM if any(map(_is_hindrance, traits)) else HELP
        in_battle = event in BATTLE_EVENTS or who in (terms.ATTACKER, terms.TARGET)
        timed = tuple(self._timed(trait, until, in_battle) for trait, until in given)
        self._harmed = self._harmed or aim == HARM
        return ("give", self._aimed(who, aim), timed)

    def _timed(self, trait: Node, until: str | None, in_battle: bool) -> tuple[Node, str | None]:
        if trait == ("attacks_again",):
            return ("extra_attacks", 1), until or "end of turn"
        if until == terms.NEXT_TURN:
            own = trait[0] in _ON_ITS_OWN_TURN or trait[0] in ("stays_rotated", "extra_attacks", "skips")
            until = durations.ITS_NEXT_TURN if own else durations.ITS_OPPONENTS_NEXT_TURN
            if trait[0] in ("cant_be_healed", "keyword", "loses", "when") or (
                trait[0] == "takes" and _is_hindrance(trait)
            ):
                raise SenselessError('it is not clear whose turn is meant; write "until your next turn"')
        is_spent = trait[0] == "takes" and (trait[4] or trait[1][0] == "absorbed")
        if until is None and in_battle and trait[0] in _FOR_ONE_BATTLE and not is_spent:
            until = durations.END_OF_BATTLE
        return self._trait(trait), until

    def _aimed(self, cards: Node, aim: str) -> Node:
        found: Node = self._words(cards, aim)
        self._self_named = self._self_named or cards == SELF
        if cards[0] in ("cards", "top", "top_up_to", "both"):
            self._spoken = True
            self._picked = self._picked or any(part[:1] == ("cards",) and part[2] for part in parts(cards))
            self._chosen = True
        elif cards[0] in ("the", "same") or found in (OTHER, SUBJECT):
            self._last = found
        return found

    # Words for cards

    _damaged = False
    """Whether the last harm was damage, whose victims die by the rules and not by the effect."""
    _theirs = False
    """Whether the action is one that a player other than "you" is told to take."""
    _chosen = False
    """Whether an action has spoken of cards of its own, which "it" then means."""
    _last: Node | None = None
    """The party to the trigger that an action was last done to."""

    def _words(self, node: Any, aim: str | None = None) -> Any:
        """`aim` says what is done to these cards. It is None where they are only looked at."""
        if not isinstance(node, tuple) or not node:
            return node
        if isinstance(node, Holder):
            return self._holder or self._unclear("which card it is about")
        match node:
            case ("it",):
                return self._it(aim)
            case ("that", _) if not self._spoken:
                return self._last or (self._role("rival") if self._has_rival() else self._it(aim))
            case ("itself",):
                return self._holder or SELF
            case ("the", role):
                return self._role(role)
            case ("that_number",) | ("that_many",) if self._counted and (
                node[0] == "that_number" or not self._chosen
            ):
                return DEALT
            case ("dealt",) if not self._counted:
                self._unclear("how much that is")
            case ("recalled", "destroyed") if self._damaged:
                raise SenselessError('damage destroys nothing "this way"; write "for each one destroyed"')
            case ("x",) | ("same",):
                self._unclear("what X is" if node == terms.X else "which cards it means")
            case ("has_died", cards):
                if not self._harmed:
                    raise SenselessError('nothing has harmed it yet; write "whenever this destroys" a card')
                dead = every("card", ("among", self._words(cards, HARM)), ("in", self._grave, None))
                return ("compare", ("count", dead), "at least", 1)
            case ("stat_of", ("it",), stat) if self._paid and not self._chosen:
                return ("stat_of", self._paid, stat)
            case ("cards", noun, count, filters):
                if _THEIR_CHOICE in filters and not self._theirs:
                    raise SenselessError('to leave the choice to them, begin with "your opponent"')
                filters = tuple(test for test in filters if test != _THEIR_CHOICE)
                return (
                    "cards",
                    noun,
                    self._words(count),
                    tuple(self._filter(f, filters, aim) for f in filters),
                )
            case ("on", *_):
                return self._plain(node)
        return tuple(self._words(part, aim and UNCLEAR if node[0] != "both" else aim) for part in node)

    def _filter(self, test: Node, filters: Sequence[Node], aim: str | None) -> Any:
        if test == ("other",) and self._holder is None and self._picked and aim is not None:
            # A spell is not among the cards to choose from, so "other" can only mean other than the last.
            return test if ("in", "pending", None) in filters else ("not", ("among", PICKED))
        if test[0] == "played_by":
            return ("whose", test[1])
        if test == ("among", ("recalled", "destroyed")):
            return self._words(test)
        if test[0] == "struck":
            self._unclear("when that happens")
        if test[0] not in _POSITIONS:
            return terms.rewritten(
                test, lambda part: self._role(part[1]) if part in (terms.ATTACKER, terms.TARGET) else part
            )
        if any(each[0] == "in" and each[1] in ("hand", "deck", self._grave) for each in filters):
            raise SenselessError(
                "a card that is out of play is next to nothing, and text cannot choose its slot"
            )
        across = self._one_sided and ("whose", OPPONENT) in filters and test[0] != "same_column"
        if across and test[0] == "in_front_of" and test[1] in (SELF, IT) and not self._chosen:
            return ("opposite", self._words(test[1]))
        anchor = test[1]
        if isinstance(anchor, Around) and self._picked and (aim == HARM or self._holder is None):
            anchor = PICKED
        elif (
            (isinstance(anchor, Around) or anchor == IT) and across and not self._chosen and self._has_rival()
        ):
            anchor = self._role("rival")
        elif isinstance(anchor, Around):
            anchor = self._holder or (IT if self._spoken else self._unclear("what the cards are next to"))
        else:
            anchor = self._words(anchor, HARM if aim == HARM else None)
        if across and anchor in (SELF, self._holder):
            raise SenselessError("no enemy is ever next to a card of yours, or behind it")
        return (test[0], anchor, *test[2:])

    def _has_rival(self) -> bool:
        events = (*_DOES, *_UNDERGOES, "fought", "enters_battle")
        return self._event is not None and self._event.event in events

    def _it(self, aim: str | None) -> Node:
        """Where a trigger has named two cards, harm is meant for the enemy, and help for one's own."""
        event = self._event
        if self._chosen:
            return IT
        if self._last and aim != HELP:
            return self._last
        if event and self._has_rival() and all(_is_card(party) for party in (event.subject, event.other)):
            return self._one_of_two(event, aim)
        if self._spoken:
            return IT
        if self._holder is None and not self._self_named and aim is not None:
            self._unclear('what "it" is')
        return IT if self._holder in (SELF, None) else self._holder

    def _one_of_two(self, event: EventPattern, aim: str | None) -> Node:
        subject = event.subject if description(event.subject or SELF) is None else SUBJECT
        other = event.other if description(event.other or SELF) is None else OTHER
        assert subject and other and event.subject and event.other
        theirs = ("whose", OPPONENT) in parts(event.subject) or _is_ours(event.other)
        ours = _is_ours(event.subject) or ("whose", OPPONENT) in parts(event.other)
        if aim is None or (aim == UNCLEAR and event.event == "destroyed"):
            return IT
        if event.event == "destroys" and aim == UNCLEAR:
            return other
        if aim == UNCLEAR or ours == theirs:
            raise SenselessError(
                'it has two readings: "it" is the card that the trigger begins with, or the other one.'
                ' Write "this card", "that card", "the attacker" or "the target"'
            )
        meant = other if (aim == HARM) == ours else subject
        return IT if meant == subject and subject in (SELF, SUBJECT) else meant

    def _role(self, role: str) -> Node:
        event = self._event
        if role == "sacrificed":
            return self._paid or ("recalled", "destroyed")
        if role in ("target", "rival") and self._picked:
            return PICKED
        if role == "slain" and self._harmed:
            return IT
        if event is None or not self._has_rival():
            return self._in_any_battle(role)
        subject = event.subject if event.subject in (SELF, self._holder) else SUBJECT
        other = event.other if event.other in (SELF, self._holder) and event.other else OTHER
        if event.event == "enters_battle":
            test = {"attacker": "attacking_now", "target": "attacked_now"}.get(role, "battling_now")
            return every(self._unit, ("is", self._unit), (test, subject))
        if role == "rival" or event.event == "fought":
            return subject if other == SELF or ("whose", OPPONENT) in parts(event.subject) else other  # type: ignore[return-value]
        return subject if (role == "attacker") == (event.event in _DOES) else other  # type: ignore[return-value]

    def _in_any_battle(self, role: str) -> Node:
        if self._spoken and role != "attacker":
            return IT
        if self._one_sided or role == "slain":
            self._unclear(f'which card "the {role}" is')
        test = ("attacking_now", None) if role == "attacker" else ("attacked_now", None)
        return every(self._unit, ("is", self._unit), test)

    @staticmethod
    def _unclear(what: str) -> Any:
        raise SenselessError(f"nothing says {what}")


def _is_card(party: Node | None) -> bool:
    return party is not None and party[0] not in PLAYERS


def _is_ours(party: Node) -> bool:
    return party[0] in ("self", "attached_unit") or ("whose", YOU) in parts(party)


def _only(action: Node) -> Node:
    return _only(action[1]) if action[0] == "effect" and len(action) == 2 else action


def _aimed_alike(condition: Node, then: Node, usual: Node) -> Node:
    """In "deal 2 damage to an enemy. If ..., deal 4 instead", both are for the same enemy."""
    then, usual = _only(then), _only(usual)
    if then[0] != usual[0] or then[0] not in ("damage", "heal"):
        raise SenselessError('it is not clear what "instead" takes the place of')
    at = 4 if then[0] == "damage" else 1
    cards = tuple(usual[at])
    chosen = (described := description(cards)) is not None and described.how_many is not None
    branches = [(*each[:at], IT if chosen else cards, *each[at + 1 :]) for each in (then, usual)]
    either = ("if", condition, *branches)
    return ("effect", ("choose", cards), either) if chosen else either
