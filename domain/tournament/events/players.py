"""The events about one player: signing up, their deck, their link, and leaving."""

from typing import Any

from domain.games import ruleset
from domain.match.fields import field
from domain.match.proof import deck_hash
from domain.match.record import Header, digest
from domain.match.refusal import IllegalError, StaleError
from domain.table.face import Face
from domain.tournament.events.base import ADMIN, JUDGE, PLAYER, SERVER, SIGNUP, TournamentEvent
from domain.tournament.names import lookalike_key
from domain.tournament.settings import MOST_CHANGES, MOST_PLAYERS, MOST_SIGN_UPS
from domain.tournament.state import ACTIVE, CUT, DISQUALIFIED, DROPPED, DeckList, Player, TournamentState

PLAYER_DIGITS = 12


def next_player_id(state: TournamentState) -> str:
    """It follows from the order of signing up, so the operator cannot pick one for the lot that it gets."""
    return digest(f"judgecall player {state.id} {len(state.players) + 1}".encode()).hex()[:PLAYER_DIGITS]


def require_room(state: TournamentState) -> None:
    limit = state.settings.cap or MOST_PLAYERS
    if len(state.players) < limit:
        return
    seated = {id for round in state.rounds for pairing in round.pairings for id in pairing}
    if sum(player.status == ACTIVE or player.id in seated for player in state.players.values()) >= limit:
        raise StaleError("tournament_full", f"The tournament is full: its limit is {limit:,} players.")


def require_signup_open(state: TournamentState, actor: str) -> None:
    if state.closed or state.stage(CUT) or (state.next_stage is None and not state.open_ended):
        raise StaleError("signup_closed", "Sign-up is closed: the Swiss rounds are over.")
    if state.rounds and not state.settings.late_entry and actor != ADMIN:
        raise StaleError("signup_closed", "Sign-up closed with round 1. Only the organiser can add a player.")
    if len(state.players) >= MOST_SIGN_UPS:
        raise StaleError("tournament_full", f"A tournament takes at most {MOST_SIGN_UPS:,} sign-ups.")
    require_room(state)


class _OfPlayer(TournamentEvent):
    player: str = field(in_receipt=True)

    def check(self, state: TournamentState, actor: str) -> None:
        if actor.startswith(PLAYER) and actor != f"{PLAYER}:{self.player}":
            raise IllegalError("wrong_actor", "A player can act only for themselves.")
        self.check_player(state, state.player(self.player), actor)

    def check_player(self, state: TournamentState, player: Player, actor: str) -> None:
        """What this kind of event requires of its player."""

    def _name(self, state: TournamentState) -> str:
        return state.players[self.player].name


def _require_active(player: Player) -> None:
    if player.status != ACTIVE:
        raise StaleError("player_out", f"{player.name} is already {player.status}.")


class _Registering(_OfPlayer):
    deck: DeckList = field()
    deck_salt: str = field(in_receipt=True)
    deck_hash: str = field(in_receipt=True)
    cards: dict[str, Any] = field()
    """The text and compiled effects of each card that no earlier deck had."""

    def _check_deck(self, state: TournamentState) -> None:
        if self.deck_hash != deck_hash(self.deck_salt, self.deck):
            raise IllegalError("wrong_deck_hash", "The deck is not the one that its hash was made from.")
        if set(self.cards) != {name for name, _ in self.deck if name not in state.cards}:
            raise IllegalError("wrong_cards", "A card is pinned once, by the first deck that has it.")
        deck = {Face.read(name, self.cards.get(name) or state.cards[name]): n for name, n in self.deck}
        if problems := ruleset(state.terms["game"]).deck_problems(deck, state.terms["options"]):
            raise IllegalError("illegal_deck", "The deck is not legal: " + "; ".join(problems), problems)

    def change(self, state: TournamentState, header: Header) -> None:
        player = state.players[self.player]
        player.deck, player.deck_hash = self.deck, self.deck_hash
        player.registrations.append(header.seq)
        state.cards.update(self.cards)


