"""A pairings list gives the same round however it was saved, and a slip is named by its line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.match.refusal import IllegalError
from server.organising.pairings import MOST_TABLES, read_pairings

CLEAN = 'Table,Player 1,Player 2\n1,Zoë Ångström,"O\'Neil, Bo"\n2,Cy,Di\n,Ed,BYE\n'
ROUND = ([(1, "Zoë Ångström", "O'Neil, Bo"), (2, "Cy", "Di")], ["Ed"])
SAVED = {
    "clean": CLEAN,
    "Excel's UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Unicode text": "Table\tPlayer 1\tPlayer 2\r\n1\tZoë Ångström\tO'Neil, Bo\r\n2\tCy\tDi\r\n\tEd\t".encode(
        "utf-16"
    ),
    "semicolons": "sep=;\nTable;Player 1;Player 2;;\n"
    "1,0;Zoë Ångström;O'Neil, Bo;;\n2,0;Cy;Di;;\n;;;;\n3;Ed;-;;",
    "a title and blank rows": "Spring Open,,\nRound 1,,\n,,\n" + CLEAN + ",,\n\n",
    "other columns": "Round,Player,Points,Opponent,Points,Table\n1,Cy,3,Di,3,2\n1,Ed,0,*** BYE ***,,\n"
    '1,Zoë Ångström,6,"O\'Neil, Bo",6,1',
    "no header": CLEAN.partition("\n")[2],
    "no tables": 'P1,P2\nZoë Ångström,"O\'Neil, Bo"\nCy,Di\n(bye),Ed',
    "only names": 'Zoë Ångström,"O\'Neil, Bo"\nCy,Di\nEd',
    "typed": "table #, player 1 , player 2\n"
    'Table 1, Zoe\u0308\u00a0 Ångström , "O\'Neil, Bo"\n# late\n#2,Cy\u200b,Di\nbye,Ed',
    "the header again": CLEAN.replace("2,Cy", "Table,Player 1,Player 2\n2,Cy"),
}
HEADER = "Table,Player 1,Player 2\n1,Ann,Bo\n"
SLIPS = {
    HEADER + "2,Cy, ANN ": 'line 3: "ANN" is already on line 2',
    HEADER + "\uff12,O'Neil,O\u2019Neil": 'line 3: "O\u2019Neil" is on both sides',
    HEADER + "2,Cy,cy": 'line 3: "cy" is on both sides',
    HEADER + ",Bo,BYE": 'line 3: "Bo" is already on line 2',
    HEADER + "1,Cy,Di": "line 3: table 1 is already on line 2",
    HEADER + ",Cy,Di": "line 3: the table must be a whole number from 1 up, not empty",
    HEADER + "2.5,Cy,Di": 'line 3: the table must be a whole number from 1 up, not "2.5"',
    HEADER + "2,Cy,\n3,,Di": "line 4: an opponent is missing, as on line 3",
    HEADER + "2,BYE,BYE": "line 3: it names no player",
    HEADER + "2,Smith, Cy,Di": "line 3: it has more cells than there are columns",
    HEADER + '2,"Cy,Di\n3,Ed,Flo\n': "line 3: a quotation mark is opened and not closed",
    HEADER + '2,Cy,"Di\n3,Ed,Flo\n': "line 3: a quotation mark is opened and not closed",
    HEADER + "2,Cy,#N/A": 'line 3: "#N/A" is a spreadsheet\'s error',
    HEADER + "2,Cy,Zo\ufffd": 'line 3: "Zo\ufffd" has a letter that was lost',
    HEADER + f"2,Cy,{'D' * 65}": "line 3: a name may have at most 64 characters",
    "Round,P1,P2\n1,Ann,Bo\n2,Ann,Cy": "line 3: it is for round 2, not round 1",
    "Player 1,Player 2,Opponent\nAnn,Bo,Cy": 'line 1: the columns "Player 2" and "Opponent" could mean',
    "Who,Deck,Whom\nAnn,Red,Bo": "it is not clear which columns hold the players",
    "Table,Player\n1,Ann\n1,Bo": "it is not clear which columns hold the players",
    "Table,Player 1,Player 2": "a round has 1 to 512 tables, and this has 0",
    "".join(f"a{n},b{n}\n" for n in range(MOST_TABLES + 1)): "a round has 1 to 512 tables, and this has 513",
    "Ann,Bo\nWhite,Black\nCy,Di": "line 1 looks like a pairing, but the header is line 2",
    " \n": "the list is empty",
    b"PK\x03\x04": "this is a workbook",
}


@pytest.mark.parametrize("form", SAVED)
def test_each_way_of_saving_gives_the_same_round(form):
    assert read_pairings(SAVED[form], 1) == ROUND


@pytest.mark.parametrize("text", SLIPS, ids=SLIPS.values())
def test_a_slip_is_named(text):
    with pytest.raises(IllegalError) as refused:
        read_pairings(text, 1)
    [problem] = refused.value.problems
    assert problem.startswith(SLIPS[text])


def test_players_whose_names_look_like_a_header_are_players():
    numbered = "1,Ann,Bo\n2,White,Black\n3,Cy,Di"
    assert [table[1:] for table in read_pairings(numbered, 1).tables] == [
        ("Ann", "Bo"),
        ("White", "Black"),
        ("Cy", "Di"),
    ]


@given(
    st.lists(st.sampled_from([*',;\t|"\n\r =#-', "1", "Ann", "BYE", "Table", "P1", "P2", "\ud800", "\x00"]))
)
def test_any_text_is_read_or_refused(parts):
    try:
        tables, byes = read_pairings("P1,P2\nCy,Di\n" * (len(parts) % 2) + "".join(parts), 1)
    except IllegalError as refusal:
        assert refusal.problems
    else:
        names = [*byes, *(name for table in tables for name in table[1:])]
        assert all(map(str.strip, names)) and len(set(names)) == len(names)
