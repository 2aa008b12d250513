"""How a command reaches a running server: its address, a token, retries, and refusals in words."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO, NoReturn
from urllib.parse import quote, urlencode, urlsplit

from typer import Option

from server.cli.terminal import DOES_NOT_HOLD, USAGE_ERROR, fail, say

if TYPE_CHECKING:
    from httpx import Response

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
_LONGEST_WAIT = 60
"""Seconds that one request waits, in all, for a limit to let it through."""


class RefusalError(Exception):
    """The server has said no."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.problem = problem
        self.exit_status = USAGE_ERROR if status in (400, 401, 403, 404, 413, 414, 431) else DOES_NOT_HOLD

    def end_command(self) -> NoReturn:
        if len(problems := self.problem.get("problems", ())) > 1:
            for problem in problems:
                say(problem, err=True)
            fail(f"nothing was done, because of those {len(problems)} problems.", self.exit_status)
        fail(self, self.exit_status)


def path_step(id: str) -> str:
    # Dots too, or httpx would take an id of ".." for a step up the path.
    return quote(id.strip(), safe="", errors="replace").replace(".", "%2E") or "-"


def match_path(id: str, rest: str = "") -> str:
    return f"/v1/matches/{path_step(id)}{rest}"


class Remote:
    """Follows no redirect and uses no proxy, so the token goes only where the user said."""

    def __init__(self, address: str, token: str | None, *, needs_token: bool = True) -> None:
        import ssl

        self.address = (address if "://" in address else f"http://{address}").strip().rstrip("/")
        try:
            url = urlsplit(self.address)
            if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
                raise ValueError
        except ValueError:
            fail(f"--server takes an address such as {LOCAL}, not {address}.")
        # httpx would send a login from the address in the token's place.
        self._base = f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
        # The system's certificate authorities, which may include a club's own. httpx's bundle would not.
        self._tls = ssl.create_default_context()
        self._token = (token or os.environ.get("JUDGECALL_ADMIN_TOKEN") or _kept_token(needs_token)).strip()
        if not (self._token.isascii() and self._token.isprintable()):
            fail("the token has characters that no token has. Copy it again.")

    def link(self, match: str, token: str) -> str:
        return f"{self.address}/play#match={match}&token={token}"

    def get(self, path: str, **query: object) -> Any:
        return json.loads(self.fetch(path, "application/json", **query))

    def fetch(self, path: str, media: str, **query: object) -> bytes:
        try:
            return self.attempt_fetch(_with_query(path, query), media)
        except RefusalError as refusal:
            refusal.end_command()

    def attempt_fetch(self, path: str, media: str) -> bytes:
        """A GET whose refusal is the caller's to report."""
        return self._send("GET", path, None, {"Accept": media})

    def download(self, path: str, file: BinaryIO) -> None:
        """A piece at a time, for a reply that may not fit in memory."""
        import httpx

        try:
            with self._open("GET", path, None, {}) as reply:
                if not reply.is_success:
                    self._refusal(reply).end_command()
                file.writelines(reply.iter_bytes())
        except httpx.HTTPError as error:
            fail(
                f"the download from {self.address} broke off ({_cause(error)}). Its log may say why.",
                DOES_NOT_HOLD,
            )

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
        """All of the floor's rows that pass the filters, and its version before the first was read."""
        page = self.get("/v1/matches", limit=500, **query)
        rows, version = page["matches"], page["version"]
        while page["next"]:
            page = self.get("/v1/matches", limit=500, after=page["next"], **query)
            rows += page["matches"]
        return rows, version

    def follow(self, path: str, last: int, **query: object) -> Iterator[Any]:
        """A stream's messages, for ever. It connects again where it left off."""
        import httpx

        while True:
            headers = {"Accept": "text/event-stream", "Last-Event-ID": str(last)}
            try:
                with self._open("GET", _with_query(path, query), None, headers) as reply:
                    if reply.status_code in (429, 503):
                        say(f"{self._refusal(reply)} Trying again.", err=True)
                        time.sleep(_retry_after(reply))
                        continue
                    if 300 <= reply.status_code < 500:
                        self._refusal(reply).end_command()
                    for id, data in _messages(reply):
                        last = id
                        yield data
            except httpx.HTTPError:
                say(f"{self.address} does not answer. Trying again.", err=True)
            time.sleep(1)

    def _send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> bytes:
        import httpx

        tries, waited = 0, 0
        while True:
            try:
                with self._open(method, path, body, headers) as reply:
                    reply.read()
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                if (tries := tries + 1) == _TRIES:
                    advice = "Is it running? Name another with --server."
                    fail(f"{self.address} does not answer ({_cause(error)}). {advice}", DOES_NOT_HOLD)
            else:
                if reply.is_success and "html" not in reply.headers.get("Content-Type", ""):
                    return reply.content
                if reply.status_code == 429 and (waited := waited + _retry_after(reply)) <= _LONGEST_WAIT:
                    time.sleep(_retry_after(reply))
                    continue
                if reply.status_code not in (502, 503) or (tries := tries + 1) == _TRIES:
                    raise self._refusal(reply)
            waited = 0
            time.sleep(0.5)

    def _open(
        self, method: str, path: str, body: bytes | None, headers: dict[str, str]
    ) -> "AbstractContextManager[Response]":
        import httpx

        # A proxy that compressed a stream would hold its messages back.
        always = {"Accept-Encoding": "identity"} | (
            {"Authorization": f"Bearer {self._token}"} if self._token else {}
        )
        url, headers = self._base + path, headers | always
        return httpx.stream(
            method, url, content=body, headers=headers, timeout=60, verify=self._tls, trust_env=False
        )

    def _refusal(self, reply: "Response") -> RefusalError:
        try:
            return RefusalError(reply.status_code, json.loads(reply.read()))
        except (ValueError, LookupError, TypeError):
            detail = f"{self.address} answers {reply.status_code}, and not as Judgecall does."
            return RefusalError(400, {"detail": detail})


def _messages(reply: "Response") -> Iterator[tuple[int, Any]]:
    """The id and the data of each server-sent event. One that was cut off lacks its closing blank line."""
    fields: dict[str, str] = {}
    for line in reply.iter_lines():
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line and "data" in fields:
            yield int(fields["id"]), json.loads(fields.pop("data"))


def _cause(error: BaseException) -> str:
    """The system's own words, such as "Connection refused", from under httpx's wrapping."""
    while not isinstance(error, OSError) and (wrapped := error.__cause__ or error.__context__):
        error = wrapped
    return getattr(error, "strerror", None) or type(error).__name__


def _retry_after(reply: "Response") -> int:
    """In seconds. A proxy may send a date in that header, or nothing."""
    asked = reply.headers.get("Retry-After", "")
    return min(max(int(asked), 1), _LONGEST_WAIT) if asked.isdecimal() and len(asked) < 10 else 1


def _with_query(path: str, query: dict[str, object]) -> str:
    given = {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given, errors='replace')}" if given else path


def _kept_token(needed: bool) -> str:
    try:
        return _ADMIN_TOKEN_FILE.read_text("utf-8-sig", errors="replace")
    except OSError:
        if not needed:
            return ""
        fail(
            f"no token. Set JUDGECALL_TOKEN or JUDGECALL_ADMIN_TOKEN, or run this beside {_ADMIN_TOKEN_FILE}."
        )
