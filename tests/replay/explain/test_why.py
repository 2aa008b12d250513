"""Why a fact happened, a card's history and a difference, each from one viewer's knowledge alone."""

import json
from functools import partial

import pytest

from domain.games import GAMES
from domain.views.cache import perspective_of
from replay import selfplay
from replay.matchfile import read
from replay.sight import names_of
from replay.story import Story
from replay.terminal.transcript import difference_lines, history_lines, why_lines
from replay.why import NoSuchError, difference, history, why
from tests.replay.samples import as_json, file_of, finished, run, save, seated
from tests.replay.staged import move, staged


@pytest.fixture
def fight(stage):
    return staged(
        [
            move(1, "p1.deck", "p1.hand", 9, "Cinder Archer", readers=1),
            move(9, "p1.hand", "p1.field", 10, "Cinder Archer"),
            move(6, "p2.deck", "p2.field", 11, "Moss Golem"),
            move(7, "p2.deck", "p2.hand", 12, "Moss Golem", readers=2),
        ],
        [
            ("note", ("attack", None), "attacks", 10, 11, None, None),
            ("mark", (("Cinder Archer", 1), 7), [10], "might", 5, [(3, "printed"), (2, "Cinder Archer")]),
        ],
        [
            ("note", ("attack", 7), "fight", 10, 11, None, None),
            move(11, "p2.field", "p2.bin", 11, None, cause=("XX-1", 9)),
            ("count", ("XX-1", 9), "p1.score", 1),
        ],
        [move(11, "p2.bin", "p2.hand", 13, "Moss Golem", readers=2)],
    )


def test_why_goes_down_to_the_rule_the_sums_and_the_choice(fight):
    answer = why(fight, "p1", 5, 10)
    assert list(why_lines(answer)) == [
        "Cinder Archer attacks Moss Golem.",
        "Cinder Archer fights Moss Golem.",
        "Cinder Archer: might 5 = 3 + 2 Cinder Archer.",
        "Moss Golem goes to Player 2's bin. The weaker being dies.",
        "",
        "5.10 Moss Golem goes from Player 2's field to Player 2's bin.",
        "  by rule XX-1: The weaker being dies.",
        "set off by 5.9 Cinder Archer fights Moss Golem.",
        "  by rule attack: A being may attack.",
        "set off by 4.7 Cinder Archer attacks Moss Golem.",
        "  by rule attack: A being may attack.",
        "The numbers:",
        "  Cinder Archer: might 5 = 3 + 2 Cinder Archer (see 4.8)",
        "  Moss Golem: might 4, as printed",
        "It began with #4: Player 1 chooses: Yes.",
        "Then came #5: Player 1 chooses: Yes.",
    ]
    assert (answer["choices"][-1]["seconds"], answer["choices"][-1]["chose"]) == (90, ["o1"])
    assert "options" not in why(fight, "p2", 5, 10)["choices"][-1]


def test_a_death_by_a_standing_rule_is_traced_through_the_damage(stage):
    file = staged(
        [
            move(6, "p2.deck", "p2.field", 9, "Moss Golem"),
            move(1, "p1.deck", "p1.field", 10, "Cinder Archer"),
        ],
        [("note", ("attack", None), "attacks", 10, 9, None, None)],
        [
            ("mark", ("attack", 5), [9], "damage", 4, None),
            move(9, "p2.field", "p2.bin", 9, None, cause=("XX-1", None)),
        ],
    )
    assert list(why_lines(why(file, "public", 5, 7)))[4:] == [
        "The numbers:",
        "  Moss Golem: damage 4, from:",
        "    5.6 Moss Golem: damage 4.",
        "      by rule attack: A being may attack.",
        "    set off by 4.5 Cinder Archer attacks Moss Golem.",
        "      by rule attack: A being may attack.",
        "It began with #4: Cinder Archer attacks Moss Golem.",
        "Then came #5: Moss Golem goes to Player 2's bin.",
    ]
    assert "Moss Golem: damage 4" in [found["text"] for found in why(file, "public", 5, 6)["sums"]]


def test_why_quotes_the_line_of_card_text(fight):
    because = why(fight, "public", 4, 8)["chain"][0]["because"]
    assert because == {"card": "Cinder Archer", "line": 2, "text": "It gets +2 while attacking."}


