"""Writes the browser's replay viewer, and one viewpoint's match, as one page that needs no server."""

import base64
import hashlib
import json
import re
from pathlib import Path

from replay.html.frames import frames, replay_json, viewpoints
from replay.sight import Log

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_STYLE = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def offline_page(log: Log, viewer: str, pages: Path, at: int | None = None) -> str:
    """`pages` is the folder of the served pages. The page opens after event `at`."""
    held = viewpoints(log, viewer)
    replays = [replay_json(log, each, held, list(frames(log, each))) for each in held]
    # With no "<" in it, no text of a player's can end the element that holds it.
    data = json.dumps({"at": at, "replays": replays}, separators=(",", ":"), allow_nan=False)
    data = data.replace("<", "\\u003c")
    style = _STYLE.sub(lambda line: _read(pages / "style" / line[1]), _read(pages / "style" / "replay.css"))
    script = _one_script(pages / "replay" / "offline.js")
    policy = (
        f"default-src 'none'; script-src '{_hash(script)}'; style-src '{_hash(style)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Judgecall</title>\n<style>{style}</style>\n"
        f'<script type="application/json" id="match">{data}</script>\n'
        f'<script type="module">{script}</script>\n'
        "</head>\n<body><noscript>This page needs JavaScript.</noscript></body>\n</html>\n"
    )


def _one_script(entry: Path) -> str:
    """Each module in a scope of its own, after those that it imports. A page on disk may not import."""
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def add(file: Path) -> str:
        if (file := file.resolve()) not in names:
            source = _IMPORT.sub(lambda line: f"const {line[1]} = {add(file.parent / line[2])};", _read(file))
            exported = ", ".join(name for _, name in _EXPORT.findall(source))
            names[file] = f"module{len(names)}"
            body = _EXPORT.sub(r"\1", source)
            scopes.append(f"const {names[file]} = (() => {{\n{body}return {{ {exported} }};\n}})();\n")
        return names[file]

    add(entry)
    return "".join(scopes)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
