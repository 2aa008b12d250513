"""Players' signatures: what a seat with a key must sign, and the check that it did."""

import re
from collections.abc import Iterable

from nacl.bindings import crypto_core_ed25519_is_valid_point
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from domain.match.refusal import IllegalError

KEY_EXPECTED = "an Ed25519 public key, as 64 hexadecimal digits in lower case"
SIGNATURE_BYTES = 64


def is_key(key: object) -> bool:
    """Not every 32 bytes are a key, and a seat that gave such bytes could never move."""
    if not isinstance(key, str) or not re.fullmatch("[0-9a-f]{64}", key):
        return False
    return crypto_core_ed25519_is_valid_point(bytes.fromhex(key))


def signed_by(key: str, message: bytes, signature: bytes) -> bool:
    try:
        VerifyKey(bytes.fromhex(key)).verify(message, signature)
    except (CryptoError, ValueError, TypeError):
        return False
    return True


def statement(verb: str, match: str, seat: str, anchor: bytes, words: Iterable[str]) -> bytes:
    """What a player signs. `anchor` is an event's hash, which fixes the whole log up to that event."""
    return " ".join(("judgecall", verb, match, seat, anchor.hex(), *words)).encode()


def require_signature(key: str | None, message: bytes, signature: bytes | None) -> None:
    if key is None:
        raise IllegalError("no_key", "This seat has no key, so it sends no signature.")
    if signature is None:
        text = "This seat takes only what its key has signed. If that device is lost, call a judge."
        raise IllegalError("signature_needed", text)
    if not signed_by(key, message, signature):
        text = "That is not this seat's signature on this request, at this point of the match."
        raise IllegalError("bad_signature", text)
