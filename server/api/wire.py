"""Reads requests and writes replies, in JSON or msgpack."""

import base64
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar
from wsgiref.types import StartResponse, WSGIEnvironment

import msgpack
import orjson
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, to_json
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from domain.match.proof import canonical
from domain.match.record import digest, pack
from server.api.problems import ProblemError

JSON = "application/json"
MSGPACK = "application/msgpack"
LARGEST_BODY = 65_536
LONGEST_KEY = 255

_MSGPACKS = (MSGPACK, "application/x-msgpack", "application/vnd.msgpack")
Schema = TypeVar("Schema", bound=BaseModel)
_STATUS_LINES = {status.value: f"{status.value} {status.phrase}" for status in HTTPStatus}


class Reply(NamedTuple):
    """A WSGI application, as Flask's `Response` is, at a fraction of its cost."""

    status: int
    media: str
    data: bytes

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        headers = [("Content-Type", self.media), ("Content-Length", str(len(self.data)))]
        start_response(_STATUS_LINES[self.status], headers)
        return [self.data]


def read_body(environ: WSGIEnvironment, schema: type[Schema]) -> Schema:
    """Whatever is not called msgpack is read as JSON, since `curl -d` calls it a form."""
    data = _bytes(environ)
    packed = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower() in _MSGPACKS
    try:
        value = {} if not data else msgpack.unpackb(data) if packed else json.loads(data)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise ProblemError(400, "malformed", f"The body is not JSON. {error.msg}: {where}.") from None
    except (ValueError, TypeError, OverflowError, RecursionError):
        form = "msgpack" if packed else "JSON in UTF-8"
        raise ProblemError(400, "malformed", f"The body is not {form}, or is nested too deep.") from None
    if not isinstance(value, dict):
        raise ProblemError(400, "malformed", "The body must be an object.")
    return read_fields(value, schema)


def _bytes(environ: WSGIEnvironment) -> bytes:
    try:
        data: bytes = environ["wsgi.input"].read(LARGEST_BODY + 1)
        if len(data) <= LARGEST_BODY:
            return data
    except OSError:
        raise ProblemError(400, "malformed", "The body could not be read to its end.") from None
    raise ProblemError(413, "too_large", f"A body may have at most {LARGEST_BODY:,} bytes.")


def read_fields(fields: Mapping[str, Any], schema: type[Schema]) -> Schema:
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        problems = [_in_words(fault, schema) for fault in error.errors(include_input=False)[:10]]
        raise ProblemError(400, "malformed", "; ".join(problems) + ".", problems=problems) from None


def _in_words(fault: ErrorDetails, schema: type[BaseModel]) -> str:
    field = ascii(".".join(map(str, fault["loc"][:2])))[1:-1][:60]
    if fault["type"] == "extra_forbidden":
        return f"{field}: no such field; there are {', '.join(schema.model_fields)}"
    words = fault["msg"].removeprefix("Value error, ")
    return f"{field}: {words[0].lower()}{words[1:]}" if field else words


def read_upload(file: str | None) -> bytes:
    """The bytes of a body's field `file`."""
    try:
        return base64.b64decode(file or "", validate=True)
    except ValueError:
        raise ProblemError(400, "malformed", "file: must be base64.") from None


def fingerprint(environ: WSGIEnvironment, body: BaseModel) -> tuple[bytes, bytes] | None:
    """Short hashes of the Idempotency-Key and of what was asked, however it was spaced or encoded."""
    key = environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    if not 0 < len(key) <= LONGEST_KEY:
        raise ProblemError(400, "malformed", f"An Idempotency-Key has 1 to {LONGEST_KEY} characters.")
    # Without the defaults, a field that a later version adds does not make a retry another request.
    asked = canonical([environ["PATH_INFO"], body.model_dump(exclude_defaults=True)])
    return digest(key.encode("latin-1"))[:12], digest(key.encode("latin-1") + asked)[:8]


def as_json(value: Any) -> bytes:
    """In ASCII, so that no client can take a character in a name for the end of a stream's line."""
    try:
        # Several times as fast, but it cannot escape, and knows fewer types.
        if (data := orjson.dumps(value, default=_plain)).isascii():
            return data
    except TypeError:
        pass
    return to_json(value, ensure_ascii=True)


def _plain(value: Any) -> tuple[Any, ...]:
    """A fact's detail may be a named tuple, which orjson does not know."""
    if isinstance(value, tuple):
        return tuple(value)
    raise TypeError


def asks_for(environ: WSGIEnvironment, media: str) -> bool:
    """Whether Accept names that very type. With `q=0` it refuses it."""
    accept = environ.get("HTTP_ACCEPT", "").lower()
    return media in accept and any(
        name.partition(";")[0] == media and quality > 0 for name, quality in parse_accept_header(accept)
    )


def media_wanted(environ: WSGIEnvironment) -> str:
    if "msgpack" in (accept := environ.get("HTTP_ACCEPT", "")):
        wanted = parse_accept_header(accept, MIMEAccept).best_match((*_MSGPACKS, JSON))
        if wanted in _MSGPACKS:
            return wanted
    return JSON


def encode(value: Any, media: str) -> bytes:
    return as_json(value) if media == JSON else pack(value)


def reply(environ: WSGIEnvironment, value: Any, status: int) -> Reply:
    media = media_wanted(environ)
    return Reply(status, media, encode(value, media))
