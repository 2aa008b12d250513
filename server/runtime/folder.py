"""The data folder, and the two secrets that are kept in it unless the environment gives them."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path

from server.diagnostics.logs import log
from server.diagnostics.start_errors import UsageError
from server.store.archive import sync_folder, write_durably

ADMIN_TOKEN = "JUDGECALL_ADMIN_TOKEN"
SIGNING_KEY = "JUDGECALL_SIGNING_KEY"


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.admin_token_file = self.path / "admin-token"
        self.signing_key_file = self.path / "signing-key"
        self.archive = self.path / "archive"

    def make(self) -> Path:
        """Called only when needed: a server that is given its secrets and a Redis needs no disk."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.path

    def admin_token(self) -> str:
        token, source = self._secret(ADMIN_TOKEN, self.admin_token_file, secrets.token_urlsafe)
        if not re.fullmatch(r"[!-~]{1,1000}", token):
            raise UsageError(f"{source} must hold 1 to 1,000 ASCII characters, and no spaces.")
        if len(token) < 16:
            log.warning("the admin token is under 16 characters long, and could be guessed")
        return token

    def signing_key(self) -> bytes:
        key, source = self._secret(SIGNING_KEY, self.signing_key_file, secrets.token_hex)
        if not re.fullmatch(r"[0-9a-fA-F]{64}", key):
            raise UsageError(f"{source} must hold 64 hex digits, as `openssl rand -hex 32` prints them.")
        return bytes.fromhex(key)

    def require_signing_key(self) -> None:
        """A key that was made here would be gone at the next boot, and the store accepts no other."""
        if not (os.environ.get(SIGNING_KEY, "").strip() or self.signing_key_file.exists()):
            raise UsageError(
                f"Set {SIGNING_KEY} to the output of `openssl rand -hex 32`, and {ADMIN_TOKEN} likewise. "
                "This disk is not kept, but Redis is, and would refuse the new key of the next boot."
            )

    def gather_stray_archive(self, given: Path, archive: Path) -> None:
        """The first release took a relative --archive to be inside `redis/`, if that had a long path."""
        if given.expanduser().is_absolute():
            return
        stray = self.path / "redis" / given
        files = [file for pattern in ("*-*.match", "*-*.evidence") for file in stray.glob(pattern)]
        if missing := [file for file in files if not (archive / file.name).exists()]:
            archive.mkdir(mode=0o700, parents=True, exist_ok=True)
            for file in missing:
                write_durably(archive / file.name, file.read_bytes())
            sync_folder(archive)
            log.warning("copied %d archived files from %s to %s", len(missing), stray, archive)

    def _secret(self, variable: str, file: Path, invent: Callable[[int], str]) -> tuple[str, str]:
        """The secret, and where it came from."""
        if given := os.environ.get(variable, "").strip():
            return given, variable
        if not file.exists():
            self._keep(file, invent(32))
        if file.stat().st_mode & 0o077:
            log.warning("others can read %s: make it private with chmod 600", file)
        return file.read_text("utf-8-sig", errors="replace").strip(), str(file)

    def _keep(self, file: Path, secret: str) -> None:
        """Writes atomically. Of two servers that start at once, both get the first one's secret."""
        with tempfile.NamedTemporaryFile("w", dir=self.make(), prefix=".new-") as draft:
            draft.write(secret + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, file)
            except FileExistsError:
                return
        sync_folder(self.path)
