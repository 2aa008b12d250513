"""Each failure is named, in the log and by /readyz, with a remedy that works."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from server.redis.diagnosis import _KNOWN
from server.redis.program import fetched
from tests.server.hosting import ADMIN, JUDGECALL, ROOT, eventually

KEYED = {"JUDGECALL_ADMIN_TOKEN": ADMIN, "JUDGECALL_SIGNING_KEY": "11" * 32}


def named(server, cause, status):
    """The failure's words, once /readyz and the log both have them."""

    def told():
        reply = server.client.get("/readyz")
        failures = [reply.json, *reply.json.get("warnings", ())]
        return reply.status == status and next(
            (each for each in failures if each.get("cause") == cause), None
        )

    failure = eventually(told)
    # An outage is logged as it begins, and Redis's own words may change while it lasts.
    assert re.search(f"ERROR .* {cause}: .*{re.escape(failure['remedy'])}", server.output)
    return f"{failure['detail']} {failure['remedy']}"


def well(server):
    eventually(lambda: server.client.get("/readyz").json == {"status": "ok"})


def append_only_file(server):
    [file] = (server.data / "redis" / "appendonlydir").glob("*.incr.aof")
    return file


def test_the_manual_lists_every_cause():
    source = "".join(file.read_text() for file in (ROOT / "server").rglob("*.py"))
    table = (ROOT / "docs" / "monitoring.md").read_text().partition("## Failures")[2].partition("\n## ")[0]
    documented = set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) - {"cause"}
    causes = {*re.findall(r'Failure\(\s*"(\w+)"', source), *(cause for _, cause, _, _ in _KNOWN)}
    assert causes <= documented
    assert not [cause for cause in documented if f'"{cause}' not in source]


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(serve, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mounted = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=4m tmpfs "$0" && exec "$@"', disk]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"]).returncode:
        pytest.skip("needs Linux's user namespaces, to have a small disk of its own")
    server = serve(command=[*mounted, JUDGECALL, "serve", "--port", "0", "--data", disk]).ready()
    match = server.client.begin(best_of=5).play(2)
    ballast = Path(f"/proc/{server.process.pid}/root{disk}/ballast")
    with pytest.raises(OSError, match="No space"):
        ballast.write_bytes(bytes(2**22))
    eventually(lambda: server.client.post("/v1/matches", ADMIN, {"game": "kaijudo"}).status == 503)
    words = named(server, "disk_full", 503)
    assert f"{disk}/redis: No space left on device" in words and "Free some space" in words
    assert "started again" not in server.output
    ballast.unlink()
    well(server)
    assert match.play(1).view()["version"] == 6


def test_a_flushed_redis_is_named_with_its_matches_and_new_ones_outlive_a_restart(serve, own_redis):
    flags = ("--redis", (redis := own_redis()).url)
    server = serve(*flags, "--workers", "2", env=KEYED).ready()
    lost = [server.client.begin() for _ in range(3)]
    redis.client.flushall()
    match = server.client.create()
    assert redis.client.exists("judgecall:keys:{signing}")
    assert "lost all its data" in named(server, "store_emptied", 200)
    eventually(lambda: all(each.id in named(server, "events_lost", 200) for each in lost))
    assert match.id not in named(server, "events_lost", 200)
    server.kill()
    again = serve(*flags, port=server.port, env=KEYED).ready()
    assert match.view("p1")["status"] == "waiting"
    redis.client.delete("judgecall:{lost}:streams", "judgecall:{lost}:emptied")
    well(again)

    os.killpg(again.process.pid, signal.SIGSTOP)
    redis.client.flushall()
    serve(*flags, env=KEYED).ready()
    os.killpg(again.process.pid, signal.SIGCONT)
    assert "Restart this server" in named(again, "store_replaced", 503)
    assert again.client.post("/v1/matches", ADMIN, {"game": "kaijudo"}).status == 503


def test_events_lost_while_the_server_was_down_are_named_by_match(serve):
    server = serve().ready()
    client = server.client
    archived, whole, cut = client.begin(), client.begin().play(2), client.begin().play(2)
    archived.post("p1", "concede")
    assert archived.post("admin", "archive").status == 200
    cut.play(1)
    server.kill()
    file = append_only_file(server)
    os.truncate(file, file.read_bytes().rindex(bytes.fromhex(cut.receipts[-1]["head"])))
    server = serve(port=server.port).ready()
    assert re.findall(r"match (\w{20})", named(server, "events_lost", 200)) == [cut.id]
    assert f"match {cut.id}: event 6 was acknowledged, and it ends at 5" in server.output
    assert "cut short" in server.output

    server.kill()
    shutil.rmtree(server.data / "redis")
    server = serve(port=server.port).ready()
    eventually(lambda: all(each.id in named(server, "events_lost", 200) for each in (archived, whole)))
    assert f"match {whole.id}: event 5 was acknowledged, and all are gone" in server.output


def test_a_tail_of_zeros_is_refused_with_a_command_that_mends_it(serve, tmp_path):
    server = serve(data=(data := tmp_path / "my data")).ready()
    match = server.client.begin().play(2)
    server.kill()
    with append_only_file(server).open("ab") as file:
        file.write(bytes(4_096))
    status, message = serve(data=data).refusal()
    assert status == 1 and "aof_damaged" in message
    command = re.search("`(.+)`", message)[1]
    subprocess.run(command, shell=True, input=b"y\n", check=True, capture_output=True)
    well(serve(port=server.port, data=data).ready())
    assert match.view()["version"] == 5


def test_redis_6_is_refused_by_its_version(serve, own_redis):
    redis = own_redis(program=fetched("redis-server", "6.2.6"))
    status, message = serve("--redis", redis.url, "--accept-data-loss").refusal()
    assert status == 1 and "redis_too_old: This Redis is 6.2.6" in message and "7.2 or newer" in message
    assert redis.client.dbsize() == 0


def test_what_is_wrong_with_a_running_redis_is_named(serve, own_redis):
    redis = own_redis()
    redis.client.execute_command("ACL", "SETUSER", "jo", "on", ">hunter2", "~*", "+@all")
    server = serve("--redis", redis.url.replace("//", "//jo:hunter2@")).ready()
    rules = re.search(r"ACL SETUSER NAME (.+)\.", named(server, "no_channels", 200))[1]
    redis.client.execute_command("ACL", "SETUSER", "jo", *rules.split())
    match = server.client.begin()

    redis.client.config_set("maxmemory", 1)
    assert "judgecall archive" in named(server, "redis_full", 503)
    redis.client.config_set("maxmemory", 0)

    redis.client.config_set("repl-diskless-sync-delay", 0)
    replica = own_redis(appendonly="no", replicaof=f"127.0.0.1 {redis.port}", user="jo on >hunter2 +@all")
    assert f"127.0.0.1:{replica.port} has appendonly no" in named(server, "replica_without_aof", 503)
    replica.client.config_set("appendonly", "yes")
    well(server)
    replica.kill()

    # The floor's script fails where no request sees it.
    redis.client.set("judgecall:{floor}:sorted", "not ours")
    eventually(lambda: match.post("p1", "concede").status == 200)
    assert "WRONGTYPE" in named(server, "redis_error", 200)

    redis.kill()
    assert "Redis does not answer" in named(server, "redis_unreachable", 503)
    assert "hunter2" not in server.output


def test_a_relative_archive_is_where_the_server_was_started_however_long_its_data_path(serve, tmp_path):
    how = {"data": tmp_path / ("x" * 120)}
    server = serve("--archive", "kept", **how).ready()
    (match := server.client.begin()).post("p1", "concede")
    assert (tmp_path / "kept" / match.post("admin", "archive").ok["file"]).exists()
    server.kill()
    # Where the first release put them.
    (stray := server.data / "redis" / "kept").mkdir()
    for file in (tmp_path / "kept").glob(f"{match.id}-*"):
        file.rename(stray / file.name)
    serve("--archive", "kept", port=server.port, **how).ready()
    assert match.view()["status"] == "finished"
