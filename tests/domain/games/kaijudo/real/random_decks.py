"""Random decks that favour the cards played least so far, and the plays that a log records.

    python -m tests.domain.games.kaijudo.real.random_decks FOLDER GAMES

plays so many bot games with decks of real cards, and verifies each.
"""

import random
import sys
from collections import Counter

from domain.games.kaijudo.vocabulary import CIVILIZATIONS
from domain.table.decision import read_decision
from domain.table.facts import read_facts
from domain.table.seats import JUDGE
from domain.table.table import Table
from replay import matchfile, selfplay
from replay.audit import audit
from replay.export import export
from tests.domain.games.kaijudo.real.exercise import real_faces
from tests.domain.playing import any_answer, assert_cards_conserved, assert_no_crash, seated
from tests.domain.scene import STAMP

PLAYS = ("summon", "summon_from", "cast")
QUIET_TURNS = 24
"""So that there is mana for the dearest cards before anybody wins."""


def random_deck(faces, plays, whim):
    """40 different cards, of three civilizations, so that most can be paid for."""
    ranked = sorted(faces, key=lambda face: (plays[face.name], whim.random()))
    civilizations = set(ranked[0].stats["civilizations"])
    while len(civilizations) < 3:
        civilizations.add(whim.choice(CIVILIZATIONS))
    deck = Counter()
    for face in ranked:
        if deck.total() < 40 and civilizations.issuperset(face.stats["civilizations"]):
            deck[face] = max(1, deck[face])
            if "evolution" in face.type:
                deck.update(base for base in _bases(face, ranked, whim) if deck[base] < 3)
    return deck


def _bases(face, faces, whim):
    def kin(other):
        return set(other.stats["races"]) & set(face.stats["races"]) and set(
            other.stats["civilizations"]
        ) <= set(face.stats["civilizations"])

    found = [other for other in faces if other.type == "creature" and kin(other)]
    return whim.sample(found, min(2, len(found)))


def self_play(seed, decks, plays, folly):
    """The bot's match, but it holds its attacks at first and prefers the cards played least."""
    match, whim = seated("kaijudo", seed, decks), random.Random(seed)
    while match.state.status == "playing":
        answer = any_answer(match, whim) if whim.random() < folly else _answer(match, plays, whim)
        match.act(*answer, STAMP)
        assert_no_crash(match)
    return match


def _answer(match, plays, whim):
    game = match.referee.game()
    options, kind = game.decision.options, game.decision.prompt.verb
    ranked = []
    if kind == "charge" and len(game.active["mana"]) < 11:
        ranked = [(-plays[option.card.name], at) for at, option in enumerate(options)]
    elif kind == "act":
        ranked = [(plays[option.card.name], at) for at, option in enumerate(options) if option.verb in PLAYS]
        if not ranked and game.turn < QUIET_TURNS and options[-1].verb == "end_turn":
            ranked = [(0, len(options) - 1)]
    if not ranked:
        return match.bot_choice(whim.getrandbits(48))
    return game.decision.player.seat, match.state.decision_id, [f"o{min(ranked)[1] + 1}"]


def logged_plays(match):
    """The name of each card that a player summoned or cast."""
    table, options = Table(), ()
    for record in match.records:
        body = record.body()
        for choice in body.get("choose", ()):
            option = options[int(choice[1:]) - 1]
            if option.verb in PLAYS:
                yield table.cards[option.card].name
        for fact in read_facts(body["then"].get("facts", ())):
            table.apply(fact)
        if asked := body["then"].get("ask"):
            options = read_decision(asked).options


def bot_games(faces, count):
    """Yields each game's number once it has finished with no card lost, and its file has been verified."""
    dealt, whim, signer = Counter(), random.Random(0), selfplay.signer_for(0)
    for number in range(1, count + 1):
        decks = [random_deck(faces, dealt, whim) for _ in range(2)]
        dealt.update(face.name for deck in decks for face in deck)
        match = selfplay.seated("kaijudo", [("a random deck", deck) for deck in decks], 0, number)
        selfplay.play_on(match)
        assert_no_crash(match)
        assert match.state.status == "finished" and "ALL-5" not in match.state.result.reason, number
        assert_cards_conserved(match, decks)
        report = audit(matchfile.read(export(match, JUDGE, signer)), [signer.key])
        assert report.verdict == "intact", (number, report)
        yield number


if __name__ == "__main__":
    total = int(sys.argv[2])
    for done in bot_games(real_faces(sys.argv[1]), total):
        if done % 500 == 0 or done == total:
            print(f"{done} games played and verified", flush=True)
