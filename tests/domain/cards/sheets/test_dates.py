"""Cells like "1/2", which a spreadsheet takes for a date."""

from datetime import date
from pathlib import Path

import pytest

from domain.cards.pool import load_pool
from domain.games import ruleset
from tests.domain.cards.sheets.workbooks import xlsx

SAVED = Path(__file__).with_name("saved")
"""LibreOffice 7, in US English and with "Detect special numbers", saved dated.* from a typed CSV file."""
BEING = "Name,Color,Cost,Move,HP,Attack 1,Attack 2,Attack 3,Def 1,Def 2,Def 3\n"
BEING += "A,Red,1,1,1,0/1 Punch,{} Punch,2/2 Punch,0/0,{},2/2"
REFUSAL = "the cell holds a date; it does not show which two numbers were typed, so format the column as text"


@pytest.mark.parametrize("name", ["dated.xlsx", "dated.ods", "dated.csv"])
def test_what_libreoffice_made_dates_of_is_read_as_it_was_typed(name):
    cards = {card.name: card for card in load_pool(ruleset("zumbi"), [SAVED / name]).from_files}
    read = {name: "{atk}/{hp}".format(**card.face.stats) for name, card in cards.items() if card.face}
    typed = ["2/3", "3/2", "1/13", "13/1", "2/2", "0/4", "1/2", "3/40", "3/4"]
    assert read == dict(zip("ABCDEFGHK", typed, strict=True))
    assert [name for name, card in cards.items() if card.warnings] == list("ABCEGK")
    [warning] = cards["A"].warnings
    assert '"ATK/HP" (D2): the date "02/03/' in warning and "is read as 2/3. If that is not" in warning


@pytest.mark.parametrize(
    ("saved", "typed"),
    [
        *[(saved, "1/2") for saved in ("01/02/26", "1/2/2026", "01.02.2026")],
        *[(saved, "2/2") for saved in ("2-Feb", "02. Feb", "2026-02-02")],
        *[(saved, None) for saved in ("2-Jan", "Feb-00", "Jan-26", "2026-01-02", "26/01/22", "01/02/03")],
    ],
)
def test_a_date_in_a_csv_file_is_undone_only_if_it_shows_what_was_typed(read, saved, typed):
    [card] = read("zeitgeist", BEING.format("1/1", saved)).from_files
    if typed:
        assert card.face.stats["defences"] == ("0/0", typed, "2/2") and "(J2)" in card.warnings[0]
    else:
        assert f"(J2): {REFUSAL}" in card.why


@pytest.mark.parametrize(
    ("day", "number_format", "typed"),
    [
        (date(2026, 1, 2), "m/d", (1, 2)),
        (date(2026, 1, 2), "[$-809]dd/mm/yy;@", (2, 1)),
        (date(2026, 2, 2), 16, (2, 2)),
        # Excel's own formats, which are the same in every country: a short date, "2-Jan" and "Jan-26".
        (date(2026, 1, 2), 14, None),
        (date(2026, 1, 2), 16, None),
        (date(2026, 1, 1), 17, None),
        (date(2026, 1, 2), "yyyy-mm-dd", None),
    ],
)
def test_a_date_in_a_workbook_goes_by_its_number_format(read, day, number_format, typed):
    def write(book):
        book.worksheets()[0].write("D2", day, book.add_format({"num_format": number_format}))

    rows = [["Name", "Rarity", "CP", "ATK/HP"], ["A", "Epic", 1]]
    [card] = read("zumbi", xlsx(write, Units=rows), "a.xlsx").from_files
    if typed:
        assert (card.face.stats["atk"], card.face.stats["hp"]) == typed and card.warnings
    else:
        assert f"(D2): {REFUSAL}" in card.why


def test_three_numbers_that_became_a_date_are_refused(read):
    pool = read("zumbi", "Name,Rarity,CP/ATK/HP\nTyped,Epic,1/2/3\nSaved,Epic,1/2/2003")
    assert pool.faces["Typed"].stats["hp"] == 3
    assert "(C3): the cell holds a date; format the column" in pool.unsupported["Saved"].why


def test_a_fraction_that_autocorrect_put_in_is_its_two_numbers(read):
    stats = read("zeitgeist", BEING.format("½", "¼")).faces["A"].stats
    assert (stats["attacks"][1], stats["defences"][1]) == ("1/2 Punch", "1/4")
