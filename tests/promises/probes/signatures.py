"""Gives the parameters of each `module:name`: null if it cannot be called, and no entry if it is gone."""

import inspect
import json
import pkgutil
import sys


def parameters(thing):
    if not callable(thing):
        return None
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):  # A plain exception has none.
        return None
    return [
        {"name": each.name, "kind": each.kind.name, "required": each.default is each.empty}
        for each in signature.parameters.values()
    ]


if __name__ == "__main__":
    found = {}
    for name in json.load(sys.stdin):
        try:
            thing = pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            continue
        found[name] = parameters(thing)
    print(json.dumps(found))
