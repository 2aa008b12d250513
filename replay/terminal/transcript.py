"""A match, and the answers about it, as lines of plain English. The lines are not yet escaped."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from domain.match.clocks import duration
from domain.match.events import KINDS, Ruled
from domain.table.face import Face
from domain.table.seats import SEATS, Names
from domain.views.perspective import Perspective
from domain.views.to_json import Json, calls_json
from replay.sight import NoSuchError, names_of
from replay.story import Story, since

_FACT = re.compile(r"(?:([0-9]{1,9})\.)?([0-9]{1,9})").fullmatch


def transcript(story: Story, *, details: bool = False) -> Iterator[str]:
    """The log, or with `details` every event and every fact."""
    viewer = story.seen.viewer
    yield f"Match {story.seen.state.id}, as {names_of(story.log).get(viewer, f'the {viewer}')} saw it."
    for seq in range(1, len(story.events) + 1):
        if details:
            yield ""
        yield from event_details(story, seq) if details else event_lines(story, seq)


def event_lines(story: Story, seq: int) -> Iterator[str]:
    """Each after the number of its event, or of the fact in it that `why` has most to say of."""
    event = story.events[seq - 1]
    facts, banner = {fact["n"]: fact for fact in event["facts"]}, KINDS[event["kind"]].banner
    for line in event["lines"]:
        if line["kind"] == "turn":
            yield from ("", f"{line['text']}{since(event)}")
            continue
        told = max((facts[n] for n in line["facts"] if n in facts), key=_weight, default=None)
        number = f"{seq}.{told['n']}" if told else f"#{seq}"
        indent = "  " * (line["kind"] == "effect")
        yield f"{number:>8}{since(event)}  {indent}{banner * (line['kind'] != 'result')}{line['text']}"
    yield from (f"{'':>8}  {line}" for line in _aftermath(story, seq))


def _weight(fact: Json) -> tuple[bool, bool, int]:
    return fact.get("verb") in ("destroyed", "wins", "draw"), fact["kind"] in ("note", "move"), fact["n"]


def event_details(story: Story, seq: int) -> Iterator[str]:
    event, choice = story.events[seq - 1], story.choice(seq)
    left = (event["clocks"] or {}).get(event["actor"])
    clock = "" if left is None else f", with {duration(left)} left"
    took = f" (after {duration(choice['seconds'])}{clock})" if "seconds" in choice else ""
    if "prompt" in choice:
        yield f"#{seq}{since(event)} {story.seen.narrator.names[event['actor']]} is asked: {choice['prompt']}"
    else:
        yield f"#{seq}{since(event)} {event['time'][:19].replace('T', ' ')} UTC"
    yield f"  {KINDS[event['kind']].banner}{event['text']}{took}"
    for text, alike in groupby(event["facts"], key=lambda fact: fact["text"]):
        first, *others = alike
        again = f" ({len(others) + 1} times, to {seq}.{others[-1]['n']})" if others else ""
        yield f"    {seq}.{first['n']}{since(event)} {text}{again}"
    undone = " That was later undone." if "abandoned" in event else ""
    yield from (f"  {line['text']}{undone}" for line in event["lines"] if line["kind"] == "result")
    if "call" in event:
        yield f"  A judge is called: {event['call']}"
    yield from (f"  {line}" for line in _aftermath(story, seq))


def _aftermath(story: Story, seq: int) -> Iterator[str]:
    event, before = story.events[seq - 1], story.events[max(seq - 2, 0)]
    if "to" in event:
        yield f"The table is again as it was after event {event['to']}. The play since then is abandoned."
    if (event["status"] == "paused") != (before["status"] == "paused") and not event["result"]:
        yield "The match is paused." if event["status"] == "paused" else "The pause is over."
    if event["result"] and not before["result"]:
        yield "The match is over."
    if "disclosed" in event:
        yield "The hidden cards and the seed are disclosed."


def fact_number(text: str, at: int) -> tuple[int, int]:
    """Reads "41.230" as fact 230, in event 41. With no event, it is in event `at`."""
    if (found := _FACT(text)) is None:
        raise NoSuchError("Give a fact's number as the transcript shows it, such as 41.230.")
    return int(found[1] or at), int(found[2])


def heading(seen: Perspective) -> str:
    """Where the match stands, with the counters that are no player's."""
    state = seen.state
    parts = [f"After event {state.version}", state.status]
    if state.best_of > 1 or state.game_number > 1:
        parts += [f"game {state.game_number}", "score {p1} to {p2}".format(**state.score)]
    names, counters = seen.narrator.names, seen.table.counters.items()
    parts += [f"{name} {names.get(value, value)}" for name, value in counters if "." not in name]
    return ", ".join(parts)


def state_lines(seen: Perspective) -> Iterator[str]:
    """The clocks, the open calls and the penalties that stand."""
    state, names = seen.state, seen.narrator.names
    if (left := state.clocks.left) is not None:
        running = state.decider if state.status == "playing" else None
        clocks = (
            f"{names[seat]} {duration(left[seat] / 1000)}{' (running)' * (seat == running)}" for seat in SEATS
        )
        yield f"Clocks: {', '.join(clocks)}"
    for call in calls_json(state):
        message = f": {call['message']}" if call["message"] else ""
        yield f"Open call by {names.get(call['by'], 'the server')}, at event {call['seq']}{message}"
    for penalty in state.penalties:
        yield f"Penalty for {names[penalty.seat]}, at event {penalty.seq}: {penalty.kind.replace('_', ' ')}"


