"""Cuts a browser's connection around one request, to see that the request happens exactly once."""

import re
import time
from contextlib import suppress

from playwright.sync_api import Error


def wait_until(visitor, condition):
    """The browser's events are handled only while Playwright is waiting."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, visitor.page.locator("body").inner_text()
        visitor.page.wait_for_timeout(30)


def wait_for_an_empty_outbox(visitor):
    def is_empty():
        # A reply may lead on to another page.
        with suppress(Error):
            return not any("outbox" in name for name in visitor.page.evaluate("Object.keys(localStorage)"))
        return False

    wait_until(visitor, is_empty)


class Line:
    """The connection for the POSTs to one route. `cut` is "before" they are sent, "after" it, or None.

    It speaks Chromium's own protocol, since Playwright's routing slows down every request of a page.
    """

    def __init__(self, visitor, route, cut="before"):
        self.visitor, self.cut = visitor, cut
        self.keys, self.cuts, self.statuses = set(), 0, []
        self._path = re.compile(re.sub(r"\{\w+\}", "[^/]+", route))
        self._session = visitor.context.new_cdp_session(visitor.page)
        self._session.on("Fetch.requestPaused", self._pass_or_cut)
        pattern = "*" + re.sub(r"\{\w+\}", "*", route)
        stages = [{"urlPattern": pattern, "requestStage": stage} for stage in ("Request", "Response")]
        self._session.send("Fetch.enable", {"patterns": stages})

    def _pass_or_cut(self, paused):
        request, status = paused["request"], paused.get("responseStatusCode")
        path = "/" + request["url"].split("/", 3)[3]
        ours = request["method"] == "POST" and self._path.fullmatch(path)
        ours = ours and '"preview":true' not in request.get("postData", "")
        cutting = ours and self.cut == ("after" if status else "before")
        if ours:
            self.keys.add({name.lower(): key for name, key in request["headers"].items()}["idempotency-key"])
            self.statuses += [status] if status else []
        verb, more = ("fail", {"errorReason": "ConnectionReset"}) if cutting else ("continue", {})
        # The page that asked may have been reloaded since.
        with suppress(Error):
            self._session.send(f"Fetch.{verb}Request", {"requestId": paused["requestId"], **more})
        self.cuts += bool(cutting)

    def wait_for_a_retry(self):
        before = self.cuts
        wait_until(self.visitor, lambda: self.cuts >= before + 2)

    def reload(self, cut):
        """The old page has gone before the line changes, so whatever comes next comes from the new one."""
        self.visitor.page.reload(wait_until="commit")
        self.cut = cut

    def mend(self):
        self._session.detach()
        # The browser itself reports each connection that fails.
        self.visitor.complaints[:] = [each for each in self.visitor.complaints if "net::ERR_" not in each]


def happens_once(visitor, route, act, count):
    """`act` makes the page send a request to `route`, and `count` asks the server how often it happened.

    Afterwards the page has been reloaded, and has taken the reply.
    """
    line, before = Line(visitor, route), count()
    act()
    line.wait_for_a_retry()
    assert count() == before
    line.reload("after")
    line.wait_for_a_retry()
    assert count() == before + 1
    visitor.sees("will count once")
    line.reload(None)
    answered = len(line.statuses)
    wait_until(visitor, lambda: len(line.statuses) > answered)
    wait_for_an_empty_outbox(visitor)
    line.mend()
    assert (count(), len(line.keys)) == (before + 1, 1)
    assert set(line.statuses) <= {200, 201}
