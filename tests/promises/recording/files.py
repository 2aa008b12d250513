"""What the release's commands make of the card files, deck lists, match files and receipts."""

import json

from tests.promises.comparison import without_wording
from tests.promises.recording import samples

OWN_CARDS = ["--cards", "cards/kaijudo.toml"]


def readings(installation, folder, stored):
    commands = {"cards": [], "decks": []}
    for name, (game, card, _) in samples.CARDS.items():
        commands["cards"].append(["cards", "check", f"cards/{name}", "--game", game])
        commands["cards"].append(["cards", "show", card, "--game", game, "--cards", f"cards/{name}"])
    commands["cards"].append(["cards", "show", "Acorn Squire", "--game", "kaijudo", *OWN_CARDS])
    for name in samples.DECKS:
        commands["decks"].append(["deck", "check", f"decks/{name}", "--game", "kaijudo", *OWN_CARDS])
    commands["matches"] = match_commands(folder, stored["key"])
    return {kind: run(installation, folder, listed) for kind, listed in commands.items()}


def match_commands(folder, key):
    commands = []
    for path in sorted(folder.glob("matches/*.match")):
        name, viewer, _ = path.name.split(".")
        file, receipts = f"matches/{path.name}", ["--receipts", f"matches/{name}.jsonl"]
        # With --cards, `verify` also holds what the cards compile to against what the match has pinned.
        cards = OWN_CARDS if name == "own-cards" else []
        commands.append(["verify", file, "--key", key, *receipts, *cards])
        commands.append(["replay", file, "--as", "judge" if viewer == "whole" else viewer])
    return commands


def run(installation, folder, commands):
    commands = [[*command, "--json"] for command in commands]
    found = []
    for command, done in zip(commands, installation.commands(commands, folder), strict=True):
        # Some samples are faulty on purpose, for which `cards` and `deck` exit with 1.
        if done["status"] not in ((0, 1) if command[0] in ("cards", "deck") else (0,)):
            raise RuntimeError(f"The release could not read a sample: {command}: {done}")
        output = without_wording(json.loads(done["output"]))
        if command[0] == "verify":
            # A later audit may check more, so only its findings are kept, and not the list of checks.
            del output[0]["checks"]
        else:
            # A later release may have more to say about the same file.
            for advice in ("warnings", "notes"):
                output.pop(advice, None)
            for card in (output, *output.get("unsupported", ())):
                for advice in ("failed", "suggestions"):
                    card.pop(advice, None)
        found.append({"command": command, "status": done["status"], "output": output})
    return found
