"""What the commands print: users' text kept as text, one JSON value, and failure with an exit status."""

import json
import sys
from typing import NoReturn

import typer

from replay.plain import plain as plain

DOES_NOT_HOLD = 1
WRONG_CALL = 2


def say(line: object = "", *, err: bool = False) -> None:
    """Print one line. A letter that the terminal's encoding lacks is escaped, not fatal."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    print(plain(line).encode(encoding, "backslashreplace").decode(encoding), file=stream)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def fail(message: object, status: int = WRONG_CALL) -> NoReturn:
    say(f"judgecall: {message}", err=True)
    raise typer.Exit(status)
