"""Checking a move or a PGN, with no sign-in."""

import pytest

from harness.client import refused

CAN_CASTLE = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


def test_a_move_is_answered_in_both_notations_with_the_next_position(anyone):
    answer = anyone.call("CheckMove", move="e4")
    assert (answer.uci, answer.san, answer.end) == ("e2e4", "e4", "none")
    assert answer.position.fen == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    assert len(answer.position.legal_moves.split()) == 20


@pytest.mark.parametrize("spelling", ["O-O", "0-0", "e1g1", "e1h1", "O-O!?"])
def test_a_move_is_taken_as_people_write_it(anyone, spelling):
    answer = anyone.call("CheckMove", fen=CAN_CASTLE, move=spelling)
    assert (answer.uci, answer.san) == ("e1g1", "O-O")


def test_a_move_that_ends_the_game_says_how(anyone):
    answer = anyone.call("CheckMove", fen="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", move="a1a8")
    assert (answer.san, answer.end) == ("Ra8#", "checkmate")


@pytest.mark.parametrize("fields, reason, named", [
    ({"move": "e2e5"}, "ILLEGAL_MOVE", "e4"),
    ({"move": "hello"}, "UNREADABLE_MOVE", "hello"),
    ({"fen": "4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "move": "Rd1"}, "AMBIGUOUS_MOVE", "Rad1"),
    ({"fen": "8/8/8/8/8/8/8/4K3 w - - 0 1", "move": "Ke2"}, "BAD_FEN", "king"),
    ({"variant": "draughts", "move": "e4"}, "UNKNOWN_VARIANT", "standard"),
])
def test_a_refusal_says_what_was_wrong_or_what_would_be_right(anyone, fields, reason, named):
    with refused(reason) as raised:
        anyone.call("CheckMove", **fields)
    assert named in raised.value.details()


def test_one_bad_game_in_a_pgn_does_not_stop_the_others(anyone):
    games = anyone.call("CheckPgn", pgn="1. e4 e5 *\n\n1. e4 e5 2. Ke3 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n").games
    assert [game.valid for game in games] == [True, False, True]
    assert games[1].reason and "Ke3" in games[1].error
    assert (games[2].plies, games[2].end) == (4, "checkmate")