class SignedUp(_Registering):
    kind = "signed_up"
    sent_by = (SIGNUP, ADMIN)
    name: str = field(in_receipt=True)
    key: str | None = field(in_receipt=True, default=None)

    def check(self, state: TournamentState, actor: str) -> None:
        require_signup_open(state, actor)
        if self.player != next_player_id(state):
            raise IllegalError("wrong_player_id", "A player's id follows from the order of signing up.")
        if taken := state.names.get(lookalike_key(self.name)):
            text = (
                f"{state.players[taken].name} has already signed up. If that is you, use your own link, or "
                "ask the organiser for a new one. If not, add something to your name."
            )
            raise StaleError("name_taken", text)
        self._check_deck(state)

    def change(self, state: TournamentState, header: Header) -> None:
        # Whoever signs up once play has begun is evidently there.
        present = not state.check_in or bool(state.rounds)
        state.players[self.player] = Player(self.player, self.name, present, self.key)
        state.names[lookalike_key(self.name)] = self.player
        super().change(state, header)

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return f"entered {self.name} late, in round {len(state.rounds)}" if state.rounds else None


class DeckChanged(_Registering):
    kind = "deck_changed"
    sent_by = (PLAYER, ADMIN)

    def check_player(self, state: TournamentState, player: Player, actor: str) -> None:
        if state.rounds:
            raise StaleError("deck_locked", "Decks were locked when round 1 was paired.")
        if len(player.registrations) > MOST_CHANGES and actor != ADMIN:
            text = f"A player may change their deck {MOST_CHANGES} times. The organiser can still change it."
            raise IllegalError("too_many", text)
        self._check_deck(state)

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return f"changed the deck of {self._name(state)}" if actor == ADMIN else None


class CheckedIn(_OfPlayer):
    kind = "checked_in"
    sent_by = (PLAYER, ADMIN, JUDGE)

    def check_player(self, state: TournamentState, player: Player, actor: str) -> None:
        _require_active(player)
        if player.checked_in:
            raise StaleError("already_checked_in", f"{player.name} is already checked in.")
        if state.rounds and not state.settings.late_entry and actor.startswith(PLAYER):
            raise StaleError("signup_closed", "Check-in closed with round 1. Ask the organiser or a judge.")

    def change(self, state: TournamentState, header: Header) -> None:
        state.players[self.player].checked_in = True


class Dropped(_OfPlayer):
    """They are not paired again. A match that they are in goes on."""

    kind = "dropped"
    sent_by = (PLAYER, ADMIN, JUDGE, SERVER)

    def check_player(self, state: TournamentState, player: Player, actor: str) -> None:
        _require_active(player)
        if actor == SERVER and player.id not in state.to_drop:
            raise IllegalError("not_a_no_show", "The server drops only no-shows, and only if set to.")

    def change(self, state: TournamentState, header: Header) -> None:
        state.players[self.player].status = DROPPED
        state.to_drop.discard(self.player)

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return None if actor.startswith(PLAYER) else f"dropped {self._name(state)}"


class Reinstated(_OfPlayer):
    kind = "reinstated"
    sent_by = (ADMIN, JUDGE)

    def check_player(self, state: TournamentState, player: Player, actor: str) -> None:
        if player.status == ACTIVE:
            raise StaleError("player_active", f"{player.name} has not dropped.")
        if player.status == DISQUALIFIED and actor == ADMIN:
            raise IllegalError("player_disqualified", "Only a judge can lift a disqualification.")
        if not any(player.id in pairing for round in state.rounds for pairing in round.pairings):
            require_room(state)

    def change(self, state: TournamentState, header: Header) -> None:
        state.players[self.player].status, state.waiting_since = ACTIVE, header.time

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return f"reinstated {self._name(state)}"


class Disqualified(_OfPlayer):
    kind = "disqualified"
    sent_by = (JUDGE,)

    def check_player(self, state: TournamentState, player: Player, actor: str) -> None:
        if player.status == DISQUALIFIED:
            _require_active(player)

    def change(self, state: TournamentState, header: Header) -> None:
        state.players[self.player].status = DISQUALIFIED
        state.to_drop.discard(self.player)

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return f"disqualified {self._name(state)}"


class LinkReplaced(_OfPlayer):
    """The key goes with the link, since both were on the device that was lost."""

    kind = "link_replaced"
    sent_by = (ADMIN, JUDGE)
    generation: int = field()
    """How often their link has been replaced, this time included."""

    def check_player(self, state: TournamentState, player: Player, actor: str) -> None:
        if self.generation != player.links_replaced + 1:
            raise IllegalError("wrong_generation", "Links are replaced one at a time.")

    def change(self, state: TournamentState, header: Header) -> None:
        player = state.players[self.player]
        player.links_replaced, player.key = self.generation, None

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return f"replaced the link of {self._name(state)}"


class Looked(_OfPlayer):
    kind = "looked"
    sent_by = (JUDGE,)

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return f"looked at the deck of {self._name(state)}"
