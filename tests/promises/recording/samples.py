"""Card files and deck lists of our own making, in each format and encoding that the manual lists."""

KAIJUDO = """game = "kaijudo"

["Café Wisp"]
level = 2
civilizations = ["Water"]
races = ["Marsh Light"]
power = 3000
text = '''
Blocker
When this creature is banished, you may draw a card.
'''

["Señor Tide"]
type = "spell"
level = 1
civilizations = ["Water"]
text = "Draw a card."

["Жук"]
level = 1
civilizations = ["Nature"]
power = 1000

["Riddle Eel"]
level = 1
civilizations = ["Water"]
power = 1000
text = "Whistle a tune backwards."

["Acorn Squire"]
power = 2500
"""
OTHER_GAMES = {
    "time-is-key": '["Étude"]\nwait = 1\natk = 2\nhealth = 3\ntext = "This unit takes 1 less damage."\n',
    "zumbi": '["Étude"]\ncost = 1\nrarity = "Common"\nrole = "Offensive"\n'
    'atk = 1\nhp = 4\ntext = "Acid Burn 1"\n',
    "zeitgeist": '["Étude"]\ncolour = "Fire"\ncost = 1\nmove = 2\nhp = 2\ntext = "Retreat"\n'
    'attacks = ["0/1 Arrow", "1/2 Sword", "2/2 Arrow"]\ndefences = ["0/0", "1/1", "2/2"]\n',
}
ONE_CARD = '["Étude"]\nlevel = 2\ncivilizations = ["Fire"]\npower = 2000\ntext = "Blocker"\n'
OCTGN = """<?xml version="1.0" encoding="{}"?>
<set name="Samples"><cards><card name=" {} " id="1">
<property name="Type" value="Creature"/><property name="Level" value="4"/>
<property name="Civilization" value="Light /.Nature"/><property name="Race" value="Salt & Pepper"/>
<property name="Power" value="4000+"/><property name="Rules" value="Blocker"/>
</card></cards></set>
"""
COCKATRICE = """<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_carddatabase version="{}"><cards><card><name>Étude</name><text>Blocker</text>
{}
</card></cards></cockatrice_carddatabase>
"""
STATS = "<type>Creature - Marsh Light</type><manacost>3</manacost><color>W</color><pt>40/40</pt>"

STARTERS = [
    *("Acorn Squire", "Root Tender", "Bramble Boar", "Canopy Caller", "Thicket Ambusher", "Ridgeback Elk"),
    *("Old Mossback", "Overgrow", "Lock Antlers", "Slag Mastiff", "Hot Coals", "Wildfire Stag"),
]
NAMES = ["Café Wisp", "Señor Tide", *STARTERS]
DECK = "".join(f"3 {name}\n" for name in NAMES)
OUTLINED = """Tidal Rush

Creatures (8)
3x cafe wisp  // maybe fewer
- Root Tender x3
Bramble Boar (2)

Spells: 3
Señor Tide: 2
Overgrow

Total: 11

Sideboard
2 Hot Coals
"""
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def _each_card(row):
    return "".join(row.format(name) + "\n" for name in NAMES)


def _cards():
    """By file name: its game, the card to look at, and its bytes."""
    files = {f"{game}.toml": (game, "Étude", text.encode()) for game, text in OTHER_GAMES.items()}
    files["kaijudo.toml"] = ("kaijudo", "Café Wisp", KAIJUDO.encode())
    encoded = {f"{code}.toml": ONE_CARD.replace("\n", "\r\n").encode(code) for code in (*UNICODE, "cp1252")}
    encoded |= {
        "octgn.xml": OCTGN.format("UTF8", "Étude").encode(),
        "octgn-utf-16.xml": OCTGN.format("utf-16", "Étude").encode("utf-16"),
        "octgn-cp1252-called-utf-8.xml": OCTGN.format("utf-8", "Étude").encode("cp1252"),
        "cockatrice-3.xml": COCKATRICE.format(3, STATS).encode(),
        "cockatrice-4.xml": COCKATRICE.format(4, f"<prop>{STATS}</prop>").encode(),
    }
    files |= {name: ("kaijudo", "Étude", content) for name, content in encoded.items()}
    files["octgn-cp1251.xml"] = ("kaijudo", "Жук", OCTGN.format("windows-1251", "Жук").encode("cp1251"))
    return files


def _decks():
    octgn = _each_card('<card qty="3">{}</card>')
    cockatrice = '<zone name="main">\n' + _each_card('<card number="3" name="{}"/>') + "</zone>"
    cyrillic = '<?xml version="1.0" encoding="windows-1251"?><deck><card qty="2">Жук</card></deck>'
    return {f"{code}.txt": DECK.encode(code) for code in (*UNICODE, "cp1252", "mac_roman", "cp850")} | {
        "old-line-ends.txt": DECK.replace("\n", "\r").encode() + b"\x1a",
        "two-encodings.txt": "3 Café Wisp\n".encode() + "3 Señor Tide\n".encode("cp1252"),
        "encoded-twice.txt": DECK.encode().decode("cp1252").encode(),
        "outlined.txt": OUTLINED.encode(),
        "misspelt.txt": b"3 Root Tender\n2 Bramble Bore\n",
        "commas.csv": ("Name,Qty\r\n" + _each_card('"{}",3')).encode("utf-8-sig"),
        "semicolons.csv": ("Count;Card;Side\n" + _each_card("3;{};1")).encode("cp1252"),
        "tabs.tsv": _each_card("3\t{}").encode("utf-16"),
        "octgn.o8d": f'<deck><section name="Main">\n{octgn}</section></deck>'.encode(),
        "octgn-cp1251.o8d": cyrillic.encode("cp1251"),
        "cockatrice.cod": f"<cockatrice_deck>{cockatrice}</cockatrice_deck>".encode(),
    }


CARDS, DECKS = _cards(), _decks()


def write(folder):
    for kind in ("cards", "decks"):
        (folder / kind).mkdir(parents=True)
    for name, (_, _, content) in CARDS.items():
        (folder / "cards" / name).write_bytes(content)
    for name, content in DECKS.items():
        (folder / "decks" / name).write_bytes(content)
