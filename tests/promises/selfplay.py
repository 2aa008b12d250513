"""The hashes on which `judgecall selfplay` ends."""

import json


def final_hashes(installation, game, folder, flags=(), games=None):
    """For three matches of a fixed seed, the head of the hash chain, which the last move's receipt has."""
    command = ["selfplay", "--game", game, "--games", "3", "--seed", "12", "--out", game, "--receipts"]
    [done] = installation.commands([[*command, *flags]], folder, games)
    if done["status"]:
        raise RuntimeError(f"selfplay of {game} failed:\n{done['output']}{done['errors']}")
    hashes = []
    for match in sorted((folder / game).glob("*.match")):
        files = match.parent.glob(f"{match.stem}.*.jsonl")
        receipts = [json.loads(line) for file in files for line in file.read_text().splitlines()]
        hashes.append(max(receipts, key=lambda receipt: receipt["seq"])["head"])
    return hashes
