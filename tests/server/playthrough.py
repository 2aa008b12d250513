"""The main job as a newcomer does it: the manual's client plays, and the export is audited and replayed."""

import json
import re
import subprocess
import sys

from typer.testing import CliRunner

from server.cli import app
from tests.server.client import SEATS
from tests.server.hosting import JUDGECALL, ROOT, environment

MANUAL = ROOT / "docs" / "http.md"


def manuals_client():
    return re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]


def play_with_manuals_client(server, folder, **terms):
    """The finished match. -S keeps the client to the standard library."""
    match = server.client.create(**terms)
    (folder / "client.py").write_text(manuals_client())
    players = []
    for seat in SEATS:
        with (folder / f"{seat}.jsonl").open("w") as receipts:
            command = [sys.executable, "-S", "client.py", server.address, match.id, match.tokens[seat]]
            players.append(
                subprocess.Popen(command, cwd=folder, stdout=receipts, env=environment(no_proxy="*"))
            )
    try:
        assert [player.wait(300) for player in players] == [0, 0]
    finally:
        for player in players:
            player.kill()
    match.receipts = [json.loads(line) for seat in SEATS for line in (folder / f"{seat}.jsonl").open()]
    return match


def judgecall(*arguments, program=None, cwd=None):
    """What a command reports, run in this process unless a program is named."""
    arguments = [*map(str, arguments), "--json"]
    if program is None:
        done = CliRunner().invoke(app, arguments)
        assert done.exit_code == 0, done.output
    else:
        done = subprocess.run([program, *arguments], cwd=cwd, capture_output=True, env=environment())
        assert done.returncode == 0, done
    return json.loads(done.stdout)


def audit(match, folder, who="p1", verdict="intact", program=JUDGECALL):
    """Verifies the export with the server's key and every receipt, and gives the file."""
    file, receipts = folder / f"{who}.match", folder / "receipts.jsonl"
    file.write_bytes(match.get(who, "/export").data)
    receipts.write_text("".join(json.dumps(receipt) + "\n" for receipt in match.receipts))
    published = match.client.get("/v1/key").ok
    keys = [f"--key={key}" for key in (published["key"], *published["retired"])]
    [report] = judgecall("verify", file, *keys, "--receipts", receipts, program=program, cwd=folder)
    assert (report["verdict"], report["events"]) == (verdict, match.view()["version"])
    return file
