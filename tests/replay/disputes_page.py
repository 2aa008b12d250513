"""Runs the commands of docs/disputes.md. To update its output: python -m tests.replay.disputes_page"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from replay import selfplay
from replay.story import Story
from replay.why import why
from tests.replay.samples import pool

PAGE = Path(__file__).parents[2] / "docs" / "disputes.md"
_BLOCK = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)


def with_output(page, folder):
    """The page, with what each command prints now under it."""
    blocks = [re.findall(r"(?m)^\$ (.*)", block) for block in _BLOCK.findall(page)]
    script = "".join(f"{command}\nprintf '\\0'\n" for block in blocks for command in block)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    outputs = iter(done.stdout.split("\0"))
    filled = ("".join(f"$ {command}\n{next(outputs)}" for command in block) for block in blocks)
    return _BLOCK.sub(lambda _: next(filled), page)


def disputed_death(page):
    """The number of the death in the page's sample match that has the most to explain."""
    game, seed = re.search(r"selfplay --game (\S+) --seed (\d+)", page).groups()
    [(match, _)] = selfplay.matches(game, pool(game).starter_decks, int(seed), 1)
    story = Story(match, "judge").read_to()
    deaths = [(h.event, h.narrated["n"]) for h in story.happenings if h.narrated.get("verb") == "destroyed"]
    event, fact = max(
        deaths, key=lambda at: sum(1 + len(s["parts"]) for s in why(match, "judge", *at)["sums"])
    )
    return f"{event}.{fact}"


if __name__ == "__main__":
    text = PAGE.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        text = with_output(re.sub(r"(?<=sample.match --why )[0-9.]+", disputed_death(text), text), scratch)
    PAGE.write_text(text, encoding="utf-8")
