"""The folder that holds one release's recording."""

import json
import lzma
import tarfile
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent / "releases"
FIRST = "e46e6a5"


@dataclass(frozen=True)
class Release:
    """All is compressed: that keeps it small, and out of reach of a formatter or a rename across the tree."""

    folder: Path

    @property
    def commit(self):
        return self.folder.name

    @property
    def additions(self):
        """The recording of all that the first release lacks, which every later one has."""
        return Release(self.folder / "additions")

    def read(self, name):
        return json.loads(lzma.decompress((self.folder / f"{name}.json.xz").read_bytes()))

    def write(self, name, value):
        text = json.dumps(value, indent=1)
        (self.folder / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))

    def unpack(self, name, into):
        with tarfile.open(self.folder / f"{name}.tar.xz") as archive:
            # Early versions of Python 3.11 have no filters, and late ones of Python 3 warn if none is set.
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(into)
        return into / name

    def pack(self, folder):
        with tarfile.open(self.folder / f"{folder.name}.tar.xz", "w:xz") as archive:
            archive.add(folder, folder.name, filter=_portable)


def _portable(member):
    # Redis's log describes the machine that it ran on.
    if Path(member.name).name in ("redis.log", "__pycache__"):
        return None
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


def releases():
    return [Release(folder) for folder in sorted(FOLDER.iterdir()) if folder.is_dir()]
