"""Records all that the first release lacks, on a server and in folders of its own."""

from tests.promises.api import public_key
from tests.promises.recording import files, python_names, sheets, signed_match, store, tournaments

# Uses what docs/python.md tells of and its examples leave out. It prints nothing that hangs on a game's
# rules, since a `Position` plays the newest revision.
PROGRAM = """
from pathlib import Path

from domain.cards.pool import load_pool
from domain.games import ruleset
from replay.play import Decision, IllegalChoiceError, Option, Position, Result, default_bot
from replay.selfplay import matches

decks = load_pool(ruleset("time-is-key"), [Path("cards/My Set.csv")]).starter_decks
print(next(iter(decks)))
position = Position("time-is-key", [decks["my-set"]] * 2, seed=1, options={"max_turns": 2})
decision = position.decision
option = decision.options[0]
print(isinstance(decision, Decision), isinstance(option, Option), issubclass(IllegalChoiceError, ValueError))
print([name for name in ("seat", "kind", "prompt", "options", "min", "max") if hasattr(decision, name)])
print([name for name in ("id", "kind", "label", "card", "target", "slot") if hasattr(option, name)])
view = position.view("p1")
print([name for name in ("zones", "counters", "cards") if view[name]])
print(position.copy().view("p1") == position.copy_for("p1", guess=decks["my-set"]).view("p1") == view)
while position.decision:
    position.choose(default_bot(position))
result = position.result
print(isinstance(result, Result), result.winner in ("p1", "p2", None), isinstance(result.reason, str))
for bot in (default_bot, lambda position: 1 / 0):
    [(_, trouble)] = matches("time-is-key", decks, 1, 1, {"max_turns": 2}, revision=2, bots={"p1": bot})
    print(trouble is None)
"""


def record(release, installation, source, work, games):
    """Card files are read for `games` alone, each of which takes seconds."""
    release.folder.mkdir()
    release.write("pages", {"signing.md": (source / "docs" / "signing.md").read_text("utf-8")})

    folder = work / "files"
    card_text = (source / "docs" / "card-text.md").read_text("utf-8")
    readings = sheets.write(folder, installation, card_text, games)
    with installation.serve(work, "--cards", f"files/{sheets.SERVED}") as api:
        stored = _fill(api, folder)
    release.write("data", stored)
    release.pack(work / "data")

    readings += files.match_commands(folder, stored["key"])
    signer = ["--key", stored["key"], "--player-key", public_key(tournaments.SECRET)]
    readings.append(["verify", "open.tournament", *signer, "--receipts", "published.jsonl"])
    release.write("files", files.run(installation, folder, readings))
    (folder / "program.py").write_text(PROGRAM)
    release.write("program", installation.run_python("program.py", cwd=folder))
    release.pack(folder)

    release.write("python", python_names.added_signatures(installation))


def _fill(api, folder):
    organiser = store.Organiser(api)
    signed_match.play(organiser)
    held = tournaments.hold(organiser, folder)
    store.save_files(organiser, folder / "matches")
    return {
        "key": api.call("/v1/key")["key"],
        "judge": organiser.judge,
        "matches": organiser.matches,
        "tournaments": {name: {"path": each.path, "players": each.players} for name, each in held.items()},
        "requests": organiser.requests,
        "answers": [
            *store.match_answers(organiser),
            *signed_match.answers(organiser),
            *tournaments.answers(organiser, held),
        ],
    }
