"""`judgecall serve`, as an operator meets it."""

import os
import re
import signal
import socket
import sys
from itertools import islice
from pathlib import Path

import pytest

from server.redis.program import redis_program
from tests.server.client import Hosted
from tests.server.hosting import ADMIN, ROOT, eventually, free_port
from tests.server.playthrough import audit

KEY, NEW_KEY = "11" * 32, "22" * 32


def keyed(key):
    return {"JUDGECALL_ADMIN_TOKEN": ADMIN, "JUDGECALL_SIGNING_KEY": key}


def test_first_start_makes_private_secrets_and_ctrl_c_leaves_nothing_in_use(serve, tmp_path):
    data = tmp_path / "a folder, ünusual & far too deep for a socket" / ("x" * 120) / "data"
    server = serve("--workers", "2", data=data, env={}).ready()
    for name in ("", "admin-token", "signing-key", "redis"):
        assert (data / name).stat().st_mode & 0o077 == 0
    assert server.client.admin not in server.output and f"$(cat '{data}/admin-token')" in server.output
    match, key = server.client.begin(), server.client.get("/v1/key").ok
    with match.stream("p1") as stream:
        assert len(list(islice(stream, 3))) == 3
        assert server.interrupt() == 0
        assert not list(stream)
    assert not server.members()
    assert "Traceback" not in server.output and "ERROR" not in server.output
    again = serve(port=server.port, data=data, env={}).ready()
    assert (again.client.admin, again.client.get("/v1/key").ok) == (server.client.admin, key)
    assert match.play(2).view()["version"] == 5
    again.process.send_signal(signal.SIGHUP)
    assert again.process.wait(60) == 0
    assert not again.members()


def test_a_port_or_a_folder_in_use_is_named_and_its_server_is_unharmed(serve, tmp_path):
    first = serve().ready()
    same_port, same_folder = serve(port=first.port, data=tmp_path / "other"), serve()
    status, message = same_port.refusal()
    assert status == 1 and f"Port {first.port} is in use" in message
    status, message = same_folder.refusal()
    assert status == 1 and f"{first.data} is in use" in message
    assert first.client.get("/healthz").ok == {"status": "ok"}
    assert "started again" not in first.output


@pytest.mark.parametrize(
    ("flags", "env", "status", "words"),
    [
        (["--cards", "nonesuch.toml"], {}, 2, "nonesuch.toml"),
        (["--cors", "club.example"], {}, 2, "https://example.org"),
        (["--redis", "http://:hunter2@127.0.0.1"], {}, 2, "The Redis URL cannot be read"),
        ([], {"JUDGECALL_SIGNING_KEY": "hunter2"}, 2, "64 hex digits"),
        (["--data", "a-file"], {}, 1, "Is --data a folder"),
    ],
)
def test_a_wrong_setting_is_refused_in_words(serve, tmp_path, flags, env, status, words):
    (tmp_path / "a-file").touch()
    server = serve(*flags, env=env)
    assert server.refusal()[0] == status
    assert words in server.output and "hunter2" not in server.output


def test_a_redis_that_does_not_answer_or_let_us_in_is_named_without_its_password(serve, own_redis):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        absent = serve("--redis", f"redis://:hunter2@127.0.0.1:{deaf.getsockname()[1]}")
        locked = serve("--redis", own_redis(requirepass="right").url.replace("right", "hunter2"))
        assert "Redis does not answer" in absent.refusal()[1]
    assert "password" in locked.refusal()[1]
    assert "hunter2" not in absent.output + locked.output


def test_a_redis_that_could_lose_moves_is_refused_unless_that_is_accepted(serve, own_redis):
    redis = own_redis(appendfsync="everysec", **{"maxmemory-policy": "allkeys-lru"})
    status, message = serve("--redis", redis.url).refusal()
    assert status == 1 and "appendfsync is everysec" in message and "allkeys-lru" in message
    assert redis.client.dbsize() == 0
    redis.client.execute_command("ACL", "SETUSER", "default", "-config")
    assert "cannot be checked" in serve("--redis", redis.url).refusal()[1]
    server = serve("--redis", redis.url, "--accept-data-loss").ready()
    assert server.client.begin().view()["status"] == "playing"
    assert "WARNING" in server.output


def test_another_signing_key_is_refused_until_the_operator_retires_the_old_one(serve, own_redis, tmp_path):
    flags = ("--redis", own_redis().url)
    first = serve(*flags, env=keyed(KEY)).ready()
    old, match = first.client.get("/v1/key").ok, first.client.begin()
    match.post("p1", "concede")
    first.kill()
    status, message = serve(*flags, env=keyed(NEW_KEY)).refusal()
    assert status == 1 and old["key_id"] in message and "--change-key" in message
    client = serve(*flags, "--change-key", env=keyed(NEW_KEY), port=first.port).ready().client
    assert client.get("/v1/key").ok["retired"] == [old["key"]]
    assert match.get("p1").problem == (401, "bad_token")
    match.tokens["p1"] = match.tokens["spectator"] = client.judge()
    audit(match, tmp_path, program=None)  # The old key's receipts, in the new key's export.
    assert "is retired" in serve(*flags, "--change-key", env=keyed(KEY)).refusal()[1]
    assert not first.data.exists()


def test_a_redis_on_path_is_used_unless_it_is_too_old(serve, tmp_path):
    (programs := tmp_path / "bin").mkdir()
    for name, script in (
        ("valkey-server", "echo 'Redis server v=7.0.15 sha=0'"),
        ("redis-server", f'echo Run from PATH; exec "{redis_program()}" "$@"'),
    ):
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    server = serve(env={"PATH": str(programs)}).ready()
    assert "valkey-server is passed over" in server.output
    assert "Run from PATH" in (server.data / "redis" / "redis.log").read_text()
    assert server.client.get("/healthz").status == 200


def test_the_procfile_runs_under_honcho(serve, own_redis):
    redis, port, programs = own_redis(requirepass="hunter2"), free_port(), Path(sys.executable).parent
    env = {
        **keyed(KEY),
        "PATH": f"{programs}{os.pathsep}{os.defpath}",
        "PORT": str(port),
        "REDIS_URL": redis.url,
        "JUDGECALL_HOST": "127.0.0.1",
    }
    server = serve(command=[programs / "honcho", "-f", ROOT / "Procfile", "start"], env=env).ready()
    try:
        match = server.client.begin().play(3)
    finally:
        server.interrupt()
    assert server.port == port and "hunter2" not in server.output
    assert redis.client.xlen(f"judgecall:match:{{{match.id}}}") == 6
    socket.create_server(("127.0.0.1", port)).close()


def test_the_demo_prints_how_to_watch_one_match_between_bots(serve):
    server = serve("--demo", "--workers", "2").ready()
    token, id = eventually(
        lambda: re.search(r"Bearer (spectator\S+)' \S+/matches/(\w+)/", server.output)
    ).groups()
    with Hosted(server.client, id, {}).stream(token) as stream:
        assert [event["kind"] for event in islice(stream, 5)][2:] == ["joined", "acted", "acted"]
    assert server.output.count("Watch two bots") == 1
