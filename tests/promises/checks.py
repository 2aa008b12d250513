"""Holds today's code to one part of a recording. Each function lists what has changed."""

import json

from tests.promises.comparison import differences
from tests.promises.installation import TODAY

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def changed_answers(api, stored):
    changed = []
    for asked in stored["answers"]:
        changed += differences(asked["answer"], api.answer(asked["path"], asked["token"]), asked["path"])
    return changed


def changed_retries(api, stored):
    changed = []
    for first in stored["requests"]:
        request = first["request"]
        where = f"{request['key']} to {request['path']}"
        changed += differences(first["reply"], api.answer(**request)["reply"], where)
    return changed


def changed_readings(readings, folder):
    changed = []
    today = TODAY.commands([reading["command"] for reading in readings], folder)
    for old, new in zip(readings, today, strict=True):
        command = " ".join(old["command"])
        if new["status"] != old["status"]:
            changed.append(f"{command} ended with {old['status']}, and now: {new}")
        else:
            changed += differences(old["output"], json.loads(new["output"]), command)
    return changed


def changed_signatures(promised):
    today, changed = TODAY.probe("signatures", list(promised)), []
    for name, old in promised.items():
        if name not in today:
            changed.append(f"{name} is gone")
        elif old is not None and not _takes_every_old_call(old, today[name] or []):
            changed.append(f"{name} took ({_spelt(old)}), and takes ({_spelt(today[name] or [])})")
    return changed


def _takes_every_old_call(old, new):
    def positions(parameters):
        return [each["name"] for each in parameters if each["kind"] in POSITIONAL]

    def required(parameters):
        return {each["name"] for each in parameters if each["required"] and "VAR" not in each["kind"]}

    return (
        positions(new)[: len(positions(old))] == positions(old)
        and {each["name"] for each in old} <= {each["name"] for each in new}
        and required(new) <= required(old)
    )


def _spelt(parameters):
    return ", ".join(each["name"] + ("" if each["required"] else "=...") for each in parameters)
