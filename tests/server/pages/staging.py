"""Positions for the pages' tests. A deal is random, so they are reached by playing on, or laid by a judge."""

from tests.server.client import SEATS

LONG_NAMES = {"p1": "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff the Younger", "p2": "W" * 64}


def play_until(client, game, wanted, **terms):
    """A match whose open decision has such an option, the decision and the option."""
    while True:
        match = client.begin(game, **terms)
        while decision := match.decision():
            if option := next(filter(wanted, decision["options"]), None):
                return match, decision, option
            match.play(1)


def moves(match, seat):
    return [event["seq"] for event in match.events() if (event["actor"], event["kind"]) == (seat, "acted")]


def against_bot(client, game, **more):
    match = client.create(game, **more)
    assert match.post("admin", "bots", {"seat": "p2", "pace": 0}).status == 201
    return match


def cards_in(match, who, seat, name):
    zones = match.view(who)["table"]["zones"]
    return next(zone["cards"] for zone in zones if (zone["owner"], zone["name"]) == (seat, name))


def lay(match, judge, seat, zone, places, fits=lambda card: True):
    """Has a judge who has looked move a card from the deck for each of `places`, which are its marks."""
    for marks in places:
        for card in filter(fits, cards_in(match, judge, seat, "deck")[3:]):
            details = {
                "card": card["handle"],
                "zone": f"{seat}.{zone}",
                **({"marks": marks} if marks else {}),
            }
            if match.post(judge, "rulings", {"kind": "move_card", "reason": "So.", **details}).status == 200:
                break


def _slots(*names):
    return [{"slot": name} for name in names]


# By game: the zone and the marks of each card that crowds a seat's side, and the type of card that fights.
_CROWDS = {
    "kaijudo": ("creature", lambda seat: {"battle": [{}, {"tapped": True}] * 3, "mana": [{}] * 7}),
    "time-is-key": ("unit", lambda seat: {"battlefield": [{}] * 6, "waiting": [{"waiting": 3}] * 4}),
    "zumbi": ("unit", lambda seat: {"arena": _slots("F1", "F2", "F3", "F5", "F6", "F7", "B1", "B2", "B6")}),
    "zeitgeist": (
        "being",
        lambda seat: {
            "field": _slots(*(f"{column}{'3' if seat == 'p1' else '4'}" for column in "bcdef")),
            "zeal": _slots(*(f"{column}{'1' if seat == 'p1' else '7'}" for column in "abch")),
        },
    ),
}


def crowded(client, game, decks=None):
    """A best of 3 with clocks and long names, after some play, with full hands and a crowded table."""
    match, judge = client.create(game, best_of=3, clock={"seconds": 7_200}), client.judge()
    decks = decks or [{"starter_deck": name} for name in client.starter_decks(game)[:2]]
    for seat, deck in zip(SEATS, decks, strict=True):
        assert match.post(seat, "join", {"name": LONG_NAMES[seat], "entropy": seat, **deck}).ok
    match.play(8).rule(judge, "look")
    faces, (fighter, crowd) = match.get(judge, "/cards").ok["cards"], _CROWDS[game]
    for seat in SEATS:
        for zone, places in crowd(seat).items():
            lay(
                match,
                judge,
                seat,
                zone,
                places,
                lambda card, own=faces[seat]: own[card["name"]]["type"] == fighter,
            )
        lay(match, judge, seat, "hand", [{}] * (10 - len(cards_in(match, judge, seat, "hand"))))
    match.play(4)
    while len(match.decision()["options"]) < 4:
        match.play(1)
    return match
