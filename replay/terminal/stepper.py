"""Steps through a match file at a prompt, as a debugger steps through a program."""

import re
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress

from rich.console import Console

from domain.table.names import name_key
from domain.table.seats import key_called, seat_called
from domain.views.perspective import Perspective
from replay import why
from replay.checks.interventions import interventions
from replay.matchfile import MatchFile, UnreadableError, making_sense
from replay.sight import NoSuchError, event_number, names_of, perspective, viewers
from replay.story import Story, since
from replay.terminal import transcript
from replay.terminal.drawing import Drawing, words
from replay.terminal.plain import plain
from replay.why_not import why_not

HELP = """\
next [N]     n    Forward one event, or N. Enter repeats the last step.
back [N]     b    Back one event, or N.
next turn    nt   Forward to the start of the next turn, or to a rewind.
back turn    bt   Back to the start of this turn, or of the one before.
go N         g    To event N. Also: go end, go turn N.
as VIEWER         Through the eyes of a player, by name, or of public or judge.
table        t    Draw the table again.
details      x    Every fact of this event, each with its number.
zone ZONE    z    List a zone, top card first: zone Ann's deck
card CARD    c    A card's text, by name or by handle (c12).
find TEXT    f    The events that name a card.
rulings      r    The rulings, calls and time limits, with their events.
options      o    What the player could choose here, and the time taken.
why FACT     w    The causes of a fact, by its number: why 41.230
why not CARD wn   What keeps a card from being used at this decision.
history CARD      All that has happened to a card so far.
diff N [M]   d    What differs between event N and this one, or event M.
quit         q    Leave."""
_SHORT = {
    **{word[0]: word for word in ("next", "back", "go", "table", "zone", "card", "find", "options", "why")},
    "x": "details",
    "wn": "why not",
    "why-not": "why not",
    "d": "diff",
    "r": "rulings",
    "nt": "next turn",
    "bt": "back turn",
    "q": "quit",
    "exit": "quit",
    "h": "help",
    "?": "help",
}


