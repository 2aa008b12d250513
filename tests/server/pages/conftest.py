import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.server.pages.browsing import AXE, FLAGS, SHELL_FLAGS, WIDE, Visitor


def lacking(what):
    (pytest.fail if os.environ.get("JUDGECALL_REQUIRE_BROWSER") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="module")
def browser(server):
    """Not for the whole session: Playwright's event loop would be in the way of other tests' own."""
    # The shell has no window to draw, so it opens a page in much less time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or lacking("a browser: chromium on PATH")
    with sync_playwright() as playwright:
        flags = FLAGS + SHELL_FLAGS if program.endswith(names[0]) else FLAGS
        launched = playwright.chromium.launch(executable_path=program, args=flags)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Makes visitors, none of whom may meet an error in the console or be sent to another host."""
    visitors = []

    def new(viewport=WIDE):
        visitors.append(Visitor(browser, viewport))
        return visitors[-1]

    yield new
    for visitor in visitors:
        visitor.context.close()
    for visitor in visitors:
        assert visitor.complaints == []
        own = ("http://127.0.0.1:", "blob:", "file:")
        assert [url for url in visitor.requested if not url.startswith(own) or "token" in url] == []


@pytest.fixture
def axe():
    if not AXE.exists():
        lacking("axe-core, which `make types` installs with Node.js and npm")
