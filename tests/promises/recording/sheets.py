"""Spreadsheets, a picture, and the other card and deck files that the first release could not read."""

import csv
import io
import json
import re
from itertools import product
from xml.sax.saxutils import escape
from zipfile import ZipFile

from PIL import Image
from xlsxwriter import Workbook

GAME, SERVED, CARD = "time-is-key", "cards/My Set.csv", "Étude"
COLOUR, FLAVOUR = (200, 40, 40), "It <b>bites</b>."
ROWS = [
    ["Notes for the spring set"],
    ["Card Name", "Card Type", "Type", "Time", "ATK/HP", "Ability", "Art", "Flavor Text", "Notes"],
    [CARD, "Creature", "Beast", 1, "1/4", "Taunt", "Art\\etude.PNG", FLAVOUR, "Too strong?"],
    ["# Later"],
    ["Sonata", "Unit - Beast", "", "3.0", "2/6", "On death: Draw a card.", "", "", ""],
    ["Rest", "Spell", "-", 2, "", "Give a friendly card +2 Atk for 2 turns.", "", "", ""],
]
OTHER_GAMES = {
    "kaijudo": "Name;Type;Cost;Civ;Power;Blocker;Rules\nÉtude;Creature - Dragon;4;Fire/Water;4000+;x;\n",
    "zumbi": "Title|Rarity|CP|Attack|HP|Evolves From|Effect\nScale|Common|1|1|4||\n"
    "Étude|Common|3 CP|2|6|Scale|Acid Burn 1\n",
    "zeitgeist": "Name,Color,Zeal Cost,Movement,HP,Attacks,Defense 1,Defense 2,Defense 3\n"
    "Étude,Red,1 + 2 Fire,2,3,0/1 Arrow; 1/2 Sword; 2/2 Arrow,0/0 block,01/02/26,2/2\n",
}
DEK = """<Deck><Cards Quantity="3" Sideboard="false" Name="Étude"/>
<Cards Quantity="2" Sideboard="true" Name="Rest"/></Deck>
"""
# The fields of a card that stays in play and of a spell, for the two games of docs/card-text.md.
FIELDS = {
    "kaijudo": (
        "level = 1\ncivilizations = ['Fire']\nraces = ['Dragon']\npower = 1000",
        "type = 'spell'\nlevel = 1\ncivilizations = ['Fire']",
    ),
    GAME: ("wait = 1\natk = 1\nhealth = 1", "type = 'spell'\nwait = 1"),
}


def write(folder, installation, card_text_page, games):
    """Gives the commands that read the files of those games."""
    for name in ("cards/art", "decks"):
        (folder / name).mkdir(parents=True)
    Image.new("RGB", (8, 6), COLOUR).save(folder / "cards" / "art" / "etude.png")
    sheets = [
        (GAME, SERVED, _delimited(",", "utf-8-sig")),
        (GAME, "cards/tabs.tsv", _delimited("\t", "utf-16")),
        (GAME, "cards/set.xlsx", _xlsx()),
        (GAME, "cards/set.ods", _ods()),
        *((game, f"cards/{game}.csv", text.encode("cp1252")) for game, text in OTHER_GAMES.items()),
    ]
    commands = []
    for game, name, content in sheets:
        (folder / name).write_bytes(content)
        if game in games:
            commands.append(["cards", "check", name, "--game", game])
            commands.append(["cards", "show", CARD, "--game", game, "--cards", name])

    (folder / "decks" / "online.dek").write_text(DEK, "utf-8")
    own_cards = ["--game", GAME, "--cards", SERVED]
    making = [["deck", "make", "decks/made.txt", *own_cards]]
    commands += [["deck", "check", f"decks/{name}", *own_cards] for name in ("online.dek", "made.txt")]
    for game in games:
        making.append(["cards", "template", f"cards/template-{game}.xlsx", "--game", game])
        commands.append(["cards", "check", f"cards/template-{game}.xlsx", "--game", game])
    if failed := [done for done in installation.commands(making, folder) if done["status"]]:
        raise RuntimeError(f"The release could not make a sample: {failed}")

    examples = card_text_page.partition("\n## Examples\n")[2].split("\n## Damage, counters")
    for game, part in zip(FIELDS, examples, strict=True):
        if game in games:
            commands.append(_examples(folder, installation, game, part))
    return commands


def _delimited(delimiter, encoding):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(ROWS)
    return text.getvalue().encode(encoding)


def _xlsx():
    with Workbook(content := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
    return content.getvalue()


def _ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(cell.format(escape(str(value))) for value in row) for row in ROWS)
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    namespace = ' xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest{namespace.format('manifest')}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content{''.join(map(namespace.format, ('office', 'table', 'text')))}>"
            f'<office:body><office:spreadsheet><table:table table:name="Cards">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def _examples(folder, installation, game, page):
    """Writes each example of card text on every type of card that the release takes it on."""
    texts = [text.replace(" / ", "\n") for text in re.findall(r"^\|.+\| `(.+)` \|$", page, re.MULTILINE)]
    cards = {f"Example {number}": each for number, each in enumerate(product(texts, FIELDS[game]))}
    file = f"cards/examples-{game}.toml"
    command = ["cards", "check", file, "--game", game]

    def save():
        tables = (
            f'["{name}"]\n{fields}\ntext = {json.dumps(text)}\n' for name, (text, fields) in cards.items()
        )
        (folder / file).write_text("\n".join(tables), "utf-8")

    save()
    for refused in installation.probe("unplayable", {"game": game, "file": file}, folder):
        del cards[refused]
    if not texts or {text for text, _ in cards.values()} != set(texts):
        raise RuntimeError(f"docs/card-text.md has no examples for {game}, or one that cannot be played")
    save()
    return command
