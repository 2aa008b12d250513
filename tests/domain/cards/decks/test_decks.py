"""Deck lists, as people type and save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cards import decks
from domain.cards.decks import read_deck
from domain.cards.pool import load_pool
from domain.games import ruleset

DECK = {
    "Xylo Mantid": 2,
    "Orla, Queen's Envoy": 1,
    "Gearling 2.0": 3,
    "Scout XR-3": 1,
    "Élan Vital": 2,
    "9 Tails": 3,
}
LEVELS = dict(zip(DECK, (4, 5, 2, 3, 6, 1), strict=True))
OTHERS = ("Orla", "Tails", "Drone", "Drone 2", "Bog Wisp")


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    path = tmp_path_factory.mktemp("cards") / "cards.toml"
    card = '["{}"]\nlevel = {}\ncivilizations = ["Water"]\npower = 1000\n'
    sound = "".join(card.format(name, LEVELS.get(name, 2)) for name in (*DECK, *OTHERS))
    path.write_text(sound + card.format("Jester", 1) + 'text = "Juggle three moons."', "utf-8")
    return load_pool(ruleset("kaijudo"), [path])


def lines(form, between="\n"):
    """Each card of DECK: `n` copies of `name` at `level`, on row `i`."""
    rows = enumerate(DECK.items(), 1)
    return (
        between.join(form.format(i=i, n=n, name=name, level=LEVELS[name]) for i, (name, n) in rows) + between
    )


PLAIN = lines("{n} {name}")
COPIES = [name for name, copies in DECK.items() for _ in range(copies)]
CSV = "Count,Name\n" + lines('{n},"{name}"')
O8D = (
    '<deck game="x">\n<section name="Main">\n' + lines('<card qty="{n}" id="x">{name} </card>') + "</section>"
)
COD = '<cockatrice_deck>\n<zone name="main">\n' + lines('<card number="{n}" name="{name}"/>') + "</zone>"


def short(value):
    return ascii(value[-24:])


def assert_is_the_deck(listed):
    assert listed.problems == []
    assert listed.cards == DECK
    assert {face.name: copies for face, copies in listed.deck.items()} == DECK


@pytest.mark.parametrize(
    "form",
    [
        *("{n} {name}", "{n}x {name}", "{n} x {name}", "{n}X{name}", "{n}\u00d7 {name}", "x{n} {name}"),
        *(
            "({n}) {name}",
            "{n} - {name}",
            "{n}: {name}",
            "{n}. {name}",
            "{n} copies of {name}",
            "0{n} {name}",
        ),
        *("{name} x{n}", "{name} X {n}", "{name} {n}x", "{name} ({n})", "{name} (x{n})", "{name} [{n}]"),
        *("{name} {n}", "{name}: {n}", "{name} \u2013 {n}", "{name}, {n}", "{name} (2AB) x{n}"),
        *(
            "{n} {name} (2AB) 17",
            "{n} {name} [2AB]",
            "{n} [2AB] {name}",
            "{n} {name} (foil)",
            "{n} {name} #17",
        ),
        *("\u2022 {n} {name}*", "- {n} {name}", "-{n} {name}", "* **{n} {name}**", "> {n} {name},"),
        *("{i}. {n} {name}", "{i}) {name} x{n}", "{n} {name} // cut to 2", "{name} x{n}  # best card"),
        *("\t{n}\u00a0\u00a0{name}\u200b ", "{n} {name}\n", "{n},{name}", "{name};{n}", '"{n}","{name}"'),
        *("{n}\t{name}\t{level}", "{i};{name};{level};{n}", '{n},"{name}",Water,{level}', "{n},{name},Water"),
    ],
)
def test_each_way_to_write_a_line(pool, form):
    assert_is_the_deck(read_deck(lines(form), pool))


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("Count,Name", "{n},{name}"),
        ("Name,Qty", "{name},{n}"),
        ("Name,Level,Qty,Notes", "{name},{level},{n},"),
        ("sep=;\nMy deck;;\n;;\nQTY. ; Card Name ;", "{n},0 ; {name} ;"),
        ("Name,Alice\nQuantity,Card", '{n}.0,"{name}"'),
        ("#\tCard\tLevel\tCopies", "{i}\t{name}\t{level}\t{n}"),
        ("#\tCard", "{n}\t{name}"),
        ("Anzahl;Karte", "{n};{name}"),
        ("Card,Level,In deck", '"{name}",{level},{n}'),
        (",Count,Name,Notes", '{i},{n},"{name}","over two lines,\n3 Drone"'),
        ("Count,Name,Notes", '{n},"{name}",Drone'),
        ("Count;Name;Notes", '{n};{name};"a stray quote'),
        ("| Qty | Card | Level |\n|---|---|---|", "| {n} | {name} | {level} |"),
        ("Qty  Card    Level", "{n}    {name}    {level}"),
        ("Qty Name", "{n} {name}"),
    ],
)
def test_each_way_to_lay_out_a_table(pool, header, form):
    assert_is_the_deck(read_deck(f"{header}\n{lines(form)}", pool))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(COPIES),
        "Tidal Rush\n\n" + "\n".join(COPIES),
        "Name\n" + "\n".join(COPIES),
        "Card;Level\n" + "\n".join(f"{name};{LEVELS[name]}" for name in COPIES),
        "\n".join(f"{number}. {name}" for number, name in enumerate(COPIES, 1)),
        PLAIN.upper(),
        PLAIN.replace("É", "E").replace("'", "\u2019").replace("R-3", "R\u20113"),
        PLAIN.replace("É", "E\u0301"),
        PLAIN.replace("3 9 Tails", "1 9 Tails") + "2 9 Tails\n0 Drone",
        PLAIN.replace("1 Scout", "Scout"),
        "Tidal Rush v2\nAuthor: Sam\n2014 regionals\n" + PLAIN,
        "Deck: Orla\n// 3 Drone\n# 60 cards\n-----\n" + PLAIN + "https://decks.example/1",
        "Main Deck (12)\nCreatures (12)\nWater: 12\n" + PLAIN + "Spells (0)\nTotal: 12 cards (6 unique)",
        "Cheap stuff (3)\n" + PLAIN.replace("3 Gear", "\nThe rest:\n3 Gear") + "12 cards",
        PLAIN.replace("3 Gear", "Total 3\n3 Gear") + "Total 9",
        PLAIN + "\nCreatures: 12\nSpells: 0",
        "Main: 12\nSideboard: 0\n\n" + PLAIN,
        "Sideboard: none\n" + PLAIN.replace("'", "&#39;"),
        PLAIN.replace("'", "\u2019").encode().decode("cp1252"),
        "Deck,Orla\nPlayer,Sam\n" + CSV,
        CSV + "12,Total",
        CSV + "Total,12",
        CSV + "12,\n" + ",\n" * 3000,
        CSV.replace('3,"Gear', 'Count,Name\nCreatures,\n3,"Gear'),
        O8D + "<notes><![CDATA[R&D <card]]></notes></deck>",
        COD + "</cockatrice_deck>",
    ],
    ids=short,
)
def test_each_way_to_lay_out_a_list(pool, text):
    assert_is_the_deck(read_deck(text, pool))


@pytest.mark.parametrize(
    "text", [PLAIN, CSV, f"<?xml version='1.0' encoding='UTF8'?>\n{O8D}</deck>"], ids=short
)
@pytest.mark.parametrize("end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"]
)
def test_each_way_to_save_a_file(pool, text, end, encoding):
    assert_is_the_deck(read_deck(text.replace("\n", end).encode(encoding), pool))


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Élan Vital", "élan vitàl", "Èlan\u00a0Vitál"])
def test_a_short_list_in_two_encodings(pool, name, encoding):
    listed = read_deck("1 Élan Vital\n".encode() + f"2 {name}\n".encode(encoding), pool)
    assert (listed.cards, listed.problems) == ({"Élan Vital": 3}, [])


def test_a_garbled_name_is_pointed_out(pool):
    listed = read_deck("2 Élan Vital".encode("mac_roman"), pool)
    assert listed.warnings == ['deck, line 1: "2 \u0192lan Vital" is read as "Élan Vital"']


@pytest.mark.parametrize("name", ["Orla \u738b", "ßßßß", "Drßßßßßßß Wisp", "Gearling 2.ß"])
def test_no_card_is_guessed_for_other_alphabets_or_numbers(pool, name):
    listed = read_deck(f"2 {name}", pool)
    assert listed.cards == {}
    assert "no card named" in listed.problems[0]


def test_an_xml_deck_is_read_in_the_code_page_that_it_declares(pool):
    text = f"<?xml version='1.0' encoding='iso-8859-2'?>{O8D}</deck>".replace("Tails", "Ťailš")
    listed = read_deck(text.encode("iso-8859-2"), pool)
    assert_is_the_deck(listed)
    assert listed.warnings == []


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("Gearling 2.0", {"Gearling 2.0": 1}),
        ("Scout XR-3", {"Scout XR-3": 1}),
        ("2 Xylo Mantid", {"Xylo Mantid": 2}),
        ("9 Tails", {"9 Tails": 1}),
        ("9x Tails", {"Tails": 9}),
        ("Drone 2", {"Drone 2": 1}),
        ("Drone (2)", {"Drone": 2}),
        ("Drone x2", {"Drone": 2}),
        ("3 Drone 2", {"Drone 2": 3}),
        ("Name,Qty\nDrone,2", {"Drone": 2}),
        ("Drone,2\nBog Wisp,1", {"Drone": 2, "Bog Wisp": 1}),
    ],
)
def test_a_count_is_never_taken_out_of_a_name_nor_put_into_one(pool, line, cards):
    assert read_deck(line, pool).cards == cards


@pytest.mark.parametrize(
    "text",
    [
        PLAIN + "\nSideboard\n2 Drone",
        PLAIN + "Sideboard (2):\nCreatures\n2 Drone\nTotal: 2",
        PLAIN + "// Sideboard\n2 Drone",
        PLAIN + "Sideboard against rush\n2 Drone",
        PLAIN + "2 Drone (sideboard)",
        "SB: 2 Drone\n" + PLAIN,
        "Main: 12\nSideboard: 2\n" + PLAIN + "Sideboard\n2 Drone",
        "[Side]\n2 Drone\n[Main]\n" + PLAIN,
        CSV + "Sideboard,\n2,Drone",
        CSV + ",Sideboard\n2,Drone",
        "Count,Name,Section\n" + lines('{n},"{name}",main') + "2,Drone,sideboard",
        "Name,Main,Side\n" + lines('"{name}",{n},0') + "Drone,,2",
        O8D + '<section name="Sideboard"><card qty="2">Drone</card></section></deck>',
        COD + '<zone name="side"><card number="2" name="Drone"/></zone></cockatrice_deck>',
    ],
    ids=short,
)
def test_a_sideboard_is_reported_and_kept_out_of_the_deck(pool, text):
    listed = read_deck(text, pool)
    assert_is_the_deck(listed)
    assert listed.warnings == ['deck: the sideboard is not part of the deck: 2 "Drone"']


MISSPELT = 'no card named "Bog Wips". Did you mean "Bog Wisp"?'


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (PLAIN + "2 Bog Wips (2AB) 17", f"line 7: {MISSPELT}"),
        ("Bog Wips\n\n" + PLAIN, f"line 1: {MISSPELT}"),
        ("Bog Wips (2)\n" + lines("{name} ({n})"), f"line 1: {MISSPELT}"),
        (CSV + "2,Bog Wips", f"line 8: {MISSPELT}"),
        (O8D + '<section><card qty="1">Bog Wips</card></section></deck>', f"line 9: {MISSPELT}"),
        ("Quux Zyzzyva\n" + "\n".join(COPIES), 'line 1: no card named "Quux Zyzzyva".'),
        ("Creatures 2 Bog Wisp\n" + PLAIN, 'line 1: no card named "Creatures 2 Bog Wisp".'),
        ("3 Quux Zyzzyva\n\n" + PLAIN, 'line 1: no card named "Quux Zyzzyva".'),
        ("Count,Name\n3,Quux Zyzzyva\n" + CSV, 'line 2: no card named "Quux Zyzzyva".'),
        (CSV + "1,Orla, Queens Envy", 'line 8: no card named "Orla, Queens Envy". Did you mean "Orla, Q'),
        (PLAIN + "Gearlng 2.0", 'line 7: no card named "Gearlng 2.0". Did you mean "Gearling 2.0"?'),
        (PLAIN + "Total: 13", 'line 7: "Total: 13" states 13 cards, but the lines add up to 12'),
        ("Creatures (11)\n" + PLAIN, 'line 1: "Creatures (11)" states 11 cards, but the lines add up to 12'),
        ("Tidal Rush, 40 cards\n" + PLAIN, "states 40 cards, but the lines add up to 12"),
        (CSV + "13,Total", "states 13 cards, but the lines add up to 12"),
        ("Orla\n\n" + PLAIN, 'line 1: is "Orla" a title or a card?'),
        (PLAIN + "2 Bog Wisp x3", 'line 7: "2 Bog Wisp x3" has two counts'),
        (PLAIN + "Bog Wisp (2AB) 3", "line 7: is 3 a count or the card's number in its set?"),
        (PLAIN + "-1 Bog Wisp", 'line 7: "-1 Bog Wisp" has a sign before its count'),
        (PLAIN + "1000 Bog Wisp", "1,000 copies; a line may give at most 999"),
        (CSV + "1.5,Drone", 'line 8: "Drone" has the count "1.5", which is not a whole number'),
        (CSV + "#N/A,Drone", 'line 8: "Drone" has the count "#N/A"'),
        (CSV.replace("1,", "2,\n1,", 1), 'line 3: "2" names no card, and is not the total, which is 12'),
        (CSV + ",Drone", 'line 8: "Drone" has no count'),
        (COD + '<zone><card number="x" name="Drone"/></zone></cockatrice_deck>', 'has the count "x"'),
        (lines("{n};{name};1"), "column 1 and column 3 could each be the count"),
        ("Qty,Card,Qty,Card\n1,Orla,2,Drone", "card names stand in more than one column"),
        ("", "there is no card in it"),
    ],
    ids=short,
)
def test_what_cannot_be_read_is_named_and_never_guessed_or_dropped(pool, text, problem):
    [found] = read_deck(text, pool, "my.txt").problems
    assert found.startswith("my.txt")
    assert problem in found


def test_a_title_is_reported(pool):
    assert read_deck("Tidal Rush\n" + PLAIN, pool).warnings == [
        'deck, line 1: "Tidal Rush" is taken for a title'
    ]


def test_cards_set_apart_below_a_whole_deck_count_with_a_warning(pool):
    deck = next(iter(pool.starter_decks.values()))
    listed = read_deck(
        "".join(f"{copies} {face.name}\n" for face, copies in deck.items()) + "\n2 Drone", pool
    )
    assert listed.cards["Drone"] == 2
    [warning] = listed.warnings
    assert warning.startswith(f"deck, line {len(deck) + 2}: the cards from here on count in the deck")
    assert read_deck(PLAIN + "\n2 Drone", pool).warnings == []


def test_an_unplayable_card_is_refused_with_its_words_and_still_counts_towards_the_size(pool):
    listed = read_deck(PLAIN + "1 Jester", pool)
    assert listed.cards == {**DECK, "Jester": 1}
    assert "Jester" not in {face.name for face in listed.deck}
    unplayable, size = listed.all_problems(pool.rules, {})
    assert unplayable.startswith('deck, line 7: "Jester" cannot be played')
    assert "moons" in unplayable
    assert "13" in size


def test_every_reason_comes_at_once(pool):
    listed = read_deck("4 Drone\n1 Bog Wips\n1 Orla", pool)
    problems = listed.all_problems(pool.rules, {"banned": ("ORLA",)})
    assert len(problems) == 4
    for words in (MISSPELT, "40", "Drone", '"Orla" is banned'):
        assert any(words in problem for problem in problems)


BOMB = '<!DOCTYPE deck [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><deck><card qty="1">&b;</card></deck>'


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"PK\x03\x04", "save it as plain text or CSV"),
        (bytes(range(256)), "not a text file"),
        (O8D, "damaged or cut short"),
        ("<html></html>", "not that of a .o8d, .cod or .dek deck"),
        (BOMB, "never expanded"),
        (" " * (decks.LARGEST_LIST + 1), "larger than 256 KB"),
        ("1 Drone\n" * (decks.MOST_LINES + 1), "more than 1,000 lines"),
        ("x" * (decks.LONGEST_LINE + 1), "line 1 has more than 2,000 characters"),
    ],
    ids=short,
)
def test_what_is_no_deck_list_is_refused_whole(pool, data, why):
    listed = read_deck(data, pool)
    assert not listed.readable
    [problem] = listed.all_problems(pool.rules, {})
    assert why in problem


def test_problems_are_printable_and_bounded(pool):
    problems = read_deck("1 \x1b[2J\u202eQuux\ud800\n" * 500, pool).problems
    assert len(problems) == decks.MOST_PROBLEMS + 1
    assert problems[-1] == "deck: and 440 more"
    assert all(problem.isprintable() for problem in problems)


PIECES = [
    *DECK,
    *OTHERS,
    *'0123x,;|\t"()[]-:#. \u00b2\u0663',
    "\n",
    "\n",
    "  ",
    "Name",
    "Qty",
    "Total",
    "Side",
]


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=40))
def test_any_input_gives_cards_or_a_problem(pool, data):
    listed = read_deck(data, pool)
    assert listed.cards or listed.problems
    assert all(copies > 0 for copies in listed.deck.values())
