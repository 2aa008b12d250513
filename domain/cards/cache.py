"""Compiled cards kept on disk, by their content and the grammar's version."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgpack
from platformdirs import user_cache_path

from domain.cards.grammar import grammar_version
from domain.cards.printed import Compiled, Printed
from domain.engine.ruleset import Ruleset
from domain.table.face import Face

MOST_KEPT = 200
_FORMAT = 1
_DIGEST = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return user_cache_path("judgecall") / "pools"


def compile_cards(rules: Ruleset, cards: Sequence[Printed], beside: Sequence[Printed] = ()) -> list[Compiled]:
    """One result for each card. Their text may also speak of the names and kinds of the cards `beside`."""
    if not cards:
        return []
    content = [[(c.name, c.type, dict(c.stats), c.text) for c in batch] for batch in (cards, beside)]
    key = hashlib.sha256(msgpack.packb((_FORMAT, grammar_version(rules), content))).hexdigest()
    path = cache_folder() / f"{rules.id}-{key}.msgpack"
    packed = _load(path)
    if packed is None:
        packed = msgpack.packb(_compile(rules, cards, beside))
        _store(path, packed)
    # Unpacked on a first start too, so that it cannot differ from the second.
    return [
        Compiled(face and Face.read(name, face), unread, why, warnings)
        for name, face, unread, why, warnings in msgpack.unpackb(packed, use_list=False, strict_map_key=False)
    ]


def _compile(rules: Ruleset, cards: Sequence[Printed], beside: Sequence[Printed]) -> list[tuple[Any, ...]]:
    from domain.cards.compiler import Compiler  # Importing it loads lark, which a cached start does without.

    compiler = Compiler(rules, [*cards, *beside])
    return [
        (card.name, done.face and done.face.pinned(), done.unread, done.why, done.warnings)
        for card, done in zip(cards, map(compiler.compile, cards), strict=True)
    ]


def _seal(path: Path, packed: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + packed).digest()


def _load(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # The least recently used are the first to go.
    return stored[_DIGEST:] if stored[:_DIGEST] == _seal(path, stored[_DIGEST:]) else None


def _store(path: Path, packed: bytes) -> None:
    draft = path.with_suffix(f".{os.getpid()}.part")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_seal(path, packed) + packed)
        draft.replace(path)
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()
