"""The answer to "why not?" in English and JSON, worded from one viewer's table."""

from collections.abc import Sequence

from domain.cards.compiler.readback import speaker
from domain.engine.decision import Player
from domain.engine.obstacles import Obstacle, RuledOut
from domain.engine.phrases import ATTEMPTS
from domain.games import ruleset
from domain.table.table import Card, Zone
from domain.views.perspective import Perspective
from domain.views.to_json import Json, handle_id

_YOU = {"": "you", "has": "you have", "is": "you are", "'s": "your"}


class _Person:
    """A seat, as it is spoken of to the viewer."""

    def __init__(self, seat: str, seen: Perspective) -> None:
        self._name = None if seat == seen.viewer else seen.narrator.names[seat]

    def __format__(self, form: str) -> str:
        if self._name is None:
            return _YOU[form]
        return f"{self._name}{form}" if form == "'s" else f"{self._name} {form}".rstrip()


class ReasonWriter:
    def __init__(self, seen: Perspective, card: Card) -> None:
        self._seen = seen
        self._card = card
        self._rules = ruleset(seen.state.game)

    def reasons(self, found: Sequence[RuledOut]) -> list[Json]:
        """One obstacle that stands between the card and several others is one reason."""
        groups: dict[tuple[object, ...], list[RuledOut]] = {}
        for each in found:
            role = (each.card is self._card, each.target is None)
            key = (self._action(each), role, each.obstacle.because, self._clause(each.obstacle))
            groups.setdefault(key, []).append(each)
        return [self._reason(group) for group in groups.values()]

    def _action(self, ruled_out: RuledOut) -> str:
        return self._rules.game.action_of(ruled_out.verb)

    def _reason(self, group: Sequence[RuledOut]) -> Json:
        first, action = group[0], self._action(group[0])
        cards = list(dict.fromkeys(each.card for each in group))
        targets = list(dict.fromkeys(each.target for each in group if each.target is not None))
        attempt = self._rules.layout.attempts.get(action) or ATTEMPTS.get(action) or action.replace("_", " ")
        said = f"{self._either(cards)} can't {attempt} {self._either(targets)}".rstrip()
        others = targets if first.card is self._card else cards
        return {
            "action": action,
            "because": self._seen.json.source(first.obstacle.because),
            "text": f"{said[:1].upper()}{said[1:]}: {self._clause(first.obstacle)}.",
            "others": [handle_id(each.handle) if isinstance(each, Card) else each.seat for each in others],
        }

    def _either(self, entities: Sequence[Card | Player]) -> str:
        names = list(dict.fromkeys(format(self._worded(each)) for each in entities))
        return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))

    def _clause(self, obstacle: Obstacle) -> str:
        clause = obstacle.words.format(*map(self._worded, obstacle.values))
        if isinstance(line := obstacle.because, str):
            return clause
        whose = "" if obstacle.owner is None else format(self._worded(obstacle.owner), "'s") + " "
        cited = f"line {line.line + 1} of {whose}{line.card}"
        return f"{clause} ({cited})" if clause else f"{cited} forbids it"

    def _worded(self, value: object) -> object:
        seen = self._seen
        match value:
            case Player():
                return _Person(value.seat, seen)
            case Card():
                return seen.narrator.name(value.handle)
            case Zone():
                whose = format(_Person(value.owner, seen), "'s")
                return f"{whose} {self._rules.layout.titles.get(value.name, value.name)}"
            case tuple():
                return speaker(self._rules)(value)
        return value
