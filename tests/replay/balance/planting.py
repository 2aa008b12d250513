"""Two equal decks of Time is Key, each with an overpowered card and one that is never played."""

from tests.domain.playing import starter_decks

GAME = "time-is-key"
PLANTED = "<b>Giant</b> & {{ 7 * 7 }}"
IDLE = "Mender"
TEXT = "When this unit enters the battlefield, gain 1 time."


def planted(folder):
    """The flags of `selfplay`."""
    (folder / "cards.toml").write_text(
        f'["{PLANTED}"]\ntype = "unit"\nwait = 0\natk = 9\nhealth = 12\ntext = "{TEXT}"\n'
        'kinds = ["</p><script>alert(1)</script>"]\n'
        f'[{IDLE}]\ntype = "spell"\nwait = 0\ntext = "Destroy target unit with 90 or more ATK."\n'
        '["Left Out"]\ntype = "unit"\nwait = 1\natk = 1\nhealth = 1\n'
    )
    (_, strong), (_, idle), *rest = [
        (face.name, n) for face, n in starter_decks(GAME)["sand-and-sun"].items()
    ]
    flags = ["--game", GAME, "--cards", folder / "cards.toml"]
    for name in ("<i>one", "other"):
        listed = [(PLANTED, strong), (IDLE, idle), *rest]
        (folder / f"{name}.txt").write_text("".join(f"{copies} {card}\n" for card, copies in listed))
        flags += ["--deck", folder / f"{name}.txt"]
    return list(map(str, flags))
