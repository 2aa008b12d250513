"""A script that installs a package from conda-forge. It takes NAME==VERSION and the folder."""

import asyncio
import sys
import tempfile
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def fetch(package: str, prefix: Path) -> None:
    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        packages = await solve(
            ["conda-forge"],
            [package],
            Gateway(Path(downloads, "index")),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(packages, prefix, Path(downloads, "packages"), show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(fetch(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:
        sys.exit(" ".join(str(error).split())[:300])
