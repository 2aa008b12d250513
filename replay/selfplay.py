"""Bots play whole matches through `Match`, with no server. The same seed gives the same file."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any

from domain.engine.game import Setup
from domain.engine.settings import pinned_options
from domain.games import ruleset
from domain.match.events import Acted, option_id
from domain.match.match import Match, Stamp
from domain.match.proof import Signer
from domain.table.face import Deck
from domain.table.seats import SEATS

if TYPE_CHECKING:
    from replay.play.position import Bot, Understudy

START = 1_767_268_800_000
"""The bots' clock starts at noon on 1 January 2026, UTC, and each event takes a second."""
PACE = 1_000
MOST_ACTIONS = 50_000
"""A match that is still going after so many is given up, so that a loop in the rules cannot hang a run."""


def signer_for(seed: int) -> Signer:
    """Anyone can derive this key, so its signature proves nothing about who played."""
    return Signer(_derive("key", seed))


def player_for(seed: int, seat: str) -> Signer:
    """Anyone can derive this key too."""
    return Signer(_derive("player", seed, seat))


@dataclass(frozen=True)
class Series:
    """Matches by number, from 1. Each depends on nothing else, so they can be played in any order."""

    game: str
    decks: Mapping[str, Deck]
    seed: int
    options: Mapping[str, Any] | None = None
    revision: int | None = None
    signed: bool = False
    bots: "Mapping[str, Bot]" = field(default_factory=dict)
    on_trial: Sequence[str] = ()
    """The decks that the series is about, if not all. One of them is in every match."""

    @cached_property
    def _rotas(self) -> list[list[tuple[str, str]]]:
        pairs, tried = list(product(self.decks, self.decks)), self.on_trial
        if not tried:
            return [[(a, b) for a, b in pairs if a != b or len(self.decks) == 1]]
        # A deck that nearly always wins shows little of its cards, so half of the matches are even ones.
        against_the_rest = [(a, b) for a, b in pairs if (a in tried) != (b in tried)]
        return [rota for rota in (against_the_rest, list(product(tried, tried))) if rota]

    def pairing(self, number: int) -> tuple[str, str]:
        """The names of p1's deck and p2's: each ordered pair in turn."""
        turn, which = divmod(number - 1, len(self._rotas))
        return self._rotas[which][turn % len(self._rotas[which])]

    def play(self, number: int) -> tuple[Match, str | None]:
        """With the match comes why it did not finish."""
        revision = ruleset(self.game).revision if self.revision is None else self.revision
        players = {seat: player_for(self.seed, seat) for seat in SEATS} if self.signed else None
        decks = [(name, self.decks[name]) for name in self.pairing(number)]
        named = [(seat, getattr(bot, "__name__", type(bot).__name__)) for seat, bot in self.bots.items()]
        match = seated(self.game, decks, self.seed, number, self.options, 1, revision, players, sorted(named))
        try:
            play_on(match, players=players, understudy=self._understudy(match, decks))
        except Exception as error:
            return match, f"the bot failed after event {match.version}: {type(error).__name__}: {error}"
        return match, _trouble(match)

    def _understudy(self, match: Match, decks: list[tuple[str, Deck]]) -> "Understudy | None":
        if not self.bots:
            return None
        from replay.play.position import Understudy

        state, seats = match.state, {seat: deck for seat, (_, deck) in zip(SEATS, decks, strict=True)}
        setup = Setup(seats, match.referee.key(1), state.options, state.revision, match_format=state.format)
        return Understudy(self.game, setup, self.bots)


def matches(
    game: str,
    decks: Mapping[str, Deck],
    seed: int,
    count: int,
    options: Mapping[str, Any] | None = None,
    revision: int | None = None,
    *,
    bots: "Mapping[str, Bot] | None" = None,
) -> Iterator[tuple[Match, str | None]]:
    """Plays `count` matches, each ordered pair of decks in turn. With each comes why it did not finish.

    `revision` is that of the game's rules, by default the newest. Revision 1 is played in format 1, so
    that its seeds give the matches that they always gave.
    `bots` gives seats to the caller's own bots, in place of the game's.
    """
    if bots is not None and not (
        isinstance(bots, Mapping) and all(seat in SEATS and callable(bot) for seat, bot in bots.items())
    ):
        raise ValueError('Give `bots` as {"p1": function}, with "p1", "p2" or both.')
    series = Series(game, decks, seed, options, revision, bots=bots or {})
    for number in range(1, count + 1):
        yield series.play(number)


def seated(
    game: str,
    decks: list[tuple[str, Deck]],
    seed: int,
    number: int = 1,
    options: Mapping[str, Any] | None = None,
    best_of: int = 1,
    revision: int | None = None,
    players: Mapping[str, Signer] | None = None,
    own_bots: Sequence[tuple[str, str]] = (),
) -> Match:
    """A match that both bots have joined, each named after its deck."""
    secret = _derive("match", game, seed, number)
    # Two different matches must not share an id, or `verify` would hold one against the other.
    lists = [(name, [(face.name, face.text, n) for face, n in deck.items()]) for name, deck in decks]
    revised = () if revision == 1 else (revision or ruleset(game).revision, sorted(players or ()))
    match_id = _derive("id", game, seed, number, lists, options, best_of, *revised, *own_bots).hex()[:16]
    if revised:
        options = pinned_options(
            ruleset(game).settings, [face for _, deck in decks for face in deck], options
        )
    match = Match.create(match_id, game, secret, Stamp(START), options, best_of, revision=revision)
    for seat, (name, deck) in zip(SEATS, decks, strict=True):
        entropy = _derive("entropy", game, seed, number, seat).hex()[:32]
        key = players[seat].key if players and seat in players else None
        match.join(seat, f"Bot with {name}"[:64], deck, entropy, next_stamp(match), key=key, bot=True)
    return match


def play_on(
    match: Match,
    actions: int = MOST_ACTIONS,
    players: Mapping[str, Signer] | None = None,
    understudy: "Understudy | None" = None,
) -> None:
    """Plays until the match is over, or the rules crash, or so many actions have been taken."""
    luck = int.from_bytes(_derive("luck", match.referee.seed)[:6])
    for _ in range(actions):
        if match.state.status != "playing":
            break
        seat, decision, choose = match.bot_choice(luck + match.version)
        if understudy is not None:
            usual = Acted(decision=decision, choose=choose).indexes()
            # The copy's seed must tell nothing of the match's.
            choose = list(map(option_id, understudy.answer(seat, usual, seed=match.version)))
        signature = None
        if players and seat in players:
            move = Acted(decision=decision, choose=choose)
            signature = players[seat].sign(move.statement(match.state, match.records, seat))
        match.act(seat, decision, choose, next_stamp(match), signature)
    match.pending_events.clear()


def next_stamp(match: Match) -> Stamp:
    return Stamp(match.records[-1].header.time + PACE)


def _trouble(match: Match) -> str | None:
    if match.state.result is not None:
        return None
    last = match.records[-1]
    if last.header.kind == "crashed":
        return f"the rules crashed at event {match.version}: {last.body()['error']}"
    return f"it was still going after {match.version:,} events"


def _derive(*parts: object) -> bytes:
    return hashlib.sha256(ascii(("judgecall selfplay", *parts)).encode()).digest()
