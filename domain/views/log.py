"""Tells an event as a player would: a line for what was done and what came of it.

A line rests on one event and the viewer's table, so it reads the same whenever and wherever it is worded.
Every viewer pays for this on every move, so a fact that is no news is dropped before any wording is done.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from domain.engine.phrases import LOG, TAILS
from domain.table.facts import Count, Fact, Mark, Move, Note, Show, Source, build
from domain.table.layout import Sentence
from domain.table.seats import EVERYONE, READER, SEATS
from domain.views.blanks import keyed
from domain.views.narration import Narrator

Line = dict[str, Any]
"""Its `kind`, its `text`, and the numbers of the `facts` behind it."""

_MOST_SENTENCES = 4
"""In a line. What else came of the same deed goes on in the next."""
_MOST_SHOWN = 4
"""More cards than this are only counted, since a search shows a whole deck."""
_BOOSTED = ("{cards} gets {value}.", "{cards} get {value}.")
_GAINS = ("{cards} gains: {value}.", "{cards} gain: {value}.")
_BECOMES = ("{cards} is {value}.", "{cards} are {value}.")
_BEARS = ("{cards} has {value}.", "{cards} have {value}.")
_GOES = ("{cards} goes to {zone}.", "{cards} go to {zone}.")


class _Shared(NamedTuple):
    """The last sentence, which the next fact joins if it differs only in its cards."""

    sentence: Sentence
    source: Source
    blanks: dict[str, object]
    cards: list[str | None]
    length: int


class LogWriter:
    """Is given each fact of an event, with its own words, before it is applied. Then it has the `lines`."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._table = narrator.table
        self._style = narrator.layout.log
        self._keywords = narrator.layout.guide.keywords
        self._lines: list[Line] = []
        """Until they are asked for, each has under "facts" only the number of its first."""
        self._sentences = 0
        """In the last line."""
        self._teller: str | None = None
        """The card whose text the last line is about."""
        self._last: Fact | None = None
        """The fact of the last sentence."""
        self._shared: _Shared | None = None
        self._untold: int | None = None
        """The first note since the last sentence that got none. It leads up to the next."""
        self._targeted: list[Note] = []
        """News only while nothing has yet been done to them."""
        self._destroyed: list[int] = []
        """Where these cards go needs no saying."""
        self._no_news: set[tuple[Source, str]] = set()
        """The counters that have been found to be no news, each with what changes it."""
        self._setting_up = False

    def dealing(self, fact: Fact, text: str) -> None:
        if fact.kind == "begin":
            self._say(fact, "The cards are dealt.")
            self._setting_up = True
        elif fact.kind in ("shuffle", "reshuffle") and not self._setting_up:
            self._say(fact, text)

    def move(self, move: Move, name: str | None, text: str) -> None:
        if self._setting_up or move.card in self._destroyed:
            return
        rule, zones, own = move.cause.source, self._table.zones, self._style.moves
        origin, zone = zones[move.from_zone].name, zones[move.to_zone]
        if rule == "ruling":
            self._say(move, text)
            return
        to, narrator = zone.name, self._narrator
        if (sentence := own.get((rule, to))) is None and (sentence := own.get((origin, to))) is None:
            sentence = own.get(("", to), LOG.moves.get((origin, to)) or LOG.moves.get((origin, ""), _GOES))
        if not sentence:
            return
        where = narrator.zones[zone.key]
        blanks: dict[str, object] = {
            "player": narrator.names[zone.owner],
            "zone": f"the bottom of {where}" if move.bottom else where,
            "hidden": ", face down" if move.readers != zone.readers else "",
            "slot": None,
            "host": None,
            "countdown": 0,
        }
        for mark, value in move.marks.items() if move.marks else ():
            if mark == "slot":
                blanks["slot"] = value
            elif mark == "under":
                blanks["host"] = narrator.name(value)
            elif mark in narrator.layout.card.countdowns:
                blanks["countdown"] = value
        self._share(move, sentence, blanks, [name])

    def note(self, note: Note, text: str) -> None:
        verb, source, own, narrator = note.verb, note.cause.source, self._style.notes, self._narrator
        if verb in TAILS and self._finishes_the_last(note):
            line = self._lines[-1]
            line["text"] = line["text"][:-1] + narrator.fill(TAILS[verb], note)
            self._last, self._untold = note, None
            return
        if (phrase := own.get((source, verb))) is None:
            phrase = own.get(("", verb), LOG.notes.get(("", verb)))
        if verb == "destroyed" and note.card is not None:
            self._destroyed.append(note.card)
        if phrase is None:
            self._say(note, text)
        elif isinstance(phrase, tuple):
            self._share(note, phrase, {"player": narrator.player(note)}, [narrator.name(note.card)])
        elif phrase:
            self._say(note, narrator.fill(phrase, note))
        elif verb == "reckoned" and sum([term[0] for term in note.detail]) <= 0:
            self._say(note, narrator.fill("{target} takes no damage.", note))
        else:
            if verb == "targeted":
                self._targeted.append(note)
            if self._untold is None or verb in ("wins", "draw"):
                self._untold = self._table.facts

    def _finishes_the_last(self, note: Note) -> bool:
        """Whether both are notes that a rule makes of the same card and the same target."""
        last = self._last
        if last is None or last.kind != "note" or last.verb in TAILS or note.card is None:
            return False
        return last.card == note.card and last.target == note.target and isinstance(note.cause.source, str)

    def mark(self, mark: Mark, text: str) -> None:
        """A mark that a rule sets is to be seen on the table. One that a card's text sets is news."""
        source = mark.cause.source
        if source == "shown":
            if mark.value is not None:
                self._boost(mark)
        elif source == "ruling":
            self._say(mark, text)
        elif not (isinstance(source, str) or mark.mark in self._style.quiet or mark.mark in LOG.quiet):
            narrator, value = self._narrator, mark.value
            sentence = _BECOMES if value is True or value is None else _BEARS
            words = narrator.mark(mark.mark, value)
            self._share(mark, sentence, {"value": words}, list(map(narrator.name, mark.cards)))

    def _boost(self, mark: Mark) -> None:
        """Only what is newly given is told. Its end is no news, and nor is what a bigger change leaves."""
        name, narrator, card = mark.mark, self._narrator, self._table.cards[mark.cards[0]]
        was = card.marks.get(name)
        if name == "gains":
            new = set(mark.value.split(", ")).difference((was or "").split(", "))
            sentence = _GAINS
            value = ", ".join(sorted([each for each in new if not each.startswith("an effect of ")]))
        elif mark.parts and (change := mark.value - (mark.parts[0][0] if was is None else was)):
            givers = {giver: None for amount, giver in mark.parts[1:] if amount == change or was is None}
            others = _listed([giver for giver in givers if giver != card.name])
            sentence, value = _BOOSTED, f"{change:+} {narrator.layout.labels.get(name, name)}" * bool(givers)
            value += f" from {others}" * bool(others)
        else:
            return
        if value:
            self._share(mark, sentence, {"value": value}, list(map(narrator.name, mark.cards)))

    def count(self, count: Count, text: str) -> None:
        _, (source, parent), key, value = count
        if key == "turn":
            self._setting_up, self._untold = False, None
            self._lines.append({"kind": "turn", "text": f"Turn {value}", "facts": self._table.facts})
            self._last, self._shared, self._sentences = count, None, 0
        elif key == "active":
            if self._lines and not self._sentences:
                self._lines[-1]["text"] += f": {self._narrator.names[value]}"
        elif source == "ruling":
            self._say(count, text)
        elif self._setting_up or (source, key) in self._no_news:
            return
        elif not (sentence := self._counting(source, key, value)):
            self._no_news.add((source, key))
        else:
            # A counter that changes with no cause marks a new step of the turn.
            self._sentences = self._sentences if parent is not None else 0
            self._say(count, sentence)

    def _counting(self, source: Source, key: str, value: Any) -> str:
        seat, _, name = key.rpartition(".")
        own, narrator, last = self._style.counters, self._narrator, self._last
        if (phrase := own.get((source, name), own.get(("", name)))) is not None:
            return phrase and keyed(phrase) % {"player": narrator.names.get(seat), "value": value}
        if not seat or (name != narrator.layout.score and isinstance(source, str)):
            return ""
        player, what = narrator.names[seat], narrator.layout.labels.get(name, name)
        if last is not None and last.kind == "note" and last.target == seat:
            return f"{player} has {value} {what} left."
        if (change := value - self._table.counters.get(key, 0)) < 0:
            return f"{player} loses {-change} {what}, and has {value} left."
        return f"{player} gains {change} {what}, and has {value}."

    def show(self, show: Show, text: str) -> None:
        if isinstance(show.cause.source, str):
            return
        narrator = self._narrator
        if show.readers == EVERYONE:
            sentence, seat = "{player} reveals {cards}.", show.zone.partition(".")[0]
        elif seat := next((seat for seat in SEATS if show.readers == READER[seat]), ""):
            sentence = "{player} looks at {cards} in {zone}."
        else:
            self._say(show, text)
            return
        cards = [shown.name if len(show.cards) <= _MOST_SHOWN else None for shown in show.cards]
        self._share(show, sentence, {"player": narrator.names[seat], "zone": narrator.zone(show.zone)}, cards)

    def _share(self, fact: Fact, sentence: Sentence, blanks: dict[str, Any], cards: list[str | None]) -> None:
        shared = self._shared
        if shared and shared.sentence is sentence and shared.source == fact.cause.source:
            blanks["cards"] = shared.blanks["cards"]
        joined = shared if shared and "cards" in blanks and shared.blanks == blanks else None
        if joined:
            cards = joined.cards + cards
        if len(cards) == 1:
            listed, phrase = cards[0] or "a card", sentence if isinstance(sentence, str) else sentence[0]
        else:
            listed, phrase = _listed(cards), sentence if isinstance(sentence, str) else sentence[1]
        blanks["cards"] = f"A{listed[1:]}" if listed[:2] == "a " and phrase[:2] == "{c" else listed
        text = keyed(phrase) % blanks
        if joined:
            line = self._lines[-1]
            line["text"] = line["text"][: -joined.length] + text
        else:
            self._say(fact, text)
        self._shared = build(_Shared, (sentence, fact.cause.source, blanks, cards, len(text)))

    def _say(self, fact: Fact, text: str) -> None:
        lines, sentences, (source, parent) = self._lines, self._sentences, fact.cause
        teller = None if isinstance(source, str) else source.card
        goes_on = 0 < sentences < _MOST_SENTENCES and not (teller and self._teller and teller != self._teller)
        # What a card's text or a keyword does is put after its name, unless the line has that anyway.
        by = teller or (str(source) if source in self._keywords else None)
        if by and by not in text and not (goes_on and by in lines[-1]["text"]):
            text = f"{by}: {text}"
        if goes_on:
            lines[-1]["text"] += f" {text}"
            self._sentences, self._teller = sentences + 1, teller or self._teller
        else:
            follows = sentences if lines else parent is not None or teller or source in ("shown", "ruling")
            first = self._table.facts if self._untold is None else self._untold
            lines.append({"kind": "effect" if follows else "play", "text": text, "facts": first})
            self._sentences, self._teller = 1, teller
        self._last, self._shared, self._untold = fact, None, None
        if self._targeted:
            self._targeted = []

    def lines(self, first: int, endings: Sequence[str] = ()) -> list[Line]:
        """They share out the event's facts, from number `first` on. `endings` tell who has won what."""
        if self._targeted:
            self._tell_targets()
        lines, end = self._lines, self._table.facts
        for ending in endings:
            lines.append({"kind": "result", "text": ending, "facts": self._untold or end})
            self._untold = None
        if lines:
            lines[0]["facts"] = first
            for line in reversed(lines):
                line["facts"], end = [*range(line["facts"], end)], line["facts"]
        self._lines, self._sentences, self._setting_up = [], 0, False
        self._last = self._shared = self._untold = None
        if self._destroyed:
            self._destroyed = []
        return lines

    def _tell_targets(self) -> None:
        (note, *_), narrator = self._targeted, self._narrator
        by = "A rule" if isinstance(source := note.cause.source, str) else source.card
        self._say(note, f"{by} targets {_listed([narrator.name(each.card) for each in self._targeted])}.")


def _listed(cards: Sequence[str | None]) -> str:
    """Such as "Wither, Cinder Pup and 2 cards"."""
    names = [name for name in cards if name]
    if unread := len(cards) - len(names):
        names.append("a card" if unread == 1 else f"{unread} cards")
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)
