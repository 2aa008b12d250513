"""The transcript, the stepper, why, history and diff, across rewinds, reshuffles and corrections."""

import re

import pytest

from domain.games import GAMES
from domain.match.match import Stamp
from domain.table.seats import OFFICIAL, VIEWERS
from domain.views.cache import events_for, perspective_of
from domain.views.to_json import card_json
from replay import selfplay
from replay.matchfile import read
from replay.story import Story
from replay.terminal.transcript import difference_lines, history_lines, why_lines
from replay.why import NoSuchError, difference, history, why
from tests.replay.judged import judged, rule
from tests.replay.samples import as_json, file_of, finished, run, save, seated
from tests.replay.terminal.test_stepper import place, stepping


def laid(table):
    return {key: (zone.count, [card_json(card) for card in zone.cards]) for key, zone in table.zones.items()}


@pytest.mark.parametrize("viewer", [*VIEWERS, OFFICIAL])
@pytest.mark.parametrize("game", GAMES)
def test_the_story_keeps_the_viewers_table_and_every_cause_is_in_its_own_line(game, viewer):
    match, _ = judged(game)
    story, names = Story(match, viewer), {}
    for seq in range(1, match.version + 1):
        assert laid(story.read_to(seq).table) == laid(story.seen.table)
        assert len(story.in_sight()) == len(story.table.cards)
    for happening in story.happenings:
        parent = happening.parent
        assert (parent and parent.narrated["n"]) == happening.fact.cause.parent
        assert parent is None or parent.event in match.state.timeline(happening.event)
        for sighting in (each for each in happening.cards if each.name):
            assert names.setdefault(sighting.card, sighting.name) == sighting.name


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_live_match_and_a_redacted_file_answer_alike(game):
    match, at = judged(game)
    for viewer, eyes in (("p1", "p1"), (OFFICIAL, "public")):
        own = read(file_of(match, eyes))
        story = Story(own, eyes).read_to(at["correction"])
        questions = [(why, h.event, h.narrated["n"]) for h in story.happenings[::-20]]
        questions += [(history, f"c{card.handle}", at["correction"]) for card in list(story.games)[::-8]]
        for ask, *about in [*questions, (difference, at["fork"], at["correction"])]:
            assert as_json(ask(match, viewer, *about)) == as_json(ask(own, eyes, *about))


@pytest.mark.parametrize("viewer", VIEWERS)
def test_nothing_differs_from_the_point_that_was_gone_back_to_but_the_rulings(viewer):
    match, at = judged()
    lines = list(difference_lines(difference(match, viewer, at["fork"], at["resume"])))
    assert lines[1] == "  Nothing changed."
    assert [int(re.match(r"  RULING: #(\d+)", line)[1]) for line in lines[2:]] == [
        at[name] for name in ("look", "warning", "keep", "resume")
    ]


def test_the_same_play_in_another_line_is_no_difference():
    match = seated()
    selfplay.play_on(match, 10)
    first_line = match.records[3:]
    rule(match, "rewind", to=3, order="keep")
    for record in first_line:
        choose = record.body()["choose"]
        match.act(record.header.actor, match.state.decision_id, choose, selfplay.next_stamp(match))
    assert difference(match, "p1", 13, match.version)["cards"] == []
    card = perspective_of(match, "p1").table.zones["p1.hand"].cards[-1]
    [followed] = history(match, "p1", f"c{card.handle}")["cards"]
    assert (followed["zone"], followed["facts"][0]["event"] > 14) == ("p1.hand", True)


def test_only_the_judge_can_follow_a_card_through_a_reshuffle():
    match = seated("kaijudo")
    shields = [f"c{card.handle}" for card in perspective_of(match, "p1").table.zones["p1.shields"].cards]
    names = [history(match, "judge", shield)["cards"][0]["name"] for shield in shields]
    rule(match, "rewind", to=3, order="reshuffle")
    lying = {f"c{card.handle}": card for card in perspective_of(match, "judge").table.cards.values()}
    for shield, name in zip(shields, names, strict=True):
        for viewer in ("p1", "p2", "public", OFFICIAL):
            [card] = history(match, viewer, shield)["cards"]
            assert (card["handles"], card["zone"], card["name"]) == ([shield], None, None)
        [card] = history(match, "judge", shield)["cards"]
        now = lying[card["handles"][-1]]
        assert (now.name, now.zone.key) == (name, card["zone"])
    answer = difference(match, "p1", 3, 4)
    assert f"  A card: {match.state.names['p2']}'s shield zone -> out of sight (5 cards)" in difference_lines(
        answer
    )
    changes = answer["cards"]
    assert changes and all(None in (change["before"], change["after"]) for change in changes)


