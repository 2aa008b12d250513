"""Each way to get Judgecall gives one that hosts, verifies and replays, with no Redis on PATH."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.server.hosting import ROOT, environment
from tests.server.playthrough import audit, judgecall, play_with_manuals_client

HAS_GIT = shutil.which("git") and (ROOT / ".git").exists()


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, env=environment())
    assert done.returncode == 0, done.stdout + done.stderr


def hosts_verifies_and_replays(server, program, folder):
    match = play_with_manuals_client(server.ready(), folder, options={"max_turns": 6})
    file = audit(match, folder, program=program)
    for at in (1, match.view()["version"] // 2):
        shown = judgecall("replay", file, "--at", at, "--as", "p1", program=program, cwd=folder)
        assert shown == match.get("p1", f"?at={at}").ok
    server.interrupt()
    assert not server.members()


def test_installed_outside_the_checkout_from_a_wheel_and_then_from_git(serve, tmp_path):
    """One test, so that two workers do not each install the dependencies and fetch a Redis."""
    venv.create(tmp_path / "venv", symlinks=True)
    programs, home = tmp_path / "venv" / "bin", tmp_path / "home"
    home.mkdir()
    env = {"PATH": str(programs), "HOME": str(home), "XDG_CACHE_HOME": str(home / "cache")}

    def fetches_once_installed(*package):
        pip = (sys.executable, "-m", "pip", "--python", programs / "python")
        run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", *package)
        server = serve(command=[programs / "judgecall", "serve", "--port", "0"], env=env)
        hosts_verifies_and_replays(server, programs / "judgecall", tmp_path)
        return "fetching valkey-server" in server.output

    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path / "dist", ROOT)
    assert fetches_once_installed(*(tmp_path / "dist").iterdir())
    if not HAS_GIT:
        pytest.skip("the wheel holds; the install from git needs git, and a checkout to clone")
    assert not fetches_once_installed("--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")


@pytest.mark.skipif(not HAS_GIT, reason="needs git, and a checkout to clone")
def test_make_serve_in_a_fresh_clone(serve, tmp_path):
    clone = tmp_path / "clone"
    run("git", "clone", "--quiet", ROOT, clone)
    command = ["make", "serve", f"PYTHON={os.path.realpath(sys.executable)}", "ARGS=--port 0"]
    env = {"MAKEFLAGS": "", "PIP_NO_COMPILE": "0"}  # To pip, 0 there means: do not compile.
    server = serve(command=command, cwd=clone, data=clone / "data", env=env)
    hosts_verifies_and_replays(server, clone / ".venv/bin/judgecall", tmp_path)
