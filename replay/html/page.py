"""Writes the browser's replay viewer, and one viewpoint's match, as one page that needs no server."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from domain.cards.art import Art
from domain.cards.files.pictures import MEDIA_TYPE
from domain.views.to_json import Json
from replay.checks.cpu_budget import cpu_budget
from replay.html.frames import frames, replay_json, viewpoints
from replay.matchfile import MatchFile
from replay.sight import Log
from replay.why_not import every_answer

MOST_ANSWERED = 2_000
"""A match of more events than this gets a page that does not answer "why not?"."""
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_STYLE = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def offline_page(
    log: Log,
    viewer: str,
    pages: Path,
    at: int | None = None,
    *,
    alone: bool = False,
    art: Mapping[str, Art] | None = None,
) -> str:
    """`pages` is the folder of the served pages. The page opens after event `at`.

    With `alone` it holds no other viewpoint, and is that much smaller. `art` is by the cards' names.
    """
    held = [viewer] if alone else viewpoints(log, viewer)
    replays = [replay_json(log, each, held, list(frames(log, each))) for each in held]
    # With no "<" in it, no text of a player's can end the element that holds it.
    data = json.dumps(
        {"at": at, "replays": replays, "reasons": _reasons(log, viewer), "art": _art(replays, art or {})},
        separators=(",", ":"),
        allow_nan=False,
    )
    data = data.replace("<", "\\u003c")
    style = _STYLE.sub(lambda line: _read(pages / "style" / line[1]), _read(pages / "style" / "replay.css"))
    script = _one_script(pages / "replay" / "offline.js")
    policy = (
        f"default-src 'none'; script-src '{hash_source(script)}'; style-src '{hash_source(style)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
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


def _art(replays: Sequence[Json], art: Mapping[str, Art]) -> Json:
    """Only of the cards that these viewpoints have seen."""
    events = (frame["event"] for replay in replays for frame in replay["frames"])
    seen = {name for event in events for faces in event.get("cards", {}).values() for name in faces}
    return {
        name: {
            "picture": found.picture
            and f"data:{MEDIA_TYPE};base64,{base64.b64encode(found.picture).decode()}",
            "flavour": found.flavour,
        }
        for name, found in art.items()
        if name in seen
    }


def _reasons(log: Log, viewer: str) -> Json | None:
    """Why not, for the page's first viewpoint. A reason is stored once, and a card's as they change."""
    if not isinstance(log, MatchFile) or log.seal.viewer is not None or log.version > MOST_ANSWERED:
        return None
    numbers: dict[str, int] = {}
    changes, known = [], dict[str, list[int]]()
    with cpu_budget():
        for answers in every_answer(log, viewer):
            now = {
                handle: [
                    numbers.setdefault(json.dumps([r["text"], r["because"]]), len(numbers)) for r in reasons
                ]
                for handle, reasons in answers.items()
            }
            changes.append({handle: listed for handle, listed in now.items() if known.get(handle) != listed})
            known.update(now)
    return {"viewer": viewer, "texts": list(map(json.loads, numbers)), "changes": changes}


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


def hash_source(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
