"""Words a fact for a story as a player would, where its own text is only a record of the table."""

from domain.table.facts import CardLine, Move
from domain.views.log import LogWriter
from domain.views.narration import Narrator
from replay.story import Happening


def worded(narrator: Narrator, happening: Happening) -> str:
    fact = happening.fact
    if fact.kind == "move":
        return _move(narrator, happening, fact)
    if fact.kind == "count" and fact.counter.endswith(f".{narrator.layout.score}"):
        return f"{narrator.counter(fact.counter)} is now {fact.value}."
    if fact.kind == "mark" and len(happening.cards) == 1 and (name := happening.cards[0].name):
        if fact.value is True:
            return f"{name} is {fact.mark}."
        if fact.value == 0 and fact.mark in narrator.layout.card.countdowns:
            return f"{name} counts down to 0."
    return str(happening.narrated["text"])


def _move(narrator: Narrator, happening: Happening, move: Move) -> str:
    """As the log has it, which does not speak of the zones that a card only passes through."""
    name, zone = happening.narrated.get("name"), narrator.zone(move.to_zone)
    if host := _host_that_left(happening, move):
        return f"{name or 'A card'} was under {host}, and goes with it to {zone}."
    # The log names a new host from the table, which has moved on since.
    if "under" in (move.marks or ()):
        return f"{name or 'A card'} goes under another card."
    log = LogWriter(narrator)
    log.move(move, name, happening.narrated["text"])
    told: list[str] = [line["text"] for line in log.lines(narrator.table.facts)]
    # The story quotes the card that did it, so the log's heading for that is not needed.
    by = f"{source.card}: " if isinstance(source := move.cause.source, CardLine) else ""
    return told[0].removeprefix(by) if told else f"{name or 'A card'} goes to {zone}."


def _host_that_left(happening: Happening, move: Move) -> str | None:
    """The name of the card that this one lay under, if the two go the same way together."""
    under = happening.cards[0].marks.get("under") if happening.cards else None
    earlier = happening.before
    while under and earlier and earlier.fact.kind == "move":
        if earlier.fact.card == under[0] and earlier.fact.to_zone == move.to_zone:
            return earlier.narrated.get("name")
        earlier = earlier.before
    return None
