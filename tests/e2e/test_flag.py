"""The server keeps the clocks, and ends a game on time by itself."""

import time
from datetime import datetime, timedelta

from harness import connect, verifier
from harness.processes import PATIENCE, wait_until
from harness.protos import PUBLIC, class_of
from harness.table import Table


def test_a_flag_falls_with_no_client_connected_and_the_receipt_appears(start_up):
    pool = "standard 1+0 0"
    server = start_up("--pools", pool)
    game = Table(server, pool).draw_colours().play("e4 e5")
    for player in game.players:
        player.channel.close()

    # Asking for the receipt could itself be what ends the game, so wait on the metrics instead.
    wait_until(lambda: server.metric("arbiter_games_ended_total", reason="timeout"), "the flag")
    receipt = wait_until(lambda: connect.post(server.port, "GetReceipt", {"game_id": game.game_id}).json()
                         .get("receipt"), "the receipt")
    assert (receipt["result"], receipt["reason"]) == ("0-1", "timeout")
    assert receipt["seats"][receipt["white_seat"]]["clock_ms"] == 0
    start, end = (datetime.fromisoformat(receipt[field]) for field in ("start_time", "end_time"))
    assert end - start == timedelta(seconds=1)
    assert verifier.failing_step("receipt", receipt) is None


def test_a_move_arrives_with_its_message_and_not_with_its_headers(server):
    game = Table(server, "standard 300+0 0").draw_colours().play("e4 e5")

    def after_some_thought():
        time.sleep(1)
        move = class_of(PUBLIC["MakeMove"].input_type)(game_id=game.game_id, request_id="slow", ply=3, move="Nf3")
        yield move.SerializeToString()

    game.white.channel.stream_unary(connect.path_of("MakeMove"))(
        after_some_thought(), metadata=[("authorization", f"Bearer {game.white.token}")], timeout=PATIENCE)
    assert game.white.call("GetClocks", game_id=game.game_id).clocks.white_ms <= 299_000