def test_a_history_follows_a_card_as_far_as_the_viewer_could(fight):
    assert list(history_lines(history(fight, "p1", "moss  golem"), names_of(fight))) == [
        "Moss Golem, Player 2's in game 1 (c11)",
        "  3.5 Moss Golem goes from Player 2's deck to Player 2's field.",
        "  4.7 Cinder Archer attacks Moss Golem.",
        "  5.9 Cinder Archer fights Moss Golem.",
        "  5.10 Moss Golem goes from Player 2's field to Player 2's bin.",
        "  6.12 Moss Golem goes from Player 2's bin to Player 2's hand.",
        "  After that it was out of sight.",
    ]
    handles = {v: [card["handles"] for card in history(fight, v, "c11")["cards"]] for v in ("p2", "judge")}
    assert handles == {"p2": [["c11", "c13"]], "judge": [["c6", "c11", "c13"]]}
    assert len(history(fight, "p1", "c11", at=4)["cards"][0]["facts"]) == 2


def test_a_hidden_card_and_one_that_does_not_exist_get_the_same_error(fight):
    errors = set()
    for card in ("c12", "c2", "c999", "Old Boots", "No Such Card", ""):
        with pytest.raises(NoSuchError) as caught:
            history(fight, "p1", card)
        errors.add(str(caught.value))
    assert len(errors) == 1
    assert history(fight, "p2", "c12")["cards"]


@pytest.mark.parametrize(("event", "fact"), [(4, 10), (5, 99), (0, 0), (7, 0), (5, -1)])
def test_no_such_fact(fight, event, fact):
    with pytest.raises(NoSuchError):
        why(fight, "p1", event, fact)


def test_a_difference_in_either_direction(fight):
    assert list(difference_lines(difference(fight, "p1", 3, 5))) == [
        "From event 3 to event 5:",
        "  Player 1's score: none -> 1",
        "  Player 2's field: 1 -> 0",
        "  Player 2's bin: 0 -> 1",
        "  Cinder Archer, in Player 1's field: might 5",
        "  Moss Golem: Player 2's field -> Player 2's bin",
    ]
    assert difference(fight, "p1", 6, 5)["cards"][0]["text"] == "Moss Golem: out of sight -> Player 2's bin"
    assert list(difference_lines(difference(fight, "p1", 4, 4)))[1:] == ["  Nothing changed."]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_live_match_answers_just_as_the_viewers_own_file_does(game):
    """The redacted file has no secret to give away, so neither has an equal answer."""
    match = seated(game)
    selfplay.play_on(match, 40)
    head, own = match.head, read(file_of(match, "p1"))
    story = Story(own, "p1").read_to()
    questions = [(why, h.event, h.narrated["n"]) for h in story.happenings[::-15]]
    questions += [(history, f"c{card.handle}") for card in list(story.games)[::4]]
    questions += [(difference, 1, match.version), (difference, 30, 20)]
    for ask, *arguments in questions:
        assert as_json(ask(match, "p1", *arguments)) == as_json(ask(own, "p1", *arguments))
    assert match.head == head


@pytest.mark.parametrize("game", GAMES)
def test_every_fact_of_a_real_match_has_a_worded_cause_and_its_sums_add_up(game):
    story = Story(finished(game), "public").read_to()
    for happening in story.happenings:
        source, parent = happening.fact.cause
        assert story.seen.narrator.source(source), happening.narrated
        assert (parent is None) == (happening.parent is None)
        if parts := happening.narrated.get("parts"):
            assert sum(part["amount"] for part in parts) == happening.narrated["value"]


def test_the_command_answers_all_three(tmp_path):
    match = finished()
    path, last = save(tmp_path, file_of(match)), Story(match, "p2").read_to().happenings[-1]
    name = next(iter(perspective_of(match, "p2").faces["p1"]))
    for flags, answer, lines in [
        (
            ["--why", f"{last.event}.{last.narrated['n']}"],
            why(match, "p2", last.event, last.narrated["n"]),
            why_lines,
        ),
        (["--history", name], history(match, "p2", name), partial(history_lines, names=names_of(match))),
        (["--since", 5, "--at", 20], difference(match, "p2", 5, 20), difference_lines),
    ]:
        assert json.loads(run("replay", path, "--as", "p2", *flags, "--json").stdout) == as_json(answer)
        assert run("replay", path, "--as", "p2", *flags).stdout.splitlines() == list(lines(answer))
