"""Records a release for the tests of the promises: python -m tests.promises.record COMMIT"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.promises import interface
from tests.promises.installation import Installation
from tests.promises.recording import additions, files, games, python_names, samples, store
from tests.promises.release import FIRST, FOLDER, Release
from tests.promises.selfplay import final_hashes

PAGES = ("http.md", "python.md", "adding-a-game.md")


def git(*args):
    return subprocess.check_output(["git", *args], cwd=Path(__file__).parents[2], text=True).strip()


def install(commit, source, venv):
    git("clone", "--quiet", "--no-checkout", ".", source)
    git("-C", source, "checkout", "--quiet", commit)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pins = ["--constraint", source / "constraints.txt"]
    subprocess.run([venv / "bin" / "pip", "install", "--quiet", *pins, source], check=True)
    return Installation(venv / "bin" / "python")


def record(release, installation, source, work):
    pages = {name: (source / "docs" / name).read_text("utf-8") for name in PAGES}
    release.write("pages", pages)
    release.write("commands", interface.commands(installation))

    samples.write(work / "files")
    with installation.serve(work, "--cards", "files/cards/kaijudo.toml") as api:
        release.write("routes", interface.routes(api.call("/v1/openapi.json")))
        stored = store.fill(api, work / "files")
        game_ids = [game["id"] for game in api.call("/v1/games")["games"]]
    release.write("data", stored)
    release.pack(work / "data")
    release.write("files", files.readings(installation, work / "files", stored))
    release.pack(work / "files")

    release.write("selfplay", {game: final_hashes(installation, game, work) for game in game_ids})
    added = games.write(work / "games", source, pages["adding-a-game.md"])
    hashes = {game: final_hashes(installation, game, work, games=work / "games") for game in added}
    release.write("games", hashes)
    release.pack(work / "games")
    release.write("python", python_names.signatures(installation, pages))

    if release.commit != FIRST:
        (work / "additions").mkdir()
        additions.record(release.additions, installation, source, work / "additions", game_ids)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    folder = FOLDER / git("rev-parse", "--short=7", parser.parse_args().commit + "^{commit}")
    release = Release(folder)
    if folder.exists():
        parser.error(f"{release.commit} is recorded already, and a recording is never replaced.")
    folder.mkdir(parents=True)
    try:
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary)
            record(release, install(release.commit, work / "source", work / "venv"), work / "source", work)
    except BaseException:
        # The tests would take half a recording for a release.
        shutil.rmtree(folder)
        raise
    print(f"Recorded {folder}")


if __name__ == "__main__":
    main()
