"""One class for each kind of a tournament's event. Importing a module here registers its kinds."""

from domain.tournament.events.base import KINDS, TournamentEvent, read_event
from domain.tournament.events.organising import (
    Closed,
    Created,
    Published,
    SettingsChanged,
    SignupLinkReplaced,
)
from domain.tournament.events.players import (
    CheckedIn,
    DeckChanged,
    Disqualified,
    Dropped,
    LinkReplaced,
    Looked,
    Reinstated,
    SignedUp,
)
from domain.tournament.events.rounds import Entered, Paired, Reported

__all__ = [
    "KINDS", "CheckedIn", "Closed", "Created", "DeckChanged", "Disqualified", "Dropped", "Entered",
    "LinkReplaced", "Looked", "Paired", "Published", "Reinstated", "Reported", "SettingsChanged", "SignedUp",
    "SignupLinkReplaced", "TournamentEvent", "read_event",
]  # fmt: skip
