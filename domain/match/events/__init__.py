"""One class for each kind of event. `base.Event` says what a kind declares.

Importing a module here registers its kinds.
"""

from domain.match.events.base import KINDS, Event, read_event, share_move, shared_event
from domain.match.events.play import Acted, Crashed, option_id
from domain.match.events.requests import Called, CallWithdrawn, Conceded, DrawAgreed, DrawOffered
from domain.match.events.round_time import TimeCalled
from domain.match.events.ruled import DETAILS, RULINGS, Ruled
from domain.match.events.rulings import Correction
from domain.match.events.scoring import Undo
from domain.match.events.setup import Created, Joined, state_at
from domain.match.events.signed import Signed
from domain.match.events.timekeeping import Outage, TimedOut

__all__ = [
    "DETAILS", "KINDS", "RULINGS", "Acted", "CallWithdrawn", "Called", "Conceded", "Correction", "Crashed",
    "Created", "DrawAgreed", "DrawOffered", "Event", "Joined", "Outage", "Ruled", "Signed",
    "TimeCalled", "TimedOut", "Undo", "option_id",
    "read_event", "share_move", "shared_event", "state_at",
]  # fmt: skip
