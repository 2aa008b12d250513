"""Cards' art: their pictures and flavour text. No match holds any of it, so it is found by name."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from domain.cards.files.fields import quoted
from domain.cards.files.pictures import SHOWN_SIDE, Picture, PictureError, shrink
from domain.cards.files.precedence import PoolEntry

MOST_CACHED = 5_000


@dataclass(frozen=True)
class Art:
    picture: bytes | None
    """In `pictures.MEDIA_TYPE`."""
    flavour: str


def art_of(cards: Iterable[PoolEntry]) -> tuple[dict[str, Art], dict[str, str]]:
    """By name: the art of each card that has any, and a warning for each picture that proves damaged."""
    art, warnings = {}, {}
    shrunk: dict[Picture, bytes] = {}
    for card in cards:
        try:
            if card.picture and card.picture not in shrunk:
                shrunk[card.picture] = _cached(card.picture)
        except PictureError as error:
            warnings[card.name] = f"its picture {quoted(card.picture and card.picture.written)} {error}"
        picture = shrunk.get(card.picture) if card.picture else None
        if picture or card.flavour:
            art[card.name] = Art(picture, card.flavour)
    if shrunk:
        with suppress(OSError):
            for old in sorted(_folder().iterdir(), key=os.path.getmtime)[:-MOST_CACHED]:
                old.unlink()
    return art, warnings


def _folder() -> Path:
    return user_cache_path("judgecall") / "pictures"


def _cached(picture: Picture) -> bytes:
    """Shrinking takes far longer than reading, and a designer loads the same pictures again and again."""
    original = picture.read()
    path = _folder() / f"{hashlib.sha256(original).hexdigest()}-{SHOWN_SIDE}.webp"
    with suppress(OSError):
        os.utime(path)
        if kept := path.read_bytes():
            return kept
    small = shrink(original)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        (draft := path.with_suffix(f".{os.getpid()}.part")).write_bytes(small)
        draft.replace(path)
    return small
