"""A live match with signed moves, a round's time, and the rulings that the first release lacks."""

from tests.promises.api import public_key, signature
from tests.promises.recording.store import note_answer

# By this name the answers are read only up to the last event recorded, as a match with a clock needs.
NAME = "live-clock"


def play(organiser):
    organiser.create(NAME, "time-is-key", best_of=3, options={"round_time": 3000, "extra_turns": 3})
    match = organiser.matches[NAME]
    match["secrets"] = {"p1": "01" * 32, "p2": "02" * 32}
    for (seat, secret), deck in zip(match["secrets"].items(), organiser.decks["time-is-key"], strict=False):
        organiser.send(NAME, seat, "join", name=f"Zoë {seat}", starter_deck=deck, key=public_key(secret))
    organiser.play(NAME, 3)

    call = organiser.send(NAME, "p2", "calls", message="My phone is flat.")["receipt"]["seq"]
    match["secrets"]["p2"] = "03" * 32
    organiser.rule(NAME, "new_key", seat="p2", key=public_key(match["secrets"]["p2"]))
    organiser.rule(NAME, "answer", answers=call)
    organiser.rule(NAME, "extend", seconds=120)
    loss = organiser.rule(NAME, "game_loss", seat="p1")["receipt"]["seq"]
    organiser.rule(NAME, "undo", supersedes=loss)

    for seat, route in (("p1", "draw"), ("p2", "concede")):
        signed = signature(match, seat, route, organiser.read(NAME, seat)["anchor"], "game")
        organiser.send(NAME, seat, route, scope="game", **signed)
    organiser.play(NAME, 3)


def answers(organiser):
    path = f"/v1/matches/{organiser.matches[NAME]['id']}"
    yield note_answer(organiser.api, f"{path}/hindsight", organiser.judge, leave_out=["version"])
