"""OCTGN and Cockatrice files: samples of our own, then the community's."""

import json

import pytest

from domain.cards.decks import read_deck
from domain.cards.pool import CardFileError, load_pool, load_pools
from domain.games import ruleset
from domain.games.kaijudo.card_files import ALIASES

STATS = {"level": 3, "civilizations": ("Water", "Fire"), "races": ("Marsh Light", "Newt"), "power": 2500}


def octgn(name="Bog Wisp", **changes):
    fields = {"Level": "3", "Civilization": "Water / Fire", "Type": "Creature", "Race": "Marsh Light / Newt"}
    fields |= {"Power": "2500", "Rules": "Blocker", **changes}
    properties = "".join(f'<property name="{key}" value="{value}"/>' for key, value in fields.items())
    return f'<card name="{name}" id="1">{properties}</card>\n'


def cockatrice(name="Bog Wisp", **changes):
    fields = {"name": name, "color": "WF", "manacost": "3", "type": "Creature - Marsh Light/Newt"}
    fields |= {"pt": "25/25", "text": "Blocker", **changes}
    return "<card>" + "".join(f"<{tag}>{value}</{tag}>" for tag, value in fields.items()) + "</card>\n"


@pytest.fixture
def load(tmp_path):
    def load(*files):
        paths = [tmp_path / str(number) for number in range(len(files))]
        for path, text in zip(paths, files, strict=True):
            if text.startswith("<card"):
                root = "set" if "<property" in text else "cockatrice_carddatabase"
                text = f"<?xml version='1.0' encoding='UTF8'?>\n<{root}><cards>{text}</cards></{root}>"
            path.write_text(text, "utf-8")
        return load_pool(ruleset("kaijudo"), paths)

    return load


@pytest.mark.parametrize(
    "card",
    [
        octgn(),
        octgn("Bog Wisp ", Power="2500+ ", Civilization="Fire /.Water", Type="creature "),
        octgn("Bog&nbsp;Wisp", Power="2,500", Race="Marsh Light, Newt", Flavor="R&D\x0b"),
        octgn().replace('value="Blocker"/>', ">Blocker</property>"),
        octgn().replace("</card>", '<alternate><property name="Level" value="9"/></alternate></card>'),
        f'<set xmlns="urn:x"><cards>{octgn()}</cards></set>',
        cockatrice(),
        cockatrice(pt="25+/25+", type="Creature \u2014 Marsh Light / Newt", color="F</color><color>W"),
        "<card><name>Bog Wisp</name><text>Blocker</text><prop><colors>WF</colors><cmc>3</cmc>"
        "<type>Creature - Marsh Light/Newt</type><pt>25/25</pt></prop></card>",
        octgn().replace('"Type"', '"Card Type"'),
        octgn().replace('"Rules"', '"card_text"').replace('"Level"', '"Cost"').replace("zation", "sations"),
        octgn(Type="Creature - Marsh Light / Newt", Race=""),
        octgn(Type="Creatue", Rules="\u25a0Blocker"),
        cockatrice(maintype="Creature", type="Marsh Light/Newt", pt="2500"),
        cockatrice(maintype="Creature", text="\u25a0 Blocker", manacost="{3}"),
        cockatrice(manacost="1WF", cmc="3", text="\u25b6 Blocker"),
        cockatrice(text="\u2022 Blocker"),
    ],
    ids=range(17),
)
def test_both_formats_give_the_same_card(load, card):
    face = load(card).faces["Bog Wisp"]
    assert (face.type, face.stats, face.text) == ("creature", STATS, ("Blocker",))


@pytest.mark.parametrize(
    "card",
    [
        octgn(Type="Spell", Race="", Power="-", Rules="Draw a card."),
        cockatrice(type="Spell", pt="0/0", text="Draw a card."),
    ],
    ids=range(2),
)
def test_a_spell_has_no_power_and_no_race(load, card):
    face = load(card).faces["Bog Wisp"]
    assert (face.type, face.stats) == ("spell", {"level": 3, "civilizations": ("Water", "Fire")})


def test_the_text_says_what_kind_of_evolution_a_creature_is(load):
    [plain] = load(octgn(Rules="Evolution \u2014 Put on one of your Newts.")).from_files
    assert plain.face.type == "evolution creature"
    assert "calls it a plain creature" in plain.warnings[0]
    vortex = cockatrice(type="Evolution Creature - Newt", text="Vortex Evolution - Put on 2 of your Newts.")
    assert load(vortex).faces["Bog Wisp"].type == "vortex evolution creature"


