"""A page that gains a changing request fails here, until a test cuts the connection around it."""

import re
from pathlib import Path

from server.api.app import ROUTES
from server.api.routes.pages import FOLDER

QUESTIONS = ("preview", "deck-check", "try")
"""The last words of the POST routes that change nothing."""
SOURCES = {file.relative_to(FOLDER).as_posix(): file.read_text() for file in FOLDER.rglob("*.js")}


def test_only_the_outbox_sends_a_request_that_changes_something():
    calls = [
        (name, line)
        for name, source in SOURCES.items()
        for line in source.splitlines()
        if re.search(r"\b(post|sendBeacon|XMLHttpRequest)\(|\bmethod: [\"`]", line)
        and name not in ("api.js", "outbox.js")
    ]
    assert calls
    assert [call for call in calls if not re.search(rf"\b({'|'.join(QUESTIONS)})\b", call[1])] == []


def test_each_changing_route_that_a_page_names_is_cut_by_a_test():
    """A page is taken to name a route if the route's last word ends one of its strings, or is a key."""
    changing = [r.path for r in ROUTES if r.method == "POST" and r.path.rpartition("/")[2] not in QUESTIONS]
    pages = "".join(source for name, source in SOURCES.items() if not name.startswith("reference/"))

    def is_named(path):
        word = re.findall(r"/([\w-]+)", path)[-1]
        return re.search(rf'[/"`]{word}(/\$\{{[^}}]*\}})?["`]|^ *{word}: \{{', pages, re.MULTILINE)

    tests = "".join(file.read_text() for file in Path(__file__).parents[1].rglob("test_*.py"))
    cut = set(re.findall(r'happens_once\(\s*[^,]+,\s*"([^"]+)"', tests))
    assert set(filter(is_named, changing)) == cut
