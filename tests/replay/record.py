"""Adds two recorded matches of a game, a plain and a judged one: python -m tests.replay.record GAME

Recordings are added to, never made again: a test that fails on one has found a broken promise.
"""

import hashlib
import json
import sys
from itertools import count
from pathlib import Path

from domain.games import GAMES
from domain.table.seats import VIEWERS
from replay import selfplay
from replay.audit import audit
from replay.matchfile import read
from replay.sight import follow
from tests.replay.judged import play_judged
from tests.replay.samples import SIGNER, file_of, pool, receipts_of

FOLDER = Path(__file__).parent / "recorded"
# Wording may change without a new revision, and a view may gain fields, so a digest covers neither.
_VIEW = ("id", "game", "version", "status", "you", "players", "commitment", "game_number", "score", "result")
_CLOCKS = ("p1", "p2", "running", "deadline")
_DECISION = ("id", "seat", "kind", "min", "max")
_OPTION = ("id", "kind", "card", "target", "slot")


def views_digest(file, viewer):
    """Over the view after each event."""
    digest = hashlib.sha256()
    for seen, _ in follow(file, viewer):
        view = seen.view()
        decision = view["decision"] or {}
        (view["result"] or {}).pop("text", None)
        options = [[option.get(name) for name in _OPTION] for option in decision.get("options", ())]
        kept = [
            view["table"],
            [view[name] for name in _VIEW],
            [(view["clocks"] or {}).get(name) for name in _CLOCKS],
            [decision.get(name) for name in _DECISION],
            options,
        ]
        digest.update(json.dumps(kept, sort_keys=True).encode())
    return digest.hexdigest()


def play_plain(game, number):
    decks = list(pool(game).starter_decks.items())
    pair = [decks[(2 * number + offset) % len(decks)] for offset in (-2, -1)]
    match = selfplay.seated(game, pair, number, options={"disclose": "by_judge"})
    selfplay.play_on(match, 10)
    match.rule("recorder", "The recorder", "look", "To record a ruling", selfplay.next_stamp(match))
    selfplay.play_on(match)
    assert match.state.result is not None, f"the match is {match.state.status}"
    return match


def record(game, folder=FOLDER, *, judged=False):
    stem = f"{game}-judged" if judged else game
    number = next(n for n in count(1) if not list(folder.glob(f"{stem}-{n}.*")))
    match = play_judged(game, number)[0] if judged else play_plain(game, number)
    whole = file_of(match)
    expected = {
        "game": game,
        "key": SIGNER.key,
        "events": match.version,
        "receipts": [receipts_of(match, "p1")[end] for end in (0, -1)] + receipts_of(match, "judge:ines"),
        "interventions": [[each.event, each.kind] for each in audit(read(whole)).interventions],
        "views": {viewer: views_digest(read(whole), viewer) for viewer in VIEWERS},
    }
    files = {
        "match": whole,
        "p1.match": file_of(match, "p1"),
        "json": f"{json.dumps(expected, indent=2)}\n".encode(),
    }
    folder.mkdir(exist_ok=True)
    for suffix, data in files.items():
        with (folder / f"{stem}-{number}.{suffix}").open("xb") as file:
            file.write(data)
    return folder / f"{stem}-{number}.json"


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in GAMES:
        sys.exit(f"Name one game: {', '.join(GAMES)}")
    print(record(sys.argv[1]), record(sys.argv[1], judged=True), sep="\n")
