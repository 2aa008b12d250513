"""Compiled cards kept on disk, by their content and the grammar's version."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgpack
from platformdirs import user_cache_path

from domain.cards.compiler.grammar import grammar_version
from domain.cards.printed import Compiled, Printed
from domain.engine.ruleset import Ruleset
from domain.table.face import Face

MOST_KEPT = 200
"""Files in the cache; and, in each, earlier versions of its cards."""
_FORMAT = 2
_SUMMONS = re.compile(r"\b(?:create|summon|spawn|make)s?\s(?=(.{0,200}))", re.IGNORECASE | re.DOTALL)
_DIGEST = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return user_cache_path("judgecall") / "pools"


def compile_cards(rules: Ruleset, cards: Sequence[Printed], beside: Sequence[Printed] = ()) -> list[Compiled]:
    """One result for each card. Their text may also speak of the names and kinds of the cards `beside`."""
    if not cards:
        return []
    # A card's text depends on other cards only through their names and kinds, unless it summons one. So only
    # that goes into the cache file's name, and most errata to a card's text or numbers recompile it alone.
    summoned = " ".join(" ".join(words for card in cards for words in _SUMMONS.findall(card.text)).split())
    # A file's card takes the place of a starter card. Of two that the files disagree on, neither is summoned.
    versions = {**Counter(card.name for card in beside), **Counter(card.name for card in cards)}
    whole = {
        card.name: card for card in (*beside, *cards) if card.name in summoned and versions[card.name] == 1
    }
    outlines = (whole.get(card.name) or _name_and_kinds(card) for card in (*cards, *beside))
    known = {repr(card): card for card in outlines}
    context = repr((_FORMAT, grammar_version(rules), rules.layout.guide.keywords, sorted(known)))
    path = cache_folder() / f"{rules.id}-{_digest(context).hex()}.msgpack"
    keys = [_digest(repr(card)) for card in cards]
    kept = _load(path)
    if missing := {key: card for key, card in zip(keys, cards, strict=True) if key not in kept}:
        fresh = _compile(rules, list(missing.values()), [known[name] for name in sorted(known)])
        kept = dict(list(kept.items())[-MOST_KEPT:]) | {key: kept[key] for key in keys if key in kept}
        kept.update(zip(missing, fresh, strict=True))
        _store(path, msgpack.packb(kept))
    return [_unpacked(card.name, kept[key]) for key, card in zip(keys, cards, strict=True)]


def _name_and_kinds(card: Printed) -> Printed:
    words = {stat: value for stat, value in card.stats.items() if not isinstance(value, int)}
    return Printed(card.name, card.type, words, "")


def _compile(rules: Ruleset, cards: Sequence[Printed], known: Sequence[Printed]) -> list[bytes]:
    # Importing it loads lark, which a cached start does without.
    from domain.cards.compiler.proofreading.proofreader import Proofreader

    return [
        msgpack.packb((done.face and done.face.pinned(), done.unread, done.why, done.warnings))
        for done in map(Proofreader(rules, known).compile, cards)
    ]


def _unpacked(name: str, packed: bytes) -> Compiled:
    """Freshly compiled cards are unpacked too, so that they cannot differ from cached ones."""
    face, unread, why, warnings = msgpack.unpackb(packed, use_list=False, strict_map_key=False)
    return Compiled(face and Face.read(name, face), unread, why, warnings)


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _seal(path: Path, packed: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + packed).digest()


def _load(path: Path) -> dict[bytes, bytes]:
    try:
        stored = path.read_bytes()
    except OSError:
        return {}
    with suppress(OSError):
        os.utime(path)  # The least recently used are the first to go.
    seal, packed = stored[:_DIGEST], stored[_DIGEST:]
    return msgpack.unpackb(packed) if seal == _seal(path, packed) else {}


def _store(path: Path, packed: bytes) -> None:
    draft = path.with_suffix(f".{os.getpid()}.part")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_seal(path, packed) + packed)
        draft.replace(path)
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()
