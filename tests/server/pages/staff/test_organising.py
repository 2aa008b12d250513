"""The organiser's first page in a real browser: rounds from a file, seat links, and matches with a clock."""

import csv
import os

from playwright.sync_api import expect

from tests.server.hosting import ADMIN
from tests.server.pages.browsing import link
from tests.server.pages.staffing import confirm, forgive_refusals, start_page, value

expect.set_options(timeout=60_000)


def rounds_form(organiser, event):
    form = organiser.page.locator("form", has=organiser.page.locator("[name=event][required]"))
    form.locator("[name=event]").fill(event)
    form.locator("[name=game]").select_option("kaijudo")
    return form


def press_enter(form):
    form.locator("[name=round]").press("Enter")
    expect(form).not_to_have_attribute("aria-busy", "true")


def rows(organiser, button, folder):
    return list(csv.DictReader(organiser.download(button, folder).open(encoding="utf-8-sig")))


def test_an_organiser_pairs_a_round_and_takes_links_and_results_away(server, client, visit, event, tmp_path):
    organiser = start_page(server, visit())
    page, file = organiser.page, tmp_path / "pairings.csv"
    file.write_bytes("Table;Player 1;Player 2\r\n1;Zoë;=1+1\r\n;Cy;BYE\r\n".encode("cp1252"))
    rounds_form(organiser, event)
    page.get_by_label("Or a file of them").set_input_files(file)
    organiser.sees("pairings.csv will be used")
    page.get_by_label("Round", exact=True).press("Enter")
    organiser.sees("To get a bye: Cy")
    assert client.floor(event=event)["matches"] == []
    confirm(organiser, "Create the round")
    organiser.sees("Byes: Cy")
    assert "will be used" not in page.locator("main").inner_text()
    links = rows(organiser, "Download seat links", tmp_path)
    assert [row["player"] for row in links] == ["Zoë", "'=1+1", ""]
    match = client.seat(client.get(f"/v1/rounds?event={event}&round=1", ADMIN).ok["tables"][0])
    assert [row["link"] for row in links] == [
        link(server, "play", match=match.id, token=token) for token in list(match.tokens.values())[:3]
    ]
    page.get_by_label("Judge's name").fill(event)
    organiser.press("Appoint")
    judge = page.get_by_role("textbox", name="The judge's link").input_value().partition("token=")[2]
    organiser.press("Close")
    match.rule(judge, "award", winner="p1")
    organiser.sees("Zoë wins")
    assert [row["winner"] for row in rows(organiser, "Download results", tmp_path)] == ["Zoë", "Cy"]
    organiser.press(f"Revoke {event}")
    organiser.press("Revoke", "dialog")
    expect(page.locator(".judges li", has_text=event)).to_contain_text("Revoked")
    assert match.get(judge).status == 401


def test_enter_in_the_round_box_creates_nothing_and_last_rounds_file_is_noticed(
    server, client, visit, event, tmp_path
):
    (file := tmp_path / "round1.csv").write_text("Ann,Bo\n")
    client.pair(event, 1, file.read_text(), best_of=3)
    organiser = start_page(server, visit())
    form = rounds_form(organiser, event)
    form.get_by_label("Or a file of them").set_input_files(file)
    form.locator("[name=round]").fill("2")
    press_enter(form)
    assert client.floor(event=event, round=2)["matches"] == []
    doubts = ["These are the pairings of round 1 again.", "Round 1 was best of 3."]
    expect(organiser.page.locator("dialog .note")).to_have_text(doubts)
    organiser.page.keyboard.press("Enter")
    expect(organiser.page.locator("dialog")).to_have_count(0)
    assert client.floor(event=event, round=2)["matches"] == []


def test_a_reload_keeps_the_terms_of_a_round(server, visit, event):
    organiser = start_page(server, visit())
    form, terms = rounds_form(organiser, event), {"game": "zumbi", "best_of": "3", "minutes": "25"}
    for name, chosen in terms.items():
        form.locator(f"[name={name}]").select_option(chosen)
    organiser.page.reload()
    assert {name: form.locator(f"[name={name}]").input_value() for name in terms} == terms


def test_a_mended_pairings_file_is_asked_for_again_and_then_used(server, visit, event, tmp_path):
    (file := tmp_path / "pairings.csv").write_text("Ann,Ann\n")
    organiser = start_page(server, visit())
    form = rounds_form(organiser, event)
    form.get_by_label("Or a file of them").set_input_files(file)
    press_enter(form)
    expect(form.locator(".fault")).to_contain_text("Ann")
    file.write_text("Ann,Bonnie\n")
    os.utime(file, (0, file.stat().st_mtime + 60))
    press_enter(form)
    assert (
        form.locator(".fault").inner_text() == "pairings.csv has changed since you chose it. Choose it again."
    )
    form.get_by_label("Or a file of them").set_input_files(file)
    press_enter(form)
    organiser.sees("Bonnie", "dialog")
    forgive_refusals(organiser)


def test_a_seat_link_that_a_judge_has_replaced_is_not_handed_out(server, client, visit, event, tmp_path):
    match = client.seat(client.pair(event, 1, "Ann,Bo").ok["tables"][0])
    organiser = start_page(server, visit())
    rounds_form(organiser, event)
    organiser.press("Its seat links")
    organiser.sees("Download seat links")
    match.rule(client.judge(), "new_token", seat="p1")
    downloaded = rows(organiser, "Download seat links", tmp_path)[0]["link"]
    assert match.get(downloaded.partition("token=")[2]).status == 200
    organiser.press("Links for table 1")
    assert value(organiser, "Ann") == downloaded


def test_a_clock_comes_with_a_warning_that_its_flag_is_final_and_a_way_round_that(server, client, visit):
    organiser = start_page(server, visit())
    warning = organiser.page.get_by_text("disclosed for good")
    expect(warning).to_be_hidden()
    organiser.page.locator("form:has(.games) [name=minutes]").select_option("5")
    assert warning.is_visible()
    organiser.page.get_by_label("Have it judged").check()
    organiser.press("Links for two players", "[aria-label=Zumbi]")
    id, token = (part.partition("=")[2] for part in value(organiser, "Player 1").partition("#")[2].split("&"))
    options = client.get(f"/v1/matches/{id}", token).ok["options"]
    assert (options["disclose"], options["judged"]) == ("by_judge", True)
