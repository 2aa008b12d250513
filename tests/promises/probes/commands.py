"""Runs command lines through the `judgecall` entry point, all in one process to save its start-up time."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import entry_points
from pathlib import Path


def register(folder):
    """As if each game had been put under domain/games/ and given its line in `GAMES`."""
    import domain.games

    domain.games.__path__.append(folder)
    for game in sorted(Path(folder).iterdir()):
        domain.games.GAMES[game.name] = f"domain.games.{game.name}"


def run(main, args):
    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    sys.argv, status = ["judgecall", *args], 0
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
    return {
        "status": status,
        "output": output.buffer.getvalue().decode(),
        "errors": errors.buffer.getvalue().decode(),
    }


if __name__ == "__main__":
    request = json.load(sys.stdin)
    if request["games"]:
        register(request["games"])
    [script] = entry_points(group="console_scripts", name="judgecall")
    print(json.dumps([run(script.load(), args) for args in request["commands"]]))
