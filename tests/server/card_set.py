"""A designer's folder of Zumbi cards, for a server to load."""

import io

from PIL import Image

RATS = [f"Rat {letter}" for letter in "ABCDEFGH"]
FLAVOUR = "It <b>bites</b>."


def picture(colour):
    Image.new("RGB", (8, 6), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def write_set(folder, *more_rows, hp=3, colour="red"):
    """Each card has a picture of its own."""
    (folder / "art").mkdir(parents=True, exist_ok=True)
    rows = ["Name,Rarity,CP,ATK,HP,Text,Art,Flavour"]
    for number, name in enumerate(RATS):
        (folder / "art" / f"{number}.png").write_bytes(picture((30 * number, 90, 0) if number else colour))
        rows.append(f"{name},{('Standard', 'Common')[number % 2]},1,1,{hp},,art/{number}.png,{FLAVOUR}")
    (folder / "rats.csv").write_text("\n".join([*rows, *more_rows]))
    return folder
