"""The public API over HTTP/1.1, by the Connect protocol."""

import base64
import json

import pytest

from harness import connect
from harness.protos import PUBLIC, class_of, status_pb2

WatchRequest = class_of(PUBLIC["WatchGame"].input_type)
WatchResponse = class_of(PUBLIC["WatchGame"].output_type)


def watch(game, body, content_type):
    return connect.post(game.server.port, "WatchGame", body, content_type, game.white.token)


def numbers_of(responses):
    heartbeat, *events = map(json.loads, responses)
    # The game is settled, so its stream has no lease to keep alive.
    assert heartbeat["heartbeat"]["server_time"] and heartbeat["heartbeat"]["stream_id"] == ""
    return [response["event"]["number"] for response in events]


def test_a_unary_call_in_json_uses_the_protos_names_and_writes_zeros(server):
    response = connect.post(server.port, "ListPools", {})
    assert response.headers["Content-Type"] == "application/json"
    assert {"name": "standard 300+0 0", "variant": "standard", "base_seconds": 300, "increment_seconds": 0,
            "stake": "0", "level": 1} in response.ok()["pools"]


def test_a_request_may_use_camel_case_names(server, finished):
    assert connect.post(server.port, "GetReceipt", {"gameId": finished.game_id}).ok()["receipt"] == finished.receipt()


def test_a_unary_call_in_binary_answers_as_grpc_does(server, anyone):
    method = PUBLIC["CheckMove"]
    response = connect.post(server.port, "CheckMove", class_of(method.input_type)(move="e4").SerializeToString(),
                            "application/proto")
    assert response.headers["Content-Type"] == "application/proto"
    assert class_of(method.output_type).FromString(response.body) == anyone.call("CheckMove", move="e4")


def test_a_binary_stream_carries_the_events_of_the_grpc_stream(finished):
    request = connect.envelope(WatchRequest(game_id=finished.game_id).SerializeToString())
    (_, first), *messages, end = connect.open_envelopes(watch(finished, request, "application/connect+proto").body)
    assert WatchResponse.FromString(first).HasField("heartbeat")
    assert [WatchResponse.FromString(message).event for _, message in messages] == list(finished.white.events())
    assert end == (connect.END_OF_STREAM, b"{}")


def test_a_json_stream_carries_every_event_in_an_envelope(finished):
    request = connect.envelope(json.dumps({"game_id": finished.game_id}).encode())
    *messages, end = connect.open_envelopes(watch(finished, request, "application/connect+json").body)
    assert numbers_of(message for _, message in messages) == [event.number for event in finished.white.events()]
    assert end == (connect.END_OF_STREAM, b"{}")


def test_plain_json_on_a_stream_gives_one_line_for_each_event(finished):
    response = watch(finished, {"game_id": finished.game_id, "after_number": 2}, "application/json")
    assert numbers_of(response.text.splitlines()) == [event.number for event in finished.white.events()][2:]


def test_a_stream_fails_with_status_200_and_the_error_in_its_last_envelope(finished):
    response = connect.post(finished.server.port, "WatchLobby", connect.envelope(b"{}"), "application/connect+json")
    [(flags, message)] = connect.open_envelopes(response.body)
    assert (response.status, flags) == (200, connect.END_OF_STREAM)
    assert json.loads(message)["error"]["code"] == "unauthenticated"


def test_an_error_has_a_code_a_message_and_an_error_info(server):
    response = connect.post(server.port, "CheckMove", {"move": "e2e5"})
    assert response.refusal() == (400, "invalid_argument", "ILLEGAL_MOVE")
    assert "e2e5" in response.json()["message"]
    [detail] = response.json()["details"]
    info = status_pb2.ErrorInfo.FromString(base64.b64decode(detail["value"] + "=="))
    assert (detail["type"], info.reason, info.domain) == ("google.rpc.ErrorInfo", "ILLEGAL_MOVE", "arbiter")


@pytest.mark.parametrize("body, content_type", [
    (b'{"move": ', "application/json"),
    (b'{"mvoe": "e4"}', "application/json"),
    (b'{"move": ["e4"]}', "application/json"),
    (b'{"move": "\xff"}', "application/json"),
    (b'{"move": "e4", "move": "d4"}', "application/json"),
    (b"\xff\xff\xff", "application/proto"),
])
def test_a_body_that_is_not_the_request_is_a_bad_request(server, body, content_type):
    assert connect.post(server.port, "CheckMove", body, content_type).refusal() == (
        400, "invalid_argument", "BAD_REQUEST")


def test_a_key_may_not_come_in_both_spellings(server, finished):
    request = {"game_id": finished.game_id, "gameId": finished.game_id}
    assert connect.post(server.port, "GetReceipt", request).refusal() == (400, "invalid_argument", "BAD_REQUEST")


def test_an_unknown_method_is_404(server):
    assert connect.post(server.port, "/arbiter.api.v1.RulesService/Castle", {}).refusal() == (
        404, "unimplemented", "UNKNOWN_METHOD")


def test_a_method_is_called_with_post_only(server):
    response = connect.get(server.port, connect.path_of("ListPools"))
    assert (response.status, response.headers["Allow"]) == (405, "POST")


def test_another_content_type_is_415_and_is_told_the_right_one(server):
    response = connect.post(server.port, "ListPools", b"{}", "application/x-www-form-urlencoded")
    assert response.status == 415 and "application/json" in response.json()["message"]