def face_lines(face: Face) -> Iterator[str]:
    stats = {name: " and ".join(map(str, v)) if isinstance(v, tuple) else v for name, v in face.stats.items()}
    parts = [face.type, *(f"{name} {value}" for name, value in stats.items() if value != "")]
    yield f"{face.name} ({', '.join(parts)})"
    for number, line in enumerate(face.text, 1):
        yield f"  {number}. {line}"


def source(because: Json) -> str:
    if because.get("rule") == "ruling":
        return "a judge's ruling"
    where = f"rule {because['rule']}" if "rule" in because else f"{because['card']}, line {because['line']}"
    return f"{where}: {because['text']}" if because["text"] else where


def choice_lines(choice: Json, names: Names) -> Iterator[str]:
    if "prompt" not in choice:
        yield f"#{choice['event']}{since(choice)} {choice['text']}"
        return
    yield f"#{choice['event']}{since(choice)} {names[choice['actor']]} was asked: {choice['prompt']}"
    yield f"  by {source(choice['because'])}"
    for option in choice.get("options", ()):
        yield f"  [{'x' if option['id'] in choice['chose'] else ' '}] {option['label']}"
    if "options" not in choice:
        yield f"  Only {names[choice['actor']]} and a judge see the options."
    elif not choice["chose"]:
        yield "  Nothing was chosen."
    yield f"  Answered at {choice['time'][11:19]} UTC, after {duration(choice['seconds'])}."


def why_lines(answer: Json) -> Iterator[str]:
    yield from answer["story"]
    yield ""
    yield from _chain_lines(answer["chain"])
    if answer["cut"]:
        yield f"and so on: only the nearest {len(answer['chain']) - 1} causes are given."
    if answer["hits"]:
        yield "The damage:"
    for hit in answer["hits"]:
        yield f"  {fact_line(hit)} That makes {hit['total']}."
        yield f"    by {source(hit['because'])}"
        if hit["terms"]:
            yield f"    as {' '.join(term['text'] for term in hit['terms']).removeprefix('+ ')}"
        if choice := hit["choice"]:
            yield f"    {'aimed' if hit['aimed'] else 'set going'} by #{choice['event']}: {choice['text']}"
    if answer["sums"]:
        yield "The numbers:"
    for found in answer["sums"]:
        causes = found["causes"]
        if found["fresh"]:
            yield f"  {found['text']}, from:"
            yield from (f"    {line}" for line in _chain_lines(causes))
        else:
            yield f"  {found['text']}" + (" (see {event}.{n})".format(**causes[0]) if causes else "")
    *later, first = answer["choices"]
    yield f"It began with #{first['event']}: {first['text']}"
    for choice in reversed(later):
        yield f"Then came #{choice['event']}: {choice['text']}"
    for ruling in answer["rulings"]:
        words = "." if ruling in answer["choices"] else f": {ruling['text']}"
        which = f"#{ruling['event']}{since(ruling)}"
        yield f"This is not ordinary play. It comes from the ruling at {which}{words}"


def why_not_lines(answer: Json, names: Names) -> Iterator[str]:
    asked = answer["decision"]
    yield f"After event {answer['at']}, {names[asked['seat']]} is asked: {asked['prompt']}"
    for option in answer["options"]:
        yield f"On offer: {option['label']}"
    for reason in answer["reasons"]:
        yield reason["text"]
        yield f"  by {source(reason['because'])}"
    if not (answer["options"] or answer["reasons"]):
        yield "Nothing stands in its way."


def _chain_lines(chain: list[Json]) -> Iterator[str]:
    for depth, link in enumerate(chain):
        yield f"{'set off by ' * bool(depth)}{link['event']}.{link['n']}{since(link)} {link['text']}"
        yield f"  by {source(link['because'])}"


def fact_line(fact: Json) -> str:
    """A fact that is shown away from its event, which must not pass for ordinary play that stands."""
    ruled = Ruled.banner if "ruling" in fact else ""
    return f"{fact['event']}.{fact['n']}{since(fact)} {ruled}{fact['text']}"


def history_lines(answer: Json, names: Names) -> Iterator[str]:
    for card in answer["cards"]:
        name = card["name"] or "A card that was never read"
        owner = names[card["owner"]]
        yield f"{name}, {owner}'s in game {card['game_number']} ({', '.join(card['handles'])})"
        for fact in card["facts"]:
            yield f"  {fact_line(fact)}"
        if card["zone"] is None:
            yield "  After that it was out of sight."


def difference_lines(answer: Json) -> Iterator[str]:
    yield f"From event {answer['from']} to event {answer['to']}:"
    changes = [change for part in ("match", "counters", "zones", "cards") for change in answer[part]]
    for text, times in Counter(change["text"] for change in changes).items():
        yield f"  {text}" + (f" ({times} cards)" if times > 1 else "")
    if not changes:
        yield "  Nothing changed."
    for ruling in answer["rulings"]:
        yield f"  {Ruled.banner}#{ruling['event']}{since(ruling)} {ruling['text']}"
