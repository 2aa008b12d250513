"""The balance report in a browser."""

from tests.replay.balance.planting import PLANTED, TEXT, planted
from tests.replay.samples import run
from tests.server.pages.browsing import PHONE


def test_the_report_fits_a_phone_and_its_replays_open_from_the_one_file(visit, tmp_path):
    report = tmp_path / "report.html"
    assert run("selfplay", *planted(tmp_path), "--games", 40, "--jobs", 1, "--report", report).exit_code == 0
    reader = visit(PHONE).open(report.as_uri())
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    row = reader.page.locator(".card", has_text=PLANTED)
    row.locator("summary").click()
    assert TEXT in row.inner_text()
    for name in (f"A win with {PLANTED}", "The shortest game"):
        reader.press(name)
        reader.page.frame_locator("iframe").get_by_text("Event 3 of").wait_for()
        reader.press("Close", "dialog")
        reader.page.locator("iframe").wait_for(state="detached")
