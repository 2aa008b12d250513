"""Turns a connection's bytes into WSGI environments, within limits. llhttp does the parsing."""

import io
import re
import sys
from functools import lru_cache
from socket import socket
from typing import NamedTuple, NoReturn
from urllib.parse import quote_from_bytes, unquote_to_bytes, urlsplit
from wsgiref.types import WSGIEnvironment

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser

from server.api.problems import ProblemError
from server.api.streaming import SOCKET
from server.api.wire import LARGEST_BODY

LAST = "judgecall.last"
"""True in the environment of a request after which the connection must close."""
_ASCII = bytes(range(128))
_LONGEST_URL = 4_094
_MOST_HEADERS = 100
_LONGEST_HEADER = 8_190
_LARGEST_REQUEST = 16 * LARGEST_BODY
"""Bytes on the wire. The parser itself sets no limit on a header or on a chunk's extension."""
_is_host = lru_cache(maxsize=100)(
    re.compile(r"(\[[\w:.%~-]+]|[\w.~%!$&'()*+;=-]*)(:\d*)?", re.ASCII).fullmatch
)
"""No comma, which also finds two Host headers, once they are joined."""
_USUAL: WSGIEnvironment = {
    "SCRIPT_NAME": "",
    "SERVER_NAME": "localhost",
    "SERVER_PORT": "80",
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    "wsgi.input_terminated": True,
}


class Refusal(NamedTuple):
    """A request that the application never sees."""

    problem: ProblemError
    request: WSGIEnvironment
    """Its method and headers, as far as they were read."""


class _BrokenOff(io.RawIOBase):
    def read(self, size: int = -1) -> NoReturn:
        raise OSError


@lru_cache(maxsize=100)
def _variable(header: bytes) -> str:
    """Empty for a name with an underscore, which could pass for one that a proxy has checked."""
    name = header.decode("latin-1").upper().replace("-", "_")
    return "" if b"_" in header else name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"


