"""What the commands print: users' text kept as text, one JSON value, and failure with an exit status."""

import json
import os
import sys
from pathlib import Path
from typing import NoReturn

import typer

from replay.terminal.plain import plain as plain

DOES_NOT_HOLD = 1
USAGE_ERROR = 2


def say(line: object = "", *, err: bool = False) -> None:
    """Print one line. A letter that the terminal's encoding lacks is escaped, not fatal."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    print(plain(line).encode(encoding, "backslashreplace").decode(encoding), file=stream)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def read_file(path: Path, most: int) -> bytes:
    """One byte over `most` is read, so that the caller can tell a file that is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        fail(f"{path} cannot be opened: {error.strerror}.")


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """`private` is for what holds tokens or hidden cards."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(
            path, "wb", opener=lambda name, how: os.open(name, how, 0o600 if private else 0o666)
        ) as file:
            file.write(data)
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}.")


def fail(message: object, status: int = USAGE_ERROR) -> NoReturn:
    say(f"judgecall: {message}", err=True)
    raise typer.Exit(status)
