"""One sheet in every format, the limits on a sheet, and the template."""

import csv
import io
import unicodedata
from pathlib import Path

import pytest

from domain.cards.files.sheets.template import SUFFIXES, write_template
from domain.cards.pool import CardFileError, load_pool, load_pools
from domain.cards.printed import Printed
from domain.games import GAMES, ruleset
from tests.domain.cards.sheets.workbooks import altered, xlsx

SAVED = Path(__file__).with_name("saved")
"""alley.csv was typed. LibreOffice 7 saved the others from it, and from a copy with formulas and a date."""
TYPED = (SAVED / "alley.csv").read_text("utf-8")
HEADER = ["Name", "Rarity", "CP", "ATK", "HP", "Text"]
ONE = [HEADER, ["A", "Epic", 1, 1, 1, "Lifesteal"]]
SHEET = "xl/worksheets/sheet1.xml"


def cards(pool):
    return [(card.printed, card.why, card.flavour) for card in pool.from_files]


def delimited(delimiter, **how):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **how).writerows(csv.reader(io.StringIO(TYPED)))
    return text.getvalue()


def test_the_typed_sheet(read):
    pup, drip, king, sock = read("zumbi", TYPED).from_files
    assert pup.flavour == '"Sit," they said.'
    assert (drip.name, drip.face.stats["stage"], drip.face.text) == (
        "Señor Drip, the Damp",
        2,
        ("Lifesteal",),
    )
    assert king.face.text == ("Gutter Wall", "Neon Glow 1", "When this unit is destroyed, draw a card.")
    assert (sock.face.type, sock.face.stats) == ("spell", {"cost": 0, "rarity": ""})


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *((path.name, path.read_bytes()) for path in sorted(SAVED.glob("alley-*"))),
        ("excel.csv", delimited(",").encode("utf-8-sig")),
        ("german.csv", ("sep=;\r\n" + delimited(";")).encode("cp1252")),
        ("unicode.txt", delimited("\t").encode("utf-16")),
        ("mac.csv", delimited(",", quoting=csv.QUOTE_ALL, lineterminator="\r")),
        ("accents-apart.csv", unicodedata.normalize("NFD", TYPED)),
        ("bare-quotes.tsv", delimited("\t").replace('"""Sit,"" they said."', '"Sit," they said.')),
    ],
    ids=lambda each: each if len(each) < 30 else "",
)
def test_it_gives_the_same_cards_however_it_was_saved(read, name, data):
    assert cards(read("zumbi", data, name)) == cards(read("zumbi", TYPED))


@pytest.mark.parametrize("name", ["odd.xlsx", "odd.ods"])
def test_a_formula_a_date_or_an_error_names_its_cell(name):
    pool = load_pool(ruleset("zumbi"), [SAVED / name])
    assert {name: card.why.partition(";")[0] for name, card in pool.unsupported.items()} == {
        "Sum": 'sheet "odd", row 2, column "CP" (C2): the cell holds a formula',
        "Dated": 'sheet "odd", row 3, column "ATK" (D3): the cell holds a date',
        "Wrong": 'sheet "odd", row 4, column "Text" (F4): the cell holds an error',
    }
    assert pool.faces["Joined"].text == ("Neon Glow 2",)


def test_a_merged_cell_belongs_to_each_card_beside_it(read):
    def merge(book):
        book.worksheets()[0].merge_range("F2:F3", "Lifesteal")

    pool = read("zumbi", xlsx(merge, Cards=[*ONE, ["B", "Epic", 1, 1, 1]]), "a.xlsx")
    assert [card.face.text for card in pool.from_files] == [("Lifesteal",)] * 2


def sparse(far):
    return altered(xlsx(S=ONE), SHEET, lambda xml: xml.replace(b'r="F2"', b'r="%s"' % far))


def ods(row):
    saved = (SAVED / "alley-libreoffice.ods").read_bytes()
    return altered(saved, "content.xml", lambda xml: xml.replace(b"</table:table>", row + b"</table:table>"))


FILLED = b'<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="%d"/>'
REPEATED = b'<table:table-row table:number-rows-repeated="%d">' + FILLED + b"</table:table-row>"
PAST_LIMITS = {
    'sheet "S", row 1048576, column XFD .* too far out': lambda: sparse(b"XFD1048576"),
    "spans more than 500,000 cells": lambda: sparse(b"GA20000"),
    "row 1000008, column ALL .* too far out": lambda: ods(REPEATED % (1_000_000, 1_000)),
    "repeats a cell, a row or a space 4,000,000,000 times": lambda: ods(REPEATED % (4_000_000_000, 1)),
    "unpacks to more than 32 MB": lambda: altered(xlsx(S=ONE), SHEET, lambda xml: xml + b" " * 2**25),
    "more than 16,000,000 characters": lambda: xlsx(S=[["x" * 32_000] * 100] * 6),
    "damaged, cut short": lambda: xlsx(S=ONE)[:-200],
    "damaged.*EntitiesForbidden": lambda: altered(
        xlsx(S=ONE),
        SHEET,
        lambda xml: xml.replace(b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "a">]><worksheet'),
    ),
    "larger than 8 MB": lambda: "Name,CP\n" + "a,1\n" * 2**21,
    "row 25001, column B .* too far out": lambda: "Name,CP\n" + "\n" * 24_999 + "a,1",
    "row 2, column GS .* too far out": lambda: "Name,CP\n" + "," * 200 + "a",
    "more than 20,000 cards": lambda: "Name,CP\n" + "a,1\n" * 20_001,
    "headings, but no card under them": lambda: ",".join(HEADER),
    'no row of it has the heading "Name"': lambda: "Bin Rat,2,1,3",
}


@pytest.mark.parametrize("why", PAST_LIMITS)
def test_a_file_that_cannot_be_read_is_refused_by_name(read, why):
    with pytest.raises(CardFileError, match=f"cards.csv: .*{why}"):
        read("zumbi", PAST_LIMITS[why]())


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("game", GAMES)
def test_the_template_reads_back_as_the_starter_cards(write, game, suffix):
    starters = load_pool(rules := ruleset(game))
    path = write(
        write_template([card.printed for card in starters.cards.values()], rules, suffix), "a" + suffix
    )
    pool = load_pools([path])[game]
    assert {card.name: card.face.pinned() for card in pool.from_files} == {
        name: face.pinned() for name, face in starters.faces.items()
    }
    assert [card.warnings for card in pool.from_files] == [card.warnings for card in starters.cards.values()]
    assert (pool.notes, list(pool.starter_decks)) == ((), list(starters.starter_decks))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_no_cell_of_a_template_is_a_formula(read, suffix):
    card = Printed("@Home", "spell", {"cost": 1, "rarity": ""}, "+1 ATK")
    data = write_template([card, Printed("=A1", "spell", card.stats, "")], ruleset("zumbi"), suffix)
    assert suffix == ".xlsx" or all(start in data for start in (b"'@Home", b"'+1 ATK", b"'=A1"))
    assert read("zumbi", data, "a" + suffix).from_files[0].printed == card
    if suffix == ".xlsx":
        altered(data, SHEET, lambda xml: pytest.fail("a formula") if b"<f>" in xml else xml)
