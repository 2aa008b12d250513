"""Runs the commands of docs/judging.md. To update its output: python -m tests.server.judging_page"""

import json
import re
import shlex
import tempfile
import time
from contextlib import ExitStack, chdir
from pathlib import Path

from typer.testing import CliRunner

from domain.match.events import Acted
from domain.match.match import Match, Stamp
from domain.match.proof import Signer
from replay.selfplay import player_for
from server.cli import app
from server.redis.client import RedisClient
from server.service.tokens import Caller, Tokens
from server.store.keys import adopt_key
from tests.server.client import SEATS, Hosted
from tests.server.hosting import ROOT, OwnRedis, Server
from tests.server.within import do, kinds, service_on

PAGE = ROOT / "docs" / "judging.md"
MATCH = "5f0c2a9be17d44c08a31"
DEVICES = [player_for(1, "p1"), player_for(1, "p2"), player_for(2, "p2")]
"""Ann's, Bo's, and the one that Ann borrows."""
_STEP = re.compile(r"<!-- (\w+) (\w+) (.*?)-->|(?<=```console\n)(.*?)(?=```)", re.DOTALL)


def steady(page):
    """Without what differs from run to run: dates, times and clocks."""
    return re.sub(r"[0-9-]+T[0-9:.]+Z|[0-9]+(:[0-9]{2})+", "TIME", page)


def _seated(server, redis, matches):
    """The page's match. It is put into the store from here, since a server would pick its own seed."""
    key = bytes.fromhex((server.data / "signing-key").read_text())
    tokens = Tokens(key, adopt_key(RedisClient(redis.url), Signer(key).key, changing=False).store, "")
    event = {"name": "Spring Open", "round": 2, "table": 7, "players": {"p1": "Ann", "p2": "Bo"}}
    stamp = Stamp(time.time_ns() // 1_000_000)
    terms = {"round_time": 3_000}, 3, {"seconds": 1500}, event
    matches.add_unlisted(Match.create(MATCH, "kaijudo", b"page", stamp, *terms))
    match = Hosted(server.client, MATCH, {seat: tokens.issue(Caller(seat, MATCH)) for seat in SEATS})
    for (seat, name), deck in zip(event["players"].items(), server.client.starter_decks(), strict=False):
        key = DEVICES[SEATS.index(seat)].key
        assert match.post(seat, "join", {"name": name, "starter_deck": deck, "key": key}).ok
    return match


def _signed_move(match, stamp):
    seat, decision, choose = match.bot_choice(1)
    [device] = [each for each in DEVICES if each.key == match.state.keys[seat]]
    statement = Acted(decision=decision, choose=choose).statement(match.state, match.records, seat)
    return match.act(seat, decision, choose, stamp, device.sign(statement))


def with_output(page, server, redis, folder):
    """The page, with what each command prints now under it. Its comments are what the players do."""
    matches = service_on(redis).matches
    # This service has no heartbeat, and would take each wait between two steps for a stall of its own.
    matches.clock.lost = lambda since, arrived: []
    match = _seated(server, redis, matches)
    environment = {"JUDGECALL_SERVER": server.address, "JUDGECALL_TOKEN": server.client.judge("Jo")}

    def printed(command):
        with chdir(folder):
            done = CliRunner().invoke(app, shlex.split(command.replace("$MATCH", MATCH))[1:], env=environment)
        assert done.exit_code == 0, (command, done.output)
        output = done.output.replace(server.address, "http://127.0.0.1:8000").lstrip("\ufeff")
        return f"$ {command}\n" + re.sub(r"(?<=token=)\S+", "...", output)

    def step(found):
        who, what, body, block = found.groups()
        if block is not None:
            return "".join(map(printed, re.findall(r"(?m)^\$ (.*)", block)))
        if who == "play":
            kinds(matches, MATCH)  # Catches up with what the server has added.
            for _ in range(int(what)):
                do(matches, MATCH, _signed_move)
        else:
            match.post(who, what, json.loads(body))
        return found[0]

    return _STEP.sub(step, page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        stack.callback((own := OwnRedis(Path(scratch))).kill)
        stack.callback((started := Server(Path(scratch), "--redis", own.url, steady=True)).kill)
        PAGE.write_text(with_output(PAGE.read_text("utf-8"), started.ready(), own, scratch), "utf-8")
