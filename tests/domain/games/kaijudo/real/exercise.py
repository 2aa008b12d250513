"""Shows that every line of every real card acts, by playing it in random positions.

    python -m tests.domain.games.kaijudo.real.exercise ../shared/kaijudo

A line has acted once a position plays out otherwise without it: the same players, given the card with that
line struck out, reach another table or are offered other moves. A question that leads to nothing
does not count. The laws are checked in every position that is played.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from domain.cards.compiler.sentences import parts
from domain.cards.pool import load_pool
from domain.engine.game import Setup
from domain.engine.settings import settle_options
from domain.games import ruleset
from domain.table.seats import READER
from tests.domain.games.kaijudo.real.positions import Positions

RULES = ruleset("kaijudo")
MOST_POSITIONS = 3000
TURNS = 4
MOST_DECISIONS = 150
NEVER_ACT = {}
"""By card and line, why no position can show it at work."""

_OF_THE_RULES = ("charge", "act", "block", "break", "blast")


class Staged(RULES.game):
    """A game that begins in a given position. A card's place is its number in that position."""

    def __init__(self, sides, first):
        faces = {seat: {face.name: face for _, face, _ in reversed(side)} for seat, side in sides.items()}
        decks = {seat: Counter(faces[seat][face.name] for _, face, _ in side) for seat, side in sides.items()}
        self.sides, self.places, self.seen = sides, {}, Counter()
        super().__init__(
            Setup(decks, b"exercise", settle_options(RULES.settings, {}), RULES.revision, first=first)
        )

    def set_up(self):
        for seat, side in self.sides.items():
            unplaced, laid = list(self.players[seat].deck), []
            for at, (zone, face, marks) in enumerate(side):
                laid.append(card := next(card for card in unplaced if card.name == face.name))
                unplaced.remove(card)
                self.places[card] = (seat, at)
                marks = {"under": laid[0].handle} if zone == "beneath" else dict(marks)
                self.move(card, zone, bottom=zone == "deck", marks=marks)
        self.turn = 2
        yield from ()

    def record(self, fact):
        super().record(fact)
        handles = (
            [fact.handle]
            if fact.kind == "move"
            else [c.handle for c in fact.cards]
            if fact.kind == "show"
            else ()
        )
        for card in map(self.table.cards.get, handles):
            self.seen[self.places[card]] |= card.readers

    def offered(self):
        return [
            (verb, self.places.get(card), self.places.get(target, repr(target)), slot, repr(detail))
            for verb, card, target, slot, detail in self.decision.options
        ]

    def position(self):
        """All but what the table shows of effects that have yet to matter."""
        return [
            (zone.key, self.places[card], card.readers, "tapped" in card.marks, card.marks.get("power"))
            for zone in self.table.zones.values()
            for card in zone.cards
        ]


def play(sides, seed):
    """Yields the game at each decision and at its end, with the facts since the last."""
    game = Staged(sides, "p2" if seed % 3 == 2 else "p1")
    step, moves, asked = game.start(), 0, Counter()
    for _ in range(MOST_DECISIONS):
        assert step.call is None, step.call
        yield game, step.facts
        if game.decision is None or game.turn > 2 + TURNS:
            break
        _assert_can_be_answered(game.decision)
        # A question that only one of two twins is asked must not shift their luck in the others.
        question = (game.decision.prompt.verb, game.decision.source)
        if question[0] in _OF_THE_RULES:
            moves, asked = moves + 1, Counter()
        asked[question] += 1
        step = game.answer(_answer(game, f"{seed} {moves} {question} {asked[question]}"))
    _assert_no_card_lost(game)


def _answer(game, luck):
    """Goes by places and never by faces. It likes to play before it attacks, and to use the card tried."""
    decision, hero = game.decision, ("p1", 0)
    urges = {"summon": 2, "summon_from": 2, "cast": 2, "attack": 1.2, "end_turn": 0.1, "yes": 3}

    def urge(option):
        verb, card, target, *_ = option
        liking = 0.1 if verb == "charge" else 3
        return (
            urges.get(verb, 1)
            * (liking if hero in (card, target) else 1)
            * random.Random(f"{luck} {option}").random()
        )

    offered, whim = game.offered(), random.Random(luck)
    count = decision.most if whim.random() < 0.7 else whim.randint(decision.least, decision.most)
    return sorted(range(len(offered)), key=lambda index: (-urge(offered[index]), offered[index]))[:count]


def _assert_can_be_answered(decision):
    assert 0 <= decision.least <= decision.most <= len(decision.options)
    assert decision.options or decision.prompt.verb != "act"
    for option in decision.options if decision.prompt.verb.startswith(("choose", "next_to")) else ():
        card = option.card
        assert not (card and card.zone.concealed) or card.readers & READER[decision.player.seat], option


