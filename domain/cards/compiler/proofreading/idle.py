"""Finds the effects of a card that can never do anything, in any game position."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from domain.cards.compiler.dialect import dialect_of
from domain.cards.compiler.readback import speaker
from domain.cards.compiler.sentences import parts
from domain.engine.effects.nouns import COMPARE
from domain.engine.ruleset import Ruleset
from domain.table.face import Face, Node
from domain.table.traits import SELF, Cards, description

_AMOUNT_AT = {
    "draw": 1, "draw_up_to": 1, "gain": 1, "lose": 1, "armour": 1, "top": 1, "damage": 2, "heal": 2,
    "boost": 2, "keyword": 2, "delay": 2, "hasten": 2, "shift": 2, "discount": 1,
}  # fmt: skip
_CARDS_AT = {"damage": 4, "heal": 1, "shift": 1, "battle": 1, "take_over": 1}
"""The actions that are done only to a card on the field, and which argument that is."""
_ON_THE_FIELD = ("attacks", "attacked", "damaged", "healed", "blocks", "battles", "defends", "moves")
_MOVES = ("move", "arrange", "scatter")
_ELSEWHERE = "elsewhere"
_OPPOSED = ({("whose", ("you",)), ("whose", ("opponent",))},)


def idle_effects(face: Face, rules: Ruleset) -> list[str]:
    """A warning for each."""
    reader = _Reader(face, rules)
    return [
        f"line {line + 1} can never do all that it says: {reason}"
        for line, ability in face.abilities
        for reason in dict.fromkeys(reader.reasons(ability))
    ]


class _Reader:
    """Follows an ability step by step, and keeps the zones where "it" and this card are sure to be."""

    def __init__(self, face: Face, rules: Ruleset) -> None:
        self._rules, self._game, self._say = rules, rules.game, speaker(rules)
        self._is_spell = face.type in rules.vocabulary.spells
        self._it: str | None = None
        self._self: str | None = None
        self._it_is_self = True
        self._is_played = False
        """Whether the trigger is about a card that is being played, and so is "that" card."""

    def reasons(self, ability: Node) -> Iterator[str]:
        for part in parts(ability):
            yield from self._by_itself(part)
        if ability[0] != "spell":
            # A spell's lines are one row of steps. Any other ability starts afresh.
            self._it, self._self, self._it_is_self = None, None, True
        match ability:
            case ("spell", action):
                self._self = _ELSEWHERE if self._is_spell else None
                self._it = self._self if self._it_is_self else self._it
                yield from self._step(action)
            case ("static", _, who, traits):
                yield from self._given(who, [trait for trait in traits if trait[0] == "boost"])
            case ("when", patterns, action):
                if all(on[1] in ("destroyed", "leaves") and on[2] == SELF for on in patterns):
                    self._it = self._self = _ELSEWHERE
                self._it_is_self = all(on[2] == SELF for on in patterns)
                if self._plays_another(patterns):
                    self._it, self._is_played = _ELSEWHERE, True
                yield from self._step(action)
                self._is_played = False
            case ("activated", prices, action, *_):
                for step in (*prices, action):
                    yield from self._step(step)

    def _by_itself(self, part: Node) -> Iterator[str]:
        word = part[0] if part and isinstance(part[0], str) else ""
        if word in _AMOUNT_AT and part[_AMOUNT_AT[word] :][:1] == (0,):
            yield f'"{self._say(part)}" changes nothing'
        match part:
            case ("cards", _, count, filters):
                if count is not None and count[1] == 0:
                    yield f'"{self._say(part)}" is no card at all'
                elif self._is_impossible(Cards(*part)):
                    yield f"there is never such a thing as {self._say.any(('cards', part[1], None, filters))}"
            case ("compare", ("count" | "counter", *_), "under", 0):
                yield f"it is never true that {self._say(part)}"
            case ("on", event, ("cards", *_) as who, _, _) if event in _ON_THE_FIELD and self._is_out(who):
                yield f"that happens only to a card {self._in_play}, and never to {self._say.any(who)}"
            case ("on", "leaves", ("cards", noun, *_) as who, _, _) if noun in self._rules.vocabulary.spells:
                yield f"that happens only to a card {self._in_play}, and never to {self._say.any(who)}"
            case ("give", ("you",), ((("when", patterns, action), _),)) if self._plays_another(patterns):
                match action[3] if action[0] == "limited" else action:
                    case ("effect", ("give", ("it",), ((("boost", stat, _), _), *_)), *_) if (
                        stat != self._rules.layout.card.cost
                    ):
                        yield f"a card's numbers change only {self._in_play}, where it is not as it is played"
            case ("when", (("on", "plays", _, ("self",), _),), ("effect", ("give", ("you",), given))):
                awaited = [on for trait, _ in given if trait[0] == "when" for on in trait[1]]
                if self._plays_off_the_field and any(on[2] == SELF and on[1] != "enters" for on in awaited):
                    yield '"the next time" forgets this card as it enters. Begin with "when this enters"'

    @property
    def _plays_off_the_field(self) -> bool:
        return dialect_of(self._rules.vocabulary).plays_off_the_field

    def _plays_another(self, patterns: Sequence[Node]) -> bool:
        """Whether they wait for a card to be played that is not yet on the field by then."""
        return self._plays_off_the_field and all(
            on[1] == "plays" and on[3] and description(on[3]) for on in patterns
        )

    def _is_impossible(self, cards: Cards) -> bool:
        tests, types = set(cards.filters), self._rules.vocabulary.types
        if any(("not", test) in tests for test in tests) or any(pair <= tests for pair in _OPPOSED):
            return True
        said = [test[1] for test in tests if test[0] == "is" and any(test[1] in t.split() for t in types)]
        if not any(set(said) <= set(type.split()) for type in types):
            return True
        rows = {("row", "frontline"), ("row", "backline")}
        if rows <= tests or len({test[1] for test in tests if test[0] == "in"}) > 1:
            return True
        bounds = [test for test in tests if test[0] == "stat" and isinstance(test[3], int)]
        if any(a[1] == b[1] and _exclusive(a[2:], b[2:]) for a, b in combinations(bounds, 2)):
            return True
        fitting = [type for type in types if set(said) <= set(type.split())]
        stats = self._rules.vocabulary.stats
        for _, name, _, _ in bounds:
            if name in stats and stats[name].on and not {*stats[name].on} & {*" ".join(fitting).split()}:
                return True
        # A spell is never among the cards on the field.
        on_the_field = ("in", self._game.FIELD) in {test[:2] for test in tests}
        return on_the_field and all(type in self._rules.vocabulary.spells for type in fitting)

    def _step(self, step: Node) -> Iterator[str]:
        word = step[0]
        if word == "effect":
            for each in step[1:]:
                yield from self._step(each)
        elif word in (
            "may",
            "if",
            "by",
            "for_each",
            "later",
            "unless",
            "modes",
            "one_of",
            "cases",
            "limited",
        ):
            yield from self._branches(step)
        elif word == "give":
            yield from self._given(step[1], [trait for trait, _ in step[2]])
            self._speak_of(step[1], self._zone(step[1]))
        elif word in _CARDS_AT and len(step) > _CARDS_AT[word]:
            if self._is_out(cards := step[_CARDS_AT[word]]):
                yield f'"{self._say(step)}" works only on a card {self._in_play}'
            self._speak_of(cards, self._zone(cards))
        elif word in _MOVES:
            zone, how = step[2]
            stays = len(step) == 3 and not how and zone == self._zone(step[1]) and step[1][0] == "cards"
            if stays and zone in ("hand", self._game.DISCARD):
                yield f'"{self._say(step)}" leaves the card where it is'
            self._speak_of(step[1], zone if len(step) == 3 else None)
        elif word == "choose":
            self._speak_of(step[1], self._zone(step[1]))
        elif word in ("discard", "exile") and step[1][0] == "cards":
            self._speak_of(step[1], _ELSEWHERE)
        elif word not in ("draw", "gain", "lose", "pay", "pay_zeal", "set_wait"):
            self._forget()

    def _branches(self, step: Node) -> Iterator[str]:
        """Each may or may not be taken, so afterwards it is sure only that this card is still out of play."""
        before = (self._it, self._self, self._it_is_self)
        ends = [before]
        inner = {"may": step[1:], "one_of": step[1:], "cases": step[1:], "modes": ()}.get(step[0], step[2:])
        for branch in [mode for _, mode in step[2]] if step[0] == "modes" else inner:
            if isinstance(branch, tuple):
                self._it, self._self, self._it_is_self = before
                yield from self._step(branch)
                ends.append((self._it, self._self, self._it_is_self))
        self._forget()
        if not self._is_spell and all(own and it not in (None, self._game.FIELD) for it, _, own in ends):
            self._it, self._self, self._it_is_self = _ELSEWHERE, _ELSEWHERE, True

    def _forget(self) -> None:
        self._it, self._it_is_self = None, False
        self._self = self._self if self._is_spell else None

    def _speak_of(self, cards: Node, zone: str | None) -> None:
        if cards == SELF or (cards[0] == "it" and self._it_is_self):
            self._self = zone
        if cards[0] not in ("you", "opponent", "each_player", "that_player"):
            self._it, self._it_is_self = zone, cards == SELF or (cards[0] == "it" and self._it_is_self)

    def _given(self, who: Node, traits: Sequence[Node]) -> Iterator[str]:
        cost = self._rules.layout.card.cost
        numbers = [trait for trait in traits if trait[0] == "boost" and trait[1] != cost]
        abilities = [trait for trait in traits if trait[0] in ("keyword", "armour")]
        if (
            any(trait[0] in ("silenced", "loses") for trait in traits)
            and description(who)
            and self._is_out(who)
        ):
            yield f"only a card {self._in_play} can lose an ability, and {self._never(who, 'there')}"
        if numbers and self._is_out(who):
            yield f"a card's numbers change only {self._in_play}, where {self._never(who)}"
        elif abilities and self._is_out(who) and self._zone(who) != self._game.BENEATH:
            yield f"only a card {self._in_play} can be given an ability, and {self._never(who, 'there')}"

    def _never(self, who: Node, there: str = "") -> str:
        if description(who):
            return f"{self._say.all(who)} never are {there}".strip()
        return f"{self._say(who)} is not {there or 'by then'}"

    @property
    def _in_play(self) -> str:
        return self._say(("in", self._game.FIELD, None))

    def _is_out(self, cards: Any) -> bool:
        return self._zone(cards) not in (None, self._game.FIELD)

    def _zone(self, cards: Node) -> str | None:
        """Where the cards are sure to be, or None."""
        if cards[0] == "that" and self._is_played and self._it == _ELSEWHERE:
            return _ELSEWHERE
        if cards[0] in ("self", "it"):
            return self._self if cards == SELF else self._it
        if cards[0] == "top":
            return "deck"
        if (described := description(cards)) is None:
            return None
        if any(test in self._rules.vocabulary.off_field for test in described.filters):
            return _ELSEWHERE
        if any(test[0] in ("among", "under") for test in described.filters):
            return None
        if named := [test[1] for test in described.filters if test[0] == "in"]:
            return str(named[0])
        if described.noun in self._game.NOUN_ZONES:
            return self._game.NOUN_ZONES[described.noun]
        return _ELSEWHERE if described.noun in self._rules.vocabulary.spells else None


def _exclusive(first: Node, second: Node) -> bool:
    near = [bound + step for _, bound in (first, second) for step in (-1, 0, 1)]
    return not any(all(COMPARE[how](number, bound) for how, bound in (first, second)) for number in near)
