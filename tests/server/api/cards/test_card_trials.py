"""The routes for trying a card."""

import pytest

SPELL = {"game": "kaijudo", "name": "Zap", "type": "spell", "stats": {"level": 1, "civilizations": ["Fire"]}}


def tried(client, **card):
    return client.post("/v1/cards/try", client.admin, SPELL | card)


@pytest.mark.parametrize("game", ["kaijudo", "zeitgeist"])
def test_each_types_example_can_be_played_with_the_fields_that_are_listed(client, game):
    for type in client.get(f"/v1/cards/types?game={game}").ok["types"]:
        if example := type["example"]:
            assert [field["name"] for field in type["fields"]] == list(example["stats"])
            card = tried(client, game=game, **example | {"text": "\n".join(example["text"])}).ok
            assert (card["playable"], card["face"], card["warnings"]) == (True, example, [])


def test_a_refused_card_gets_its_failed_words_and_suggestions_only_if_asked(client):
    text = "Draw a card. Obliterate target creature."
    card = tried(client, text=text).ok
    assert [text[span["start"] : span["end"]] for span in card["failed"]] == ["Obliterate"]
    assert card["suggestions"][0]["text"] == "Draw a card. Destroy target creature."
    assert tried(client, text=text, suggest=False).ok == card | {"failed": [], "suggestions": []}


def test_faulty_fields_are_named_and_a_text_past_the_limit_is_refused(client):
    assert tried(client, stats={"civilizations": "Fire"}, text="").ok["problems"] == ["level is missing"]
    assert tried(client, text="a" * 3001).status == 400
    assert tried(client, game="chess", text="").status == 404
