"""Lets the pages of named sites call the API."""

import re
from wsgiref.types import WSGIEnvironment

from server.diagnostics.start_errors import UsageError

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[a-z0-9._:\[\]-]+").fullmatch
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Accept, Authorization, Content-Type, Idempotency-Key, Last-Event-ID",
    "Access-Control-Max-Age": "7200",
}


def read_origin(given: str) -> str:
    """As a browser will send it: in lower case, with no slash and no default port."""
    origin = given.strip().lower().removesuffix("/")
    if origin != "*" and not _ORIGIN(origin):
        raise UsageError(f"--cors takes an origin such as https://example.org, or *, not {given!a}.")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def headers(origins: frozenset[str], environ: WSGIEnvironment) -> dict[str, str]:
    origin = "*" if "*" in origins else environ.get("HTTP_ORIGIN")
    if origin is None or origin not in origins:
        return {"Vary": "Origin"}
    return {
        "Vary": "Origin",
        "Access-Control-Allow-Origin": origin,
        "Access-Control-Expose-Headers": "Content-Disposition, Date, Retry-After",
        **(_PREFLIGHT if environ.get("REQUEST_METHOD") == "OPTIONS" else {}),
    }
