"""Tells which cards "it", "the target" or "another" are, from what an ability has said so far."""

from collections.abc import Sequence
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.terms import DEALT, OWNER, PICKED, Around, Holder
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
from domain.engine.effects.context import PLAYERS
from domain.table.face import Node
from domain.table.traits import EventPattern, description

OTHER, SUBJECT = ("recalled", "other"), ("recalled", "subject")
HARM, HELP, UNCLEAR = "harm", "help", "unclear"
_FIGHTS = ("attacks", "attacked", "defends")
_RIDES = ("mounts", "dismounts")
_THEIR_CHOICE = ("their_choice",)

DOES = ("attacks", "damages", "destroys", "has_attacked")
_UNDERGOES = ("attacked", "damaged", "destroyed", "defends")


class Roles:
    _damaged = False
    """Whether the last harm was damage, whose victims die by the rules and not by the effect."""
    _theirs = False
    """Whether the action is one that a player other than "you" is told to take."""
    _chosen = False
    """Whether an action has spoken of cards of its own, which "it" then means."""
    _side: Node | None = None
    """Whose "it" is, if the text has said."""
    _both: Node | None = None
    """The two cards that were last spoken of together."""
    _looked_for = False
    """Whether a condition has asked if there are such cards out of play, without choosing one."""
    _slot_chosen = False
    _laid_out: str | None = None
    """Where the cards are that are being looked at, so that "a unit" is one of those."""
    _singled_out: tuple[Node, ...] = ()
    """The words for the cards in play that the trigger or an action has named, which "other" might mean."""
    _each_acts = False
    """Whether the action is one that each player takes."""
    _moved = False
    """Whether an action has brought a card to another zone or side."""
    _spared = False
    """Whether the ability takes its event's place, so that a card that would be destroyed is still there."""
    _slain = False
    """Whether the cards last chosen have been destroyed."""
    _last: Node | None = None
    """The party to the trigger that an action was last done to."""
    _it_is: Node | None = None
    """What "it" is for certain, as when a token has just been made or a card brought back."""
    _made_after_others = False
    """Whether the last cards are tokens, and others were spoken of before them."""
    _destroyed = False
    """Whether an action has destroyed cards outright."""
    follows_a_choice = False
    """Whether an earlier ability of the card has singled out another card."""
    follows_a_removal = False
    """Whether an earlier ability of the card puts another card out of play."""
    never_in_play: Sequence[str] = ("spell",)
    """The nouns for cards that never stand in play."""
    _redirected = False
    """Whether an action has given the attack another target."""

    def __init__(self, holder: Node | None, unit: str, grave: str, *, one_sided: bool) -> None:
        """`holder` is the card that a sentence with no subject is about, and None on a spell.

        `one_sided` says that only cards of one side are ever next to each other.
        """
        self._holder, self._unit, self._grave, self._one_sided = holder, unit, grave, one_sided
        self._event: EventPattern | None = None
        self._paid: Node | None = None
        self.assumed: list[str] = []
        """A warning for each thing that the text leaves open."""
        self._sides: list[Node | None] = []
        """Whose each of the cards spoken of is, if the text has said."""
        self._spoken = self._picked = self._counted = self._self_named = self._harmed = False

    def _plain(self, node: Any) -> Any:
        return terms.rewritten(
            node,
            lambda part: (
                (self._holder or SELF)
                if isinstance(part, Holder) or (part == terms.THIS_UNIT and self._holder)
                else part
            ),
        )

    def _words(self, node: Any, aim: str | None = None) -> Any:
        """`aim` says what is done to these cards. It is None where they are only looked at."""
        if not isinstance(node, tuple) or not node:
            return node
        if isinstance(node, Holder):
            return self._holder or self._unclear("which card it is about")
        match node:
            case ("it",):
                return self._it(aim)
            case Bound(("that", _)) if set(self._sides) - {node.whose, None}:
                if not {node.whose, None} & set(self._sides):
                    self._unclear('which card "that" one is, as the only one named is on the other side')
                return ("that_of", node.whose)
            case ("that", noun) if self._made_after_others and noun != "token":
                raise SenselessError(
                    'it has two readings: "that" card is the token, or the one before.'
                    ' Write "it" for the token, or create the token last'
                )
            case ("that", _) if not self._spoken:
                parties = self._event[2:4] if self._event else ()
                recalls = self.follows_a_removal and self._event and self._event.event == "destroyed"
                if (self.follows_a_choice or recalls) and not (self._last or self._paid):
                    self._unclear(
                        'which card "that" one is, as one ability does not remember what another chose.'
                        ' Carry the first on with "the next time"'
                    )
                if self._holder == SELF and aim and not (self._self_named or self._paid or SELF in parties):
                    self._unclear('which card "that" one is')
                asks_about = self._event and any(map(description, parts(self._event.condition)))
                if self._looked_for:
                    self._unclear('which card "that" one is, as the condition may find several')
                if asks_about and not (self._last or self._has_rival()):
                    self._unclear('which card "that" one is, as the trigger may find several')
                return self._last or (self._role("rival") if self._has_rival() else self._it(aim))
            case ("slots_by", how, ("it",)) if self._slot_chosen:
                return ("slots_by", how, terms.CHOSEN_SLOT)
            case ("owner",):
                return self._owner()
            case ("that_player",) if (
                self._event and all(map(_is_card, self._event[2:4])) and not self._theirs
            ):
                return node if (owner := self._owner()) == OWNER else owner
            case ("both", ("cards", _, (_, _), _) as first, second):
                first = self._words(first, aim)
                # The first is chosen by the time that the second speaks of it.
                if aim:
                    self._spoken = self._picked = self._chosen = True
                return ("both", first, self._words(second, aim))
            case ("itself",):
                return self._holder or SELF
            case ("the", "number"):
                return ("that_many",) if self._chosen else self._unclear('what "each one" counts')
            case ("the", "two"):
                self._unclear('which two cards "both" are')
            case ("recalled", "other") if self._event and self._event.event in _RIDES:
                return node
            case ("recalled", "other") if not self._has_rival() and not (self._event and self._event.other):
                self._unclear('which card "the other" is')
            case terms.Defender() if self._has_rival() and not self._redirected:
                return self._role("defender")
            case ("the", role):
                return self._role(role)
            case ("that_number",) | ("that_many",) if self._counted and (
                node[0] == "that_number" or not self._chosen
            ):
                return DEALT
            case ("dealt",) if not self._counted:
                self._unclear("how much that is")
            case ("recalled", "destroyed") if self._damaged:
                # Damage destroys by the rules, so its dead are looked for in the graveyard.
                return ("only", IT, (("in", self._grave, None),))
            case ("x",) | ("same",):
                self._unclear("what X is" if node == terms.X else "which cards it means")
            case ("has_died", cards):
                if not self._harmed:
                    raise SenselessError('nothing has harmed it yet; write "whenever this destroys" a card')
                cards, tests = cards[1:] if cards[0] == "only" else (cards, ())
                dead = every("card", ("among", self._words(cards, HARM)), *tests, ("in", self._grave, None))
                return ("compare", ("count", dead), "at least", 1)
            case ("stat_of", ("it",), stat) if self._paid and not self._chosen:
                return ("stat_of", self._paid, stat)
            case ("cards", noun, count, filters):
                if _THEIR_CHOICE in filters and not self._theirs:
                    raise SenselessError('to leave the choice to them, begin with "your opponent"')
                if ("your_choice",) in filters and self._theirs:
                    raise SenselessError(
                        'whoever is told to act chooses; to choose yourself, begin with "choose"'
                    )
                if ("different",) in filters and any(_is_out_of_play(test, self._grave) for test in filters):
                    raise SenselessError(
                        'it has two readings: "different" cards are any cards, or cards with different names'
                    )
                filters = tuple(test for test in filters if test not in (_THEIR_CHOICE, ("different",)))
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
        if test == ("other",) and aim is not None and self._could_be_among(filters) > 1:
            raise SenselessError('"other" leaves out the cards of one choice, and there are several')
        if test == ("other",) and self._holder is None and self._picked and aim is not None:
            # A spell is not among the cards to choose from, so "other" can only mean other than the last.
            return test if ("in", "pending", None) in filters else ("not", ("among", PICKED))
        if test == ("other",) and self._holder is None and self._event and aim is not None:
            named = SUBJECT if description(self._event.subject or SELF) else OTHER
            return ("not", ("among", named))
        if test == ("other",) and ("whose", OPPONENT) in filters and aim is not None:
            # An enemy is never this card, so it has to be other than the enemy last spoken of.
            last = PICKED if self._picked else self._role("rival") if self._has_rival() else IT
            return ("not", ("among", last)) if last != IT or self._spoken else test
        if test == ("other",) and aim is not None and self._could_be_among(filters):
            first, *later = self._singled_out
            if self._event and first == self._event.subject and test in first[3] and not later:
                # The trigger has just used the word in that sense.
                self.assumed.append('"other" is read as other than this card, and not the trigger\'s')
                return test
            raise SenselessError(
                'it has two readings: "other" is other than this card, or than the card last spoken of.'
                ' Write "other than this card" or "other than that card"'
            )
        if test == ("among", IT) and not self._spoken:
            self._unclear('which cards "this way" means')
        if test[0] == "played_by":
            return ("whose", test[1])
        if test == ("among", ("recalled", "destroyed")):
            if not self._harmed and not self._paid:
                self._unclear('what has destroyed them; for earlier ones, write "destroyed this turn"')
            return self._words(test)
        if test[0] == "struck":
            self._unclear("when that happens")
        if test[0] == "same_line" or any(isinstance(part, terms.Its) for part in parts(test)):
            return terms.rewritten(test, self._as_kin)
        if test[0] not in terms.POSITIONS:
            return terms.rewritten(
                terms.replaced(test, terms.THIS_UNIT, self._holder) if self._holder else test,
                lambda part: (
                    self._words(part) if part in (terms.ATTACKER, terms.TARGET) or _is_sided(part) else part
                ),
            )
        across = self._one_sided and ("whose", OPPONENT) in filters and test[0] not in terms.COLUMNS
        if across and test[0] == "in_front_of" and test[1] in (SELF, IT) and not self._chosen:
            return ("opposite", self._words(test[1]))
        anchor = test[1]
        if self._slot_chosen and (anchor == IT or isinstance(anchor, Around)):
            return (test[0], terms.CHOSEN_SLOT, *test[2:])
        if isinstance(anchor, Around) and self._picked and (aim == HARM or self._holder is None):
            anchor = PICKED
        elif (
            (isinstance(anchor, Around) or anchor == IT) and across and not self._chosen and self._has_rival()
        ):
            anchor = self._role("rival")
        elif isinstance(anchor, Around):
            anchor = self._holder or (IT if self._spoken else self._unclear("what the cards are next to"))
        elif anchor == IT and self._holder is None and not (self._spoken or self._paid):
            self._unclear('what "it" is')
        elif anchor == IT and self._holder is None and self._paid and not self._chosen:
            anchor = self._paid
        elif anchor == IT and self._event and _is_only_an_attack(self._event.other):
            anchor = self._words(anchor)
        else:
            anchor = self._words(anchor, HARM if aim == HARM else None)
        if across and anchor in (SELF, self._holder):
            raise SenselessError("no enemy is ever next to a card of yours, or behind it")
        return (test[0], anchor, *test[2:])

    def _as_kin(self, part: Any) -> Any:
        """The card whose line or next stage is meant."""
        if isinstance(part, terms.Its) and self._picked:
            return PICKED
        if isinstance(part, terms.Its) and self._event and self._event.subject:
            if description(self._event.subject):
                return SUBJECT
            if self._event.event in ("plays", "discards") and description(self._event.other or SELF):
                return OTHER
        if isinstance(part, Holder):
            return self._holder or self._paid or self._unclear("whose line that is")
        return part

    def _could_be_among(self, filters: Sequence[Node]) -> int:
        """How many of the choices so far could fit these words."""
        if any(
            test[0] in (*terms.POSITIONS, "among") or (test[0] == "in" and test[1] not in terms.IN_PLAY)
            for test in filters
        ):
            return 0
        sides = (
            {test[-1] for test in (*filters, *cards[3]) if test[0] in ("whose", "in")}
            for cards in self._singled_out
        )
        return sum(not {YOU, OPPONENT} <= said for said in sides)

    def _single_out(self, cards: Node | None) -> None:
        described = description(cards) if cards else None
        if described and described.noun in ("card", self._unit):
            places = (test for test in described.filters if test[0] in ("in", "among"))
            if all(test[1] in terms.IN_PLAY for test in places):
                self._singled_out += (described,) * (1 + self._each_acts)

    def _asked(self, condition: Node) -> Node:
        """In "if the target is damaged, destroy it", the condition has said what "it" is."""
        asked: Node = self._words(condition, UNCLEAR)
        match condition:
            case ("compare", ("count", ("cards", _, _, tests)), *_) if any(
                _is_out_of_play(test, self._grave) for test in tests
            ):
                self._looked_for = True
            case ("fit", ("the", _) | ("that", _), _) if not self._chosen and asked[1][0] != "that":
                self._last = asked[1]
            case ("fit", ("it",), (("is", _), *_)) if self._holder == SELF and not self._spoken:
                self._unclear('what "it" is')
        return asked

    def _check_named(self, cards: Node) -> None:
        if AMONG_THEM in parts(cards) and not self._spoken:
            self._unclear('which cards "them" means')

    def _owner(self) -> Node:
        """Of this card and its rival, only the rival's owner would be called so."""
        if self._chosen or not (self._last or self._has_rival()):
            return OWNER
        own = self._event and self._event.subject in (SELF, self._holder)
        if self._last or (
            own and self._event and (_is_card(self._event.other) or self._event.event in _FIGHTS)
        ):
            return ("owner", self._last or self._role("rival"))
        return OWNER

    def _has_rival(self) -> bool:
        events = (*DOES, *_UNDERGOES, "fought", "enters_battle")
        return self._event is not None and self._event.event in events

    def _it(self, aim: str | None) -> Node:
        """Where a trigger has named two cards, harm is meant for the enemy, and help for one's own."""
        event = self._event
        if self._it_is or self._chosen:
            return self._it_is or IT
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
        # Harm is hardly meant for the spell that dealt the damage.
        source = description(event.other) if event.event == "damaged" else None
        is_spent = source is not None and source.noun in self.never_in_play
        if aim == UNCLEAR or ours == theirs or (aim == HARM and is_spent and ours):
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
        if role == "partner":
            if not (event and event.event in _RIDES and event.subject == SELF):
                self._unclear('which being that is; begin with "when this being dismounts"')
            return OTHER
        if role == "slain" and self._destroyed and not (self._slain or self._damaged):
            return ("recalled", "destroyed") if self._chosen or self._it_is else IT
        if role == "slain" and self._harmed and not self._made_after_others:
            return IT
        if event is None or not self._has_rival():
            return self._in_any_battle(role)
        subject = event.subject if event.subject in (SELF, self._holder) else SUBJECT
        other = event.other if event.other in (SELF, self._holder) and event.other else OTHER
        if event.event == "enters_battle":
            test = {"attacker": "attacking_now", "target": "attacked_now", "defender": "attacked_now"}
            return every(self._unit, ("is", self._unit), (test.get(role, "battling_now"), subject))
        if role == "rival" or event.event == "fought":
            return subject if other == SELF or ("whose", OPPONENT) in parts(event.subject) else other  # type: ignore[return-value]
        return subject if (role == "attacker") == (event.event in DOES) else other  # type: ignore[return-value]

    def _in_any_battle(self, role: str) -> Node:
        if self._spoken and role != "attacker" and not self._made_after_others:
            return IT
        if self._one_sided or role == "slain" or (self._event and self._holder):
            self._unclear(f'which card "the {role}" is')
        test = ("attacking_now", None) if role == "attacker" else ("attacked_now", None)
        return every(self._unit, ("is", self._unit), test)

    @staticmethod
    def _unclear(what: str) -> Any:
        raise SenselessError(f"nothing says {what}")


def _is_card(party: Node | None) -> bool:
    return party is not None and party[0] not in PLAYERS


def _is_only_an_attack(party: Node | None) -> bool:
    """ "An Arrow attack" stands for the card that makes it, but the text has named no card to be "it"."""
    cards = description(party) if party else None
    return cards is not None and [test[0] for test in cards.filters] == ["attacking_with"]


def _is_sided(part: Any) -> bool:
    """Whether it was printed as "that ally" or "that enemy"."""
    return isinstance(part, Bound) and part[0] == "that"


def _is_ours(party: Node) -> bool:
    return party[0] in ("self", "attached_unit") or ("whose", YOU) in parts(party)


def _is_out_of_play(test: Node, grave: str) -> bool:
    return test == ("among", ("pile",)) or (test[0] == "in" and test[1] in ("hand", "deck", grave))
