"""What Prometheus is told."""

from harness.client import Client, refused
from harness.player import POOL, Player
from harness.processes import wait_until
from harness.table import SCHOLARS_MATE, Table


def reaches(server, value, name, **labels):
    return wait_until(lambda: server.metric(name, **labels) == value, f"{name} {labels} to be {value}")


def test_calls_errors_and_latency_are_counted_by_method(start_up):
    server = start_up()
    client = Client(server.channel())
    client.call("CheckMove", move="e4")
    client.call("CheckMove", move="d4")
    with refused("ILLEGAL_MOVE"):
        client.call("CheckMove", move="e5")

    labels = {"service": "gateway", "method": "arbiter.api.v1.RulesService/CheckMove"}
    assert server.metric("arbiter_rpc_calls_total", **labels) == 3
    assert server.metric("arbiter_rpc_errors_total", **labels) == 1
    assert server.metric("arbiter_rpc_seconds_count", **labels) == 3
    assert server.metric("arbiter_rpc_seconds_sum", **labels) > 0


def test_the_queues_size_follows_its_tickets(start_up):
    server = start_up()
    player = Player(server.channel())
    player.join()
    assert reaches(server, 1, "arbiter_queue_tickets", pool=POOL)
    player.call("LeaveQueue")
    assert reaches(server, 0, "arbiter_queue_tickets", pool=POOL)


def test_a_game_is_counted_from_its_wait_to_its_end(start_up):
    server = start_up()
    game = Table(server)
    assert reaches(server, 2, "arbiter_queue_wait_seconds_count")
    assert reaches(server, 1, "arbiter_live_games")
    game.draw_colours().play(SCHOLARS_MATE)
    assert reaches(server, 1, "arbiter_games_ended_total", reason="checkmate")
    assert reaches(server, 0, "arbiter_live_games")


def test_draws_are_counted_as_offered_and_abandoned(start_up):
    server = start_up()
    Table(server).draw_colours()
    Table(server).players[0].command("Abort")
    assert reaches(server, 2, "arbiter_draws_offered_total")
    assert reaches(server, 1, "arbiter_draws_abandoned_total")
    assert reaches(server, 1, "arbiter_games_ended_total", reason="aborted")
