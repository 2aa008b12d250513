"""Follows an ability's actions in their order, and settles which cards each of them is about."""

from collections.abc import Sequence
from typing import Any

from domain.cards.compiler.everyday import shaping, terms
from domain.cards.compiler.everyday.aims import (
    AIMS,
    FOR_ONE_BATTLE,
    FOR_THE_DEAD_TOO,
    ON_ITS_OWN_TURN,
    chosen_anchor,
    is_hindrance,
    is_lasting_ban,
    points_ahead,
    side_of,
)
from domain.cards.compiler.everyday.meaning.abilities import BATTLE_EVENTS
from domain.cards.compiler.everyday.meaning.actions import first_step
from domain.cards.compiler.everyday.meaning.grants import minus
from domain.cards.compiler.everyday.mentions import Mentions
from domain.cards.compiler.everyday.roles import DOES, HARM, HELP, UNCLEAR
from domain.cards.compiler.everyday.terms import PICKED, SAME, Around, Holder
from domain.cards.compiler.meaning.parts import (
    AMONG_THEM,
    IT,
    OPPONENT,
    SELF,
    YOU,
    SenselessError,
    every,
)
from domain.cards.compiler.sentences import names_cards, parts, uses
from domain.engine.continuous import durations
from domain.engine.everyday.traits import Costs
from domain.table.face import Node
from domain.table.traits import EventPattern, description

_COUNTS = ("damages", "damaged", "healed", "gains", "loses")
_OF_A_FACE = ("is", "not", "any_of", "stat", "named", "has", "other")
_TAKING = ("move", "reveal", "choose", "arrange", "exile")
_BY_A_NUMBER = ("damage", "heal", "give", "wound", "add_counters", "remove_counters", "hasten", "delay")
_IN_BATTLE = ("attacking_now", "attacked_now", "battling_now")
_FIGHTING = (("marked", "attacking"), ("marked", "attacked"), ("attacking_now", None), ("attacked_now", None))


def _for_each_of_them(pattern: EventPattern) -> EventPattern:
    """ "When they enter play" is once for each, as a card that has entered is known by that one move."""
    once = ("unspent", 1, "stay")
    if pattern.event == "enters" and pattern.condition == once:
        return pattern._replace(condition=None)
    if once in parts(pattern.condition) and not pattern.event.startswith(("turn", "round")):
        raise SenselessError("it has two readings: once in all, or once for each card. Choose one card")
    return pattern


def _goes_to_a_hand(pattern: EventPattern) -> bool:
    return pattern.event == "arrives" and any(p[:2] == ("going", "hand") for p in parts(pattern.condition))


def _counted_instead(who: Node, condition: Node | None) -> Node:
    """In "while you control four units, all of them get +1", those are the units that are counted."""
    match condition:
        case ("compare", ("count", ("cards", _, None, tests) as counted), _, int()) if not any(
            test[0] == "among" or (test[0] == "in" and test[1] not in terms.IN_PLAY) for test in tests
        ):
            return counted if who == every("card", AMONG_THEM) else who
    return who


