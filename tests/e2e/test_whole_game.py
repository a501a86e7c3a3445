"""A client built from protos/ alone, from the queue to the receipt."""

import pytest

from harness import verifier
from harness.client import as_json, refused
from harness.player import POOL, Player
from harness.processes import arbiter
from harness.protos import board_pb2
from harness.table import SCHOLARS_MATE, Table


@pytest.mark.parametrize("deployment", ["server", "apart"])
def test_two_guests_play_from_the_queue_to_a_receipt_that_verifies(request, deployment):
    game = Table(request.getfixturevalue(deployment)).draw_colours().play(SCHOLARS_MATE)
    game.white.wait_for("settled")
    receipt = as_json(game.black.call("GetReceipt", game_id=game.game_id).receipt)

    assert verifier.failing_step("receipt", receipt) is None
    assert receipt["proof"]["public_key"] in [key.public_key for key in game.white.call("ListSigningKeys").keys]
    assert (receipt["game_id"], receipt["terms"]) == (game.game_id, POOL)
    assert (receipt["result"], receipt["reason"]) == ("1-0", "checkmate")
    assert [move["san"] for move in receipt["moves"]] == SCHOLARS_MATE.split()
    white_seat = receipt["proof"]["seats"][receipt["white_seat"]]
    assert (white_seat["username"], white_seat["seed"]) == (game.white.username, game.white.seed.hex())


def test_events_are_numbered_from_one_and_tell_the_game_in_order(finished):
    events = list(finished.black.events())
    assert [event.number for event in events] == list(range(1, len(events) + 1))
    assert [event.WhichOneof("kind") for event in events] == [
        "paired", "colours_drawn", "moved", "moved", "started", *["moved"] * 5, "ended", "settled"]
    assert all(event.HasField("clocks") and event.HasField("server_time") for event in events)


def test_each_player_is_told_the_colour_that_the_seeds_give(finished):
    assert finished.white.wait_for("colours_drawn").colour == board_pb2.COLOUR_WHITE
    assert finished.black.wait_for("colours_drawn").colour == board_pb2.COLOUR_BLACK


def test_the_opponent_is_named_only_from_the_start(table):
    table.play("e4")
    told = str(table.white.call("GetGame", game_id=table.game_id)) + str(table.white.call("GetLobby"))
    assert table.black.username not in told and table.black.player_id not in told
    assert table.black.wait_for("paired").salt not in told

    table.play("e5")
    assert table.white.wait_for("started").black.username == table.black.username


def test_a_result_moves_both_ratings_as_the_receipt_says(finished):
    receipt = finished.receipt()
    winner, loser = (receipt["seats"][receipt["white_seat"] ^ side] for side in (0, 1))
    assert loser["rating_after"] < loser["rating_before"] == 1000 == winner["rating_before"] < winner["rating_after"]
    for player, seat in ((finished.white, winner), (finished.black, loser)):
        [rating] = player.call("GetMe").ratings
        assert (round(rating.rating), rating.games) == (seat["rating_after"], 1)


def test_a_finished_game_is_in_the_history_of_both_players(finished):
    for player in finished.players:
        [game] = player.call("ListGames").games
        assert (game.game_id, game.white, game.result) == (finished.game_id, finished.white.username, "1-0")


def test_the_exported_pgn_replays_to_the_last_position(finished, anyone, tmp_path):
    path = tmp_path / "game.pgn"
    path.write_text(anyone.call("ExportPgn", game_id=finished.game_id).pgn)
    last = finished.white.call("GetGame", game_id=finished.game_id).game.position.fen
    assert arbiter("replay", path, "--tsv").stdout.splitlines()[1:] == [f"1\t7\tcheckmate\t{last}"]


def test_an_accepted_offer_draws_the_game(table):
    table.play("e4 e5").white.command("OfferDraw")
    table.black.command("AcceptDraw")
    receipt = table.receipt()
    assert (receipt["result"], receipt["reason"]) == ("1/2-1/2", "agreement")


def test_play_again_joins_the_pool_of_the_last_game(table):
    table.play("e4 e5").black.command("Resign")
    table.white.wait_for("settled")
    lobby = table.white.call("PlayAgain", seed_commitment=table.white.fresh_commitment()).lobby
    table.white.call("LeaveQueue")
    assert lobby.ticket.pool == POOL


def test_a_refused_move_changes_nothing(server, table):
    before = table.white.call("GetGame", game_id=table.game_id)
    with refused("ILLEGAL_MOVE"):
        table.white.command("MakeMove", ply=1, move="e2e5")
    with refused("WRONG_PLY"):
        table.white.command("MakeMove", ply=3, move="e4")
    with refused("NOT_YOUR_TURN"):
        table.black.command("MakeMove", ply=1, move="e5")
    with refused("NOT_YOUR_GAME"):
        Player(server.channel()).command("MakeMove", game_id=table.game_id, ply=1, move="e4")
    assert table.white.call("GetGame", game_id=table.game_id) == before


def test_a_command_sent_again_gets_the_same_answer_and_is_played_once(table):
    first = table.white.command("MakeMove", request_id="opening", ply=1, move="g1f3")
    table.black.command("MakeMove", ply=2, move="d5")
    assert table.white.command("MakeMove", request_id="opening", ply=1, move="g1f3") == first
    with refused("REQUEST_ID_REUSED"):
        table.white.command("MakeMove", request_id="opening", ply=3, move="e4")
    assert table.white.call("GetGame", game_id=table.game_id).game.moves == ["Nf3", "d5"]


def test_a_move_is_remembered_for_four_moves_and_is_then_too_old_to_play(table):
    table.play("e4 e5")
    knight = {"request_id": "knight", "ply": 3, "move": "Nf3"}
    first = table.white.command("MakeMove", **knight)
    table.plies += 1
    table.play("a6 a3 b6 b3 c6 c3 d6")
    assert table.white.command("MakeMove", **knight) == first
    table.play("d3 h6")
    with refused("WRONG_PLY"):
        table.white.command("MakeMove", **knight)


def test_an_old_draw_offer_sent_again_does_not_accept_the_opponents(table):
    table.play("e4 e5").white.command("OfferDraw", request_id="early")
    table.play("a3 a6 b3 b6 c3 c6 d3 d6 g3 g6 h3 h6").black.command("OfferDraw")
    table.white.command("OfferDraw", request_id="early")
    game = table.white.call("GetGame", game_id=table.game_id).game
    assert not game.HasField("ended") and game.draw_offer == board_pb2.COLOUR_BLACK
