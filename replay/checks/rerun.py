"""Executes every event of a whole file again, under the pinned rules, and says where they differ."""

from collections.abc import Sequence
from itertools import zip_longest

from domain.engine.settings import FORMAT, settle_options
from domain.games import ruleset
from domain.match.events import Acted, read_event
from domain.match.match import Match
from domain.match.outcome import Outcome
from domain.match.record import Body, Record, pack, unpack
from domain.match.referee import RulesCrashError
from domain.match.refusal import RefusedError
from domain.match.state import MatchState
from domain.match.terms import BEST_OF, settle_clock, settle_organised_event
from domain.table.seats import JUDGE, SEATS
from domain.views.perspective import Perspective
from replay.checks.cpu_budget import CpuBudget
from replay.checks.report import ALTERED, RULES_DIFFER, Report
from replay.matchfile import MatchFile, NewerError, UnreadableError, making_sense

MOST_RETRIED = 10
"""Trying a crashed action again means playing the game again up to it."""
MOST_LINES = 12


def check_rules(report: Report, file: MatchFile, budget: CpuBudget) -> MatchState | None:
    """Returns where the match ends up, if the rules could follow it that far."""
    first = file.records[0]
    with making_sense("event 1"):
        created = first.body()
        if fault := _creation_fault(first, created):
            report.fails("rules", f"Event 1 cannot have happened: {fault}.", RULES_DIFFER, 1)
            return None
        match = Match.opened_by(first)
    crashes = 0
    for record in file.records[1:]:
        seq, actor, kind = record.header.seq, record.header.actor, record.header.kind
        budget.charge_to(seq)
        with making_sense(f"event {seq}"):
            body = file.body(seq)
            event = read_event(kind, body)
            try:
                then = match.referee.decide(event, actor, record.header.time)
                if kind == "crashed":
                    crashes += 1
                    _retry(report, match, record, body, again=crashes <= MOST_RETRIED)
                if then.stored == body["then"]:
                    # The two are equal, and the rules' own outcome need not be read into named types.
                    event.then = then
                    match.apply(record, event)
                    continue
                match.referee.require_storable(then.stored)
                _differ(report, match, record, then.stored)
            except RefusedError as refusal:
                _differ(report, match, record, f"The rules refuse it: {refusal}")
            except RulesCrashError as crash:
                _differ(report, match, record, f"The rules fail on it: {crash}")
            return None
    rules = f"{ruleset(created['game']).title}, revision {created['revision']}"
    report.holds("rules", f"Every event, executed again under {rules}, has the outcome in the log.")
    if match.state.result is None:
        text = "The match has no end, yet only a finished one is exported whole: events were cut off."
        report.fails("ending", text, ALTERED, file.version + 1)
    return match.state


def _creation_fault(record: Record, created: Body) -> str | None:
    rules = ruleset(created["game"])
    if created["revision"] > rules.revision:
        raise NewerError(f"was played under revision {created['revision']} of {rules.title}")
    if unknown := [name for name in created["options"] if name not in rules.settings]:
        raise NewerError(f'was played with the option "{unknown[0]:.60}"')
    if (record.header.actor, record.header.kind) != ("admin", "created") or created["then"] != {}:
        return "a match begins with its creation by the admin, and nothing else"
    if created["revision"] not in range(1, rules.revision + 1):
        return "there is no such revision of the rules"
    if created["format"] not in range(1, FORMAT + 1):
        return "there is no such format"
    if created["best_of"] not in BEST_OF:
        return "a match is the best of 1, 3 or 5 games"
    try:
        settle_options(rules.settings_of(created["revision"], created["format"]), created["options"])
        for term, settle in (("clock", settle_clock), ("event", settle_organised_event)):
            if settle(created[term]) != created[term]:
                return f"no server writes the {term} in that way"
    except (ValueError, RefusedError) as error:
        return str(error).removesuffix(".")
    return None


def _retry(report: Report, match: Match, record: Record, body: Body, *, again: bool) -> None:
    """A crash that does not happen here is no fault of the file: mending one changes no recorded outcome."""
    seq, actor = record.header.seq, record.header.actor
    if actor not in SEATS:
        raise RefusedError("not_a_seat", "Only a player's action can crash.")
    if not again or "decision" not in body:
        return
    spare = Match.opened_by(match.records[0])
    for earlier in match.records[1:]:
        spare.apply(earlier)
    try:
        spare.referee.require_storable(
            spare.referee.decide(Acted.read(body), actor, record.header.time).stored
        )
    except RulesCrashError:
        report.notes("crash", f"The action of event {seq} crashes these rules too.")
    else:
        text = "Either they were mended since, or the server turned down a lawful move."
        report.notes("crash", f"The action of event {seq} does not crash these rules. {text}")


def _differ(report: Report, match: Match, record: Record, then: Body | str) -> None:
    header, logged = record.header, record.body()["then"]
    left = _in_words(match.records, record, logged)
    if isinstance(then, str):
        right = [then]
        actor = report.players.get(header.actor, header.actor)
        text = f"Event {header.seq} ({header.kind}, by {actor}) cannot have happened. {then}"
    else:
        right = _in_words(match.records, record, then)
        if left == right:
            left, right = _as_stored(logged), _as_stored(then)
        same = next((n for n, (a, b) in enumerate(zip_longest(left, right)) if a != b), 0)
        left, right = left[same:], right[same:]
        text = f"At event {header.seq}, the rules give another outcome than the log."
    report.outcomes = {"logged": _shortened(left), "rules": _shortened(right)}
    report.fails("rules", text, RULES_DIFFER, header.seq)


def _in_words(before: Sequence[Record], record: Record, then: Body) -> list[str]:
    seen = Perspective(JUDGE)
    try:
        with making_sense("the outcome"):
            for earlier in before:
                seen.witness(earlier)
            seen.narrates = True
            seen.witness(Record(record.header, record.packed_header, pack({**record.body(), "then": then})))
            narrated = seen.narrated[-1]
            lines = [str(fact["text"]) for fact in narrated["facts"]]
            if back := Outcome.read(then).back:
                lines.insert(0, f"The match goes back to event {back.to}.")
            if ended := narrated.get("game_result") or narrated["result"]:
                lines.append(ended["text"])
            if asked := narrated["decision"]:
                lines.append(f"{seen.narrator.names[asked['seat']]} is asked: {asked['prompt']}")
                lines += [f"Option: {option['label']}" for option in asked["options"]]
            return lines
    except UnreadableError:
        return _as_stored(then)


def _as_stored(then: Body) -> list[str]:
    then = unpack(pack(then))
    facts = [repr(fact) for fact in then.get("facts", ())]
    return facts + [f"{name}: {value!r}" for name, value in then.items() if name != "facts"]


def _shortened(lines: list[str]) -> list[str]:
    rest = [f"... and {len(lines) - MOST_LINES} more"] if len(lines) > MOST_LINES else []
    return [line[:300] for line in lines[:MOST_LINES]] + rest or ["(nothing more)"]
