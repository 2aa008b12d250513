"""Settles the cards that one action is done to, and keeps track of what "it" is afterwards."""

from collections.abc import Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.aims import side_of
from domain.cards.compiler.everyday.quantities import check_aim
from domain.cards.compiler.everyday.roles import HARM, HELP, OTHER, SUBJECT, Roles
from domain.cards.compiler.everyday.terms import PICKED, Around
from domain.cards.compiler.meaning.cards import narrowed
from domain.cards.compiler.meaning.parts import (
    AMONG_THEM,
    IT,
    OPPONENT,
    SELF,
    YOU,
    Bound,
    SenselessError,
    every,
)
from domain.cards.compiler.sentences import parts
from domain.table.face import Node
from domain.table.traits import description

_AROUND = ("near", "around", "away")
_ATTACKING = (("marked", "attacking"), ("attacking_now", None))


class Mentions(Roles):
    _in_hand = False
    """Whether the cards last spoken of have just been drawn, or put into a hand."""
    _centre: Node | None = None
    """What the cards last spoken of were said to stand around."""

    _choice_at: int | None = None
    """How many cards had been spoken of when the text last said "choose"."""
    _has_number = False
    """Whether a step has left a number that is no count of cards, as a roll does."""
    _prevents = False
    """Whether the last gift prevents damage."""
    _last_named: Node | None = None
    """The words for the cards that an action last picked out."""
    _gone_at: int | None = None
    """How many cards had been spoken of when the last of them were put out of play."""
    _discarded_at: int | None = None
    """How many cards had been spoken of when the last of them were discarded."""

    def _filter(self, test: Node, filters: Sequence[Node], aim: str | None) -> Any:
        if isinstance(test, terms.Discarded) and self._discarded_at not in (None, len(self._sides)):
            return ("among", ("recalled", "discarded"))
        return super()._filter(test, filters, aim)

    def _words(self, node: Any, aim: str | None = None) -> Any:
        if isinstance(node, terms.Doer):
            if self._holder is None or len(self._sides) > 1 or self._made_after_others:
                self._unclear('which card "it" still is; write "this card", or two sentences')
            return self._holder
        if isinstance(node, terms.Chosen) and self._choice_at not in (None, len(self._sides)):
            return ("recalled", "chosen")
        if isinstance(node, terms.Defender) and not self._has_rival() and self._named_an_attacker():
            return every(self._unit, ("is", self._unit), ("attacked_now", None))
        if node in (("that_many",), ("that_number",), terms.DEALT) and self._prevents:
            self._unclear("how much that is, as no damage has been prevented yet")
        if node == terms.OVERKILL and not (self._harmed or self._has_rival()):
            self._unclear('what "the excess" is, as no damage has been dealt')
        if node == ("that_many",) and not self._chosen:
            if self._has_number and not self._counted:
                return ("that_number",)
            if not (self._counted or self._spoken or self._paid):
                self._unclear('what "that many" counts')
        return super()._words(node, aim)

    def _named_an_attacker(self) -> bool:
        cards = description(self._last_named) if self._last_named else None
        return cards is not None and any(test in _ATTACKING for test in cards.filters)

    def _were_several(self) -> bool:
        """Whether "it" stands for cards that were plainly more than one."""
        cards = description(self._last_named) if self._last_named and not self._it_is else None
        if cards is None or cards.how_many:
            return cards is not None and cards.how_many is not None and cards.how_many[1] != 1
        return cards.noun not in self.never_in_play and all(
            t[0] not in terms.RELATIONS for t in cards.filters
        )

    def _is_anothers_move(self, cards: Node) -> bool:
        """Whether this card's own trigger moves another card, so that "this slot" is this card's."""
        own = self._event is not None and self._event.subject == SELF == self._holder
        another = cards[0] == "cards" or (cards[0] in ("it", "that") and self._chosen)
        return own and another and not (self._slain or self._slot_chosen)

    def _check_brought_back(self, cards: Node) -> None:
        """In "exile an enemy. When this dies, return it to play", "it" is hardly this card."""
        if cards == IT and not self._spoken and self.follows_a_removal:
            raise SenselessError(
                'it has two readings: "it" is this card, or the one that an earlier ability removed.'
                " One ability does not remember what another chose"
            )

    def _aimed(self, cards: Node, aim: str, *, alive: bool = True) -> Node:
        """`alive` says that what is done to the cards can be done only in play."""
        self._prevents = False
        if cards == IT and self._it_is:
            return self._it_is
        if alive and cards == IT and not self._chosen and self._event and self._event.event == "destroys":
            return self._event.subject if self._event.subject in (SELF, self._holder) else SUBJECT  # type: ignore[return-value]
        if alive and cards == IT and self._slain and self._holder:
            return self._holder
        if (
            cards == IT
            and aim == HELP
            and not self._chosen
            and self._event
            and ("under", SELF) in parts(self._event.subject)
        ):
            return SELF
        if alive and aim in (HARM, HELP) and (cards == IT or cards[:2] == ("only", IT)):
            self._check_still_there()
        if cards == terms.BOTH:
            if not self._both and self._has_rival() and self._holder:
                return ("both", self._holder, self._role("rival"))
            return self._both or self._unclear('which two cards "both" are')
        check_aim(cards)
        found: Node = self._words(cards, aim)
        if self._chosen and found in (("both", IT, PICKED), ("both", PICKED, IT)):
            raise SenselessError('both are read as the chosen card. Name the other, as in "the attacker"')
        self._self_named = self._self_named or cards == SELF
        for each in cards[1:] if cards[0] == "both" else (cards,):
            self._single_out(each if each[0] == "cards" and each[2] else None)
        if cards == ("rest",) or (self._laid_out != "top" and AMONG_THEM in parts(cards)):
            self._laid_out = None
        if cards[0] in ("cards", "top", "top_up_to", "both", "newest"):
            self._centre = (
                next((t[1] for t in found[3] if t[0] in _AROUND), None) if description(found) else None
            )
            self._sides += map(side_of, cards[1:] if cards[0] in ("both", "newest") else (cards,))
            self._it_is, self._made_after_others, self._in_hand = None, False, False
            self._spoken, self._side = True, self._side if AMONG_THEM in parts(cards) else side_of(cards)
            self._picked = self._picked or any(part[:1] == ("cards",) and part[2] for part in parts(cards))
            self._chosen, self._slain, self._last_named = True, False, cards
            if cards[0] == "both":
                self._both = ("both", *(PICKED if description(each) else each for each in found[1:]))
            if cards[0] == "cards" and cards[2] == (2, 2):
                self._both = IT
        elif found[0] == "that_of":
            self._it_is, self._side = found, found[1]
        elif cards[0] in ("the", "same") or found in (OTHER, SUBJECT):
            self._last, self._it_is = found, None if found in (OTHER, SUBJECT) else self._it_is
        return found

    def _check_still_there(self) -> None:
        """In "exile a card. It waits 1 less", "it" is hardly the card that has gone."""
        if self._gone_at == len(self._sides) and not (self._it_is or self._in_hand):
            raise SenselessError(
                'it has two readings: "it" is this card, or the one that has just gone. Write "this card"'
            )

    def _one_of_the_pair(self, cards: Node) -> Node:
        """In "swap it with an ally. That card becomes the target", that is the ally alone."""
        if cards[0] not in ("it", "that") or self._it_is or (self._last_named or IT)[0] != "both":
            return cards
        if cards == IT or not self._both or self._both.count(PICKED) != 1:
            self._unclear('which of the two becomes the target; write "the chosen card"')
        return PICKED

    def _with_owner(self, cards: Node, places: Sequence[Any]) -> Node:
        """A card that is to go to "your hand" has to be one of yours."""
        owner = (
            self._side if cards[0] in ("it", "that", "rest") or AMONG_THEM in parts(cards) else side_of(cards)
        )
        if cards == SELF or (cards == IT and self._holder and not self._spoken):
            owner = YOU
        named = {place.whose for place in places if isinstance(place, Bound)} & {YOU, OPPONENT}
        unsided = cards[0] in ("it", "that") and not self._chosen and self._may_be_an_enemy()
        unsided = unsided or (cards[0] in ("it", "that") and not self._theirs and self._was_anyones())
        if (owner and named - {owner}) or (unsided and named == {YOU}):
            raise SenselessError("a card can go only to its owner's zones")
        tests: Sequence[Node] = cards[3] if description(cards) else (AMONG_THEM,)
        if (
            named == {YOU}
            and not self._theirs
            and not any(t[0] in ("whose", "among") or (t[0] == "in" and t[2]) for t in tests)
        ):
            return narrowed(cards, ("whose", YOU))
        return cards

    def _was_anyones(self) -> bool:
        """Whether the card last picked was one in play or in a graveyard, on either side."""
        picked = description(self._last_named) if self._last_named else None
        if picked is None or self._side or self._it_is or self._in_hand:
            return False
        anywhere = picked.noun == self._unit and all(test[0] in ("is", "target") for test in picked.filters)
        return ("in", self._grave, None) in picked.filters or (
            anywhere and self._choice_at == len(self._sides)
        )

    def _may_be_an_enemy(self) -> bool:
        """Whether the trigger is about a destroyed card, and does not say whose."""
        if self._event is None or self._it_is or YOU in parts(self._event.condition):
            return False
        dead = {"destroys": self._event.other, "destroyed": self._event.subject}.get(self._event.event)
        return dead is not None and description(dead) is not None and YOU not in parts(dead)

    def _check_helped(self, cards: Node) -> None:
        """In "deal 1 damage to an enemy. It heals 1", the nearest card is hardly the one meant."""
        if cards != IT or self._holder is None or self._it_is:
            return
        if self._chosen:
            unlikely = self._harmed and self._side == OPPONENT and not self._slain
        else:
            event = self._event
            unlikely = event is not None and (
                (event.event == "destroyed" and bool(description(event.subject or SELF)) and not event.other)
                or (event.event == "plays" and ("is", "spell") in parts(event.other))
            )
        if unlikely and not self._moved and (self._chosen or not self._spared):
            raise SenselessError(
                'it has two readings: "it" is this card, or the card last spoken of.'
                ' Write "this card" or "that card"'
            )

    def _pushed(self, cards: Node) -> tuple[Node, Node]:
        """The cards, and what they go away from. For "each being next to it", that is "it"."""
        aimed = self._aimed(cards, HARM)
        centre = self._centre if cards[0] in ("cards", "it", "that") else None
        if centre and cards[0] != "cards" and centre[0] in ("it", "that"):
            # "It" has since become the cards that are pushed.
            centre = (
                PICKED
                if self._picked and len(self._singled_out) == 1
                else self._unclear("what they go away from")
            )
        return aimed, centre or self._holder or YOU

    def _check_around(self, who: Node, traits: Sequence[Node]) -> None:
        """In "enemies can only attack adjacent cards", those may be adjacent to each enemy."""
        others = description(who) or (who[0] in ("it", "that") and self._spoken and self._holder)
        doubtful = (t for t in traits if self._says_adjacent(t) and (self._holder or t[0] == "boost"))
        if others and any(doubtful):
            raise SenselessError(
                'it has two readings: "adjacent" is next to this card, or next to each of those.'
                ' For the first, write "next to this card"'
            )

    def _says_adjacent(self, trait: Node) -> bool:
        # A Zeitgeist bonus to damage becomes each holder's own ability, and goes by that holder's slot.
        own = ("when", "instead", "activated", "static", *(() if self._one_sided else ("deals",)))
        return trait[0] not in own and any(isinstance(part, Around) for part in parts(trait))

    def _after(self, verb: str, cards: Node, aimed: Node, rest: Sequence[Any]) -> None:
        """Notes what an action has made of "it". `cards` are its words as printed."""
        zone = rest[0][0] if verb == "move" else None
        self._redirected = self._redirected or verb == "redirect"
        if verb == "choose":
            self._choice_at = len(self._sides)
            self._in_hand = self._in_hand or (
                cards[0] == "cards" and any(test[:2] == ("in", "hand") for test in cards[3])
            )
        if verb == "discard":
            self._discarded_at = len(self._sides)
        if verb == "create":
            self._created()
        elif verb == "enter_at" or zone in terms.IN_PLAY:
            self._it_is, self._slain = IT if self._chosen else aimed, False
        elif verb in ("add_counters", "remove_counters") and aimed == SELF != self._holder and self._holder:
            self._it_is = SELF
        if verb in ("move", "enter_at", "destroy", "exile", "shuffle_in", "discard", "arrange", "scatter"):
            gone = verb in ("destroy", "exile", "shuffle_in", "discard") or zone == self._grave
            self._gone_at = len(self._sides) if gone and cards[0] in ("cards", "top") else None
            self._in_hand = zone == "hand" or (self._in_hand and cards == ("rest",))
            self._singled_out = tuple(each for each in self._singled_out if each != cards)

    def _created(self) -> None:
        self._it_is, self._slain, self._in_hand = IT, False, False
        self._made_after_others, self._spoken = self._spoken, True
