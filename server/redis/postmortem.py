"""Why the embedded Redis has stopped or does not start, going by its folder."""

import errno
import os
import re
import shlex
import tempfile
from contextlib import suppress
from pathlib import Path

from server.diagnostics.failures import Failure

LOG = "redis.log"
_ROOM = 2**20
"""Bytes that the disk must take. With fewer, Redis would start only to stop again."""
_TAIL = 16_384
_STARTED = "oO0OoO0OoO0Oo"
# Only such warnings are repeated: the report of a crash quotes the command in hand, with its cards.
_COMPLAINT = re.compile(
    r"^\d+:\w [\w :.]+ # (?!argv)(.*(?:AOF|append.only|Fa[it]|Can't|Error).*)$", re.MULTILINE
)
_DAMAGE = re.compile("Bad file format|Unexpected end of file|Unknown command|[Ii]nvalid AOF")


def check_disk(folder: Path) -> Failure | None:
    """It tries a write, since a full disk leaves Redis no room to say so in its log."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_ROOM))
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        return Failure(
            "disk_full" if full else "disk_unusable",
            f"The embedded Redis cannot write to {folder}: {error.strerror}.",
            f"{'Free some space there' if full else 'Mend that folder'}. Delete none of Redis's files.",
        )
    return None


def why_stopped(folder: Path, program: Path) -> Failure:
    if failure := check_disk(folder):
        return failure
    words = last_complaints(folder)
    if _DAMAGE.search(words):
        checker = program.with_name(program.name.replace("server", "check-aof"))
        command = shlex.join(
            [str(checker), "--fix", str(folder / "appendonlydir" / "appendonly.aof.manifest")]
        )
        return Failure(
            "aof_damaged",
            f"The embedded Redis cannot read its append-only file in {folder / 'appendonlydir'}.",
            f"Copy that folder, and then cut the file at the damage with `{command}`. "
            "The server will name any match that loses events by that.",
        )
    return Failure(
        "redis_stopped",
        f"The embedded Redis has stopped. {words or 'It gave no reason, so it was probably killed'}.",
        f"If it stops again, read {folder / LOG}, and see whether the machine is short of memory.",
    )


def last_complaints(folder: Path) -> str:
    """Of the Redis that was started last."""
    with suppress(OSError), (folder / LOG).open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
        last_run = file.read().decode(errors="replace").rpartition(_STARTED)[2]
        return ". ".join(line.rstrip(". ") for line in _COMPLAINT.findall(last_run)[-3:])[:600]
    return ""
