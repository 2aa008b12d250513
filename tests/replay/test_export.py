"""Who gets which file, and that each replays as the server served it."""

import json
import zlib

import pytest

from domain.games import GAMES
from domain.table.seats import VIEWERS
from domain.views.cache import events_for, perspective_of
from replay import selfplay
from replay.matchfile import read
from replay.sight import follow, viewers
from tests.replay.samples import as_json, file_of, finished, run, save, seated, short, verified


def unfinished():
    match = seated()
    selfplay.play_on(match, 6)
    return match


@pytest.mark.parametrize("viewer", VIEWERS)
def test_a_file_is_whole_only_once_disclosed_or_for_the_judge_of_a_finished_match(viewer):
    for match, whole, over in [
        (unfinished(), False, False),
        (short("by_judge"), viewer == "judge", True),
        (short("at_end"), True, True),
    ]:
        data = file_of(match, viewer)
        seal, content = read(data).seal, zlib.decompress(data[18:-32])
        assert (seal.viewer, seal.over, seal.head) == (None if whole else viewer, over, match.head)
        join = match.records[1].body()
        for secret in (
            match.referee.seed,
            join["entropy"].encode(),
            join["salt"],
            join["deck_salt"].encode(),
        ):
            assert (secret in content) == whole


@pytest.mark.parametrize("game", GAMES)
def test_a_spectators_file_names_no_card_that_was_never_shown(game):
    match = seated(game)
    selfplay.play_on(match, 4)
    shown = json.dumps(events_for(match, "public", 0, match.version))
    content = zlib.decompress(file_of(match, "public")[18:-32])
    names = {name for join in match.records[1:3] for name, _ in join.body()["deck"]}
    hidden = {name for name in names if json.dumps(name)[1:-1] not in shown}
    assert hidden
    assert not {name for name in hidden if name.encode() in content}


@pytest.mark.parametrize("game", GAMES)
def test_every_file_gives_every_view_that_it_holds_as_the_server_did(game):
    match = seated(game)
    selfplay.play_on(match, 70)
    served = {v: [perspective_of(match, v, at).view() for at in range(1, match.version + 1)] for v in VIEWERS}
    for owner in VIEWERS:
        file = read(file_of(match, owner))
        for viewer in viewers(file):
            assert [seen.view() for seen, _ in follow(file, viewer)] == served[viewer], (owner, viewer)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_replay_prints_the_view_that_was_served(tmp_path, game):
    match = finished(game, "by_judge")
    for owner in ("judge", "p2"):
        path = save(tmp_path, file_of(match, owner))
        for at in (1, 3, match.version // 2):
            printed = run("replay", path, "--at", at, "--as", "p2", "--json").stdout
            assert json.loads(printed) == as_json(perspective_of(match, "p2", at).view())
        assert json.loads(run("replay", path, "--json").stdout) == as_json(
            perspective_of(match, owner).view()
        )


def test_a_match_that_nobody_has_joined_exports_verifies_and_replays(tmp_path):
    match = type(short()).opened_by(short().records[0])
    path = save(tmp_path, file_of(match, "public"))
    status, report = verified(path)
    assert (status, report["verdict"], report["events"], report["over"]) == (0, "partial", 1, False)
    assert "not here yet" in run("replay", path, "--at", 1).stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--as", "p2"], "can be seen only as Bot with ash-and-ember or the public"),
        (["--as", "judge"], "can be seen only as Bot with ash-and-ember or the public"),
        (["--as", "p3"], "The viewers are Bot with ash-and-ember, Bot with wildfire, public and judge"),
        (["--at", "0"], "The events run from 1 to 10"),
        (["--at", "11"], "The events run from 1 to 10"),
        (["--why", "three"], "such as 41.230"),
        (["--why", "3.1", "--since", "2"], "only one of"),
    ],
)
def test_replay_refuses_what_the_file_does_not_hold(tmp_path, arguments, says):
    result = run("replay", save(tmp_path, file_of(short("by_judge"), "p1")), *arguments, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr
