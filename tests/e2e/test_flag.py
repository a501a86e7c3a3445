"""The server ends a game on time by itself."""

from harness import connect, verifier
from harness.processes import wait_until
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
    assert verifier.failing_step("receipt", receipt) is None
