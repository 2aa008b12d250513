"""How a command reaches a running server: its address, a token, retries, and refusals in words."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn
from urllib.parse import quote, urlencode, urlsplit

from typer import Option

from server.cli.terminal import DOES_NOT_HOLD, WRONG_CALL, fail, say

if TYPE_CHECKING:
    from http.client import HTTPConnection, HTTPResponse

LOCAL = "http://127.0.0.1:8000"
Address = Annotated[str, Option("--server", metavar="URL", envvar="JUDGECALL_SERVER", help="Where it runs.")]
Token = Annotated[
    str | None,
    Option(
        "--token",
        metavar="TOKEN",
        envvar="JUDGECALL_TOKEN",
        help="If left out: JUDGECALL_ADMIN_TOKEN, or else the file data/admin-token.",
    ),
]
_ADMIN_TOKEN_FILE = Path("data/admin-token")
_TRIES = 4
_PATIENCE = 60
"""Seconds that one request waits, in all, for a limit to let it through."""


class RefusalError(Exception):
    """The server has said no."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.problem = problem
        self.exit_status = WRONG_CALL if status in (400, 401, 403, 404, 413, 414, 431) else DOES_NOT_HOLD

    def end_command(self) -> NoReturn:
        if len(problems := self.problem.get("problems", ())) > 1:
            for problem in problems:
                say(problem, err=True)
            fail(f"nothing was done, because of those {len(problems)} problems.", self.exit_status)
        fail(self, self.exit_status)


def match_path(id: str, rest: str = "") -> str:
    return f"/v1/matches/{quote(id.strip(), safe='', errors='replace') or '-'}{rest}"


class Remote:
    """Follows no redirect and uses no proxy, so the token goes only where the user said."""

    def __init__(self, address: str, token: str | None) -> None:
        self.address = (address if "://" in address else f"http://{address}").strip().rstrip("/")
        try:
            self._url = urlsplit(self.address)
            if self._url.scheme not in ("http", "https") or not self._url.hostname or self._url.port == 0:
                raise ValueError
        except ValueError:
            fail(f"--server takes an address such as {LOCAL}, not {address}.")
        self._token = (token or os.environ.get("JUDGECALL_ADMIN_TOKEN") or _kept_token()).strip()
        if not (self._token.isascii() and self._token.isprintable()):
            fail("the token has characters that no token has. Copy it again.")

    def link(self, match: str, token: str) -> str:
        return f"{self.address}/play#match={match}&token={token}"

    def get(self, path: str, **query: object) -> Any:
        return json.loads(self.fetch(path, "application/json", **query))

    def fetch(self, path: str, media: str, **query: object) -> bytes:
        try:
            return self._send("GET", _with_query(path, query), None, {"Accept": media})
        except RefusalError as refusal:
            refusal.end_command()

    def post(self, path: str, body: object = None) -> Any:
        try:
            return self.attempt(path, body)
        except RefusalError as refusal:
            refusal.end_command()

    def attempt(self, path: str, body: object = None) -> Any:
        """A POST whose refusal is the caller's to report. Its retries share one key, so it counts once."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": os.urandom(16).hex()}
        return json.loads(self._send("POST", path, json.dumps(body or {}).encode(), headers))

    def pages(self, **query: object) -> tuple[list[dict[str, Any]], int]:
        """All of the floor's lines that pass the filters, and its version before the first was read."""
        page = self.get("/v1/matches", limit=500, **query)
        lines, version = page["matches"], page["version"]
        while page["next"]:
            page = self.get("/v1/matches", limit=500, after=page["next"], **query)
            lines += page["matches"]
        return lines, version

    def follow(self, path: str, last: int, **query: object) -> Iterator[Any]:
        """A stream's messages, for ever. It connects again where it left off."""
        from http.client import HTTPException

        while True:
            headers = {"Accept": "text/event-stream", "Last-Event-ID": str(last)}
            try:
                with closing(self._connect()) as connection:
                    reply = self._ask(connection, "GET", _with_query(path, query), None, headers)
                    if reply.status in (429, 503):
                        say(f"{self._refusal(reply.status, reply.read())} Trying again.", err=True)
                        time.sleep(_pause(reply))
                        continue
                    if 300 <= reply.status < 500:
                        self._refusal(reply.status, reply.read()).end_command()
                    id = last
                    for line in reply:
                        if line.startswith(b"id: "):
                            id = int(line[4:])
                        elif line.startswith(b"data: ") and line.endswith(b"\n"):
                            last = id
                            yield json.loads(line[6:])
            except (OSError, HTTPException):
                say(f"{self.address} does not answer. Trying again.", err=True)
            time.sleep(1)

    def _send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> bytes:
        from http.client import HTTPException

        for tries_left in reversed(range(_TRIES)):
            try:
                reply, data = self._within_limits(method, path, body, headers)
            except (OSError, HTTPException, UnicodeError) as error:
                if not tries_left:
                    why = getattr(error, "strerror", None) or type(error).__name__
                    text = (
                        f"{self.address} does not answer ({why}). Is it running? Name another with --server."
                    )
                    fail(text, DOES_NOT_HOLD)
            else:
                if reply.status < 300 and "html" not in reply.headers.get("Content-Type", ""):
                    return data
                if reply.status not in (502, 503) or not tries_left:
                    raise self._refusal(reply.status, data)
            time.sleep(0.5)
        raise AssertionError

    def _within_limits(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str]
    ) -> tuple["HTTPResponse", bytes]:
        waited = 0
        while True:
            with closing(self._connect()) as connection:
                reply = self._ask(connection, method, path, body, headers)
                data = reply.read()
            if reply.status != 429 or (waited := waited + _pause(reply)) > _PATIENCE:
                return reply, data
            time.sleep(_pause(reply))

    def _connect(self) -> "HTTPConnection":
        from http.client import HTTPConnection, HTTPSConnection

        kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        return kind(self._url.netloc.rpartition("@")[2], timeout=60)

    def _ask(
        self,
        connection: "HTTPConnection",
        method: str,
        path: str,
        body: bytes | None,
        headers: dict[str, str],
    ) -> "HTTPResponse":
        connection.request(
            method, self._url.path + path, body, {**headers, "Authorization": f"Bearer {self._token}"}
        )
        return connection.getresponse()

    def _refusal(self, status: int, data: bytes) -> RefusalError:
        try:
            return RefusalError(status, json.loads(data))
        except (ValueError, LookupError, TypeError):
            return RefusalError(
                400, {"detail": f"{self.address} answers {status}, and not as Judgecall does."}
            )


def _pause(reply: "HTTPResponse") -> int:
    """The seconds that Retry-After asks for. A proxy may send a date there, or nothing."""
    asked = reply.headers.get("Retry-After", "")
    return min(max(int(asked), 1), _PATIENCE) if asked.isdecimal() and len(asked) < 10 else 1


def _with_query(path: str, query: dict[str, object]) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given, errors='replace')}" if given else path


def _kept_token() -> str:
    try:
        return _ADMIN_TOKEN_FILE.read_text("utf-8-sig", errors="replace")
    except OSError:
        fail(
            f"no token. Set JUDGECALL_TOKEN or JUDGECALL_ADMIN_TOKEN, or run this beside {_ADMIN_TOKEN_FILE}."
        )
