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
    "boards beside players' numbers": "Bo.,No.,,Name,Pts.,Result,Pts.,,Name,No.\n"
    '1,7,,Zoë Ångström,0,,0,,"O\'Neil, Bo",3\n2,4,,Cy,0,,0,,Di,2\n3,5,,Ed,0,1,,,bye,',
    "one player's number": 'Bo.,No.,Name,Name\n1,7,Zoë Ångström,"O\'Neil, Bo"\n2,4,Cy,Di\n3,1,Ed,-',
    "numbers alone": CLEAN.replace("Table", "No."),
    "white and black": "#B,#,Flag,White player,Result,Black player,Flag,#,No\n"
    '1,3,,Zoë Ångström,-,"O\'Neil, Bo",,1,\n2,5,,Cy,-,Di,,4,\n3,2,,Ed,"1 - ",BYE,,,',
    "an allocated bye": "Board;WhiteName;Result;BlackName\n1;Zoë Ångström;;O'Neil, Bo\n2;Cy;;Di\n"
    "-;Ed;1;pairing allocated bye",
    "competitors": 'Competitor 1,Competitor 2,Notes\nZoë Ångström,"O\'Neil, Bo",\nCy,Di,\nEd,BYE (win),',
    "from both sides": "Table\tPlayer\tOpponent\n1\tZoë Ångström\tO'Neil, Bo\n2\tCy\tDi\n\tEd\tBYE\n"
    "2\tDi\tCy\n1\tO'Neil, Bo\tZoë Ångström",
    "an empty third seat": CLEAN.replace("Player 2", "Player 2,Player 3"),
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
    HEADER + ",Total players: 2,": 'line 3: "Total players: 2" is neither a player nor a bye',
    HEADER + "2,Cy,BYE (loss)": 'line 3: "BYE (loss)" is neither a player nor a bye',
    HEADER + "2,Cy,half point bye": 'line 3: "half point bye" is neither a player nor a bye',
    HEADER + "1,Bo,Ann": 'line 3: "Bo" is already on line 2',
    "Table,Player,Opponent\n1,Ann,Bo\n2,Bo,Ann": 'line 3: "Bo" is already on line 2',
    "table,player 1,player 2,player 3,player 4\n1,Ann,Bo,Cy,Di": 'line 2: "Cy" is a third player',
    "Board;White;Result;Black\n1;Ann;;Bo\n-;Ed;0;bye": "line 3: a bye is a win, but this one has the result",
    "No.,Name,Name,No.\n7,Ann,Bo,3": 'line 1: the columns "No." and "No." could mean the same. Call the',
    (HEADER + "2,Michał Wąs,Cy").encode(
        "cp1250"
    ): 'line 3: "Micha³ W¹s" was misread. Save the file as CSV UTF-8',
    (HEADER + "2,Петров,Cy").encode("cp1251"): 'line 3: "Ïåòðîâ" was misread. Save the file as CSV UTF-8',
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


def test_names_that_only_resemble_a_slip_are_players():
    names = ("Tom Bye", "Bye, Ann", "Ace³", "Jääskeläinen")
    listed = "P1;P2\n{};{}\n{};{}".format(*names).encode()
    assert read_pairings(listed, 1) == ([(1, *names[:2]), (2, *names[2:])], [])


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
