"""What a series of games shows of its decks, of who began, and of each card."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from domain.table.face import Deck, Face
from domain.table.seats import OPPONENT
from replay.balance.estimates import Effect, Rate, critical
from replay.balance.observing import Side
from replay.balance.running import Played

FEWEST_GAMES = 30
"""With fewer, a card gets no effect, and a kind of game no win rate of its own to hold results against."""
LOPSIDED = 0.9
MOST_APART = 3


class _Outing(NamedTuple):
    """One deck's side of one game."""

    deck: str
    opponent: str
    began: bool
    score: float
    side: Side


@dataclass
class CardFindings:
    face: Face
    copies: dict[str, int] = field(default_factory=dict)
    """In each deck that has it."""
    drawn: Rate = field(default_factory=Rate)
    not_drawn: Rate = field(default_factory=Rate)
    played: int = 0
    """In how many games."""
    played_when_drawn: int = 0
    effect: Effect = field(default_factory=Effect)
    verdict: str = ""
    """ "strong" or "weak", if that is beyond chance even among so many cards."""
    apart: bool = False
    """It is one of a few strong cards whose ranges lie wholly above those of all the rest."""

    @property
    def games(self) -> int:
        return self.drawn.games + self.not_drawn.games

    @property
    def rated(self) -> bool:
        return self.effect.known and self.games >= FEWEST_GAMES


class Findings:
    def __init__(
        self, decks: Mapping[str, Deck], played: Sequence[Played], unlisted: Collection[str] = ()
    ) -> None:
        """`unlisted` names the cards that are not to be rated."""
        self.finished = [game for game in played if game.observed]
        self.unfinished = [game for game in played if not game.observed]
        self.draws = sum(game.winner is None for game in self.finished)
        self.turns = sorted(game.observed.turns for game in played if game.observed)
        outings = [_outing(game, seat) for game in self.finished for seat in game.decks]

        self.decks = {name: Rate() for name in decks if len(decks) > 1}
        met = {(outing.deck, outing.opponent) for outing in outings}
        self.pairings = {pair: Rate() for pair in combinations(decks, 2) if pair in met}
        self.mirrored = {deck for deck, opponent in met if deck == opponent}
        self.first = Rate()
        self.first_by_deck = {name: (Rate(), Rate()) for name in self.decks}
        """When it began, and when it did not."""
        for outing in outings:
            if outing.began:
                self.first.add(outing.score)
            if outing.deck != outing.opponent:
                self.decks[outing.deck].add(outing.score)
                self.first_by_deck[outing.deck][not outing.began].add(outing.score)
            if (outing.deck, outing.opponent) in self.pairings:
                self.pairings[outing.deck, outing.opponent].add(outing.score)
        # Two decks' win rates are one figure.
        self.deck_comparisons = len(decks) if len(decks) > 2 else 1

        cards: dict[str, CardFindings] = {}
        for name, deck in decks.items():
            for face, copies in deck.items():
                cards.setdefault(face.name, CardFindings(face)).copies[name] = copies
            _weigh(cards, deck, [outing for outing in outings if outing.deck == name])
        cards = {name: card for name, card in cards.items() if name not in unlisted}
        self.rated = sum(card.rated for card in cards.values())
        for card in cards.values():
            if card.rated and abs(card.effect.z) > critical(self.rated):
                card.verdict = "strong" if card.effect.z > 0 else "weak"
        self.cards = sorted(
            cards.values(), key=lambda card: (-card.effect.interval()[0] if card.rated else 1, card.face.name)
        )
        """By the least that a card's effect can plausibly be, so that luck in a few games tops no list."""
        for card in _apart([card for card in self.cards if card.rated]):
            card.apart = True

    @property
    def never_played(self) -> list[CardFindings]:
        return [card for card in self.cards if card.games and not card.played]

    @property
    def lopsided(self) -> list[str]:
        rates = ((name, rate) for name, rate in self.decks.items() if name not in self.mirrored)
        return [name for name, rate in rates if rate.games and rate.interval()[0] > LOPSIDED]

    def summary(self) -> list[str]:
        if not self.finished:
            return ["No game finished, so there is nothing to go by."]
        lines = [self._of_cards()]
        if self.decks:
            lines.append(self._of_decks())
        side = "first" if self.first.value > 0.5 else "second"
        advantage = (
            f"Going {side} is an advantage" if self.first.differs() else "No clear edge in going first"
        )
        lines.append(f"{advantage}: the player who began scored {_with_interval(self.first)}.")
        if count := len(self.never_played):
            lines.append(f"{count} of the decks' cards {'was' if count == 1 else 'were'} never played.")
        return lines

    def _of_cards(self) -> str:
        if not self.rated:
            return f"No card can be rated: that takes {FEWEST_GAMES} games, with both wins and losses."
        strong = [card for card in self.cards if card.verdict == "strong"]
        if not strong:
            return "No card is clearly stronger than the rest of its deck."
        effect = strong[0].effect
        low, high = (f"{100 * end:.0f}" for end in effect.interval())
        gain = f"an early copy adds {100 * effect.value:.0f} points of win rate ({low} to {high})"
        more = f" {len(strong) - 1} more clearly beat their decks' average." if len(strong) > 2 else ""
        if len(strong) == 2:
            more = f" {strong[1].face.name} also beats its deck's average."
        if apart := sum(card.apart for card in strong):
            others = " and ".join(card.face.name for card in strong[1:apart])
            best = max(card.effect.value for card in self.cards if card.rated and not card.apart)
            who = f"It and {others} stand" if others else "It stands"
            more = f" {who} apart from the rest, of which the best adds {max(0, round(100 * best))}."
        return f"The strongest card is {strong[0].face.name}: {gain}.{more}"

    def _of_decks(self) -> str:
        uneven = {name: rate for name, rate in self.decks.items() if rate.differs(self.deck_comparisons)}
        if not uneven:
            return "No clear difference between the decks."
        best = max(uneven, key=lambda name: uneven[name].value)
        if uneven[best].value > 0.5:
            return f"The strongest deck is {best}, which scored {_with_interval(uneven[best])}."
        worst = min(uneven, key=lambda name: uneven[name].value)
        return f"The weakest deck is {worst}, which scored {_with_interval(uneven[worst])}."


