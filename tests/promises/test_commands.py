"""A script written against a release's commands can still call them."""

from tests.promises import interface
from tests.promises.comparison import differences
from tests.promises.installation import TODAY


def test_every_command_keeps_its_flags_with_their_variables_and_defaults(release):
    today, broken = interface.commands(TODAY), []
    for command, old in release.read("commands").items():
        if (new := today.get(command)) is None:
            broken.append(f"{command} is gone")
            continue
        broken += differences(old["flags"], new["flags"], command)
        broken += [f"{command} now requires {name}" for name in set(new["required"]) - set(old["required"])]
        if len(new["arguments"]) < len(old["arguments"]):
            broken.append(f"{command} took {old['arguments']}, and takes {new['arguments']}")
    assert not broken, "\n".join(broken)
