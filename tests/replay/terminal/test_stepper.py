"""The stepper at its prompt, the transcript, and users' text on a terminal."""

import io
import os
import pty
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len
from rich.console import Console

from domain.games import GAMES
from domain.match.match import Match
from domain.views.cache import perspective_of
from replay import selfplay
from replay.matchfile import read
from replay.selfplay import next_stamp
from replay.story import Story
from replay.terminal.stepper import HELP, Stepper
from tests.replay.samples import file_of, finished, pool, run, save, short


def stepping(match, owner="judge", at=1):
    """A function that types a line, and returns what the screen then shows."""
    screen = io.StringIO()
    stepper = Stepper(read(file_of(match, owner)), owner, at, Console(file=screen, width=80))

    def type_in(line):
        screen.seek(0)
        screen.truncate()
        assert stepper.do(line)
        return screen.getvalue()

    return type_in


def place(screen):
    return int(re.search(r"After event (\d+)", screen)[1])


def test_it_steps_by_event():
    do, last = stepping(short()), short().version
    lines = ["n", "next 3", "", "b", "", "go 9", "next 50", "back 50", "GO end"]
    assert [place(do(line)) for line in lines] == [2, 5, 8, 7, 6, 9, last, 1, last]
    assert do("n") == "This is the last event.\n"


@pytest.mark.parametrize("game", GAMES)
def test_it_steps_by_turn_and_draws_each_game_within_80_columns(game):
    match = finished(game)
    do = stepping(match)
    screens = [
        do(line) for line in ("nt", "next turn", "", "bt", "go turn 5", "as p2", "as public", "go end")
    ]
    assert [int(re.search(r", turn (\d+)", screen)[1]) for screen in screens[:5]] == [1, 2, 3, 2, 5]
    assert perspective_of(match, "public", place(screens[4]) - 1).table.counters["turn"] == 4
    assert max(cell_len(line) for screen in screens for line in screen.splitlines()) <= 80
    for card in perspective_of(match, "public").table.cards.values():
        if card.zone.name not in perspective_of(match, "public").narrator.layout.piles:
            assert re.search(rf"\bc{card.handle}\b", screens[-1]), card


def test_a_change_of_viewer_changes_what_can_be_read():
    match = short()
    seen = perspective_of(match, "p1", 3)
    card = next(
        c
        for c in seen.table.zones["p1.hand"].cards
        if c.name not in perspective_of(match, "p2", 3).faces["p2"]
    )
    do = stepping(match, at=3)
    assert f"{card.name} c{card.handle}" in do("as p1")
    assert do(f"card c{card.handle}").startswith(f"{card.name} ({seen.faces['p1'][card.name].type}")
    assert do(f"card {card.name.upper()}") == do(f"card c{card.handle}")
    assert card.name in do(f"find {card.name[1:]}")
    assert card.name in do("zone p1 hand")
    assert do(f"history c{card.handle}").startswith(card.name)
    assert card.name not in do("as p2") + do("zone p1.hand")
    assert do(f"card c{card.handle}") == do("card c9999") == do(f"card {card.name}")
    assert do(f"history c{card.handle}") == do("history c9999")


def test_options_shows_what_could_be_chosen_what_was_and_how_long_it_took():
    match = Match.opened_by(short().records[0])
    for record in short().records[1:3]:
        match.apply(record)
    seat, decision, _ = match.bot_choice(1)
    options = perspective_of(match, seat).view()["decision"]["options"]
    match.act(seat, decision, ["o1"], next_stamp(match)._replace(time=match.records[-1].header.time + 75_500))
    do = stepping(match, at=4)
    screen = " ".join(do("options").split())
    for option in options:
        assert f"[{'x' if option['id'] == 'o1' else ' '}] {option['label']}" in screen
    assert "after 1 min 15 s" in screen
    assert "this file has no answer" in screen
    do("as public")
    assert "[" not in do("options")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("dance", 'No command is called "dance"'),
        ("go", "That needs a number"),
        ("go 99", "The events run from 1 to 10"),
        ("go turn 99", "Game 1 has no turn 99"),
        ("next -1", "That needs a number"),
        ("back", "This is the first event"),
        ("as judge", "can be seen only as Bot with ash-and-ember or"),
        ("zone attic", "The zones are"),
        ("why 3.9999", "Event 3 has no such fact"),
        ("why", "such as 41.230"),
        ("find", "No event shows"),
        ("diff 1 x", "That needs a number"),
        ("why 3.0", "3.0 The table is set."),
        ("details", "A match of Kaijudo is created."),
        ("diff 2 3", "status: waiting -> playing"),
        ("?", HELP),
    ],
    ids=range(16),
)
def test_each_line_gets_an_answer_and_leaves_it_where_it_was(line, says):
    do = stepping(short("by_judge"), "p1")
    assert says in do(line)
    assert place(do("table")) == 1


@pytest.mark.parametrize("game", GAMES)
def test_in_a_pipe_it_prints_every_event_and_fact(tmp_path, game):
    match = finished(game)
    lines = run("replay", save(tmp_path, file_of(match)), "--as", "public", "--details").stdout.splitlines()
    assert [line.split()[0] for line in lines if line[:1] == "#"] == [
        f"#{n + 1}" for n in range(match.version)
    ]
    facts = []
    for line in lines:
        if found := re.fullmatch(r" {4}(\d+)\.(\d+) (.*?)(?: \(\d+ times, to \d+\.(\d+)\))?", line):
            event, first, text, last = found.groups()
            facts += [(int(event), n, text) for n in range(int(first), int(last or first) + 1)]
    story = Story(match, "public").read_to()
    assert facts == [(each.event, each.narrated["n"], each.narrated["text"]) for each in story.happenings]
    assert lines[-2].startswith("  The match is over.")


def at_a_terminal(arguments, typed=""):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from server.cli import main; main()", *map(str, arguments)]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    os.close(ours)
    return process.returncode, shown.decode()


NASTY = "\x1b]0;x\x07[blink]A[/]\u202e\n"
AS_TEXT = r"\x1b]0;x\x07[blink]A[/]\u202e\n"


@pytest.mark.slow
def test_at_a_real_terminal_it_prompts_and_names_and_reasons_stay_text(tmp_path):
    match = Match.opened_by(short().records[0])
    for seat in ("p1", "p2"):
        match.join(seat, NASTY, next(iter(pool().starter_decks.values())), "", next_stamp(match))
    selfplay.play_on(match, 2)
    match.rule("j", NASTY, "award", NASTY, next_stamp(match), winner="p1")
    path = save(tmp_path, file_of(match))
    copy = save(tmp_path, file_of(match), "\x1b]0;x\x07.match")
    stepped = at_a_terminal(["replay", path], "next\nas p2\ngo end\nquit\n")
    prompts = re.findall(r"\((\d)/6 (.*?)\) ", stepped[1].replace(f"{AS_TEXT} (2)", "second"))
    assert prompts[-3:] == [("2", "judge"), ("2", "second"), ("6", "second")]
    audited = at_a_terminal(["verify", path, copy])
    assert "Verifying" in audited[1]
    piped = run("replay", path, "--at", 6)
    for status, shown in (stepped, audited, (piped.exit_code, piped.stdout)):
        assert (status, shown.count(AS_TEXT) >= 4) == (0, True)
        assert not re.search("\x1b]0|\x07|\u202e", shown)
    assert f"RULING: Judge {AS_TEXT} rules: award ({AS_TEXT} (1)). Reason: {AS_TEXT}" in piped.stdout
