"""A signed file of facts written by hand, so that a test can state a whole answer. No rules would give it."""

from replay.matchfile import read
from tests.replay.forgery import opened, signed_again
from tests.replay.samples import short

RULE = ("setup", None)
FACES = {
    "Cinder Archer": {
        "type": "being",
        "stats": {"might": 3},
        "text": ["Flying", "It gets +2 while attacking."],
    },
    "Moss Golem": {"type": "being", "stats": {"might": 4}, "text": []},
    "Old Boots": {"type": "item", "stats": {}, "text": []},
}
ZONES = [("deck", "hidden"), ("hand", "private"), ("field", "open"), ("wards", "face down"), ("bin", "open")]
SET_UP = [
    ("begin", RULE, ZONES),
    ("deal", RULE, "p1.deck", 5, 1, [("Cinder Archer", 3), ("Old Boots", 2)]),
    ("deal", RULE, "p2.deck", 3, 6, [("Moss Golem", 3)]),
]
"""Facts 0 to 2. p1's archers are c1 to c3 and their boots c4 and c5; p2's golems are c6 to c8."""


def move(card, source, to, handle, name, readers=7, cause=RULE, **marks):
    return ("move", cause, card, source, to, handle, name, readers, False, marks or None)


def staged(*steps):
    """Event 3 sets up and does the first step. Each later one is an answer by p1, 90 seconds on."""
    events = opened(short())[:3]
    options = [(verb, None, None, None, None) for verb in ("yes", "no")]
    ask = ("p1", ("who_starts", None, None, None, None), 1, 1, options, "ALL-6")
    for join in events[1:]:
        join["body"].update(cards=FACES, name=f"Player {join['actor'][1]}")
    events[2]["body"]["then"] = {"game": 1, "facts": [*SET_UP, *steps[0]], "ask": ask}
    for facts in steps[1:]:
        body = {"decision": f"d{len(events)}", "choose": ["o1"], "then": {"facts": facts, "ask": ask}}
        events.append(
            {**events[-1], "actor": "p1", "kind": "acted", "time": events[-1]["time"] + 90_000, "body": body}
        )
    return read(signed_again(events))
