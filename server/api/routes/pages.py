"""Serves the browser's pages. They are plain files, and call only the public API."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, request

from server.api.route import MAY_BE_KEPT

FOLDER = Path(__file__).resolve().parents[2] / "pages"
_NAMED = ("play", "desk", "replay", "reference", "organise", "signup", "player", "tournament", "try")
PAGES = {"/": "start", **{f"/{name}": name for name in _NAMED}}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def add_pages(app: Flask) -> None:
    """The files are read now, so no request ever names a path on the disk."""
    files = {
        file.relative_to(FOLDER).as_posix(): (file.read_bytes(), _TYPES[file.suffix])
        for file in sorted(FOLDER.rglob("*"))
        if file.suffix in _TYPES
    }
    # A page has dozens of modules. Under a path that changes with any of them, a browser may keep them all.
    folder = f"/pages/{sha256(repr(files).encode()).hexdigest()[:12]}"
    shell = (FOLDER / "page.html").read_bytes().replace(b"$folder", folder.encode())
    for path, name in PAGES.items():
        app.add_url_rule(path, path, partial(_send, shell.replace(b"$page", name.encode()), "text/html"))

    # One rule for all, since Flask compiles each rule, and a worker would spend half its start on them.
    @app.get(f"{folder}/<path:name>")
    def send_file(name: str) -> Response:
        return _send(*files[name]) if name in files else abort(404)


def _send(contents: bytes, media: str) -> Response:
    request.environ[MAY_BE_KEPT] = media != "text/html"
    headers = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}
    return Response(contents, mimetype=media, headers=headers)
