"""A match as the browser's viewer plays it: for each event, how the view changed, and why."""

from collections.abc import Iterator, Sequence

from domain.games import ruleset
from domain.views.to_json import Json
from replay.explain.account import Account
from replay.explain.causes import LONGEST_CHAIN, Causes
from replay.sight import Log, viewers
from replay.story import Happening, Story

MOST_CAUSES = 4 * LONGEST_CHAIN
"""Of one fact, counting those of each hit that went into a death."""


def replay_json(log: Log, viewer: str, viewpoints: Sequence[str], frames: list[Json]) -> Json:
    """One viewer's replay. `viewpoints` are the viewers that the page may switch to."""
    rules = ruleset(log.records[0].body()["game"])
    about = {"title": rules.title, "layout": rules.layout.drawn()}
    return {**about, "viewer": viewer, "viewers": list(viewpoints), "frames": frames}


def viewpoints(log: Log, viewer: str) -> list[str]:
    """The viewer, and those who know nothing that the viewer does not."""
    held = viewers(log)
    return list(held) if viewer == "judge" else list(dict.fromkeys((viewer, held[-1])))


def frames(log: Log, viewer: str) -> Iterator[Json]:
    """Drawn from that viewer's knowledge alone."""
    story = Story(log, viewer)
    causes = Causes(story)
    before: Json = {}
    zones_before: list[Json] = []
    for seq in range(1, log.version + 1):
        known = len(story.happenings)
        view = story.read_to(seq).seen.view()
        table, choice = view.pop("table"), story.choice(seq)
        zones = table["zones"]
        # The view has these already.
        event = {k: v for k, v in story.events[-1].items() if k not in ("decision", "clocks", "result")}
        asked: Json = {name: choice[name] for name in ("prompt", "because", "seconds") if name in choice}
        if "options" in choice:
            asked["offered"] = [option["label"] for option in choice["options"]]
        if view["decision"]:
            view["decision"].pop("options", None)
        yield {
            "event": event,
            "changed": {k: v for k, v in view.items() if k not in before or before[k] != v},
            "counters": table["counters"],
            "zones": [None if zones_before[n : n + 1] == [zone] else zone for n, zone in enumerate(zones)],
            "choice": asked,
            "why": [_why(causes, happening) for happening in story.happenings[known:]],
        }
        before, zones_before = view, zones


def _why(causes: Causes, happening: Happening) -> Json:
    """By number, since the frames hold the words of every fact and choice."""
    story, account = causes.story, Account(causes, happening)
    hits = [link for hit in reversed(account.hits) for link in causes.chain(hit.happening)]
    links = list(dict.fromkeys((*account.chain, *hits, *account.fresh_causes)))[1:]
    found: Json = {
        "because": story.seen.json.source(happening.fact.cause.source),
        "causes": [(link.event, link.narrated["n"]) for link in links[:MOST_CAUSES]],
        "choices": list(dict.fromkeys((*account.choices, *account.rulings))),
        "sums": [each.text(story) for each in account.sums],
    }
    if account.cut or len(links) > MOST_CAUSES:
        found["cut"] = True
    if account.needs_telling:
        found["story"] = account.story()
    return found
