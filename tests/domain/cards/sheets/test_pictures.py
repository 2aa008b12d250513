"""Pictures and flavour text: where they may come from, and that they are no part of a card's rules."""

import io

import pytest
from PIL import Image

from domain.cards.art import art_of
from domain.cards.files import pictures
from domain.cards.pool import load_pool, load_pools
from domain.games import ruleset

SHEET = "Name,Rarity,CP,ATK,HP,Text,Art,Flavor\nBin Rat,Common,2,1,3,,{},It <b>bites</b>.\n"


def picture(size=(4, 3), format="PNG", mode="RGB"):
    Image.new(mode, size).save(data := io.BytesIO(), format)
    return data.getvalue()


@pytest.mark.parametrize("written", ["art/rat.png", "./art/rat.png", "Art\\RAT.PNG", "alias.png"])
def test_a_picture_is_found_beside_the_sheet_and_drawn_afresh(read, write, tmp_path, written):
    (tmp_path / "alias.png").symlink_to(write(picture((1280, 960), "JPEG") + b"<script>", "art/rat.png"))
    pool = read("zumbi", SHEET.format(written))
    art, warnings = art_of(pool.from_files)
    shown = Image.open(io.BytesIO(art["Bin Rat"].picture))
    assert (shown.format, shown.size, art["Bin Rat"].flavour) == ("WEBP", (640, 480), "It <b>bites</b>.")
    assert b"<script>" not in art["Bin Rat"].picture
    assert (warnings, pool.from_files[0].warnings) == ({}, ())


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("gone.png", "is not there"),
        ("art", "is not there"),
        ("x" * 300, "is not there"),
        ("../private.png", "is outside"),
        ("art/../../private.png", "is outside"),
        ("{outside}/private.png", "is outside"),
        ("C:\\art\\rat.png", "is outside"),
        ("link.png", "is outside"),
        ("linked/private.png", "is outside"),
        ("https://example.org/rat.png", "nothing is fetched"),
        ("art/script.png", "is not a PNG, JPEG, WebP or GIF picture"),
        ("art/heavy.png", "is larger than 10 MB"),
        ("art/vast.png", "has more than 25,000,000 pixels"),
    ],
    ids=range(13),
)
def test_any_other_picture_is_a_warning_and_the_card_plays(read, write, tmp_path, written, why):
    write(b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', "set/art/script.png")
    (tmp_path / "set/link.png").symlink_to(write(picture(), "private.png"))
    (tmp_path / "set/linked").symlink_to(tmp_path)
    if "heavy" in written:
        write(picture() + bytes(pictures.LARGEST_PICTURE), f"set/{written}")
    if "vast" in written:
        write(picture((5001, 5000), mode="1"), f"set/{written}")
    [card] = read("zumbi", SHEET.format(written.format(outside=tmp_path)), "set/cards.csv").from_files
    [warning] = card.warnings
    assert card.face and card.picture is None
    assert warning.startswith('row 2, column "Art" (G2): its picture "') and why in warning


@pytest.mark.parametrize(
    ("written", "saved", "offered"),
    [
        ("bin-rat.png", "art/bin-rat.png", True),
        ("art/bin-rat.png", "bin-rat.png", True),
        ("art/bin-rat.png", "art/bin-rat.jpg", True),
        ("art/bin-rat.png", "art/bin-rat.png.png", True),
        ("Bin Rat", "pictures/units/bin_rat.PNG", True),
        ("art/bin-rat.png", "art/bin-rat-2.png", False),
        ("art/bin-rat.png", "art/bin-rat.psd", False),
        ("art/bin-rat.png", "../bin-rat.png", False),
    ],
)
def test_a_wrong_path_is_told_the_picture_of_that_name(read, write, tmp_path, written, saved, offered):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/linked").symlink_to(tmp_path)
    write(picture(), f"set/{saved}")
    [card] = read("zumbi", SHEET.format(written), "set/cards.csv").from_files
    assert card.picture is None
    assert card.warnings[0].endswith(f'is not there. Did you mean "{saved}"?' if offered else "is not there")


def test_a_picture_that_is_cut_short_or_swapped_for_a_link_is_not_shown(read, write, tmp_path):
    path = write(picture((300, 300))[:-60], "set/rat.png")
    pool = read("zumbi", SHEET.format("rat.png"), "set/cards.csv")
    assert art_of(pool.from_files)[1] == {"Bin Rat": 'its picture "rat.png" is damaged or cut short'}
    path.unlink()
    path.symlink_to(write(picture(), "private.png"))
    art, warnings = art_of(pool.from_files)
    assert art["Bin Rat"].picture is None and "is outside" in warnings["Bin Rat"]


def test_toml_may_illustrate_a_card_and_changes_nothing_that_is_pinned(write):
    write(picture(), "rat.png")
    pool = load_pools([write('["Drain Rat"]\nart = "rat.png"\nflavor = "Squeak."', "a.toml")])["zumbi"]
    [card] = pool.from_files
    assert (card.picture.written, card.flavour, card.warnings) == ("rat.png", "Squeak.", ())
    assert card.face.pinned() == load_pool(ruleset("zumbi")).faces["Drain Rat"].pinned()