def _assert_no_card_lost(game):
    lying = [card for zone in game.table.zones.values() for card in zone.cards]
    assert sorted(map(game.places.get, lying)) == sorted(game.places.values())
    piles = {card.handle for card in game.working()}
    if game.decision and game.decision.prompt.verb == "act":
        assert not any(player["casting"] for player in game.players.values())
        assert all(card.marks["under"] in piles for card in lying if card.zone.name == "beneath")


def _course(sides, seed):
    for game, _ in play(sides, seed):
        if game.decision is None:
            yield game.position(), None
        elif game.decision.prompt.verb in _OF_THE_RULES:
            yield game.position(), (game.offered(), game.decision.most)


def _witnessed(game, facts, viewer):
    """What happened, and what was asked, without the names and handles of cards."""
    told = [
        (fact.kind, fact.cause.source, *(getattr(fact, name, None) for name in ("to_zone", "verb", "mark")))
        for fact in facts
    ]
    decision = game.decision
    own = decision and decision.player.seat == viewer and sorted(game.offered(), key=repr)
    return told, decision and (decision.player.seat, decision.prompt.verb), own


def assert_no_hidden_card_is_read(sides, seed):
    """The cards that one player never saw change places. Nothing that this player witnesses may change."""
    viewer, whim = ("p1", "p2")[seed % 2], random.Random(seed)
    first = [
        (game, _witnessed(game, facts, viewer), game.decision and game.offered())
        for game, facts in play(sides, seed)
    ]
    seen, swapped = first[0][0].seen, {}
    for seat, side in sides.items():
        unseen = [at for at in range(len(side)) if not seen[seat, at] & READER[viewer]]
        faces = dict(zip(unseen, whim.sample([side[at][1] for at in unseen], len(unseen)), strict=True))
        swapped[seat] = [(zone, faces.get(at, face), marks) for at, (zone, face, marks) in enumerate(side)]
    for (_, witnessed, offered), (twin, facts) in zip(first, play(swapped, seed), strict=False):
        assert _witnessed(twin, facts, viewer) == witnessed
        if twin.decision and sorted(twin.offered(), key=repr) != sorted(offered, key=repr):
            # The opponent has other cards to choose from, and so plays on differently.
            return


def lines_of(face):
    """Those that do something. "Choose one:" has its modes to speak for it."""
    found = set()
    for line, ability in face.abilities:
        modes = [mode for part in parts(ability) if part[:1] == ("modes",) for mode, _ in part[2]]
        found.update(modes or [line])
    return found


def without(face, line):
    def struck(node):
        match node:
            case ("modes", count, modes, *rest):
                return (
                    "modes",
                    count,
                    tuple((at, ("effect",) if at == line else mode) for at, mode in modes),
                    *rest,
                )
        return tuple(map(struck, node)) if isinstance(node, tuple) else node

    return replace(face, abilities=tuple((at, struck(node)) for at, node in face.abilities if at != line))


def idle_lines(hero, positions, most=MOST_POSITIONS):
    """The lines that acted in none of so many positions."""
    idle = {line: without(hero, line) for line in lines_of(hero) if (hero.name, line) not in NEVER_ACT}
    kin = positions.kin(hero)
    for seed in range(most):
        if not idle:
            break
        sides = positions.deal(hero, kin, random.Random(f"{hero.name} {seed}"))
        try:
            course = list(_course(sides, seed))
            if seed < 2:
                assert_no_hidden_card_is_read(sides, seed)
            for line, twin in list(idle.items()):
                ours = [(zone, twin if face is hero else face, marks) for zone, face, marks in sides["p1"]]
                others = _course({**sides, "p1": ours}, seed)
                if any(one != other for one, other in zip(course, others, strict=False)):
                    del idle[line]
        except Exception as error:
            error.add_note(f"in position {seed} of {hero.name}")
            raise
    return sorted(idle)


def real_faces(folder):
    pool = load_pool(RULES, [Path(folder) / name for name in ("octgn", "octgn-later", "cockatrice")])
    return sorted((card.face for card in pool.from_files if card.face), key=lambda face: face.name)


def main(folder, *names):
    faces = real_faces(folder)
    positions, heroes = Positions(faces), [face for face in faces if not names or face.name in names]
    idle = 0
    for hero in heroes:
        for line in idle_lines(hero, positions):
            print(f"never acts: {hero.name}: {hero.text[line]}", flush=True)
            idle += 1
    for (name, line), why in NEVER_ACT.items():
        print(f"cannot act: {name}, line {line + 1}: {why}")
    print(f"{len(heroes)} cards, {sum(len(lines_of(hero)) for hero in heroes)} lines, {idle} that never act")
    return bool(idle)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
