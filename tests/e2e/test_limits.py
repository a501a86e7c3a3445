"""A request that is too large is refused, and told the limit."""

import grpc
import pytest

from harness import connect
from harness.client import refused

KIB = 1024
LIMITS = [("CheckMove", '{"move": "e4"}', 64 * KIB), ("CheckPgn", '{"pgn": "1. e4 *"}', 1024 * KIB)]


@pytest.mark.parametrize("method, body, limit", LIMITS)
def test_an_http_request_may_fill_its_limit_and_no_more(server, method, body, limit):
    assert connect.post(server.port, method, body.ljust(limit).encode()).status == 200
    response = connect.post(server.port, method, body.ljust(limit + 1).encode())
    assert response.refusal() == (429, "resource_exhausted", "TOO_LARGE")
    assert f"{limit // KIB} KiB" in response.json()["message"]


def test_a_grpc_request_over_64_kib_is_refused(anyone):
    with refused("TOO_LARGE") as raised:
        anyone.call("CheckMove", move="e4".ljust(64 * KIB))
    assert "64 KiB" in raised.value.details()


def test_a_pgn_over_grpc_may_be_nearly_1_mib_and_no_more(anyone):
    [game] = anyone.call("CheckPgn", pgn="1. e4 *".ljust(1023 * KIB)).games
    assert game.valid
    with refused("TOO_LARGE"):
        anyone.call("CheckPgn", pgn="1. e4 *".ljust(1024 * KIB))


def test_a_page_holds_200_items_at_most(guest):
    assert not guest.call("ListGames", page_size=200).games
    with pytest.raises(grpc.RpcError) as raised:
        guest.call("ListGames", page_size=201)
    assert "200" in raised.value.details()
