"""A card's picture: found beside its card file, checked, and made small enough to send."""

import io
import os
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, BinaryIO

from domain.cards.files.fields import quoted

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
LARGEST_PICTURE = 10 * 2**20
MOST_PIXELS = 25_000_000
SHOWN_SIDE = 640
MEDIA_TYPE = "image/webp"

_MOST_SEARCHED = 1_000
"""Files that are looked at for the one that a wrong path meant."""
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_OUTSIDE = "is outside the card file's folder. Put it in that folder or below, and give its path from there"


class PictureError(ValueError):
    """The message goes on from the picture's name: "is not there"."""


@dataclass(frozen=True)
class Picture:
    folder: Path
    """The card file's, with no link in it."""
    written: str
    """Its path from there, as the card gives it."""

    def check(self) -> None:
        """Reads no more than its header."""
        with self._file() as file, _opened(file):
            pass

    def read(self) -> bytes:
        with self._file() as file:
            return file.read(LARGEST_PICTURE)

    def shrunk(self) -> bytes:
        return shrink(self.read())

    @contextmanager
    def _file(self) -> Iterator[BinaryIO]:
        try:
            with self._path().open("rb") as file:
                if os.fstat(file.fileno()).st_size > LARGEST_PICTURE:
                    raise PictureError(
                        f"is larger than {LARGEST_PICTURE // 2**20} MB, the most for a picture"
                    )
                yield file
        except OSError as error:
            raise PictureError(f"cannot be read: {error.strerror}") from None

    def _path(self) -> Path:
        written = PureWindowsPath(self.written)  # It takes either kind of slash.
        if "://" in self.written:
            raise PictureError("is an address, and nothing is fetched. Save the picture beside the card file")
        if written.anchor or ".." in written.parts:
            raise PictureError(_OUTSIDE)
        path = self.folder
        try:
            for part in written.parts:
                path = _in_any_case(path, part)
                if not (path := Path(os.path.realpath(path))).is_relative_to(self.folder):
                    raise PictureError(_OUTSIDE)
            if path.is_file():
                return path
        except PictureError:
            raise
        except (OSError, ValueError):
            pass
        if meant := _namesake(self.folder, written):
            raise PictureError(f"is not there. Did you mean {quoted(meant)}?")
        raise PictureError("is not there")


def shrink(original: bytes, side: int = SHOWN_SIDE) -> bytes:
    """Drawn afresh, so that nothing but its pixels is ever sent: no script, and no camera's notes."""
    from PIL import ImageOps

    with _opened(io.BytesIO(original)) as image:
        image.draft("RGB", (side, side))
        small = ImageOps.exif_transpose(image).convert("RGBA")
        small.thumbnail((side, side))
        small.info.clear()
        small.save(out := io.BytesIO(), "WEBP", quality=80, method=1)
    return out.getvalue()


@contextmanager
def _opened(file: BinaryIO) -> Iterator["Image"]:
    import PIL.Image

    try:
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise PIL.Image.DecompressionBombError
            yield image
    except PIL.Image.DecompressionBombError:
        raise PictureError(f"has more than {MOST_PIXELS:,} pixels, the most for a picture") from None
    except PIL.UnidentifiedImageError:
        raise PictureError("is not a PNG, JPEG, WebP or GIF picture") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise PictureError("is damaged or cut short") from None


def _in_any_case(folder: Path, name: str) -> Path:
    """Windows and macOS find "Rat.PNG" as "rat.png", so a set that was made there may rely on it."""
    if os.path.lexists(folder / name):
        return folder / name
    alike = [each for each in folder.iterdir() if _loosely(each.name) == _loosely(name)]
    return alike[0] if len(alike) == 1 else folder / name


def _namesake(folder: Path, written: PureWindowsPath) -> str | None:
    """A picture of that name in another folder, with another ending, or with other marks between words."""
    if not (wanted := _bare(written.name)):
        return None
    alike = (
        Path(parent, name).relative_to(folder).as_posix()
        for parent, name in islice(_files_in(folder), _MOST_SEARCHED)
        if name.lower().endswith(SUFFIXES) and _bare(name) == wanted and os.path.isfile(Path(parent, name))
    )
    return min(alike, default=None)


def _files_in(folder: Path) -> Iterator[tuple[str, str]]:
    """Each with its folder. Hidden folders and links to folders are not entered."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        yield from ((parent, name) for name in names)


@lru_cache(maxsize=2 * _MOST_SEARCHED)
def _bare(name: str) -> str:
    """Windows hides endings, so a picture that was renamed there may well be "rat.png.png"."""
    name = _loosely(name)
    while name.endswith(SUFFIXES):
        name = name.rpartition(".")[0]
    return "".join(filter(str.isalnum, name))


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
