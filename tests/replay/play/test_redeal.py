"""A copy for a seat: it agrees with all that the seat has seen, and holds nothing else."""

import gc
import random
from collections import Counter
from types import CodeType, FunctionType, ModuleType
from unittest.mock import patch

import pytest

from domain.cards.pool import load_pool
from domain.engine.game import Setup
from domain.games import GAMES, ruleset
from domain.match.events import Acted
from domain.table.face import Face
from domain.table.seats import OPPONENT, SEATS
from replay.play import Position, default_bot
from replay.play.course import Course, Opening
from tests.domain import swapping
from tests.domain.playing import facts_of, starter_pair
from tests.replay.samples import pool


def move(position, whim):
    decision = position.decision
    wild = whim.sample(decision.options, whim.randint(decision.min, decision.max))
    position.choose(wild if whim.random() < 0.25 else default_bot(position))


def names(position, owner, *zones):
    held = [z for z in position.view("judge")["zones"] if not zones or z["name"] in zones]
    return [c["name"] for z in held for c in z["cards"] if c.get("owner", z["owner"]) == owner]


def assert_alike(position, twin, seat):
    assert twin.view(seat) == position.view(seat)
    # Until a copy is dealt it answers from what it was given, so the rest is asked of the dealt game.
    twin = twin.copy()
    assert twin.view(seat) == position.view(seat)
    assert Counter(names(twin, seat)) == Counter(names(position, seat))
    assert twin.result == position.result
    if position.decision and position.decision.seat == seat:
        assert twin.decision == position.decision


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_copy_looks_the_same_to_its_seat_and_can_be_copied_and_played_out(game):
    whim, position = random.Random(5), Position(game, starter_pair(game, 5), 5)
    for number in range(1_000):
        if number % 23 == 0 or position.result:
            seat = SEATS[number % 2]
            twin = position.copy_for(seat, number)
            assert_alike(position, twin, seat)
            assert twin.copy().view("judge") == twin.view("judge")
        if number == 46:
            assert_alike(twin, twin.copy_for(OPPONENT[seat], 1), OPPONENT[seat])
            while twin.decision:
                move(twin, whim)
        if position.result:
            break
        move(position, whim)
    assert position.result and number > 46


def reachable(root):
    """The cards, keys and shuffles that any attribute, closure or suspended rule leads to."""
    found, met, left = set(), set(), [root]
    while left:
        value = left.pop()
        if id(value) in met or isinstance(value, type | ModuleType | CodeType):
            continue
        met.add(id(value))
        if isinstance(value, Face):
            found.add(value.name)
        elif isinstance(value, FunctionType):
            left += value.__closure__ or ()
        elif isinstance(value, str | bytes) or (type(value) is tuple and {*map(type, value)} == {int}):
            found.add(value)
        else:
            left += gc.get_referents(value) + (list(value) if isinstance(value, dict) else [])
    return found


@patch.dict("domain.table.table._APPLY", deal=swapping._deal_by_name)
def position_of(match, seat):
    """Dealt as the match was, which for a twin is not in order of name."""
    deals = [fact.names for fact in facts_of(match.records[:3]) if fact.kind == "deal"]
    faces, decks = pool(match.state.game).faces, {}
    for owner, deal in zip(SEATS, deals, strict=True):
        decks[owner] = Counter(faces[name] for name, copies in deal for _ in range(copies))
    setup = Setup(decks, match.referee.key(1), match.state.options, match.state.revision)
    with patch("domain.engine.dealer.stacked", side_effect=deals):
        course = Course(Opening(match.state.game, setup), [seat])
    for record in match.records[3:]:
        course.answer(Acted.read(record.body()).indexes())
    return Position._of(course)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("seed", "seat", "actions"), [(1, "p1", 0), (2, "p2", 25), (3, "p1", 60)])
def test_swapping_the_hidden_cards_changes_nothing_in_a_copy(game, seed, seat, actions):
    pairs, spare = [], list(pool(game).faces.values())
    with patch.object(swapping, "_assert_alike", lambda first, twin, _: pairs.append((first, twin))):
        swapping.swap_shows_nothing(game, seed, seat, starter_pair(game, seed), spare, actions)
    one, other = (position_of(match, seat) for match in pairs[-1])
    assert one.view("judge") != other.view("judge")
    assert reachable(one) != reachable(other)
    copies = one.copy_for(seat, 7), other.copy_for(seat, 7)
    undealt = reachable(copies[0])
    assert undealt == reachable(copies[1])
    assert copies[0].view("judge") == copies[1].view("judge")
    assert reachable(copies[0]) == reachable(copies[1])
    assert one._course.opening.setup.key not in undealt | reachable(copies[0])
    shuffles = {fact.order for fact in facts_of(pairs[-1][0].records) if fact.kind == "shuffle"}
    assert shuffles & reachable(Course(one._course.opening))
    assert not shuffles & (undealt | reachable(copies[0]))


def test_each_copy_is_dealt_afresh_and_the_opponents_cards_come_from_the_guess():
    mine, theirs = starter_pair("zumbi", 1)
    position = Position("zumbi", [mine, theirs], 1)
    assert len({tuple(names(position.copy_for("p1"), "p1", "deck")) for _ in range(3)}) == 3
    assert set(names(position.copy_for("p1", 1), "p2")) <= {face.name for face in mine}
    guessed = names(position.copy_for("p1", 1, guess=theirs), "p2")
    assert Counter(guessed) == {face.name: copies for face, copies in theirs.items()}


@pytest.mark.parametrize(
    ("text", "zone", "places"),
    [
        ("return this unit to its owner's hand", "hand", None),
        ("put this unit on the bottom of its owner's deck", "deck", {0}),
        ("shuffle this unit into its owner's deck", "deck", None),
    ],
)
def test_a_card_that_was_seen_to_be_hidden_is_dealt_only_where_it_could_be(tmp_path, text, zone, places):
    cards = tmp_path / "cards.toml"
    cards.write_text(
        f'[Shy]\ntype = "unit"\nwait = 0\natk = 1\nhealth = 1\ntext = "At the end of your turn, {text}."'
    )
    own = load_pool(ruleset("time-is-key"), [cards])
    assert not own.unsupported, own.unsupported
    mine, theirs = starter_pair("time-is-key", 0)
    first = next(iter(theirs))
    theirs = {**theirs, first: theirs[first] - 1, own.faces["Shy"]: 1}
    dealt = (Position("time-is-key", [mine, theirs], seed) for seed in range(99))
    position = next(each for each in dealt if "Shy" in names(each, "p2", "hand"))
    for stage in ("battlefield", zone):
        while "Shy" not in names(position, "p2", stage):
            options = position.decision.options
            position.choose(next((each for each in options if "Shy" in each.label), options[-1]))
    copies = [position.copy_for("p1", seed) for seed in range(8)]
    assert all("Shy" in names(each, "p2", zone) for each in copies)
    if zone == "deck":
        # It is the one card of p2's that p1 knows, so with a guess of one other card there is no second.
        copies = [position.copy_for("p1", seed, guess={first: 1}) for seed in range(8)]
        found = {names(each, "p2", "deck").index("Shy") for each in copies}
        assert found == places if places else len(found) > 3