@pytest.mark.parametrize(
    ("card", "why"),
    [
        (octgn(Level="?"), "level is missing"),
        (octgn(Power="lots"), 'power is "lots"'),
        (octgn(Civilization="Wind"), "not among Light"),
        (octgn(Type=""), 'type is ""'),
        (octgn(Rules='It has "Blocker".'), "its XML is damaged"),
        (octgn(name=""), "it has no name"),
        (cockatrice(pt="x/x"), 'power is "x"'),
        (cockatrice(text="power < 3000"), "its XML is damaged"),
    ],
    ids=range(8),
)
def test_a_faulty_card_is_unplayable_and_the_rest_of_its_file_is_read(load, card, why):
    pool = load(card + (octgn if "<property" in card else cockatrice)("Iron Fern"))
    [faulty] = pool.unsupported.values()
    assert why in faulty.why
    assert "Iron Fern" in pool.faces


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"<set><cards>{octgn()}", "damaged or cut short"),
        (
            f'<!DOCTYPE set [<!ENTITY a "Wisp">]><set><cards>{octgn("Bog &a;")}</cards></set>',
            "never expanded",
        ),
    ],
    ids=range(2),
)
def test_a_cut_file_and_entities_are_refused(load, text, why):
    with pytest.raises(CardFileError, match=why):
        load(text)


def test_cockatrice_comes_before_octgn_in_either_order_and_the_difference_is_reported(load):
    files = cockatrice(pt="40/40", text="Guard"), octgn()
    for pool in load(*files), load(*reversed(files)):
        [card] = pool.from_files
        assert card.face.stats["power"] == 4000
        found = [(d.field, d.used, d.other) for d in card.disagreements]
        assert found == [("power", 4000, 2500), ("text", "Guard", "Blocker")]


def test_a_printing_that_compiles_comes_first(load):
    [card] = load(cockatrice(text="Juggle three moons."), octgn()).from_files
    assert card.face.text == ("Blocker",)
    assert "is passed over" in card.warnings[0]


def test_within_a_format_the_later_printing_comes_first(load):
    assert load(octgn(Level="1"), octgn(Level="2")).faces["Bog Wisp"].stats["level"] == 2


def test_a_reprint_with_the_same_effects_is_no_disagreement(load):
    reprint = octgn(Rules="Blocker (It stands in the way.)", Race="newt / Marsh Light")
    [card] = load(cockatrice(), reprint).from_files
    assert card.disagreements == ()


def test_errata_come_before_every_printing_and_never_fall_back(load):
    mended = load('["Bog Wisp"]\ntext = "Guard"\nlevel = 1', octgn(Level="?", Rules="Juggle three moons."))
    assert mended.faces["Bog Wisp"].stats == {**STATS, "level": 1}
    assert "Bog Wisp" in load(octgn(), '["Bog Wisp"]\ntext = "Juggle three moons."').unsupported
    as_spell = load(octgn(), '["Bog Wisp"]\ntype = "spell"\ntext = "Draw a card."')
    assert "power" not in as_spell.faces["Bog Wisp"].stats


def test_two_spellings_are_one_card_in_a_pool_a_deck_and_a_ban(load):
    both = load(octgn("Tide Anger"), cockatrice("Tide Angler"))
    assert [card.name for card in both.from_files] == ["Tide Angler"]
    assert read_deck("2 Tide Anger\n2 tide angler", both).cards == {"Tide Angler": 4}
    for printed, banned in ("Tide Anger", "Tide Angler"), ("Tide Angler", "TIDE ANGER"):
        pool = load(octgn(printed))
        problems = read_deck(f"1 {banned}", pool).all_problems(pool.rules, {"banned": [banned]})
        assert f'"{printed}" is banned in this match' in problems


@pytest.fixture(scope="module")
def real(shared):
    return load_pool(ruleset("kaijudo"), [shared / "kaijudo" / "octgn", shared / "kaijudo" / "cockatrice"])


@pytest.mark.slow
def test_the_real_files_hold_993_cards_with_sound_fields(real):
    assert len(real.from_files) == 993
    assert [card.name for card in real.from_files if not card.printed] == []
    assert all(card.name == name for alias, name in ALIASES.items() if (card := real.find(alias)))
    assert sum(map(bool, map(real.find, ALIASES))) >= 9


