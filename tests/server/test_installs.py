"""Each way to get Judgecall gives one that hosts, verifies and replays, with no Redis on PATH."""

import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.server.hosting import ROOT, environment
from tests.server.playthrough import audit, judgecall, play_with_manuals_client

needs_git = pytest.mark.skipif(
    not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs git, and a checkout to clone"
)


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, env=environment())
    assert done.returncode == 0, done.stdout + done.stderr


def hosts_verifies_and_replays(server, program, folder):
    match = play_with_manuals_client(server.ready(), folder)
    file = audit(match, folder, program=program)
    for at in (1, match.view()["version"] // 2):
        shown = judgecall("replay", file, "--at", at, "--as", "p1", program=program, cwd=folder)
        assert shown == match.get("p1", f"?at={at}").ok
    server.interrupt()
    assert not server.members()


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The bin folder of a new environment. Its tests share the dependencies, which are slow to install."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, symlinks=True)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=needs_git)])
def test_installed_outside_the_checkout(source, programs, serve, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path / "dist", ROOT)
        [package] = (tmp_path / "dist").iterdir()
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    if (programs / "judgecall").exists():
        run(*pip, "uninstall", "--yes", "judgecall")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package)
    home = programs.parent / "home"
    first_start = not home.exists()
    home.mkdir(exist_ok=True)
    env = {"PATH": str(programs), "HOME": str(home), "XDG_CACHE_HOME": str(home / "cache")}
    server = serve(command=[programs / "judgecall", "serve", "--port", "0"], env=env)
    hosts_verifies_and_replays(server, programs / "judgecall", tmp_path)
    assert ("fetching valkey-server" in server.output) == first_start


@needs_git
def test_make_serve_in_a_fresh_clone(serve, tmp_path):
    clone = tmp_path / "clone"
    run("git", "clone", "--quiet", ROOT, clone)
    command = ["make", "serve", f"PYTHON={os.path.realpath(sys.executable)}", "ARGS=--port 0"]
    env = {"MAKEFLAGS": "", "PIP_NO_COMPILE": "0"}  # To pip, 0 there means: do not compile.
    server = serve(command=command, cwd=clone, data=clone / "data", env=env)
    hosts_verifies_and_replays(server, clone / ".venv/bin/judgecall", tmp_path)
