"""The everyday dialect, which each game gives its own terms."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.cards.compiler.dialect import Dialect, Lift
from domain.cards.compiler.everyday import checks, doubts, pronouns, quantities, rewording, shaping, terms
from domain.cards.compiler.everyday.meaning import (
    abilities,
    actions,
    cards,
    conditions,
    damage,
    grants,
    protection,
    timing,
    triggers,
    zones,
)
from domain.cards.compiler.everyday.referents import Referents
from domain.cards.compiler.everyday.synonyms import SYNONYMS
from domain.cards.compiler.meaning.parts import SELF, SenselessError, Timed, flat
from domain.cards.compiler.sentences import LAYS_OUT, parts, uses
from domain.cards.printed import Printed
from domain.engine.continuous import durations
from domain.engine.effects.context import PLAYERS
from domain.table.face import Face, Node
from domain.table.traits import description

MEANINGS: Mapping[str, Callable[..., Any]] = {
    **cards.MEANINGS,
    **conditions.MEANINGS,
    **grants.MEANINGS,
    **protection.MEANINGS,
    **actions.MEANINGS,
    **damage.MEANINGS,
    **zones.MEANINGS,
    **timing.MEANINGS,
    **triggers.MEANINGS,
    **abilities.MEANINGS,
}
_EVERY_TURN = re.compile(
    r"At the (?:start|beginning|end) of (?:your|each|every|the round|round)(?! next)", re.IGNORECASE
)
_POINTS_BACK = re.compile(r"\b(?:it|its|that|them|those|then|also)\b", re.IGNORECASE)
_AS_IT_HAPPENS = re.compile(r"\b(?:gains?|give|grant|increase|reduce|put|loses?)\b", re.IGNORECASE)
_DEFINITIONS = ("defined_as", "counted_defined_as", "defined_as_effect", "counted_defined_as_effect")
_OWN_ARRIVAL = ("plays", "enters", "takes_effect")


class Everyday(Dialect):
    terms: Mapping[str, str]
    """What the game calls each stand-in of `terms`."""
    own_synonyms: Mapping[str, str] = {}
    bearers: Mapping[str, str] = {}
    """For each type of card that is attached, what its text calls the card that it is on."""
    never_in_play: Sequence[str] = ("spell",)
    """The nouns for cards that never stand in play."""
    nouns = rewording.NOUNS
    """Matches the capitalised words that say what a token is, and are no part of its name."""
    one_sided = False
    """Whether only cards of one side are ever next to each other."""
    hurts_players = True
    counts_health_left = True
    """False if the game's own stat for health is already what is left."""
    reads_bare_effects = True
    trusts_small_words = True
    assumptions = {  # noqa: RUF012
        "bare_counted": "a keyword that takes a number has none, so it is read as 1",
        "each_turn": 'it does not say when in the turn, so it is read as "at the start of your turn"',
        "recurs_each_turn": "it does not say when in the turn, so it is read as when its player's starts",
        "create_card": "it does not say where the card comes from, so a token of it is made",
        "healing_boosted": "it is read as more healing for your cards, whoever's effect heals them",
        "player_heals": "it is read as any healing during that player's turn, whoever's effect it is",
        "pays_counter": "it is read as any loss, and not only a payment",
        "grant_when": "it does not say for how long, so it is read as for that battle",
        **dict.fromkeys(_DEFINITIONS, "the words after the keyword are read as all that it does"),
    }

    def __init__(self) -> None:
        self.synonyms = (self.own_synonyms, SYNONYMS)

    # What a game says

    def token(self, name: str, kinds: Sequence[str], numbers: Mapping[str, int]) -> Face:
        """`kinds` are what its text calls it, and `numbers` are those that it gives, by stat."""
        raise NotImplementedError

    def holder(self, face: Face) -> Node:
        """The card that a sentence with no subject is about."""
        return SELF

    def timed(self, face: Face, action: Node) -> Node:
        return shaping.timed(action, self.terms[terms.UNIT])

    def adapted(self, face: Face, ability: Node) -> list[Node]:
        """The last word on each ability."""
        return [ability]

    # The steps of compiling

    def reworded(self, line: str, card: Printed, names: Sequence[str], lift: Lift) -> str:
        quantities.check_tokens(line)
        line = rewording.with_player_named(line, hurt=self.hurts_players)
        line = rewording.reworded(line, card.name, names, lift, self.nouns)
        quantities.check_wording(line)
        return line if card.type in self.never_in_play else pronouns.with_subjects_named(line)

    def check_sentence(self, sentence: str, abilities: Sequence[Node]) -> None:
        pronouns.check_plural(sentence, abilities)
        checks.check_condition_reaches(sentence, abilities)

    def opening(self, sentence: str, before: str, ability: Node, card: Printed) -> str:
        return pronouns.settled(sentence, before, ability, self.bearers.get(card.type))

    def reading(self, read: Any) -> Any:
        if any(isinstance(part, Timed) for part in parts(tuple(flat([read])))):
            raise SenselessError("that cannot be made to last for a time")
        return terms.in_terms(terms.rewritten(read, shaping.with_shared_duration), self.terms)

    def sense(self, read: Any) -> Any:
        return terms.rewritten(tuple(flat([read])), _plainest)

    def begins_ability(self, sentence: str, read: Node) -> bool:
        if re.match(r"It has [+-]\d.* for each ", sentence):
            return True
        if _POINTS_BACK.search(sentence.partition(" for each ")[0]):
            return False
        match read:
            case ("effect", ("for_each" | "for_each_of", _, ("give", ("cards", *_), _) as gift)):
                return self.begins_ability(sentence, ("effect", gift))
            case ("effect", ("give", who, given)) if not _AS_IT_HAPPENS.search(sentence):
                group = (described := description(who)) is not None and described.how_many is None
                grows = all(trait[0] != "boost" or not isinstance(trait[2], int) for trait, _ in given)
                own = who == SELF or who[0] == "attached_unit"
                group = group or all(
                    trait[0] == "costs" and trait[3:] == (None,) and trait[2] for trait, _ in given
                )
                if all(until == durations.SOURCE_LEAVES for _, until in given):
                    return group or own or who[0] in PLAYERS
                return not any(until for _, until in given) and (group or (own and (grows or who != SELF)))
        return bool(_EVERY_TURN.match(sentence)) or bool(
            re.search(r"\bat the (start|end) of (your|each) (turn|round)$", sentence)
        )

    def is_about_playing(self, sentence: Node) -> bool:
        match sentence:
            case ("effect", ("if", _, then)):
                return self.is_about_playing(then if then[0] == "effect" else ("effect", then))
            case ("effect", ("give", ("self",), given)):
                return all(trait[0] in ("costs", "keyword") or trait[0] == "proof" for trait, _ in given)
        return False

    def on_a_spell(self, ability: Node) -> list[Node]:
        match ability:
            case ("when", ((_, event, subject, other, None),), action) if event in _OWN_ARRIVAL and SELF in (
                subject,
                other,
            ):
                return [("spell", action)]
            case ("activated", prices, action) if prices and prices[0][0] != "only_if":
                return [abilities.extra_cost(prices), ("spell", action)]
        return [ability]

    def joined(self, ability: Node) -> Node:
        return ability if uses(ability, *LAYS_OUT) else terms.rewritten(ability, shaping.with_the_rest_named)

    def finished(self, face: Face, spell: bool, warnings: list[str]) -> Face:
        if spell:
            face = replace(face, abilities=tuple(_with_price_apart(face.abilities)))
        lined = [(n, self.timed(face, each[1]) if each[0] == "bare" else each) for n, each in face.abilities]
        for at, text in enumerate(face.text):
            warnings += doubts.of_a_line(text, [each for n, each in lined if n == at])
            warnings += quantities.bare_singulars(text, [each for n, each in lined if n == at])
        of_the_spell = self._referents(None)
        done: list[shaping.Lined] = []
        for line, ability in shaping.with_limits(lined, spell=spell):
            ability = shaping.priced(ability) if ability[0] == "activated" else ability
            warnings += doubts.of_an_ability(ability)
            own = spell and ability[0] in ("spell", "extra_cost")
            referents = of_the_spell if own else self._referents(self.holder(face))
            referents.never_in_play = self.never_in_play
            referents.follows_a_choice = not own and any(pronouns.has_picked_one(each) for _, each in done)
            referents.follows_a_removal = any(pronouns.has_removed_one(each) for _, each in done)
            ability = referents.ability(shaping.as_standing_rule(ability))
            warnings += referents.assumed
            ability = shaping.completed(ability, self.terms[terms.HEALTH])
            if self.counts_health_left:
                ability = shaping.with_health_left(ability, self.terms[terms.HEALTH])
            done += [(line, each) for each in self.adapted(face, ability)]
        for line, ability in done:
            checks.check_settled(ability, self.never_in_play)
            checks.check_replaces(ability, face.text[line])
            quantities.check_counts(ability)
        checks.check_difference(face.text, tuple(ability for _, ability in done))
        if terms.EXILED in parts(face.abilities) and not uses(face.abilities, "exile"):
            raise SenselessError("it speaks of cards that nothing before it has named")
        if face.type in self.bearers and any(_dies_with_counters(ability) for _, ability in done):
            raise SenselessError("a card's counters are gone by the time that it has left play")
        return self._with_tokens(face, done)

    def _referents(self, holder: Node | None) -> Referents:
        return Referents(holder, self.terms[terms.UNIT], self.terms[terms.GRAVE], one_sided=self.one_sided)

    def _with_tokens(self, face: Face, lined: Sequence[shaping.Lined]) -> Face:
        tokens: dict[str, Face] = {}

        def made(part: Any) -> Any:
            match part:
                case ("card_token", name):
                    model = next((each for each in face.tokens if each.name == name), None)
                    if model is None or self.terms[terms.HEALTH] not in model.stats:
                        raise SenselessError(
                            'it does not say where from. A token needs its numbers, as in "a 1/1 Rat",'
                            " or the name of a playable card that makes no tokens"
                        )
                    token = replace(model, name=f"{name} token")
                    tokens[token.name] = token
                    return ("token", token.name)
                case ("token", str() as kind, tuple() as said):
                    numbers = dict(said)
                    further = [word.title() for word in numbers.pop("kinds", ())]
                    # An Alien Hatchling is an Alien. A kind's last word already counts by itself.
                    kinds = [kind, *(word for word in kind.split()[:-1] if word.istitle()), *further]
                    if not numbers.get(self.terms[terms.HEALTH]):
                        raise SenselessError("a token needs its health, which is at least 1")
                    pair = (
                        f"{numbers.get(self.terms[terms.ATTACK_STAT], 0)}/{numbers[self.terms[terms.HEALTH]]}"
                    )
                    token = self.token(
                        " ".join(filter(None, (pair, kind, *further, "token"))),
                        list(filter(None, dict.fromkeys(kinds))),
                        numbers,
                    )
                    tokens[token.name] = token
                    return ("token", token.name)
            return part

        abilities = tuple((line, terms.rewritten(ability, made)) for line, ability in lined)
        return replace(face, abilities=abilities, tokens=tuple(tokens.values()))


