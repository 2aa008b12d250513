"""A verifier of chain, signatures and shuffle, from docs/format.md. It imports nothing of ours."""

import base64
import hashlib
import hmac
import itertools
import json
import zlib

import msgpack
from nacl.signing import VerifyKey


def sha(data):
    return hashlib.sha256(data).digest()


def mac(key, message):
    return hmac.new(key, message, hashlib.sha256).digest()


def u32(number):
    return number.to_bytes(4, "big")


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def require(holds, what):
    if not holds:
        raise ValueError(what)


def game_key(seed, first, second, game):
    return mac(seed, b"judgecall game" + sha(first.encode()) + sha(second.encode()) + u32(game))


def reshuffle_key(key, seq):
    return mac(key, b"judgecall reshuffle" + u32(seq))


def words(key, draw):
    for block in itertools.count():
        data = mac(key, u32(draw) + u32(block))
        for at in range(0, 32, 4):
            yield int.from_bytes(data[at : at + 4], "big")


def below(stream, n):
    return next(word for word in stream if word < 2**32 - 2**32 % n) % n


def order(key, draw, n):
    stream, places = words(key, draw), list(range(n))
    for last in reversed(range(1, n)):
        other = below(stream, last + 1)
        places[last], places[other] = places[other], places[last]
    return places


def verify(data, key, receipts=()):
    """Raises unless all holds. Returns how many events and how many draws it checked."""
    require(data[:16] == b"judgecall match\n" and sha(data[:-32]) == data[-32:], "checksum")
    seal, signature, events = msgpack.unpackb(zlib.decompress(data[18:-32]))
    signer = VerifyKey(bytes.fromhex(key))
    signer.verify(b"judgecall export\n" + seal, signature)
    version, match, viewer, _, head, named_key, digests = msgpack.unpackb(seal)
    require(version in (1, 2) and (version, named_key) == (int.from_bytes(data[16:18], "big"), key), "seal")
    require(digests == b"".join(sha(sha(header) + sha(body)) for header, body in events), "digests")
    previous, clock = bytes(32), 0
    for seq, (header, body) in enumerate(events, 1):
        its_match, its_seq, time, _, _, its_previous, body_hash = msgpack.unpackb(header)
        require((its_match, its_seq, its_previous) == (match, seq, previous) and time >= clock, "chain")
        require(viewer is not None or sha(body) == body_hash, "body")
        previous, clock = sha(header), time
    require(previous == head, "head")
    for receipt in receipts:
        verify_receipt(receipt, signer, events)
    return len(events), 0 if viewer else verify_chance(match, events)


def verify_receipt(receipt, signer, events):
    claim = {name: value for name, value in receipt.items() if name != "signature"}
    signer.verify(b"judgecall receipt\n" + canonical(claim), base64.b64decode(receipt["signature"]))
    require(claim["key_id"] == sha(bytes(signer)).hex()[:16], "key id")
    header, body = events[claim["seq"] - 1]
    match, _, _, actor, kind, _, _ = msgpack.unpackb(header)
    logged = {
        **msgpack.unpackb(body),
        "head": sha(header).hex(),
        "match": match,
        "actor": actor,
        "kind": kind,
    }
    if kind == "joined":
        logged["commitment"] = msgpack.unpackb(events[0][1])["commitment"]
    require(all(logged[name] == claim[name] for name in claim if name in logged), "receipt")


def verify_chance(match, events):
    created = msgpack.unpackb(events[0][1])
    seed, entropy, draws = created["seed"], {}, 0
    game, key, last_draw, reshuffled, after = None, None, 0, None, {}
    require(sha(b"judgecall seed" + seed + match.encode()).hex() == created["commitment"], "commitment")
    for header, packed in events:
        _, seq, _, actor, kind, _, _ = msgpack.unpackb(header)
        body = msgpack.unpackb(packed)
        require(body["salt"] == mac(seed, b"judgecall event salt %d" % seq)[:16], "salt")
        if kind == "joined":
            entropy[actor], salt = body["entropy"], mac(seed, b"judgecall deck salt %d" % seq)[:16]
            require(body["deck_salt"] == salt.hex(), "deck salt")
            require(body["deck_hash"] == sha(salt + canonical(body["deck"])).hex(), "deck")
        if "back" in body["then"]:
            game, key, last_draw, reshuffled = after[body["then"]["back"][0]]
        if body.get("order") == "reshuffle":
            reshuffled = seq
        if "game" in body["then"]:
            game, last_draw = game_key(seed, entropy["p1"], entropy["p2"], body["then"]["game"]), 0
            key = reshuffle_key(game, reshuffled) if reshuffled else game
        for fact_kind, _, *fields in body["then"].get("facts", []):
            if fact_kind == "shuffle":
                _, draw, logged = fields
                require(draw > last_draw and logged == order(key, draw, len(logged)), "shuffle")
                last_draw, draws = draw, draws + 1
            elif fact_kind == "reshuffle":
                seat, cards, _, logged = fields
                expected = order(reshuffle_key(game, seq), {"p1": 1, "p2": 2}[seat], len(cards))
                require(reshuffled == seq and logged == expected, "reshuffle")
                draws += 1
            elif fact_kind == "note" and fields[0] == "toss":
                require(fields[2] == ["p1", "p2"][below(words(key, fields[4]), 2)], "toss")
                draws += 1
        after[seq] = game, key, last_draw, reshuffled
    return draws
