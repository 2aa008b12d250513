"""What the server runs on: Procfile platforms, TLS, other releases of Redis, other systems."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from server.diagnostics.start_errors import StartError
from server.redis.client import RedisClient
from server.redis.embedded import EmbeddedRedis
from server.redis.inspection import inspect
from server.redis.program import fetched
from tests.server.hosting import ROOT, eventually, free_port


def test_the_procfile_adopts_no_key_from_a_disk_that_is_thrown_away(serve, own_redis):
    redis, command = own_redis(), (ROOT / "Procfile").read_text().removeprefix("web: ")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    env = {"PATH": path, "PORT": "0", "JUDGECALL_HOST": "127.0.0.1", "REDIS_URL": redis.url}
    status, message = serve(command=["sh", "-c", command], env=env).refusal()
    assert status == 2 and "Set JUDGECALL_SIGNING_KEY" in message
    assert redis.client.dbsize() == 0


def test_the_buildpacks_find_a_python_project():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    assert [line for line in lines if not line.startswith("#")] == ["--constraint constraints.txt", "."]
    assert tomllib.loads((ROOT / "nixpacks.toml").read_text()) == {"providers": ["python"]}


def test_a_lark_that_cannot_load_the_grammar_is_not_allowed():
    needed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    assert "1.3.0" not in next(each for each in needed if each.name == "lark").specifier


def test_on_windows_serve_says_what_to_do():
    program = """
import sys
sys.modules.update(fcntl=None, resource=None)
import server.cli, zoneinfo
sys.platform = "win32"
server.cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program, "serve"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "WSL" in done.stderr


def test_redis_7_is_embedded_even_if_the_locale_is_not_installed(tmp_path_factory, monkeypatch):
    program = fetched("redis-server", "7.2.11")
    monkeypatch.setattr("server.redis.embedded.redis_program", lambda: program)
    for variable in ("LANG", "LC_COLLATE", "LC_ALL"):
        monkeypatch.setenv(variable, "xx_YY.UTF-8")
    monkeypatch.chdir(folder := tmp_path_factory.mktemp("data"))
    redis = EmbeddedRedis(folder)
    try:
        redis.start()
        assert inspect(redis.url, accept_loss=False) == redis.url
    finally:
        redis.stop()


@pytest.fixture
def tls(tmp_path):
    """The settings of a Redis whose certificate is its own work, and is for `localhost` alone."""
    certificate, key = str(tmp_path / "certificate.pem"), str(tmp_path / "key.pem")
    making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *making.split(), *names], check=True, capture_output=True)
    files = {"tls-cert-file": certificate, "tls-key-file": key, "tls-ca-cert-file": certificate}
    return {**files, "tls-port": str(free_port()), "tls-auth-clients": "no"}


def test_a_self_signed_redis_is_named_as_such_and_both_remedies_work(own_redis, tls):
    own_redis(**tls)
    url = f"valkeys://localhost:{tls['tls-port']}"
    with pytest.raises(StartError, match=r"redis_certificate.*self.signed.*ssl_ca_certs.*ssl_cert_reqs=none"):
        inspect(url, accept_loss=False)
    for query in (f"ssl_ca_certs={tls['tls-cert-file']}", "ssl_cert_reqs=none"):
        assert inspect(f"{url}?{query}", accept_loss=False) == f"{url}?{query}"


def test_a_cluster_is_reached_by_the_names_on_its_certificates(own_redis, tls):
    announced = {"cluster-announce-ip": "127.0.0.1", "cluster-announce-hostname": "localhost"}
    clustered = {"cluster-enabled": "yes", "tls-cluster": "yes", "cluster-port": str(free_port())}
    node = own_redis(**tls, **announced, **clustered).client
    node.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16_383)
    eventually(lambda: b"cluster_state:ok" in node.execute_command("CLUSTER", "INFO"))
    url = f"rediss://localhost:{tls['tls-port']}?ssl_ca_certs={tls['tls-cert-file']}"
    with RedisClient(inspect(url, accept_loss=False), batches=False) as store:
        assert store.ask("SET", "judgecall:trial", 1) == b"OK"
