"""HTTP itself, as proxies and hand-made clients speak it."""

import contextlib
import http.client
import json
import socket

import pytest

from harness import connect
from harness.ports import HOST
from harness.processes import PATIENCE, wait_until


@pytest.fixture
def wire(server):
    with socket.create_connection((HOST, server.port), PATIENCE) as connection:
        yield connection


def send_head(wire, target, *headers):
    """Sends a request with no body, and gives the response."""
    lines = [f"POST {target} HTTP/1.1", f"Host: {HOST}", "Content-Type: application/json", *headers, "", ""]
    wire.sendall("\r\n".join(lines).encode())
    response = http.client.HTTPResponse(wire)
    response.begin()
    return contextlib.closing(response)


@pytest.mark.parametrize("method, limit", [("CheckMove", 64 * 1024), ("CheckPgn", 1024 * 1024)])
def test_a_body_over_the_limit_is_refused_before_it_is_sent(wire, method, limit):
    with send_head(wire, connect.path_of(method), f"Content-Length: {limit + 1}") as response:
        assert (response.status, json.load(response)["details"][0]["debug"]["reason"]) == (429, "TOO_LARGE")


@pytest.mark.parametrize("kib, status", [(31, 200), (33, 431)])
def test_headers_may_take_32_kib(wire, kib, status):
    with send_head(wire, connect.path_of("ListPools"), "Cookie: " + "c" * kib * 1024) as response:
        assert response.status == status


def test_the_target_may_be_a_whole_url(server, wire):
    with send_head(wire, f"http://{HOST}:{server.port}{connect.path_of('ListPools')}") as response:
        assert json.load(response)["pools"]


def test_a_client_that_half_closes_a_stream_is_gone(server, wire, guest):
    with send_head(wire, connect.path_of("WatchLobby"), f"Authorization: Bearer {guest.token}") as response:
        stream = {"stream_id": json.loads(response.readline())["heartbeat"]["stream_id"]}

        def keep_alive():
            return connect.post(server.port, "KeepAlive", stream, token=guest.token)

        assert keep_alive().status == 200
        wire.shutdown(socket.SHUT_WR)
        # Each of these calls would renew a stream that was still open.
        wait_until(lambda: keep_alive().status != 200, "the stream to end")
        assert keep_alive().refusal()[2] == "STREAM_EXPIRED"
