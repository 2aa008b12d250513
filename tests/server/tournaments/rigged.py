"""`judgecall`, with a clock that a test can move on, and a `kill -9` in the middle of creating a round.

The file `ahead` holds the milliseconds. While the file `die` exists, table 9 is never created.
"""

import os
import signal
import time
from pathlib import Path

from gevent import monkey

monkey.patch_all()

from server.cli import main  # noqa: E402
from server.redis.clock import StoreClock  # noqa: E402
from server.store.matches import Matches  # noqa: E402


def moved_on(tell):
    return lambda clock: tell(clock) + int(Path("ahead").read_text())


def add_or_die(matches, match, add=Matches.add_unlisted):
    if match.state.organised_event["table"] >= 9 and Path("die").exists():
        time.sleep(0.5)
        os.killpg(0, signal.SIGKILL)
    add(matches, match)


StoreClock.now, StoreClock.beat = moved_on(StoreClock.now), moved_on(StoreClock.beat)
Matches.add_unlisted = add_or_die
main()
