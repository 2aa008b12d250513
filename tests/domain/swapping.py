"""The hidden-card swap: play a match again with other cards in the places that a viewer never saw.

If anything that the viewer can get then differs, it told them something about a hidden card.
"""

import random
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

from domain.engine.dealer import stacked
from domain.games import ruleset
from domain.match.proof import Signer
from domain.match.record import unpack
from domain.match.refusal import RefusedError
from domain.table.facts import read_facts
from domain.table.seats import EVERYONE, READER, SEATS
from domain.table.table import Table
from domain.views.cache import events_for, perspective_of
from replay import matchfile
from replay.export import export
from replay.why_not import reasons
from tests.domain.playing import assert_no_crash, played, seated
from tests.domain.scene import STAMP

SIGNER = Signer(bytes(32))


class Follower:
    """Follows each card through a match by its place in the deal, which twins have in common."""

    def __init__(self, match):
        self.match, self.table, self.folded = match, Table(), 0
        self.places, self.readers = {}, Counter()
        self.set_face_down = set()

    def catch_up(self):
        for record in self.match.records[self.folded :]:
            for fact in read_facts(record.body()["then"].get("facts", ())):
                self.table.apply(fact)
                if fact.kind == "deal":
                    zone = self.table.zones[fact.zone]
                    self.places.update({card: (zone.owner, at) for at, card in enumerate(zone.cards)})
                shown = [each.handle for each in fact.cards] if fact.kind == "show" else []
                for handle in [fact.handle] if fact.kind == "move" else shown:
                    card = self.table.cards[handle]
                    self.readers[self.places[card]] |= card.readers
                    if card.readers != card.zone.readers == EVERYONE:
                        self.set_face_down.add(self.places[card])
        self.folded = self.match.version

    def options(self):
        self.catch_up()

        def place(handle):
            return self.places[self.table.cards[handle]] if isinstance(handle, int) else handle

        return [
            (verb, place(card), place(aim), *rest)
            for verb, card, aim, *rest in self.match.state.asked.options
        ]


def _deal_by_name(table, fact):
    """A twin is dealt out of order, but its first handles must follow the names, as any real deal's do."""
    Table._deal(table, fact)
    cards = table.zones[fact.zone].cards
    handles = [card.handle for card in cards]
    for card, handle in zip(sorted(cards, key=lambda card: card.name), handles, strict=True):
        card.handle, table.cards[handle] = handle, card


@patch.dict("domain.table.table._APPLY", deal=_deal_by_name)
def swap_shows_nothing(game, seed, viewer, decks, spare_faces, actions, options=None):
    """Returns how many actions the twin could follow, and how many cards were swapped."""
    whim = random.Random(seed)
    options = {"disclose": "by_judge", **(options or {})}
    rules = replace(ruleset(game), deck_limits=lambda deck, options: [])
    with patch("domain.match.referee.ruleset", lambda _: rules):
        whole = played(game, seed, folly=0.25, actions=actions, decks=decks, options=options)
        seen = Follower(whole)
        seen.catch_up()
        piles, swapped = _swapped(decks, seen, viewer, spare_faces, whim)
        dealt = iter([tuple((face.name, 1) for face in pile) for pile in piles])
        with patch("domain.engine.dealer.stacked", lambda _: next(dealt)):
            twin = seated(game, seed, [Counter(pile) for pile in piles], options)
        first = seated(game, seed, decks, options)
    followers = Follower(first), Follower(twin)
    for record in whole.records[first.version :]:
        _assert_alike(first, twin, viewer)
        if not _follow(*followers, record, viewer):
            break
    _assert_alike(first, twin, viewer)
    assert _told(first, viewer) == _told(twin, viewer)
    assert _exported(first, viewer) == _exported(twin, viewer)
    return twin.version - 3, swapped


def _swapped(decks, seen, viewer, spare_faces, whim):
    piles, swapped = [], 0
    for seat, deck in zip(SEATS, decks, strict=True):
        faces = {face.name: face for face in deck}
        pile = [faces[name] for name, copies in stacked(deck) for _ in range(copies)]
        unseen = [at for at in range(len(pile)) if not seen.readers[seat, at] & READER[viewer]]
        # Players know their own list, so their own unseen cards can only change places.
        others = whim.sample([pile[at] for at in unseen], len(unseen))
        if seat != viewer:
            others = [faces.get(face.name, face) for face in whim.choices(spare_faces, k=len(unseen))]
        for at, other in zip(unseen, others, strict=True):
            if (seat, at) in seen.set_face_down:
                # Not every type of card may be set face down, so its type is no secret.
                other = whim.choice([face for face in spare_faces if face.type == pile[at].type])
                other = faces.get(other.name, other)
            swapped += pile[at] is not other
            pile[at] = other
        piles.append(pile)
    return piles, swapped


def _follow(first, twin, record, viewer):
    """Gives both the same answer. False if the opponent's other cards do not allow it in the twin."""
    seat, body = record.header.actor, record.body()
    offered, twins = first.options(), twin.options()
    chosen = [offered[int(option[1:]) - 1] for option in body["choose"]]
    least, most = twin.match.state.asked.least, twin.match.state.asked.most
    if any(option not in twins for option in chosen) or not least <= len(chosen) <= most:
        assert seat != viewer
        return False
    first.match.act(seat, body["decision"], body["choose"], STAMP)
    twin.match.act(seat, body["decision"], [f"o{twins.index(option) + 1}" for option in chosen], STAMP)
    assert_no_crash(twin.match)
    return True


def _assert_alike(first, twin, viewer):
    assert perspective_of(first, viewer).view() == perspective_of(twin, viewer).view()
    assert perspective_of(first, viewer).cards() == perspective_of(twin, viewer).cards()
    # Asking about every card costs more than all the rest, so it is done at one decision in three.
    if first.state.in_game and first.version % 3 == 0:
        assert _reasons(first, viewer) == _reasons(twin, viewer)
    if viewer in SEATS and first.state.asked:
        assert _errors(first, viewer) == _errors(twin, viewer)
        if first.state.asked.seat == viewer:
            assert first.bot_choice(1) == twin.bot_choice(1), "the bot read a hidden card"


def _reasons(match, viewer):
    seen = perspective_of(match, viewer)
    return [reasons(match, seen, f"c{handle}") for handle in seen.table.cards]


def _errors(match, seat):
    """Out of turn, every answer is wrong. In turn, these are."""
    answers = [["o999"], ["c1"], ["o1", "o1"], [f"o{n}" for n in range(1, 999)]]
    if match.state.asked.seat != seat:
        answers += [[], ["o1"], ["o2"], ["o1", "o2"]]
    errors = []
    for answer in answers:
        try:
            match.act(seat, match.state.decision_id, answer, STAMP)
        except RefusedError as error:
            errors.append((type(error), error.code, str(error)))
    assert len(errors) == len(answers)
    return errors


def _told(match, viewer):
    return [{**event, "hash": None} for event in events_for(match, viewer, 0, match.version)]


def _exported(match, viewer):
    records = matchfile.read(export(match, viewer, SIGNER)).records
    return [(record.header[:5], {**unpack(record.packed_body), "deck_hash": None}) for record in records]