class Stepper:
    def __init__(self, file: MatchFile, viewer: str, at: int, console: Console) -> None:
        self._file = file
        self._console = console
        self._at = event_number(file, at)
        self._viewer = viewer
        self._stories: dict[str, Story] = {}
        self._last_step = "next"
        self._names = names_of(file)
        self._story(viewer)

    def run(self, read: Callable[[str], str] = input) -> None:
        with suppress(ImportError):
            import readline  # noqa: F401 (gives the prompt its history and editing keys)
        self.do("table")
        self._say(["Enter steps forward. Type help for the rest, or quit."])
        while True:
            try:
                viewer = plain(self._names.get(self._viewer, self._viewer))
                if not self.do(read(f"({self._at}/{self._file.version} {viewer}) ")):
                    return None
            except KeyboardInterrupt:
                self._say([""])
            except EOFError:
                return self._say([""])

    def do(self, line: str) -> bool:
        """Carries out one command. False if it was to quit."""
        first, _, rest = (line.strip() or self._last_step).partition(" ")
        word, _, rest = f"{_SHORT.get(first.lower(), first.lower())} {rest}".partition(" ")
        if word == "quit":
            return False
        if word in ("next", "back"):
            self._last_step = f"{word} {rest}"
        try:
            if (command := getattr(self, f"_do_{word}", None)) is None:
                raise NoSuchError(f'No command is called "{word:.40}". Type help for the list.')
            with making_sense("what was asked for"):
                command(rest.strip())
        except NoSuchError as error:
            self._say([str(error)])
        except UnreadableError as error:
            self._say([f"The file {error}"])
        return True

    def _do_help(self, rest: str) -> None:
        self._say(HELP.splitlines())

    def _do_next(self, rest: str) -> None:
        if self._at == self._file.version:
            raise NoSuchError("This is the last event.")
        if rest == "turn":
            self._go(next((seq for seq in self._stops() if seq > self._at), self._file.version))
        else:
            self._go(min(self._at + _number(rest or "1"), self._file.version))

    def _do_back(self, rest: str) -> None:
        if self._at == 1:
            raise NoSuchError("This is the first event.")
        if rest == "turn":
            self._go(max((seq for seq in self._stops() if seq < self._at), default=1))
        else:
            self._go(max(self._at - _number(rest or "1"), 1))

    def _do_go(self, rest: str) -> None:
        if rest.startswith("turn"):
            wanted = (self._seen().state.game_number, _number(rest[4:].strip()))
            if not (starts := [seq for seq, game, turn in self._turns() if (game, turn) == wanted]):
                raise NoSuchError(f"Game {wanted[0]} has no turn {wanted[1]}.")
            # A turn may have begun twice. The timeline that led here comes first, then the final one.
            state = self._story(self._viewer).last_state
            here, stands = set(state.timeline(self._at)), set(state.timeline(state.version))
            self._go(min(starts, key=lambda seq: (seq not in here, seq not in stands, seq)))
        else:
            self._go(self._file.version if rest == "end" else _number(rest))

    def _do_as(self, rest: str) -> None:
        if not rest:
            held = (self._names.get(viewer, viewer) for viewer in viewers(self._file))
            raise NoSuchError(f"Say as whom: {', '.join(held)}.")
        self._story(viewer := seat_called(rest, self._names))
        self._viewer = viewer
        self._do_table("")

    def _do_table(self, rest: str) -> None:
        seen = self._seen()
        self._console.print()
        self._console.print(Drawing(seen, self._console.width).table())
        self._say(["", transcript.heading(seen)], "bold")
        self._say(transcript.state_lines(seen))
        story = self._story(self._viewer)
        marks = story.annotations(self._at)
        style = "dim" if "abandoned" in marks else "bold magenta" if "ruling" in marks else ""
        passed = f"{f'#{self._at}':>8}{since(marks)}  {story.events[self._at - 1]['text']}"
        self._say(list(transcript.event_lines(story, self._at)) or [passed], style)
        if asked := seen.json.decision():
            self._say([f"Next, {self._names[asked['seat']]} is asked: {asked['prompt']}"], "dim")

    def _do_details(self, rest: str) -> None:
        self._say(transcript.event_details(self._story(self._viewer), self._at))

    def _do_zone(self, rest: str) -> None:
        seen = self._seen()
        if (zone := seen.table.zones.get(key_called(rest, self._names))) is None:
            zones = ", ".join(dict.fromkeys(zone.name for zone in seen.table.zones.values()))
            raise NoSuchError(f"Give a player's name and a zone. The zones are: {zones or 'none yet'}.")
        self._say([f"{seen.narrator.zone(zone.key)}: {zone.count}, of which {len(zone.cards)} in sight"])
        self._say(f"  c{card.handle} {card.name or 'face down'}" for card in reversed(zone.cards))

    def _do_card(self, rest: str) -> None:
        seen = self._seen()
        if held := [card for card in seen.table.cards.values() if f"c{card.handle}" == rest]:
            faces = [face for name, face in seen.faces[held[0].owner].items() if name == held[0].name]
        else:
            read = [face for faces in seen.faces.values() for face in faces.values()]
            faces = [face for face in read if name_key(face.name) == name_key(rest)]
            faces = faces or [face for face in read if rest and name_key(rest) in name_key(face.name)]
        if not faces:
            raise NoSuchError("No card with that handle or name has been read so far.")
        for lines in dict.fromkeys(tuple(transcript.face_lines(face)) for face in faces):
            self._say(lines)

    def _do_find(self, rest: str) -> None:
        story = self._story(self._viewer)
        found = [
            transcript.fact_line({"event": each.event, **each.narrated, **story.annotations(each.event)})
            for each in story.happenings
            if rest and each.fact.kind not in ("deal", "reshuffle")
            if any(name_key(rest) in name_key(sighting.name or "") for sighting in each.cards)
        ]
        self._say(found or ["No event shows a card with that in its name."])

    def _do_rulings(self, rest: str) -> None:
        self._say(
            [each.text for each in interventions(self._file, self._viewer)] or ["It was all ordinary play."]
        )

    def _do_options(self, rest: str) -> None:
        story = self._story(self._viewer)
        self._say(transcript.choice_lines(story.choice(self._at), self._names))
        if (asked := story.events[self._at - 1]["decision"]) is None:
            return
        answers = (event["seq"] for event in story.events[self._at :] if event.get("answered") == asked["id"])
        if (seq := next(answers, None)) is not None:
            self._say(transcript.choice_lines(story.choice(seq), self._names))
        else:
            player = self._names[asked["seat"]]
            self._say([f"{player} was then asked, and this file has no answer: {asked['prompt']}"])
            self._say(f"  [ ] {option['label']}" for option in asked.get("options", ()))

    def _do_why(self, rest: str) -> None:
        if (first := rest.partition(" "))[0].lower() == "not":
            return self._say(
                transcript.why_not_lines(
                    why_not(self._file, self._viewer, first[2].strip(), self._at), self._names
                )
            )
        event, fact = transcript.fact_number(rest, self._at)
        return self._say(transcript.why_lines(why.why(self._file, self._viewer, event, fact)))

    def _do_history(self, rest: str) -> None:
        self._say(
            transcript.history_lines(why.history(self._file, self._viewer, rest, self._at), self._names)
        )

    def _do_diff(self, rest: str) -> None:
        first, _, second = rest.partition(" ")
        points = _number(first), _number(second.strip()) if second else self._at
        self._say(transcript.difference_lines(why.difference(self._file, self._viewer, *points)))

    def _go(self, at: int) -> None:
        self._at = event_number(self._file, at)
        self._do_table("")

    def _seen(self) -> Perspective:
        return perspective(self._file, self._viewer, self._at)

    def _story(self, viewer: str) -> Story:
        if viewer not in self._stories:
            self._stories[viewer] = Story(self._file, viewer).read_to()
        return self._stories[viewer]

    def _turns(self) -> list[tuple[int, int, int]]:
        """The event in which each turn begins, its game and its number."""
        story = self._story(self._viewer)
        return [
            (each.event, story.game_numbers[each.event - 1], each.fact.value)
            for each in story.happenings
            if each.fact.kind == "count" and each.fact.counter == "turn"
        ]

    def _stops(self) -> list[int]:
        """A rewind lands in another turn, so stepping by turn does not pass over it."""
        return sorted(
            {seq for seq, _, _ in self._turns()}.union(self._story(self._viewer).last_state.rewinds)
        )

    def _say(self, lines: Iterable[str], style: str = "") -> None:
        for line in map(plain, lines):
            hanging = " " * (len(line) - len(line.lstrip()) + 4)
            for part in textwrap.wrap(line, max(self._console.width, 20), subsequent_indent=hanging) or [""]:
                self._console.print(words(part, style), soft_wrap=True)


def _number(text: str) -> int:
    if not re.fullmatch(r"#?[0-9]{1,9}", text):
        raise NoSuchError("That needs a number. Type help for examples.")
    return int(text.lstrip("#"))
