"""The page on which a designer tries a card."""

from playwright.sync_api import expect

from tests.server.pages.browsing import PHONE


def test_a_designer_types_a_card_and_mends_it_with_a_suggestion(server, client, visit, axe):
    visitor = visit(PHONE).open(f"{server.address}/#admin={client.admin}")
    page = visitor.page
    page.get_by_role("link", name="Try a card").click()
    page.get_by_label("Game").select_option("zumbi")
    page.get_by_label("Rarity").wait_for()
    page.get_by_label("Game").select_option("kaijudo")
    page.get_by_label("Level").wait_for()
    page.get_by_label("Type").select_option("spell")
    page.get_by_label("Name").fill("<b>Zap</b>")
    text = page.get_by_role("textbox", name="Text")

    text.fill(typed := "(\N{FIRE} <img src=x>) Draw 2 cards.")
    visitor.sees("<img src=x>", ".note")
    text.fill(typed := typed.replace("Draw 2 cards", "Obliterate target enemy creature"))
    use = page.get_by_role("button", name="Use this wording").first
    expect(use).to_be_enabled(timeout=60_000)
    expect(page.locator("mark").last).to_have_text("Obliterate")
    expect(text).to_have_value(typed)
    assert page.locator("main :is(img:not(.picture), .name b)").count() == 0
    assert visitor.serious_faults() == [] and visitor.layout_faults() == []

    use.press("Enter")
    visitor.sees("When this card is played, banish target enemy creature.", ".details")
    visitor.sees("Destroy target enemy creature.", ".card")
    expect(text).to_be_focused()
    page.get_by_label("Level").fill("many")
    visitor.sees("not a whole number", ".fault")
    page.reload()
    expect(page.get_by_label("Name")).to_have_value("<b>Zap</b>")
