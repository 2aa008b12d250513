"""Serves the browser's pages. They are plain files, and call only the public API."""

from functools import partial
from pathlib import Path

from flask import Flask, Response

FOLDER = Path(__file__).resolve().parents[2] / "pages"
_NAMED = ("play", "desk", "replay", "reference", "organise", "signup", "player", "tournament")
PAGES = {"/": "start", **{f"/{name}": name for name in _NAMED}}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def add_pages(app: Flask) -> None:
    """One rule for each file that there is, so no request ever names a path on the disk."""
    shell = (FOLDER / "page.html").read_bytes()
    served = {path: (shell.replace(b"$page", name.encode()), "text/html") for path, name in PAGES.items()}
    for file in FOLDER.rglob("*"):
        if file.suffix in _TYPES:
            served[f"/pages/{file.relative_to(FOLDER).as_posix()}"] = (file.read_bytes(), _TYPES[file.suffix])
    for path, contents in served.items():
        app.add_url_rule(path, path, partial(_send, *contents))


def _send(contents: bytes, media: str) -> Response:
    headers = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}
    return Response(contents, mimetype=media, headers=headers)
