"""Picking a game up again, from any event and any device."""

from harness.client import refused
from harness.player import Player


def test_a_stream_resumes_after_every_event_number(finished):
    events = list(finished.white.events())
    for number in range(len(events) + 1):
        assert list(finished.white.events(after_number=number)) == events[number:]


def test_a_stream_resumes_after_every_cursor(finished):
    events = list(finished.black.events())
    assert events
    for event in events:
        assert list(finished.black.events(after_cursor=event.cursor)) == events[event.number:]


def test_a_live_game_read_one_event_to_a_stream_loses_and_repeats_nothing(table):
    read = []
    for move in "f3 e5 g4 Qh4#".split():
        table.play(move)
        while not read or read[-1].moved.ply < table.plies:
            read.append(next(table.white.events(after_number=len(read))))
    read += table.white.events(after_number=len(read))
    assert read == list(table.white.events())


def test_an_open_stream_gets_the_opponents_move(table):
    events = table.black.events(after_number=1)
    assert next(events).WhichOneof("kind") == "colours_drawn"
    table.play("d4")
    assert next(events).moved.uci == "d2d4"


def test_another_device_finds_the_live_game_and_plays_on(server, table):
    table.play("e4 e5")
    phone = Player(server.channel(), table.white.token)
    assert phone.find_game() == table.game_id
    assert phone.command("MakeMove", ply=3, move="Nf3").uci == "g1f3"


def test_a_cursor_from_another_history_is_refused(finished, table):
    foreign = next(finished.white.events()).cursor
    with refused("UNKNOWN_CURSOR"):
        next(table.white.events(after_cursor=foreign))
