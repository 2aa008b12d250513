"""`judgecall`, without the two things that would make a test of it differ from run to run.

It never takes a delay for an outage. On a busy machine a real server adds an `outage` event to a match with
a clock, which shifts the numbers of the events after it. The tests of outages start servers of their own.

And a match's seed follows from the `Luck` header of the request that creates it, which client.py sends.
"""

import random
from types import SimpleNamespace

from flask import has_request_context, request

from server.cli import main
from server.redis.clock import StoreClock
from server.store import matches


def overlook_outages(clock):
    """Takes one clock, or their class."""
    clock.outages = clock.lost = lambda *_: []


def _token_bytes(count, real=matches.secrets.token_bytes):
    if not (has_request_context() and "Luck" in request.headers):
        return real(count)
    # One request may create a whole round.
    return request.environ.setdefault("luck", random.Random(request.headers["Luck"])).randbytes(count)


if __name__ == "__main__":
    overlook_outages(StoreClock)
    matches.secrets = SimpleNamespace(token_bytes=_token_bytes)
    main()