@pytest.mark.slow
def test_without_the_errata_the_real_files_known_disagreements_are_reported(shared):
    pool = load_pools([shared / "kaijudo" / "octgn", shared / "kaijudo" / "cockatrice"], errata=False)[
        "kaijudo"
    ]
    found = {(card.name, d.field) for card in pool.from_files for d in card.disagreements}
    assert {(name, field) for name, field in found if field != "text"} == {
        *((name, "level") for name in ("Weaponized Razorcat", "Guardian Rusalka", "Barbed Crusher")),
        *((name, "power") for name in ("Venom Worm", "Panopter")),
        ("Bristling Tatsurion", "type"),
    }
    assert {(name, "text") for name in ("Violet Puffer", "Telanar, the Stormer", "The Reviled")} <= found


def test_every_saved_form_of_the_real_deck_gives_exactly_its_cards(real, shared):
    expected = json.loads((shared / "deck-files" / "expected.json").read_text("utf-8"))
    paths = sorted((shared / "deck-files").glob("[0-9]*"))
    assert len(paths) == 24
    for path in paths:
        listed = read_deck(path.read_bytes(), real)
        assert (listed.cards, listed.all_problems(real.rules, {})) == (expected, []), path.name


def test_the_real_decks_are_legal_but_for_four_short_ones_refused_with_their_count(real, shared):
    short = {"light_nature_1": 38, "water_fire_1": 38, "light_darkness_1": 38, "water_fire_2": 35}
    paths = sorted((shared / "kaijudo" / "decks").glob("*/*"))
    assert len(paths) == 31
    for path in paths:
        problems = read_deck(path.read_bytes(), real).all_problems(real.rules, {})
        if count := short.get(path.stem.removeprefix("online_")):
            [problem] = problems
            assert f"{count} cards" in problem
        else:
            assert problems == [], path.name


@pytest.mark.slow
@pytest.mark.parametrize("form", ["2 {}", "{} x2", "{} 2", "2x {} (7CLA) 12", "Name,Qty,Level\n{},2,4"])
def test_every_real_name_is_read_whole(real, form):
    misread = [c.name for c in real.from_files if read_deck(form.format(c.name), real).cards != {c.name: 2}]
    assert misread == []


def test_square_bullets_part_the_abilities_of_one_line(load):
    text = "\u25a0 Evolution \u2014 Put on one of your Newts. \u25a0 Blocker"
    face = load(cockatrice(text=text)).faces["Bog Wisp"]
    assert (face.type, len(face.abilities)) == ("evolution creature", 2)


@pytest.mark.parametrize(("written", "power"), [("500", 500), ("5", 500), ("5/5", 500), ("170", 17_000)])
def test_cockatrice_gives_power_whole_or_in_hundreds(load, written, power):
    assert load(cockatrice(pt=written)).faces["Bog Wisp"].stats["power"] == power


def test_a_race_with_a_hyphen_beside_a_main_type_stays_whole(load):
    face = load(cockatrice(maintype="Creature", type="Will-o-Wisp")).faces["Bog Wisp"]
    assert face.stats["races"] == ("Will-o-Wisp",)


@pytest.mark.parametrize("usual", ["Type", "Rules"])
def test_a_property_under_an_unknown_name_is_named_and_never_leaves_the_card_blank(load, usual):
    card = load(octgn(Rarity="Very Rare").replace(f'"{usual}"', '"Wording"')).unsupported["Bog Wisp"]
    assert card.why == f'it has no property "{usual}". If "Wording" is that, rename it'


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("<set><cards/></set>", "it has no <card> inside a <cards>"),
        ("<game><card/></game>", 'its root is "game", not OCTGN'),
        ("<cockatrice_deck/>", "it is a deck"),
    ],
)
def test_a_file_that_gives_no_card_says_why_and_so_does_its_folder(tmp_path, text, why):
    (path := tmp_path / "cards.xml").write_text(text)
    for given in (path, tmp_path):
        with pytest.raises(CardFileError, match=why):
            load_pool(ruleset("kaijudo"), [given])


def test_a_set_that_is_given_to_another_game_says_whose_it_is(tmp_path):
    (path := tmp_path / "set.xml").write_text(f"<set><cards>{octgn()}</cards></set>")
    with pytest.raises(CardFileError, match="read only for Kaijudo"):
        load_pool(ruleset("zumbi"), [path])
