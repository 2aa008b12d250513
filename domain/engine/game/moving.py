"""Moves cards by the rules: replacements may step in, and abilities trigger."""

from collections.abc import Sequence
from typing import Any

from domain.engine.decision import Play, Player
from domain.engine.effects.context import EffectContext
from domain.engine.game.resolving import Resolver
from domain.table.table import Card


class Mover(Resolver):
    last_known: dict[Card, tuple[int, dict[str, int]]]
    """For each card that has left play: its count of moves then, and its stats."""

    def draw(self, player: Player, count: int = 1) -> Play[list[Card]]:
        drawn = []
        for _ in range(count):
            if player.deck and not (yield from self.triggers.replaced("draws", player)):
                drawn.append(player.deck[-1])
                self.move(drawn[-1], "hand")
                self.triggers.happen("draws", player)
        return drawn

    def discard(self, cards: Sequence[Card], cause: EffectContext | None = None) -> Play[list[Card]]:
        """`cause` is the ability that makes them discard, if one does."""
        gone = []
        for card in [card for card in cards if card.zone.name == "hand"]:
            player = self.owner(card)
            forced = cause is not None and cause.player is not player
            if forced and self.having(player, "cant_be_made_to_discard"):
                continue
            if forced and self.continuous.latent(card, "instead_made_to_discard"):
                # Show it first, or the replacement's question would hint at a hidden card.
                self.show([card])
                if (yield from self.triggers.replaced("made_to_discard", card)):
                    continue
            yield from self.send([card], self.DISCARD)
            gone.append(card)
            self.triggers.happen("discards", player, card)
        return gone

    def destroy(self, cards: Sequence[Card]) -> Play[list[Card]]:
        doomed = []
        # They go all at once, so a card that saves itself is still there to save the others.
        for card, rescues in [(card, self.triggers.replacements("destroyed", card)) for card in cards]:
            if self.can_be_destroyed(card) and not (yield from self.triggers.replace(card, rescues)):
                doomed.append(card)
        return (
            yield from self.send(
                [card for card in doomed if self.in_play(card)], self.DISCARD, event="destroyed"
            )
        )

    def can_be_destroyed(self, card: Card) -> bool:
        return self.in_play(card) and not (
            self.having(card, "cant_be_destroyed") or self.having(card, "cant_leave")
        )

    def send(
        self,
        cards: Sequence[Card],
        zone: str,
        how: str | None = None,
        *,
        by: Player | None = None,
        event: str = "",
    ) -> Play[list[Card]]:
        """Moves cards all at once, with what lies under them, and sets off what that sets off."""
        if not cards:
            return []
        cards, leaving = list(cards), list(filter(self.in_play, cards))
        if leaving:
            cards = yield from self._able_to_go(cards, zone)
            leaving = list(filter(self.in_play, cards))
        queued = len(self.triggers.waiting)
        # Cards that leave together all see each other go, so this comes before any of them moves.
        for card in leaving:
            counters = {mark: count for mark, count in card.marks.items() if mark.endswith(" counters")}
            self.last_known[card] = (
                card.moves,
                {name: self.stat(card, name) for name in self.SHOWN} | counters,
            )
            self.continuous.notice_last_known()
            if event:
                with self.because(self.cause.source):
                    self.note(event, card)
                self.befall(event, card, zone)
            self.triggers.happen("leaves", card, to=zone)
        watchers = self.triggers.waiting[queued:]
        moved = []
        sources = {card: card.zone.name for card in cards} if zone == self.FIELD else {}
        for card in cards:
            under = self.beneath(card) if card in leaving else []
            if (yield from self._arrive(card, zone, how, by or self.controller(card))):
                moved.append(card)
                for each in under:
                    yield from self._arrive(each, self.follows(each, zone), how, by or self.controller(each))
        for waiting in watchers:
            waiting.context.hold(leaving)
        for card in moved if zone == self.FIELD else ():
            self.triggers.happen("enters", card, None, **{"from": sources[card]})
        return moved

    def befall(self, event: str, card: Card, zone: str) -> None:
        """Sets off what waits for a card to leave play in that way, such as "destroyed"."""
        self.triggers.happen(event, card, to=zone)

    def _able_to_go(self, cards: Sequence[Card], zone: str) -> Play[list[Card]]:
        """All but those that have to stay in play, and those to which something else happens instead."""
        able = [
            c for c in cards if not (self.in_play(c) and (zone == self.FIELD or self.having(c, "cant_leave")))
        ]
        for card in list(filter(self.in_play, able)) if self.triggers.replaceable("leaves") else ():
            if (yield from self.triggers.replaced("leaves", card, to=zone)):
                able.remove(card)
        return able

    def _arrive(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        route: dict[str, Any] = {"to": zone, "from": card.zone.name}
        if self.triggers.replaceable("arrives") and (
            yield from self.triggers.replaced("arrives", card, **route)
        ):
            return False
        if not (yield from self.place(card, zone, how, by)):
            return False
        self.triggers.happen("arrives", card, **route)
        return True

    def can_enter(self, card: Card, by: Player) -> bool:
        """Whether an effect could put the card into play now. One that could not is never offered."""
        return True

    def place(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        """Puts one card where an effect sends it, if it can go there."""
        self.move(card, zone, bottom=how == "bottom")
        yield from ()
        return True

    def beneath(self, card: Card) -> list[Card]:
        if self.BENEATH is None:
            return []
        return [
            each for each in self.controller(card)[self.BENEATH] if each.marks.get("under") == card.handle
        ]

    def follows(self, card: Card, zone: str) -> str:
        """Where a card goes when the one that it lies under goes to that zone."""
        return zone
