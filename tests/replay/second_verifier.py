"""A verifier of chain, all signatures and draws, from docs/format.md. It imports nothing of ours."""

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


def split(packed):
    """A body's bytes, and those of its annex."""
    reader = msgpack.Unpacker()
    reader.feed(packed)
    reader.skip()
    return packed[: reader.tell()], packed[reader.tell() :]


def fields_of(packed):
    body, annex = split(packed)
    return msgpack.unpackb(body) | (msgpack.unpackb(annex) if annex else {})


def verify(data, key, receipts=(), player_keys=()):
    """Raises unless all holds. Returns how many events and how many draws it checked.

    `player_keys` must have signed all of one seat's moves.
    """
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
        hashed, annex = split(body)
        require(viewer is not None or sha(hashed) == body_hash, "body")
        require(not annex or sha(annex) == msgpack.unpackb(hashed)["annex"], "annex")
        previous, clock = sha(header), time
    require(previous == head, "head")
    for receipt in receipts:
        verify_receipt(receipt, signer, events)
    used = verify_moves(match, viewer, events)
    require(not player_keys or any(keys and keys <= set(player_keys) for keys in used.values()), "player key")
    return len(events), 0 if viewer else verify_chance(match, events)


def verify_receipt(receipt, signer, events):
    claim = {name: value for name, value in receipt.items() if name != "signature"}
    signer.verify(b"judgecall receipt\n" + canonical(claim), base64.b64decode(receipt["signature"]))
    require(claim["key_id"] == sha(bytes(signer)).hex()[:16], "key id")
    header, body = events[claim["seq"] - 1]
    match, _, _, actor, kind, _, _ = msgpack.unpackb(header)
    logged = {
        **fields_of(body),
        "head": sha(header).hex(),
        "match": match,
        "actor": actor,
        "kind": kind,
    }
    if kind == "joined":
        logged["commitment"] = msgpack.unpackb(events[0][1])["commitment"]
    require(all(logged[name] == claim[name] for name in claim if name in logged), "receipt")


def verify_moves(match, viewer, events):
    """Gives the keys that signed each seat's moves, with None for unsigned ones."""
    keys, anchors, asked, used = {}, {}, None, {"p1": set(), "p2": set()}
    verbs = {"conceded": "concede", "draw_offered": "draw", "draw_agreed": "draw"}
    for header, packed in events:
        _, _, _, actor, kind, _, _ = msgpack.unpackb(header)
        body, here = fields_of(packed), sha(header).hex()
        if (kind in verbs or "decision" in body) and viewer in (None, "judge", actor):
            used[actor].add(key := keys.get(actor))
            if key and kind in verbs:
                said = [verbs[kind], match, actor, anchors[actor], body["scope"]]
            elif key:
                said = ["move", match, actor, asked, body["decision"], *body["choose"]]
            if key:
                message = " ".join(["judgecall", *said]).encode()
                VerifyKey(bytes.fromhex(key)).verify(message, body.get("signature", bytes(64)))
        if kind == "joined":
            keys[actor] = body.get("key")
        elif body.get("ruling") == "new_key":
            keys[body["seat"]] = body["key"]
        anchors[actor] = here
        if "ask" in body["then"]:
            asked = here
        if "back" in body["then"] or "ended" in body["then"]:
            anchors.update(p1=here, p2=here)
    return used


def verify_chance(match, events):
    created = msgpack.unpackb(events[0][1])
    seed, entropy, draws = created["seed"], {}, 0
    game, key, last_draw, reshuffled, under_way, after = None, None, 0, None, False, {}
    require(sha(b"judgecall seed" + seed + match.encode()).hex() == created["commitment"], "commitment")
    for header, packed in events:
        _, seq, _, actor, kind, _, _ = msgpack.unpackb(header)
        body = fields_of(packed)
        require(body["salt"] == mac(seed, b"judgecall event salt %d" % seq)[:16], "salt")
        if kind == "joined":
            entropy[actor], salt = body["entropy"], mac(seed, b"judgecall deck salt %d" % seq)[:16]
            require(body["deck_salt"] == salt.hex(), "deck salt")
            require(body["deck_hash"] == sha(salt + canonical(body["deck"])).hex(), "deck")
        if "back" in body["then"]:
            game, key, last_draw, reshuffled, under_way = after[body["then"]["back"][0]]
        if body.get("order") == "reshuffle":
            reshuffled = seq
        if "game" in body["then"]:
            game, last_draw = game_key(seed, entropy["p1"], entropy["p2"], body["then"]["game"]), 0
            key, under_way = reshuffle_key(game, reshuffled) if reshuffled else game, False
        for fact_kind, _, *fields in body["then"].get("facts", []):
            verb = fields[0] if fact_kind == "note" else None
            if fact_kind == "shuffle" or verb in ("toss", "chance"):
                draw = fields[4] if verb else fields[1]
                may_skip = under_way and created["format"] == 1
                require(draw > last_draw if may_skip else draw == last_draw + 1, "draw number")
                require(under_way or verb != "chance", "a card's draw before the first turn")
                last_draw = draw
            if fact_kind == "count" and fields[0] == "turn":
                under_way = True
            elif fact_kind == "shuffle":
                require(fields[2] == order(key, last_draw, len(fields[2])), "shuffle")
                draws += 1
            elif fact_kind == "reshuffle":
                seat, cards, _, logged = fields
                expected = order(reshuffle_key(game, seq), {"p1": 1, "p2": 2}[seat], len(cards))
                require(reshuffled == seq and logged == expected, "reshuffle")
                draws += 1
            elif verb == "toss":
                require(fields[2] == ["p1", "p2"][below(words(key, fields[4]), 2)], "toss")
                draws += 1
        after[seq] = game, key, last_draw, reshuffled, under_way
    return draws
