"""Every gRPC error carries a google.rpc.ErrorInfo with a stable reason."""

import grpc
import pytest

from harness.client import refused, status_of
from harness.player import POOL
from harness.processes import PATIENCE
from harness.protos import status_pb2

COMMITMENT = "ab" * 32


@pytest.mark.parametrize("method, fields, code, reason", [
    ("CheckMove", {"move": "e2e5"}, grpc.StatusCode.INVALID_ARGUMENT, "ILLEGAL_MOVE"),
    ("JoinQueue", {"pool": POOL, "seed_commitment": "abc"}, grpc.StatusCode.INVALID_ARGUMENT, "BAD_REQUEST"),
    ("JoinQueue", {"pool": "standard 7+7 0", "seed_commitment": COMMITMENT}, grpc.StatusCode.NOT_FOUND, "UNKNOWN_POOL"),
    ("PlayAgain", {"seed_commitment": COMMITMENT}, grpc.StatusCode.FAILED_PRECONDITION, "NO_LAST_GAME"),
    ("GetGame", {"game_id": "0123456789abcdef"}, grpc.StatusCode.NOT_FOUND, "UNKNOWN_GAME"),
])
def test_the_trailer_repeats_the_status_and_adds_the_reason(guest, method, fields, code, reason):
    with refused(reason) as raised:
        guest.call(method, **fields)
    status = status_of(raised.value)
    assert raised.value.code() == code
    assert (status.code, status.message) == (code.value[0], raised.value.details())
    [detail] = status.details
    assert detail.type_url == "type.googleapis.com/google.rpc.ErrorInfo"
    assert status_pb2.ErrorInfo.FromString(detail.value).domain == "arbiter"


def test_an_unknown_method_has_a_reason(server):
    with refused("UNKNOWN_METHOD"):
        server.channel().unary_unary("/arbiter.api.v1.RulesService/Castle")(b"", timeout=PATIENCE)


def test_bytes_that_are_not_the_request_have_a_reason(server):
    with refused("BAD_REQUEST"):
        server.channel().unary_unary("/arbiter.api.v1.RulesService/CheckMove")(b"\xff\xff\xff", timeout=PATIENCE)
