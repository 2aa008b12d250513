"""A thousand games between the starter decks, as a check on the rules, the cards and the bot together."""

import random
from collections import Counter
from itertools import permutations
from statistics import median

import pytest

from domain.games import ruleset
from domain.table.seats import SEATS
from tests.domain.playing import any_answer, facts_of, play, seated, starter_decks
from tests.domain.scene import STAMP, starter_faces

GAMES = 1_000
FINAL_BLOW = "an unblocked attack with no shields left"
# The starter decks are released and cannot gain cards. test_constructs.py plays these keywords.
LATER_KEYWORDS = {"Trapper", "World Breaker"}
# These are only ever the reason that something is not offered, and so are no fact's cause.
OBSTACLES = {"new creature", "KJ-5"}


def test_the_starter_pool_has_fifty_cards_and_every_keyword_but_the_later_sets():
    faces, vocabulary = starter_faces("kaijudo").values(), ruleset("kaijudo").vocabulary
    lines = [line for face in faces for line in face.text]
    assert len(faces) >= 50
    keywords = [keyword.removesuffix(" N") for keyword in (*vocabulary.keywords, *vocabulary.dashed)]
    assert {each for each in keywords if not any(line.startswith(each) for line in lines)} == LATER_KEYWORDS
    assert any("clash" in line for line in lines)
    assert any(len(face.stats["civilizations"]) > 1 for face in faces)
    assert {face.type for face in faces if "Shield Blast" in face.text} == {"creature", "spell"}


@pytest.mark.slow
def test_games_end_as_real_ones_do_with_every_card_played_and_none_lost(bulk):
    """One test, since each of several would play the games again on a worker of its own."""
    count = bulk(GAMES)
    decks = starter_decks("kaijudo")
    pairs = list(permutations(decks, 2))
    seats, wins, endings, turns, cards, causes = Counter(), Counter(), Counter(), [], set(), set()
    for seed in range(count):
        names = pairs[seed % len(pairs)]
        pair = [decks[name] for name in names]
        match = seated("kaijudo", seed, pair)
        table = match.referee.game().table
        dealt = set(table.cards.values())
        for _ in play(match, seed):
            lying = [card for zone in table.zones.values() for card in zone.cards]
            assert len(lying) == len(dealt) and set(lying) == dealt
        winner, reason = match.state.result.winner, match.state.result.reason
        seats.update(names)
        wins.update(name for name, seat in zip(names, SEATS, strict=True) if seat == winner)
        endings[reason] += 1
        turns.append(table.counters["turn"])
        for fact in facts_of(match.records[3:]):
            causes.add(fact.cause.source)
            if fact.kind == "move" and fact.cause.source in ("summon", "cast", "evolution"):
                cards.add(fact.name)

    faces = starter_faces("kaijudo")
    assert endings[FINAL_BLOW] >= 0.95 * count
    assert 10 <= median(turns) <= 25
    assert cards - {None} == set(faces)
    assert all(0.3 <= wins[name] / seats[name] <= 0.7 for name in decks), (wins, seats)
    # No starter card has Trapper, or wins its battles by its text (KJ-11).
    unused = {"setup", "KJ-1", "KJ-2", "KJ-3", "KJ-4", "KJ-11", "Trapper", *OBSTACLES}
    assert set(ruleset("kaijudo").layout.rules) - causes <= unused
    acting = {
        (name, line)
        for name, face in faces.items()
        for line, ability in face.typed_abilities
        # What a "Choose one" does is put down to the line that was chosen.
        if ability.kind in ("when", "instead", "spell") and face.text[line] != "Choose one:"
    }
    assert acting - causes == set(), "these lines of text never did anything"


@pytest.mark.slow
@pytest.mark.parametrize("bot", SEATS)
def test_the_bot_beats_a_player_who_answers_at_random(bot):
    won = 0
    for seed in range(24):
        match, whim = seated("kaijudo", seed), random.Random(seed)
        while match.state.asked:
            own = match.state.asked.seat == bot
            match.act(*(match.bot_choice(match.version) if own else any_answer(match, whim)), STAMP)
        won += match.state.result.winner == bot
    assert won >= 19
