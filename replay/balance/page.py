"""Writes the findings as one page, with charts and sample replays, that needs no other file or host."""

import base64
import gzip
import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from domain.cards.art import art_of
from domain.cards.files.pictures import MEDIA_TYPE, shrink
from domain.cards.pool import Pool
from domain.table.face import Face
from domain.table.seats import JUDGE
from replay.balance.estimates import CONFIDENCE
from replay.balance.findings import FEWEST_GAMES, Findings
from replay.balance.running import Played
from replay.html.page import hash_source, offline_page
from replay.selfplay import Series

MOST_BARS = 24
MOST_SAMPLE_ACTIONS = 1_500
"""A longer game would make the page slow to write and to open."""
THUMBNAIL_SIDE = 128
_HERE = Path(__file__).parent
_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy" content="([^"]*)">')


class _Bar(NamedTuple):
    first: int
    last: int
    games: int


def report_page(series: Series, findings: Findings, pool: Pool, pages: Path) -> str:
    """`pages` is the folder of the served pages, whose viewer plays the replays."""
    samples = _samples(findings)
    art, _ = art_of(pool.from_files)
    replays = [
        offline_page(series.play(game.number)[0], JUDGE, pages, alone=True, art=art) for _, game in samples
    ]
    style, script = ((_HERE / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    in_decks = {face.name for deck in series.decks.values() for face in deck}
    rated = [card.effect for card in findings.cards if card.rated]
    templates = Environment(
        loader=FileSystemLoader(_HERE), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.filters.update(
        percent="{:.0%}".format, points=_points, count="{:,}".format, at=lambda share: f"{share:.2%}"
    )
    return templates.get_template("report.html").render(
        title=pool.rules.title,
        series=series,
        revision=series.revision or pool.rules.revision,
        found=findings,
        confidence=CONFIDENCE,
        fewest=FEWEST_GAMES,
        reach=math.ceil(20 * max((abs(end) for each in rated for end in each.interval()), default=0.1)) / 20,
        bars=_bars(findings.turns),
        stats=lambda face: _stats(face, pool),
        thumbnails={
            name: _thumbnail(each.picture) for name, each in art.items() if each.picture and name in in_decks
        },
        left_out=sorted(card.name for card in pool.from_files if card.face and card.name not in in_decks),
        unplayable=sorted(card.name for card in pool.from_files if not card.face),
        samples=[
            (words, game, base64.b64encode(gzip.compress(page.encode(), 6, mtime=0)).decode())
            for (words, game), page in zip(samples, replays, strict=True)
        ],
        style=style,
        script=script,
        policy=_policy(style, script, replays),
    )


def _thumbnail(picture: bytes) -> str:
    return f"data:{MEDIA_TYPE};base64,{base64.b64encode(shrink(picture, THUMBNAIL_SIDE)).decode()}"


def _points(share: float) -> str:
    points = round(100 * share)
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def _stats(face: Face, pool: Pool) -> str:
    labels = pool.rules.layout.labels
    stats = (
        f"{labels.get(name, name)} {', '.join(value) if isinstance(value, tuple) else value}"
        for name, value in face.stats.items()
        if value not in ("", ())
    )
    return " · ".join([face.type.capitalize(), *stats])


def _bars(turns: Sequence[int]) -> list[_Bar]:
    """`turns` are sorted."""
    if not turns:
        return []
    width = (turns[-1] - turns[0]) // MOST_BARS + 1
    games = Counter((each - turns[0]) // width for each in turns)
    starts = range(turns[0], turns[-1] + 1, width)
    return [_Bar(start, start + width - 1, games[n]) for n, start in enumerate(starts)]


def _samples(findings: Findings) -> list[tuple[str, Played]]:
    games = [game for game in findings.finished if game.actions <= MOST_SAMPLE_ACTIONS]
    games.sort(key=lambda game: (game.observed and game.observed.turns, game.actions))
    if not games:
        return []
    samples = []
    if (top := findings.cards[0]).rated and (won := [g for g in games if _won_with(g, top.face.name)]):
        samples.append((f"A win with {top.face.name}", won[len(won) // 2]))
    for words, game in (
        ("A game of typical length", games[len(games) // 2]),
        ("The shortest game", games[0]),
    ):
        if all(game is not other for _, other in samples):
            samples.append((words, game))
    return samples


def _won_with(game: Played, name: str) -> bool:
    if game.winner is None or game.observed is None:
        return False
    side = game.observed.sides[game.winner]
    return any(side.order[place] == name for place in side.played)


def _policy(style: str, script: str, replays: Sequence[str]) -> str:
    """A frame is held to the page's policy too, so that must allow all that a replay's own does."""
    allowed = {
        "default-src": ["'none'"],
        "script-src": [f"'{hash_source(script)}'"],
        "style-src": [f"'{hash_source(style)}'"],
        "frame-src": ["blob:"],
        "img-src": ["data:"],
        "base-uri": ["'none'"],
        "form-action": ["'none'"],
    }
    for replay in replays:
        found = _POLICY.search(replay)
        assert found is not None
        for name, *sources in map(str.split, found[1].split(";")):
            allowed.setdefault(name, []).extend(sources)
    return "; ".join(" ".join([name, *dict.fromkeys(sources)]) for name, sources in allowed.items())
