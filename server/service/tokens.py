"""Bearer tokens. Each is derived from a secret of the server, so none is ever stored."""

import base64
import hmac
import re
import sys
from functools import lru_cache
from typing import NamedTuple

ADMIN = "admin"
JUDGE = "judge"
SPECTATOR = "spectator"
FIRST_GENERATION = 1

_REMEMBERED = 4_096
_TOKEN = re.compile(r"([a-z0-9]{1,16})\.([0-9a-f]{1,32})\.([1-9][0-9]{0,8})\.[\w-]+", re.ASCII).fullmatch


class Caller(NamedTuple):
    role: str
    """A seat, "spectator", "judge" or "admin"."""
    subject: str = ""
    """The id of the match, or of the judge."""
    generation: int = FIRST_GENERATION
    """Lets one token be replaced while the others live on."""

    @property
    def actor(self) -> str:
        """What a match's events call them."""
        return f"judge:{self.subject}" if self.role == JUDGE else self.role


class Tokens:
    def __init__(self, signing_key: bytes, store: bytes, admin_token: str) -> None:
        """`store` is the store's id, so that a token means nothing to another store with the same key."""
        # Not derived from the admin token, whose holder could then make any seat's.
        self._secret = hmac.digest(signing_key, b"judgecall tokens" + store, "sha256")
        self._admin_token = admin_token.encode()
        self._issued = lru_cache(_REMEMBERED)(self.issue)

    def issue(self, caller: Caller) -> str:
        claim = f"{caller.role}.{caller.subject}.{caller.generation}"
        proof = hmac.digest(self._secret, claim.encode(), "sha256")[:24]
        return f"{claim}.{base64.urlsafe_b64encode(proof).decode()}"

    def derive(self, purpose: str) -> bytes:
        """A secret that all workers share. No token gives it away, since a claim has no space."""
        return hmac.digest(self._secret, f"secret for {purpose}".encode(), "sha256")

    def bearer(self, token: str) -> Caller | None:
        """Whose token it is, or None if this server did not make it."""
        if not token.isascii():
            return None
        if hmac.compare_digest(token.encode(), self._admin_token):
            return Caller(ADMIN)
        if (parts := _TOKEN(token)) is None:
            return None
        # The role goes into the header of each event, and a cached match keeps those.
        caller = Caller(sys.intern(parts[1]), parts[2], int(parts[3]))
        return caller if hmac.compare_digest(token, self._issued(caller)) else None
