"""The seed commitment, the deck hash, and what the server signs."""

import base64
import hashlib
import hmac
import json
from collections.abc import Iterable, Mapping
from typing import Any

from nacl.signing import SigningKey

from domain.match.events import shared_event
from domain.match.record import Record
from domain.match.signing import signed_by as signed_by
from domain.match.state import MatchState

RECEIPT = b"judgecall receipt\n"
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


def commitment(match: str, seed: bytes) -> str:
    return hashlib.sha256(b"judgecall seed" + seed + match.encode()).hexdigest()


class Salts:
    """Without a salt, anyone could test guesses at a choice or a deck against its public hash."""

    def __init__(self, seed: bytes) -> None:
        # Keyed once, since that is most of what an HMAC of a few words costs.
        self._keyed = hmac.new(seed, b"judgecall ", "sha256")

    def of(self, purpose: str, seq: int) -> bytes:
        salt = self._keyed.copy()
        salt.update(f"{purpose} salt {seq}".encode())
        return salt.digest()[:16]


def deck_hash(deck_salt: str, deck: Iterable[tuple[str, int]]) -> str:
    return hashlib.sha256(bytes.fromhex(deck_salt) + canonical(sorted(deck))).hexdigest()


def canonical(value: Any) -> bytes:
    return _CANONICAL.encode(value).encode("ascii")


def key_id(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()[:16]


class Signer:
    def __init__(self, secret: bytes) -> None:
        """`secret` is the 32 bytes of an Ed25519 seed."""
        self._key = SigningKey(secret)
        self.key = bytes(self._key.verify_key).hex()
        """The public key, as `verify --key` takes it."""
        self.key_id = key_id(self.key)

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message).signature

    def receipt(self, record: Record, state: MatchState) -> dict[str, Any]:
        """Ed25519 is deterministic, so a retry gets this same receipt without it being stored."""
        claim = {**receipt_claim(record, state), "key_id": self.key_id}
        return {**claim, "signature": base64.b64encode(self.sign(RECEIPT + canonical(claim))).decode()}


def receipt_claim(record: Record, state: MatchState) -> dict[str, Any]:
    """What a receipt for this event must say."""
    header = record.header
    return {
        "format": state.format,
        "match": header.match,
        "seq": header.seq,
        "head": record.hash.hex(),
        "actor": header.actor,
        "kind": header.kind,
        **shared_event(record).receipt_fields(state.commitment),
    }


def receipt_signed_by(key: str, receipt: Mapping[str, Any]) -> bool:
    claim = {name: value for name, value in receipt.items() if name != "signature"}
    try:
        signature = base64.b64decode(receipt["signature"], validate=True)
    except (KeyError, TypeError, ValueError):
        return False
    return signed_by(key, RECEIPT + canonical(claim), signature)
