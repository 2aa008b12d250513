"""A game set up in the middle, so that a test can read like a ruling.

    game = scene("kaijudo", cards, p1={"hand": ["Bolt"]}, p2={"battle": [("Bear", {"tapped": True})]})
    game.do("Cast Bolt")
    assert game.cards("p2", "discard") == ["Bear"]

It is a real `Match`, driven by the labels that a player is shown. Only the set-up is replaced.
"""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

from domain.cards.compiler.abilities import Compiler
from domain.cards.pool import load_pool
from domain.cards.printed import Printed
from domain.games import ruleset
from domain.match.match import Match, Stamp
from domain.table.seats import JUDGE, SEATS
from domain.views.cache import events_for, perspective_of
from replay.why_not import reasons

STAMP = Stamp(1_700_000_000_000)


@cache
def starter_faces(game):
    return load_pool(ruleset(game)).faces


@cache
def compiler(game):
    faces = starter_faces(game).values()
    return Compiler(ruleset(game), [Printed(face.name, face.type, face.stats, "") for face in faces])


def face(game, name, type, text="", **stats):
    """A card of the test's own, compiled from its text."""
    compiled = compiler(game).compile(Printed(name, type, stats, text))
    assert compiled.face, f"{name}: {compiled.why}, in: {compiled.unread}"
    return compiled.face


def scene(
    game, faces=(), *, p1=None, p2=None, filler=None, options=None, counters=None, turn=0, seed=b"scene"
):
    """p1 is about to begin the turn after `turn`.

    A side maps zones to cards: a name, or (name, marks). The marks "face_down" and "under" (a name)
    are set-up's own. A "deck" is listed top first, over 20 fillers unless "whole deck" is used instead.
    Names are of `faces` or of starter cards. `counters` are set by key: {"p1.time": 3}.
    """
    rules = ruleset(game)
    known = {**starter_faces(game), **{each.name: each for each in faces}}
    filler = filler or next(iter(known))
    sides = {seat: _listed(side or {}, filler) for seat, side in zip(SEATS, (p1, p2), strict=True)}

    class Staged(rules.game):
        def set_up(self):
            self.first, self.turn = self.players["p1"], turn
            for seat, side in sides.items():
                _lay_out(self, self.players[seat], side)
            for key, value in (counters or {}).items():
                self.count(key, value)
            yield from ()

    staged = replace(rules, game=Staged, deck_limits=lambda deck, options: [])
    with patch("domain.match.referee.ruleset", lambda _: staged):
        match = Match.create("scene", game, seed, STAMP, options)
        for seat, side in sides.items():
            names = [name for _, name, _ in side]
            match.join(seat, seat, {known[name]: names.count(name) for name in names}, "", STAMP)
    return Scene(match)


def _listed(side, filler):
    deck = side.get("whole deck", [*side.get("deck", ()), *[filler] * 20])
    zones = {**{zone: cards for zone, cards in side.items() if zone != "whole deck"}, "deck": deck[::-1]}
    return [
        (zone, card, {}) if isinstance(card, str) else (zone, *card)
        for zone, cards in zones.items()
        for card in cards
    ]


def _lay_out(game, player, side):
    unplaced, placed = list(player.deck), {}
    for zone, name, marks in side:
        card = next(card for card in unplaced if card.name == name)
        unplaced.remove(card)
        marks = dict(marks)
        if "under" in marks:
            marks["under"] = placed[marks["under"]].handle
        game.move(card, zone, face_down=marks.pop("face_down", False), marks=marks)
        placed[name] = card


class Scene:
    def __init__(self, match):
        self.match = match
        self._check()

    def _check(self):
        last = self.match.records[-1]
        assert last.header.kind != "crashed", last.body()["error"]

    def view(self, viewer=JUDGE):
        return perspective_of(self.match, viewer).view()

    @property
    def decision(self):
        """As the player who must decide sees it."""
        asked = self.match.state.asked
        assert asked, f"the game is over: {self.result}"
        return self.view(asked.seat)["decision"]

    @property
    def asking(self):
        """The seat that must decide, and the kind of question."""
        return self.decision["seat"], self.decision["kind"]

    @property
    def offers(self):
        return [option["label"] for option in self.decision["options"]]

    @property
    def result(self):
        result = self.view()["result"]
        return result and {"winner": result["winner"], "reason": result["reason"]}

    def do(self, *labels):
        """Answers with the options that have these labels, or begin with them. With none, declines."""
        decision, chosen = self.decision, []
        for label in labels:
            left = [option for option in decision["options"] if option["id"] not in chosen]
            fits = [o for o in left if o["label"] == label] or [
                o for o in left if o["label"].startswith(label)
            ]
            assert fits, f"{label!r} is not on offer at {decision['prompt']!r}: {self.offers}"
            chosen.append(fits[0]["id"])
        self.match.act(decision["seat"], decision["id"], chosen, STAMP)
        self._check()
        return self

    def why_not(self, card, action=None, viewer=None):
        """The reasons, in words, for a card's name or handle. The player who must decide is asking."""
        seen = perspective_of(self.match, viewer or self.decision["seat"])
        found = reasons(self.match, seen, card)["reasons"]
        return [reason["text"] for reason in found if action in (None, reason["action"])]

    def zone(self, seat, name, viewer=JUDGE):
        return next(z for z in self.view(viewer)["table"]["zones"] if (z["owner"], z["name"]) == (seat, name))

    def cards(self, seat, zone, viewer=JUDGE):
        """Names, oldest first; a deck's top first. A card that the viewer cannot read is None."""
        names = [card.get("name") for card in self.zone(seat, zone, viewer)["cards"]]
        return names[::-1] if zone == "deck" else names

    def count(self, seat, zone):
        return self.zone(seat, zone)["count"]

    def marks(self, name, seat=None):
        """The marks of the first card of this name that lies open on the table."""
        zones = perspective_of(self.match, JUDGE).table.zones.values()
        found = [
            c for z in zones if not z.concealed and seat in (None, z.owner) for c in z.cards if c.name == name
        ]
        assert found, f"no {name} is on the table"
        return min(found, key=lambda card: not card.marks).marks

    def counter(self, key):
        return self.view()["table"]["counters"].get(key, 0)

    def log(self, viewer=JUDGE):
        """Every fact so far, in words."""
        return [
            fact["text"] for event in events_for(self.match, viewer, 0, 10_000) for fact in event["facts"]
        ]
