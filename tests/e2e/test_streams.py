"""Heartbeats, and the streams that depend on answering them."""

import contextlib
import itertools
from datetime import datetime, timezone

from harness.client import refused
from harness.player import Player
from harness.protos import board_pb2
from harness.table import Table


def test_a_stream_lives_as_long_as_its_heartbeats_are_answered(start_up):
    player = Player(start_up("--heartbeat", "100ms", "--stream-lease", "1s").channel())
    with player.stream("WatchLobby") as answered:
        assert len(list(itertools.islice(answered, 15))) == 15
    with refused("STREAM_EXPIRED"):
        list(player.call("WatchLobby"))


def test_a_fifth_stream_pauses_the_oldest(guest):
    with contextlib.ExitStack() as tabs:
        streams = []
        for _ in range(5):
            streams.append(tabs.enter_context(guest.stream("WatchLobby")))
            assert next(streams[-1]).heartbeat.stream_id
        with refused("STREAM_PAUSED"):
            list(streams[0])


def test_a_player_who_stays_away_loses_and_the_opponent_is_warned(start_up):
    game = Table(start_up("--away-time", "2s")).draw_colours()
    with game.black.present():
        game.play("e4 e5")
        *earlier, end, _ = game.black.events()
    assert (end.ended.result, end.ended.reason) == ("0-1", "abandonment")
    warning = [event.away for event in earlier if event.away.colour == board_pb2.COLOUR_WHITE][-1]
    assert warning.forfeit_time.ToDatetime(timezone.utc) == datetime.fromisoformat(game.receipt()["end_time"])


def test_a_spectator_needs_no_token_and_is_told_of_the_play_alone(anyone, finished):
    with anyone.stream("SpectateGame", game_id=finished.game_id) as responses:
        first, *rest = responses
    assert first.HasField("heartbeat") and not first.heartbeat.stream_id
    assert [response.event.WhichOneof("kind") for response in rest if response.HasField("event")] == [
        "moved", "moved", "started", *["moved"] * 5, "ended", "settled"]
