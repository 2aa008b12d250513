"""Shows a player the second step of a choice before they send the first, so that they can still go back."""

from domain.games import ruleset
from domain.match.events import shared_event
from domain.match.match import Match, Stamp
from domain.match.record import Record
from domain.match.referee import RulesCrashError
from domain.table.facts import Fact
from domain.views.cache import perspective_of
from domain.views.to_json import Json


def next_step(match: Match, seat: str, decision: str, option: str) -> Json | None:
    """The question that goes on from an option, if it is in the layout's `first_steps` and one comes."""
    trial = _after_first_step(match, seat, decision, option)
    return None if trial is None else perspective_of(trial, seat, trial.version).json.decision()


def next_hint(match: Match, seat: str, decision: str, option: str) -> Json | None:
    """What the bot would answer to that question."""
    trial = _after_first_step(match, seat, decision, option)
    return None if trial is None else hint(trial)


def hint(match: Match) -> Json:
    # The luck is public, so the hint tells nothing of the seed, and asking again gives the same one.
    _, decision, choose = match.bot_choice(match.version)
    return {"decision": decision, "choose": choose}


def _after_first_step(match: Match, seat: str, decision: str, option: str) -> Match | None:
    """The answer is tried on a copy, so it is refused just as the real one would be."""
    trial = match.copy()
    trial.state.keys[seat] = None
    try:
        chance = trial.referee.game().chance if trial.state.in_game else None
    except RulesCrashError:
        return None
    draws = chance and chance.draws
    record = trial.act(seat, decision, [option], Stamp(match.records[-1].header.time))
    asked, following = match.state.asked, trial.state.asked
    assert asked and asked.options
    first = asked.options[int(option.removeprefix("o")) - 1]
    expected = ruleset(match.state.game).layout.first_steps.get(first.verb)
    if not (trial.state.status == "playing" and following and following.seat == seat):
        return None
    if following.prompt.verb != expected or not isinstance(following.source, str):
        return None
    if chance is None or chance.draws != draws or not _tells_nothing(record, first.card):
        return None
    return trial


def begins_a_choice(match: Match, option: str) -> bool:
    """Whether an option of the open decision may have a next step."""
    asked = match.state.asked
    if not (asked and asked.options):
        return False
    return (
        asked.options[int(option.removeprefix("o")) - 1].verb in ruleset(match.state.game).layout.first_steps
    )


def _tells_nothing(record: Record, card: int | None) -> bool:
    """Whether the rules did no more than put the chosen card down and have it paid for."""

    def foreseeable(fact: Fact) -> bool:
        if fact.kind == "move":
            return fact.card == card
        if fact.kind == "show":
            return [shown.card for shown in fact.cards] == [card]
        by_a_rule = isinstance(fact.cause.source, str)
        return fact.kind == "mark" or (by_a_rule and fact.kind in ("count", "note", "hide"))

    return all(map(foreseeable, shared_event(record).then.facts))
