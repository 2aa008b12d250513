"""Turns a connection's bytes into WSGI environments, within limits. llhttp does the parsing."""

import io
import sys
from collections import deque
from functools import lru_cache
from socket import socket
from typing import NoReturn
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
        self.ready: deque[WSGIEnvironment | ProblemError] = deque()
        """Requests to answer, in order. A body that is too large is cut off just past the limit."""
        self.begun = False
        """Whether a part of a further request has come."""
        self._parser = HttpRequestParser(self)
        self._usual = {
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
            SOCKET: client,
        }
        self._size = 0
        self._url, self._body = b"", bytearray()
        self._headers: list[tuple[bytes, bytes]] = []
        self._request: WSGIEnvironment | None = None
        """Once its headers are whole, and until its body is."""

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
                self.break_off(_too_many_headers())

    def break_off(self, problem: ProblemError) -> None:
        """If the headers are whole, the application refuses the request, so that it can record evidence."""
        if (request := self._request) is None:
            self.ready.append(problem)
            return
        request["wsgi.input"] = io.BytesIO(self._body) if len(self._body) > LARGEST_BODY else _BrokenOff()
        request[LAST] = True
        self.ready.append(request)

    def expects_continue(self) -> bool:
        """True once, if the client will not send its body until it is told to."""
        return self._request is not None and self._request.pop("HTTP_EXPECT", "").lower() == "100-continue"

    def on_message_begin(self) -> None:
        self.begun, self._url, self._headers, self._body = True, b"", [], bytearray()

    def on_url(self, part: bytes) -> None:
        self._url += part
        if len(self._url) > _LONGEST_URL:
            raise ProblemError(414, "too_large", "The request's URL is too long.")

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers.append((name, value))
        if len(self._headers) > _MOST_HEADERS or len(name) + len(value) > _LONGEST_HEADER:
            raise _too_many_headers()

    def on_headers_complete(self) -> None:
        parser, request = self._parser, self._usual.copy()
        for name, value in self._headers:
            if variable := _variable(name):
                text = value.decode("latin-1").rstrip(" \t")
                request[variable] = f"{request[variable]},{text}" if variable in request else text
        path, _, query = self._url.partition(b"?")
        if not path.startswith(b"/"):
            path = urlsplit(path).path
        if (version := parser.get_http_version()) not in ("1.1", "1.0"):
            raise _malformed("only HTTP/1.1 and 1.0 are spoken")
        request["REQUEST_METHOD"] = parser.get_method().decode()
        request["PATH_INFO"] = (unquote_to_bytes(path) if b"%" in path else path).decode("latin-1")
        request["QUERY_STRING"] = query.decode("latin-1")
        request["SERVER_PROTOCOL"] = f"HTTP/{version}"
        request[LAST] = version == "1.0" or not parser.should_keep_alive()
        self._request = request

    def on_body(self, part: bytes) -> None:
        self._body += part
        if len(self._body) > LARGEST_BODY:
            raise OverflowError

    def on_message_complete(self) -> None:
        assert self._request is not None
        self._request["wsgi.input"] = io.BytesIO(self._body)
        self.ready.append(self._request)
        self.begun, self._request, self._size = False, None, 0

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's client offers HTTP/2 with each request. The parser then skips the body, and is fed again."""
        self.ready.pop()
        method, kept = self._parser.get_method(), [h for h in self._headers if h[0].lower() != b"upgrade"]
        if method == b"CONNECT":
            self.ready.append(_malformed("this is no proxy"))
            return
        line = b"%s %s HTTP/%s" % (method, self._url, self._parser.get_http_version().encode())
        self._parser = HttpRequestParser(self)
        self.feed(b"\r\n".join([line, *map(b": ".join, kept), b"", rest]))


def _reason(error: HttpParserError) -> str:
    """Safe to send back: llhttp's messages quote nothing from the request."""
    return str(error).strip().removesuffix(".")


def _malformed(why: str) -> ProblemError:
    return ProblemError(400, "malformed", f"The request is not valid HTTP: {why}.")


def _too_many_headers() -> ProblemError:
    return ProblemError(431, "too_large", "The request's headers are too long, or too many.")
