"""Lists a Judgecall's commands and routes, as its help and its OpenAPI document give them."""

import re


def commands(installation):
    """For each command, its positional arguments, its flags, and which of those must be given."""
    found, level = {}, [[]]
    while level:
        pages = installation.commands([[*words, "--help"] for words in level])
        below = []
        for words, page in zip(level, pages, strict=True):
            found[" ".join(["judgecall", *words])] = command = {"arguments": [], "flags": {}, "required": []}
            for title, row in _rows(page["output"]):
                name = row.lstrip("* ").split()[0]
                if title == "Arguments":
                    command["arguments"].append(name)
                    name = f"argument {len(command['arguments'])}"
                elif name.startswith("-"):
                    command["flags"] |= _flags(row)
                else:
                    below.append([*words, name])
                if row.startswith("*"):
                    command["required"].append(name)
        level = below
    return found


def _rows(page):
    for title, box in re.findall(r"╭─ (.+?) ─+╮\n(.*?)╰", page, re.DOTALL):
        for row in re.findall(r"^│ ((?:\*  |   )?\S.*?) *│$", box, re.MULTILINE):
            yield title, row


def _flags(row):
    names = re.match(r"[* ]*((?:--?[\w-]+[ ,]*)+)", row)[1]
    about = dict(re.findall(r"\[(env var|default): ([^]]+)]", row))
    return dict.fromkeys(re.findall(r"--?[\w-]+", names), about)


def routes(document):
    """For each route, what it accepts, what it requires and what it gives, as flat lists.

    Schemas are followed, not named, since a schema's name is not sent in any request or reply.
    """
    found = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            inputs = {}
            for each in operation.get("parameters", ()):
                inputs[f"{each['in']} {each['name']}"] = each.get("required", False)
                inputs |= _fields(document, each["schema"], f"{each['in']} {each['name']}")
            for media, content in operation.get("requestBody", {}).get("content", {}).items():
                inputs |= _fields(document, content["schema"], f"{media} body")
            outputs = {}
            for status, reply in operation["responses"].items():
                for media, content in reply.get("content", {}).items():
                    outputs[f"{status} {media}"] = True
                    outputs |= _fields(document, content["schema"], f"{status} {media}")
            found[f"{method.upper()} {path}"] = {
                "accepts": sorted(inputs),
                "requires": sorted(name for name in inputs if inputs[name]),
                "gives": sorted(outputs),
            }
    return found


def _fields(document, schema, where, within=()):
    """Maps each field, type and allowed value under a schema to whether it is required."""
    if not isinstance(schema, dict) or schema.get("$ref") in within:
        return {}
    if reference := schema.get("$ref"):
        target = document["components"]["schemas"][reference.rpartition("/")[2]]
        return _fields(document, target, where, (*within, reference))
    found = {f"{where} = {value}": False for value in schema.get("enum", ())}
    if "type" in schema:
        found[f"{where}: {schema['type']}"] = False
    for choice in schema.get("anyOf", []) + schema.get("oneOf", []) + schema.get("allOf", []):
        found |= _fields(document, choice, where, within)
    for name, field in schema.get("properties", {}).items():
        found[f"{where}.{name}"] = name in schema.get("required", ())
        found |= _fields(document, field, f"{where}.{name}", within)
    for items in ("items", "additionalProperties"):
        found |= _fields(document, schema.get(items), f"{where}[]", within)
    return found
