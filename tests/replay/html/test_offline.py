"""What `judgecall replay --html` puts into its page. No browser needed."""

import json
import re

import pytest

from domain.games import GAMES
from domain.views.cache import perspective_of
from replay import why
from replay.html.frames import frames
from replay.sight import follow
from tests.replay.judged import judged
from tests.replay.samples import as_json, file_of, run, save, short


@pytest.mark.parametrize("game", GAMES)
def test_the_frames_add_up_to_the_views_and_say_what_why_says(game):
    match, at = judged(game)
    view, zones = {}, []
    told = list(frames(match, "p1"))
    for frame, (seen, _) in zip(told, follow(match, "p1"), strict=True):
        zones = [zone or zones[n] for n, zone in enumerate(frame["zones"])]
        view = {**view, **frame["changed"], "table": {"zones": zones, "counters": frame["counters"]}}
        expected = seen.view()
        (expected["decision"] or {}).pop("options", None)
        assert view == expected
    assert told[at["fork"]]["event"]["abandoned"]
    for frame in told[at["fork"] : at["keep"]] + told[at["correction"] - 1 : at["correction"]]:
        for fact, answer in zip(frame["event"]["facts"], frame["why"], strict=True):
            asked = why.why(match, "p1", frame["event"]["seq"], fact["n"])
            chain = [(link["event"], link["n"]) for link in asked["chain"][1:]]
            assert answer["because"] == asked["chain"][0]["because"]
            assert answer["causes"][: len(chain)] == chain
            assert answer["sums"] == [each["text"] for each in asked["sums"]]


@pytest.mark.parametrize(
    ("viewer", "held"),
    [("p1", ["p1", "public"]), ("public", ["public"]), ("judge", ["judge", "p1", "p2", "public"])],
)
def test_the_page_names_the_cards_that_its_viewpoint_saw_and_no_other(viewer, held, tmp_path):
    match, out = judged()[0], tmp_path / "out.html"
    assert run("replay", save(tmp_path, file_of(match)), "--as", viewer, "--html", out).exit_code == 0
    page = out.read_text(encoding="utf-8")

    def names(eyes):
        return {name for cards in perspective_of(match, eyes).cards().values() for name in cards}

    assert {name for name in names("judge") if name in page} == names(viewer)
    assert viewer == "judge" or names(viewer) < names("judge")
    assert ("I was shown a card" in page) == (viewer != "public")
    replays = json.loads(re.search(r'id="match">(.*?)</script>', page)[1])["replays"]
    assert [replay["viewer"] for replay in replays] == held
    assert replays[0]["frames"] == as_json(list(frames(match, viewer)))
    assert match.referee.seed.hex() not in page and "entropy of" not in page


def test_a_page_that_cannot_be_written_is_refused_and_nothing_is_lost(tmp_path):
    data = file_of(short("by_judge"), "p1")
    file, out = save(tmp_path, data), tmp_path / "out.html"
    for flags, words in (
        (("--html", out, "--as", "p2"), "redacted"),
        (("--html", out, "--at", 99_999), "events run from"),
        (("--html", out, "--json"), "only with"),
        (("--html", tmp_path / "none" / "out.html"), "cannot write"),
        (("--html", file), "over a match file"),
    ):
        done = run("replay", file, *flags)
        assert (done.exit_code, words in done.output) == (2, True), done.output
    assert file.read_bytes() == data and not out.exists()