def test_a_chain_that_ends_in_a_ruling_says_so_and_an_abandoned_one_is_marked():
    match, at = judged()
    story, seq = Story(match, "p2").read_to(), at["correction"]
    moved = story.events[seq - 1]["facts"][0]
    lines = list(why_lines(why(match, "p2", seq, moved["n"])))
    assert lines[0].endswith("A judge ruled so. It is not ordinary play.")
    assert lines[3] == "  by a judge's ruling"
    assert lines[-1] == f"This is not ordinary play. It comes from the ruling at #{seq}."
    told = history_lines(history(match, "p2", moved["handle"], seq), match.state.names)
    assert f"  {seq}.{moved['n']} RULING: {moved['text']}" in told
    undone = next(h for h in story.happenings if h.event > at["fork"])
    answer = why(match, "p2", undone.event, undone.narrated["n"])
    assert (answer["rulings"], answer["chain"][0]["abandoned"]) == ([], True)
    lines = list(why_lines(answer))
    assert lines[0] == "This is from play that a judge's rewind later abandoned."
    assert " [abandoned] " in lines[lines.index("") + 1]
    assert (
        "abandoned" not in why(match.until(at["call"]), "p2", undone.event, undone.narrated["n"])["chain"][0]
    )


def test_a_number_that_a_judge_set_is_traced_to_the_ruling_when_it_matters_later():
    match = seated("time-is-key")
    while not (field := perspective_of(match, "public").table.zones["p1.battlefield"].cards):
        selfplay.play_on(match, 1)
    card = f"c{field[0].handle}"
    marked = rule(match, "set_counter", card=card, counter="damage", value=20)
    selfplay.play_on(match, 3)
    events = events_for(match, "public", marked - 1, 4)
    (death,) = [(e["seq"], f["n"]) for e in events for f in e["facts"] if f.get("verb") == "destroyed"]
    answer = why(match, "public", *death)
    assert [ruling["event"] for ruling in answer["rulings"]] == [marked]
    assert answer["story"][0] == "Turn 1: A judge sets its damage to 20."


def test_a_file_has_no_official():
    with pytest.raises(NoSuchError, match="The viewers are"):
        why(read(file_of(judged()[0])), OFFICIAL, 3, 0)


def test_the_transcript_marks_what_was_abandoned_or_superseded(tmp_path):
    match, at = judged()
    path = save(tmp_path, file_of(match))
    text, brief = run("replay", path, "--details").stdout, run("replay", path).stdout
    marked = {int(seq) for seq in re.findall(r"(?m)^ *#?(\d+)[.\d]* \[abandoned\]", brief)}
    assert marked and marked <= match.state.abandoned()
    assert brief.count("  RULING: Judge") == len(match.state.rulings)
    assert {int(seq) for seq in re.findall(r"(?m)^#(\d+) \[abandoned\]", text)} == match.state.abandoned()
    assert f"#{at['warning']} [superseded at event {at['resume']}]" in text
    assert text.count("  RULING: ") == len(match.state.rulings)
    assert f"The table is again as it was after event {at['fork']}." in text
    assert re.search(r"ran out of time\. That was later undone\.", text)
    for viewer, message in (("p1", ": I was shown a card"), ("p2", "")):
        lines = run("replay", path, "--at", at["warning"], "--as", viewer).stdout.splitlines()
        assert f"Open call by Player 1, at event {at['call']}{message}" in lines
        assert f"Penalty for Player 2, at event {at['warning']}: warning" in lines


def test_a_pause_and_an_outage_are_not_counted_as_a_players_time():
    match = seated(inactivity=600)
    rule(match, "pause")
    resumed = match.records[-1].header.time + 500_000
    match.rule("ines", "Ines", "resume", "Play on", Stamp(resumed))
    match.keep_time(resumed + 62_000, [(resumed + 2_000, resumed + 62_000)])
    selfplay.play_on(match, 1)
    assert Story(match, "public").read_to().choice(match.version)["seconds"] == 4


def test_the_stepper_shows_clocks_and_stops_at_a_rewind():
    match, at = judged()
    do = stepping(match)
    assert re.search(
        r"Clocks: Player 1 50 min \d+ s.*, Player 2 50 min \d+ s", screen := do(f"go {at['fork']}")
    )
    assert screen.count("(running)") == 1
    do(f"go {at['call']}")
    assert place(do("next turn")) == at["keep"]
    turn = perspective_of(match, "public", at["keep"]).table.counters["turn"] + 1
    begun_again = place(do("next turn"))
    assert place(do("back turn")) == at["keep"]
    do("go 3")
    assert place(do(f"go turn {turn}")) == begun_again
    do(f"go {at['call']}")
    assert at["fork"] < place(do(f"go turn {turn}")) < at["call"]
    assert f"Event {at['reopen']}: reopen, by Ines." in do("rulings")
    do("as p2")
    assert "I was shown" not in do("rulings")


def test_a_label_that_ends_in_a_full_stop_gets_no_second():
    story = Story(finished(), "judge").read_to(3)
    said = story.seen.narrator.choice("p1", ["Use it: Draw a card."])
    assert said.endswith(" chooses: Use it: Draw a card.")
