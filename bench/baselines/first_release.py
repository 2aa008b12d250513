"""Checks out and installs the first release, to measure against."""

import shutil
import sys
from pathlib import Path

from bench.harness.failure import BenchError
from bench.harness.processes import ROOT, run
from bench.report import progress

COMMIT = "e46e6a5"
_FOLDER = ROOT / "bench" / ".first-release"


def command(folder: Path | None) -> Path:
    """Its `judgecall`. `folder` is a checkout that has its `.venv`. With None, one is made and kept."""
    folder = folder or _FOLDER
    if folder is _FOLDER and not (folder / ".venv" / "installed").exists():
        progress(f"installing the first release into {folder.relative_to(ROOT)}")
        shutil.rmtree(folder, ignore_errors=True)
        run("Cloning the repository", ["git", "clone", "--quiet", "--no-checkout", ROOT, folder])
        run(f"Checking out {COMMIT}", ["git", "checkout", "--quiet", COMMIT], cwd=folder)
        install = ["make", ".venv/installed", f"PYTHON={sys.executable}"]
        run("Installing the first release", install, cwd=folder, seconds=300)
    if not (found := folder.absolute() / ".venv" / "bin" / "judgecall").exists():
        raise BenchError(f"There is no {found}. Run `make .venv/installed` in {folder}.")
    return found
