"""Serves the browser's pages. They are plain files, and call only the public API."""

from functools import partial
from pathlib import Path

from flask import Flask, Response

FOLDER = Path(__file__).resolve().parents[1] / "pages"
PAGES = {"/": "start", "/play": "play", "/desk": "desk", "/replay": "replay", "/reference": "reference"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def add_pages(app: Flask) -> None:
    """One rule for each file that there is, so no request ever names a path on the disk."""
    files = {path: FOLDER / f"{name}.html" for path, name in PAGES.items()}
    for file in FOLDER.rglob("*"):
        if file.suffix in _TYPES and file.suffix != ".html":
            files[f"/pages/{file.relative_to(FOLDER).as_posix()}"] = file
    for path, file in files.items():
        app.add_url_rule(path, path, partial(_send, file))


def _send(file: Path) -> Response:
    headers = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}
    return Response(file.read_bytes(), mimetype=_TYPES[file.suffix], headers=headers)