class Referents(Mentions):
    def paying(self, prices: Sequence[Node], paid: Node | None = None) -> None:
        for price in prices:
            if price[0] in ("destroy", "discard") and description(price[1]):
                self._paid = paid or ("recalled", f"{price[0]}ed")

    def ability(self, ability: Node) -> Node:
        match shaping.once_it_hits(ability):
            case ("when", patterns, action):
                patterns = self._awaiting(shaping.once_dealt(patterns, action))
                return ("when", patterns, self._action(action))
            case ("instead", pattern, action):
                (pattern,) = self._awaiting([pattern])
                self._spared = True
                return ("instead", pattern, self._action(action))
            case ("activated", prices, action, *rest):
                self.paying(prices)
                return ("activated", self._plain(prices), self._action(action), *rest)
            case ("static", condition, who, traits):
                who = _counted_instead(who, condition)
                self._check_named(who)
                self._check_around(who, traits)
                who = self._words(who)
                return ("static", self._words(condition), who, tuple(map(self._trait, traits)))
            case ("spell", action):
                return ("spell", self._action(action))
            case ("extra_cost", prices):
                self.paying(prices, ("paid_with",))
                return ("extra_cost", self._plain(prices))
        if self.follows_a_choice and uses(ability, "that") and not uses(ability, "effect"):
            self._unclear('which card "that" one is, as one ability does not remember what another chose')
        return self._trait(ability)

    def _awaiting(self, patterns: Sequence[Node]) -> tuple[Node, ...]:
        found = []
        for pattern in (EventPattern(*each) for each in patterns):
            if pattern.event == "plays" and (
                isinstance(pattern.other, Holder) or (pattern.other == IT and not self._spoken)
            ):
                pattern = pattern._replace(other=SELF)
            if pattern.event in DOES and pattern.other == IT and not self._chosen:
                pattern = pattern._replace(other=self._holder or SELF)
            if pattern.other in (terms.TARGET, terms.RIVAL, terms.ATTACKER) and self._event is None:
                pattern = pattern._replace(other=every(self._unit, ("is", self._unit)))
            if pattern.subject in (IT, ("that", self._unit)) and self._were_several():
                pattern = _for_each_of_them(pattern)
            if pattern.event == "enters" and self._chosen and pattern.subject in (IT, ("that", self._unit)):
                # A card that changes zone is no longer "it", so it has to be known by that one move.
                awaited = every(self._unit, ("is", self._unit), ("moved_once", pattern.subject))
                pattern = pattern._replace(subject=awaited)
            dealer = description((pattern.other if pattern.event == "damaged" else pattern.subject) or SELF)
            if pattern.condition == terms.BY_ATTACK and dealer and dealer.noun in self.never_in_play:
                # A spell makes no attack, so its "hit" is any damage that it deals.
                pattern = pattern._replace(condition=None)
            self._check_named(pattern)
            found.append(EventPattern(*self._plain(pattern)))
        self._event = first = found[0]
        self._counted = self._counted or first.event in _COUNTS
        if first.event in ("enters", "attacks", "attacked", "damaged", "healed") and first.other != SELF:
            self._single_out(first.subject)
        for party in (first.subject, first.other):
            if party and (description(party) or party[0] in ("attached_unit", "that")):
                self._spoken, self._side = True, None if self._spoken else side_of(party)
                self._sides.append(side_of(party))
                self._it_is, self._made_after_others = None, False
                self._in_hand = self._in_hand or all(map(_goes_to_a_hand, found))
        return tuple(found)

    def _trait(self, trait: Node) -> Node:
        if trait[0] in ("when", "instead", "activated", "static"):
            return Referents(SELF, self._unit, self._grave, one_sided=self._one_sided).ability(trait)
        if trait[0] in ("boost", "keyword", "costs"):
            return self._words(trait, UNCLEAR)  # type: ignore[no-any-return]
        return terms.rewritten(trait, self._in_a_rule)  # type: ignore[no-any-return]

    def _in_a_rule(self, part: Any) -> Any:
        """A rule such as "takes less damage from the attacker" is read at every hit."""
        if isinstance(part, Around) and self._holder not in (None, SELF):
            return self._holder
        if part in (terms.ATTACKER, terms.TARGET, terms.RIVAL):
            return every(self._unit, ("is", self._unit)) if self._event is None else self._role(part[1])
        return part

    # Actions

    def _action(self, action: Node) -> Node:
        match action:
            case ("unless", price, threat) if uses(price, "owner") and uses(threat, "the"):
                # In "the target can't defend unless its owner pays", the threat says whose owner.
                threat = self._action(threat)
                return ("unless", self._action(price), threat)
            case ("unless", price, threat):
                # The engine forgets the cards that pay the price, so "it" is never one of those.
                gone, price = self._gone_at == len(self._sides), self._action(price)
                self._gone_at = len(self._sides) if gone else None
                return ("unless", price, self._action(threat))
            case ("effect", *steps) if (marked := self._with_drawn_named(steps)) != steps:
                return self._action(("effect", *marked))
            case ("draw_these", amount):
                amount = self._words(amount, UNCLEAR)
                self._spoken = self._chosen = True
                self._side, self._it_is, self._in_hand = None, None, True
                return ("draw_these", amount)
            case ("look" | "reveal" as verb, ("top", *_) as cards):
                self._laid_out = "top" if cards[1] != 1 else None
                return (verb, self._aimed(cards, UNCLEAR))
            case ("look" | "reveal" as verb, ("cards", "card", None, (("in", "hand", whose),)) as cards) if (
                whose != YOU
            ):
                cards = self._aimed(cards, UNCLEAR)
                self._laid_out = "hand"
                return (verb, cards)
            case ("discard", ("cards", *_)) if self._laid_out == "hand" and not self._theirs:
                raise SenselessError(
                    'it has two readings: you discard, or they do. Write "choose a card. They discard it"'
                )
            case (verb, ("cards", _, _, filters) as cards, *rest) if (
                verb in _TAKING and self._laid_out and all(test[0] in _OF_A_FACE for test in filters)
            ):
                among = (*cards[:3], (*(test for test in filters if test != ("other",)), AMONG_THEM))
                return self._action((verb, among, *rest))
            case (verb, *_) if verb in (*AIMS, "damage") and (anchor := chosen_anchor(action)):
                # In "each card next to target enemy", that enemy is chosen first.
                return self._action(("effect", ("choose", anchor), terms.replaced(action, anchor, PICKED)))
            case ("choose", cards) if self._laid_out == "deck" and self._choice_at is not None:
                # What a search finds does not take the place of "the chosen card".
                return ("choose_found", self._aimed(cards, UNCLEAR))
            case ("exchange", standing, outside):
                return ("exchange", self._aimed(standing, UNCLEAR), self._aimed(outside, UNCLEAR))
            case ("attach", items, unit) if description(unit):
                return ("attach", self._aimed(items, UNCLEAR), self._aimed(unit, HELP))
            case ("attach", items, unit):
                # In "attach it to her", the two pronouns cannot be one card.
                own = unit == IT and (items == IT or not self._spoken)
                unit = self._words(terms.HOLDER if own else unit, HELP)
                return ("attach", self._aimed(items, UNCLEAR), unit)
            case ("clash", one, other):
                return ("clash", self._aimed(one, HELP), self._aimed(other, HARM))
            case ("effect", first, *steps):
                return ("effect", self._action(first), *map(self._further, steps))
            case ("effect" | "may" | "or_as_usual" | "one_of" | "cases" as word, *steps):
                return (word, *map(self._action, steps))
            case ("if", condition, then, usual) if uses(then, "same") or self._aims_at_nobody(then):
                if uses(usual, "same") or self._aims_at_nobody(usual):
                    self._unclear("which card it is about")
                return self._action(shaping.aimed_alike(condition, then, usual))
            case ("if", condition, then, usual) if not self._chosen and points_ahead(condition, then, usual):
                self._unclear('which cards "it" or "them" means there; name them again')
            case ("if", condition, *branches):
                return ("if", self._asked(condition), *map(self._action, branches))
            case ("by", who, inner):
                who = self._words(who, UNCLEAR)
                self._theirs, outer = who != YOU, self._theirs
                self._each_acts = who == ("each_player",)
                done, self._theirs, self._each_acts = self._action(inner), outer, False
                return ("by", who, done)
            case ("for_each_of", cards, inner):
                return self._action(self._one_by_one(cards, inner))
            case ("later", how, inner) if self._event and self._event.event == "enters_battle":
                rival = self._role("rival")
                return shaping.with_rival_kept(self._words(how, UNCLEAR), self._action(inner), rival)
            case ("for_each" | "repeat" | "later" as word, how, inner):
                return (word, self._words(how, UNCLEAR), self._action(inner))
            case ("modes", count, modes, *rest):
                return ("modes", count, tuple((line, self._action(mode)) for line, mode in modes), *rest)
            case ("push" | "push_up_to" as verb, cards, steps, Around()):
                cards, centre = self._pushed(cards)
                return (verb, cards, steps, centre)
            case ("relocate", cards, ("slots_by", "of", terms.Here())) if self._is_anothers_move(cards):
                return self._action(("relocate", cards, ("slots_by", "of", SELF)))
            case ("relocate", cards, ("slots_by", "of", at) as where) if cards[0] != "cards" and (
                at == cards or (at == IT and (cards[0] == "that" or not self._spoken))
            ):
                if not (self._slain or (self._event and self._event.event in ("destroyed", "destroys"))):
                    raise SenselessError("a card that has moved does not remember the slot that it came from")
                return self._action(("enter_at", cards, where))
            case ("hasten" | "delay" as verb, ("only", ("it",) | ("that", _), _), amount) if self._in_hand:
                return self._give(IT, [(Costs("costs", amount if verb == "delay" else minus(amount)), None)])
            case ("manipulate", inner):
                self._spoken = self._chosen = True
                return ("manipulate", self._action(inner))
            case ("choose_slot", _):
                self._slot_chosen = True
                return action
            case ("cue", *patterns):
                return ("cue", *self._awaiting(patterns))
            case ("each_of", cards, inner):
                return ("each_of", self._aimed(cards, HARM), self._action(inner))
            case ("give", who, given):
                return self._give(who, given)
            case ("damage", source, amount, kind, victim):
                return self._damage(source, amount, kind, victim)
            case (verb, ("cards", *_) as cards, *rest) if verb in AIMS and self._needs_its_own(rest):
                return self._action(("each_of", cards, (verb, IT, *rest)))
            case (verb, cards, *rest) if verb in AIMS and cards[0] not in ("token", "card_token"):
                cards = self._with_owner(cards, rest)
                if verb == "redirect" and not (self._event and self._event.event in BATTLE_EVENTS):
                    self._unclear('which attack is redirected; begin with "when" a card "is attacked"')
                cards = self._one_of_the_pair(cards) if verb == "redirect" else cards
                rest = [self._words(part, UNCLEAR) for part in rest]
                self._counted = self._counted or verb in ("heal", "remove_counters")
                if verb in ("arrange", "scatter") and cards == IT:
                    self._laid_out = None
                self._moved = self._moved or verb in ("move", "enter_at", "take_over")
                self._damaged = self._damaged and verb != "destroy"
                self._harmed = self._harmed or verb in ("destroy", "suffer", "wound")
                if verb == "enter_at" or (verb == "move" and rest[0][0] in terms.IN_PLAY):
                    self._check_brought_back(cards)
                if verb == "heal":
                    self._check_helped(cards)
                aimed = self._aimed(cards, AIMS[verb], alive=verb not in FOR_THE_DEAD_TOO)
                self._after(verb, cards, aimed, rest)
                self._destroyed = self._destroyed or verb == "destroy"
                self._slain = self._slain or (verb == "destroy" and cards[0] == "cards")
                return (verb, aimed, *rest)
        done = (action[0], *(self._words(part, UNCLEAR) for part in action[1:]))
        if action[0] in ("search", "create", "reveal_until", "draw"):
            self._side = action[1] if action[1] in (YOU, OPPONENT) else None
        if action[0] in ("search", "shuffle") or (action[0] == "draw" and self._laid_out == "hand"):
            self._laid_out = "deck" if action[0] == "search" else None
        if action[0] in ("create", "create_waiting"):
            self._created()
        elif action[0] in ("reveal_until", "search"):
            self._spoken, self._it_is = True, None
        self._has_number = self._has_number or action[0] in (
            "roll",
            "choose_number",
            "choose_stat",
            "remember",
        )
        self._counted = (self._counted or action[0] == "lose") and action[0] != "roll"
        return done

    def _with_drawn_named(self, steps: list[Node]) -> list[Node]:
        alone = self._holder is None and not (self._spoken or self._paid or names_cards(tuple(steps[:1])))
        return shaping.with_drawn_cards_named(steps, alone=alone)

    def _further(self, step: Node) -> Node:
        """A later "it can't be targeted", with no duration, may well be an ability of its own."""
        is_own = step[:2] == ("give", IT) and self._holder is not None and not self._spoken
        done = self._action(step)
        is_own = is_own and done[1] in (IT, self._holder)
        is_players = done[:2] in (("give", YOU), ("give", OPPONENT)) and self._holder is not None
        if (is_own or is_players) and all(is_lasting_ban(*each) for each in done[2]):
            raise SenselessError(
                "it has two readings: that holds all the time, or only after the effect before it."
                " Put it on a line of its own, or say for how long"
            )
        return done

    def _one_by_one(self, cards: Node, action: Node) -> Node:
        """In "for each enemy, stun it", "it" is each of those. Only a number can be had so many times."""
        step, verb = shaping.sole_step(action), first_step(action)[0]
        placed = any(test[0] in terms.POSITIONS for test in cards[3])
        if verb in _BY_A_NUMBER and self._spoken and not placed:
            return ("for_each", ("count", cards), action)
        if verb in _BY_A_NUMBER and (self._spoken or (verb == "give" and self._holder)):
            raise SenselessError(
                'it has two readings: "it" is each of those cards, or the one before.'
                ' Write "each" in place of "it", or put "for each" last'
            )
        if step[0] in AIMS and step[1] == IT and IT not in parts(step[2:]):
            return (step[0], cards, *step[2:])
        return ("each_of", cards, terms.replaced(action, ("that", self._unit), IT))

    def _aims_at_nobody(self, action: Node) -> bool:
        match shaping.sole_step(action):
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
        amount, self._prevents = self._words(amount, UNCLEAR), False
        self._counted = self._harmed = self._damaged = True
        return ("damage", source, amount, kind, self._aimed(victim, HARM))

    def _give(self, who: Node, given: Sequence[tuple[Node, str | None]]) -> Node:
        traits, event = [trait for trait, _ in given], self._event.event if self._event else ""
        if who == YOU and traits[0][0] in ("when", "instead"):
            before = self._event
            timed = tuple((self.ability(trait), until) for trait, until in given)
            self._event = before
            return ("give", who, timed)
        if self._in_hand and who[0] in ("it", "that") and all(trait[0] == "costs" for trait in traits):
            held = ("only", IT, (("in", "hand", None),))
            costs = ((Costs("costs", self._words(t[1], UNCLEAR), held), until) for t, until in given)
            return ("give", terms.OWNER, tuple(self._timed(*each, in_battle=False) for each in costs))
        self._check_around(who, traits)
        if description(who) and self._needs_its_own(traits):
            return self._action(("each_of", who, ("give", IT, given)))
        if isinstance(who, Holder) and traits[0][0] in ("takes", "armour", "cant_be_damaged"):
            if event in _COUNTS:
                raise SenselessError('the damage has been dealt by then; write "takes 1 less damage"')
            if event in ("attacked", "attacks") and self._event and self._event.subject != self._holder:
                who = terms.TARGET
        if self._damaged and traits[0][0] in ("takes", "armour", "cant_be_damaged") and not given[0][1]:
            raise SenselessError(
                "it has two readings: the damage just dealt differs for them, or all their damage from now on"
            )
        if who == terms.ATTACKER and event in _COUNTS and traits[0][0] == "deals" and not given[0][1]:
            raise SenselessError('the damage has been dealt by then; write "takes 1 less damage"')
        match traits:
            case [("deals", ("plus", amount), *_)] if (
                isinstance(who, Holder) and self._holder is None and self._picked
            ):
                return self._damage(SELF, amount, None, PICKED)
        if any(trait[0] == "boost" for trait in traits) and not any(map(is_hindrance, traits)):
            self._check_helped(who)
        aim = HARM if any(map(is_hindrance, traits)) else HELP
        in_battle = event in BATTLE_EVENTS or who in (terms.ATTACKER, terms.TARGET)
        in_battle = in_battle or any(test in _FIGHTING for test in (who[3] if description(who) else ()))
        timed = tuple(self._timed(trait, until, in_battle) for trait, until in given)
        self._harmed = self._harmed or aim == HARM
        aimed = self._aimed(who, aim)
        self._prevents = traits[0][0] == "takes" and traits[0][1][0] in ("absorbed", "scaled")
        outlasts = any(until in durations.BY_HOLDER for _, until in timed) and uses(aimed, *_IN_BATTLE)
        if description(aimed) and aimed[2] is None and (outlasts or not description(who)):
            # A rule about a group is read afresh, and after the battle nobody is in this one.
            aimed = ("only", aimed, ())
        return ("give", aimed, timed)

    def _timed(self, trait: Node, until: str | None, in_battle: bool) -> tuple[Node, str | None]:
        if trait == ("attacks_again",):
            return ("extra_attacks", 1), until or "end of turn"
        if until == terms.NEXT_TURN:
            own = trait[0] in ON_ITS_OWN_TURN or trait[0] in ("stays_rotated", "extra_attacks", "skips")
            until = durations.ITS_NEXT_TURN if own else durations.ITS_OPPONENTS_NEXT_TURN
            if trait[0] in ("cant_be_healed", "keyword", "loses", "when") or (
                trait[0] == "takes" and is_hindrance(trait)
            ):
                raise SenselessError('it is not clear whose turn is meant; write "until your next turn"')
        is_spent = trait[0] == "takes" and (trait[4] or trait[1][0] == "absorbed")
        if (
            until is None
            and in_battle
            and (trait[0] in FOR_ONE_BATTLE or isinstance(trait, terms.Blocked))
            and not is_spent
        ):
            until = durations.END_OF_BATTLE
        if self._holder is None and self._says_adjacent(settled := self._trait(trait)):
            # A spell stands in no slot, so that is next to whichever card is given the rule.
            return ("static", None, SELF, (settled,)), until
        return self._trait(trait), until