def _apart(ranked: Sequence[CardFindings]) -> Sequence[CardFindings]:
    for count in range(min(MOST_APART, len(ranked) // 2), 0, -1):
        top, rest = ranked[:count], ranked[count:]
        clear = top[-1].effect.interval()[0] > max(card.effect.interval()[1] for card in rest)
        if clear and all(card.verdict == "strong" for card in top):
            return top
    return ()


def _with_interval(rate: Rate) -> str:
    low, high = rate.interval()
    return f"{rate.value:.0%} ({low:.0%} to {high:.0%})"


def _outing(game: Played, seat: str) -> _Outing:
    assert game.observed is not None
    score = 0.5 if game.winner is None else float(game.winner == seat)
    return _Outing(
        game.decks[seat], game.decks[OPPONENT[seat]], game.first == seat, score, game.observed.sides[seat]
    )


def _weigh(cards: Mapping[str, CardFindings], deck: Deck, outings: Sequence[_Outing]) -> None:
    """Adds one deck's games to its cards' findings."""
    size, early = sum(deck.values()), _early_places(outings)
    overall, kinds = Rate(), defaultdict[tuple[str, bool], Rate](Rate)
    for outing in outings:
        overall.add(outing.score)
        kinds[outing.opponent, outing.began].add(outing.score)
    # The copies among the early places are hypergeometric.
    scale = len(early) * (size - len(early)) / max(1, size - 1)
    listed = [
        (face.name, cards[face.name], len(early) * n / size, scale * n / size * (1 - n / size))
        for face, n in deck.items()
    ]
    for outing in outings:
        order, kind = outing.side.order, kinds[outing.opponent, outing.began]
        expected = (kind if kind.games >= FEWEST_GAMES else overall).value
        near_top = Counter(order[place] for place in early)
        drawn, played = ({order[place] for place in each} for each in (outing.side.drawn, outing.side.played))
        for name, card, mean, spread in listed:
            (card.drawn if name in drawn else card.not_drawn).add(outing.score)
            card.effect.add(near_top.get(name, 0) - mean, spread, outing.score, expected)
            if name in played:
                card.played += 1
                card.played_when_drawn += name in drawn


def _early_places(outings: Sequence[_Outing]) -> list[int]:
    """The places in the shuffled deck that are drawn in most games, but no more than half of the deck."""
    if not outings:
        return []
    draws = Counter(place for outing in outings for place in outing.side.drawn)
    usual = sorted(place for place, count in draws.items() if 2 * count > len(outings))
    return sorted(usual, key=lambda place: -draws[place])[: len(outings[0].side.order) // 2]