def _with_price_apart(lined: Sequence[shaping.Lined]) -> Iterator[shaping.Lined]:
    """A spell that begins "Pay 2 life." cannot be played without."""
    for line, ability in lined:
        match ability:
            case ("spell", ("effect", ("pay", *price), then, *rest)) if then[0] != "if":
                yield line, abilities.extra_cost([("lose", *price)])
                yield line, ("spell", ("effect", then, *rest))
            case _:
                yield line, ability


def _dies_with_counters(ability: Node) -> bool:
    leaves = ability[0] == "when" and any(each[1] in ("destroyed", "leaves") for each in ability[1])
    pays = ability[0] == "activated" and any(price[0] in ("destroy", "exile") for price in ability[1])
    return (leaves or pays) and uses(ability, "counters", "with_counters")


def _plainest(part: Any) -> Any:
    match part:
        case ("effect", *steps):
            flat = [one for step in steps for one in (step[1:] if step[0] == "effect" else [step])]
            return flat[0] if len(flat) == 1 else ("effect", *_merged(flat))
        case ("cards", noun, count, filters):
            return ("cards", noun, count, frozenset(filters))
        case ("cant_be_targeted", sources):
            return ("proof", "targeted", sources)
        case ("fit", cards, filters):
            return ("fit", cards, frozenset(filters))
        case ("static", None, ("self",), traits):
            return traits[0] if len(traits) == 1 else traits
    return part


def _merged(steps: Sequence[Node]) -> list[Node]:
    """Two grants in a row to the same card are one."""
    found: list[Node] = []
    for step in steps:
        if found and found[-1][:2] == step[:2] and step[0] == "give" and step[1][0] != "cards":
            found[-1] = (*step[:2], (*found[-1][2], *step[2]))
        else:
            found.append(step)
    return found
