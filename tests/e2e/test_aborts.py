"""A game that ends before its start leaves a public record that names nobody."""

import json

from harness import connect, verifier
from harness.client import refused
from harness.processes import wait_until
from harness.table import Table


def test_an_abort_record_verifies_everywhere(server, table, verify):
    table.white.command("Abort")
    record = table.abort_record()
    assert sorted(record["seeds"]) == sorted(player.seed.hex() for player in table.players)
    assert verifier.failing_step("abort_record", record) is None
    assert verify(record).returncode == 0
    assert connect.post(server.port, "VerifyDraw", {"abort_record": record}).ok()["valid"]


def test_an_abort_record_holds_no_name_or_salt(table):
    table.play("e4").black.command("Abort")
    text = json.dumps(table.abort_record())
    for player in table.players:
        assert player.username not in text and player.wait_for("paired").salt not in text


def test_an_aborted_game_has_no_receipt_rating_or_history(table):
    table.black.command("Resign")
    assert not table.white.wait_for("settled").has_receipt
    with refused("NO_RECEIPT"):
        table.white.call("GetReceipt", game_id=table.game_id)
    assert not table.white.call("GetMe").ratings and not table.white.call("ListGames").games


def test_a_game_with_a_result_has_no_abort_record(finished, anyone):
    with refused("NO_ABORT_RECORD"):
        anyone.call("GetAbortRecord", game_id=finished.game_id)


def test_a_missed_seed_is_that_players_abort_and_is_empty_in_the_record(start_up):
    game = Table(start_up("--reveal-time", "2s"))
    present, absent = game.players
    present.reveal()
    ended = present.wait_for("ended")
    seat = absent.wait_for("paired").seat
    assert (ended.result, ended.reason) == ("*", "seed_missed")
    assert ended.HasField("aborted_by_seat") and ended.aborted_by_seat == seat

    record = game.abort_record()
    assert (record["seeds"][seat], record["seeds"][1 - seat]) == ("", present.seed.hex())
    assert verifier.failing_step("abort_record", record) is None


def test_a_missed_first_move_is_that_players_abort(start_up):
    game = Table(start_up("--first-move-time", "1s")).draw_colours()
    ended = game.black.wait_for("ended")
    assert ended.reason == "first_move_missed"
    assert ended.HasField("aborted_by_seat") and ended.aborted_by_seat == game.white.wait_for("paired").seat


def test_the_public_counts_say_what_became_of_each_draw(start_up):
    server = start_up()
    Table(server).players[0].command("Abort")
    Table(server).draw_colours().white.command("Abort")
    Table(server).draw_colours().play("e4 e5").white.command("Resign")
    expected = {"offered": "3", "completed": "2", "abandoned": "1", "aborted_after_draw": "1"}
    wait_until(lambda: connect.post(server.port, "GetDrawCounts", {}).ok() == expected, f"the counts {expected}")