class Reader:
    """The `on_` methods are the parser's to call."""

    def __init__(self, client: socket) -> None:
        self.ready: list[WSGIEnvironment | Refusal] = []
        """Requests to answer, in order."""
        self.begun = False
        """Whether a part of a further request has come."""
        self._parser = HttpRequestParser(self)
        self._client = client
        self._size = 0
        self._url, self._body = b"", bytearray()
        self._headers: list[tuple[bytes, bytes]] = []
        self._request: WSGIEnvironment | None = None
        """Once its headers are whole, and until its body is."""
        self._excess: ProblemError | None = None
        """A limit that the head is over. The refusal waits for its end, since it needs the Origin header."""
        self._too_large = False

    def feed(self, data: bytes) -> None:
        self._size += len(data)
        if not (self.begun or data.isascii()):
            # curl sends `?event=Café` as it was typed, which the parser would refuse.
            line, end, rest = data.partition(b"\n")
            data = quote_from_bytes(line, _ASCII).encode() + end + rest
        try:
            self._parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except HttpParserError as error:
            cause = error.__context__
            self.break_off(cause if isinstance(cause, ProblemError) else _malformed(_reason(error)))
        else:
            if self._size > _LARGEST_REQUEST:
                self.break_off(self._excess or _too_many_headers())
            elif not self.begun:
                # Thousands of connections are idle, and none may keep its last request.
                self._url, self._headers = b"", []

    def break_off(self, problem: ProblemError) -> None:
        """If the headers are whole, the application refuses the request, so that it can record evidence."""
        if (request := self._request) is None:
            self.ready.append(Refusal(self._excess or problem, self._head() if self._url else {}))
            return
        request["wsgi.input"] = io.BytesIO(bytes(LARGEST_BODY + 1)) if self._too_large else _BrokenOff()
        request[LAST] = True
        self.ready.append(request)

    def expects_continue(self) -> bool:
        """True once, if the client will not send its body until it is told to."""
        if self._request is None or self._request["SERVER_PROTOCOL"] == "HTTP/1.0":
            return False
        return bool(self._request.pop("HTTP_EXPECT", "").lower() == "100-continue")

    def on_message_begin(self) -> None:
        self.begun, self._url, self._headers, self._body = True, b"", [], bytearray()

    def on_url(self, part: bytes) -> None:
        self._url = (self._url + part)[: _LONGEST_URL + 1]
        if len(self._url) > _LONGEST_URL:
            self._excess = ProblemError(414, "too_large", "The request's URL is too long.")

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self._headers) >= _MOST_HEADERS or len(name) + len(value) > _LONGEST_HEADER:
            self._excess = self._excess or _too_many_headers()
            if name.lower() != b"origin":
                return
        self._headers.append((name, value))

    def on_headers_complete(self) -> None:
        if self._excess:
            raise self._excess
        parser, request = self._parser, self._head()
        _check_head(request, version := parser.get_http_version())
        path, _, query = self._url.partition(b"?")
        if not path.startswith(b"/"):
            path = urlsplit(path).path
        request["PATH_INFO"] = (unquote_to_bytes(path) if b"%" in path else path).decode("latin-1")
        request["QUERY_STRING"] = query.decode("latin-1")
        request["SERVER_PROTOCOL"] = f"HTTP/{version}"
        request[LAST] = version == "1.0" or not parser.should_keep_alive()
        self._request = request
        if (
            "HTTP_EXPECT" in request
            and int(request.get("CONTENT_LENGTH", "").lstrip("0") or 0) > LARGEST_BODY
        ):
            # The client is spared sending a body that would only be refused.
            self._too_large = True
            raise OverflowError

    def on_body(self, part: bytes) -> None:
        self._body += part
        if len(self._body) > LARGEST_BODY:
            self._too_large = True
            raise OverflowError

    def on_message_complete(self) -> None:
        assert self._request is not None
        self._request["wsgi.input"] = io.BytesIO(self._body)
        self.ready.append(self._request)
        self.begun, self._request, self._size = False, None, 0

    def _head(self) -> WSGIEnvironment:
        request = _USUAL.copy()
        request[SOCKET] = self._client
        for name, value in self._headers:
            if variable := _variable(name):
                text = value.decode("latin-1").rstrip(" \t")
                request[variable] = f"{request[variable]},{text}" if variable in request else text
        request["REQUEST_METHOD"] = self._parser.get_method().decode()
        return request

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's client offers HTTP/2 with each request. The parser then skips the body, and is fed again."""
        self.ready.pop()
        method, kept = self._parser.get_method(), [h for h in self._headers if h[0].lower() != b"upgrade"]
        if method == b"CONNECT":
            self.ready.append(Refusal(_malformed("this is no proxy"), {}))
            return
        line = b"%s %s HTTP/%s" % (method, self._url, self._parser.get_http_version().encode())
        self._parser = HttpRequestParser(self)
        self.feed(b"\r\n".join([line, *map(b": ".join, kept), b"", rest]))


def _check_head(request: WSGIEnvironment, version: str) -> None:
    """What RFC 9112 asks in its sections 3.2 and 6.1, and llhttp leaves to its caller."""
    if version not in ("1.1", "1.0"):
        raise _malformed("only HTTP/1.1 and 1.0 are spoken")
    if not _is_host(request.get("HTTP_HOST", "" if version == "1.0" else "?")):
        raise _malformed("it needs exactly one Host header, with a host name or an address")
    if (coding := request.get("HTTP_TRANSFER_ENCODING")) is not None:
        if version == "1.0" or not coding.lower().endswith("chunked"):
            raise _malformed("the length of its body cannot be told")
        if coding.lower() != "chunked":
            raise ProblemError(501, "not_implemented", "The only Transfer-Encoding that is read is chunked.")


def _reason(error: HttpParserError) -> str:
    """Safe to send back: llhttp's messages quote nothing from the request."""
    return str(error).strip().removesuffix(".")


def _malformed(why: str) -> ProblemError:
    return ProblemError(400, "malformed", f"The request is not valid HTTP: {why}.")


def _too_many_headers() -> ProblemError:
    return ProblemError(431, "too_large", "The request's headers are too long, or too many.")
