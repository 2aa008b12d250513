"""The commands' HTTP client, against a stand-in for whatever may answer at a server's address."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice
from types import SimpleNamespace

import pytest
import typer

from server.cli import remote


def reply(status, body="{}", **headers):
    head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.0 {status} X\r\n{head}\r\n{body}".encode()


def problem(status, **headers):
    return reply(status, json.dumps({"detail": "Not now."}), **headers)


@pytest.fixture
def peer(monkeypatch):
    """Gives its `replies` in turn, and keeps the `requests` and the client's `pauses`."""
    peer = SimpleNamespace(replies=[], requests=[], pauses=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            peer.requests.append(self)
            self.wfile.write(peer.replies.pop(0))

        do_POST = do_GET

        def log_message(self, *_):
            pass

    monkeypatch.setattr(remote, "time", SimpleNamespace(sleep=peer.pauses.append))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        peer.host = f"127.0.0.1:{server.server_port}"
        peer.client = remote.Remote(peer.host, "secret")
        yield peer
        server.shutdown()


def failure(client, capsys):
    with pytest.raises(typer.Exit) as ended:
        client.get("/v1/key")
    return ended.value.exit_code, capsys.readouterr().err


def test_a_post_is_tried_again_under_one_key_and_waits_as_long_as_it_is_told(peer):
    peer.replies += [b"", problem(429, Retry_After=7), problem(503), problem(502), reply(200, "[1]")]
    assert peer.client.post("/v1/officials") == [1]
    assert peer.pauses == [0.5, 7, 0.5, 0.5]
    [key] = {request.headers["Idempotency-Key"] for request in peer.requests}
    assert key


@pytest.mark.parametrize("replies", [[problem(503)] * 4, [problem(429, Retry_After=25)] * 3])
def test_the_tries_have_an_end(peer, capsys, replies):
    peer.replies += replies
    assert failure(peer.client, capsys) == (1, "judgecall: Not now.\n")
    assert len(peer.requests) == len(replies)


def test_the_token_follows_no_redirect_and_passes_no_proxy(peer, capsys, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{peer.host}")
    monkeypatch.setenv("no_proxy", "")
    peer.replies += [reply(307, "", Location="/elsewhere")]
    status, words = failure(peer.client, capsys)
    assert status == 2 and "answers 307, and not as Judgecall does" in words
    # A proxy would have been sent the whole URL.
    assert [request.path for request in peer.requests] == ["/v1/key"]


def test_an_address_keeps_its_path_and_its_login_does_not_replace_the_token(peer):
    peer.replies += [reply(200)]
    remote.Remote(f"http://jo:pw@{peer.host}/club/", "secret").get(remote.match_path("..", "/events"), at=3)
    [request] = peer.requests
    assert request.path.replace("%2E", ".") == "/club/v1/matches/../events?at=3"
    assert request.headers["Authorization"] == "Bearer secret"


def test_a_failure_of_tls_is_named(peer, capsys, monkeypatch):
    def in_plain_text(handler):
        handler.request.recv(65_536)
        handler.wfile.write(reply(400))

    monkeypatch.setattr(BaseHTTPRequestHandler, "handle", in_plain_text)
    status, words = failure(remote.Remote(f"https://{peer.host}", "secret"), capsys)
    assert status == 1 and "does not answer ([SSL" in words


def test_a_stream_resumes_after_its_last_whole_message(peer):
    cut_off = "retry: 1000\n\nid: 5\ndata: 50\n\n: heartbeat\n\nid: 6\ndata: 6"
    peer.replies += [reply(200, cut_off), reply(200, "id: 6\ndata: 60\n\n")]
    assert list(islice(peer.client.follow("/v1/matches", 4), 2)) == [50, 60]
    assert [request.headers["Last-Event-ID"] for request in peer.requests] == ["4", "5"]
