"""`arbiter perft`, `replay` and `verify`: bad input is named on standard error, and the exit status says so."""

import pytest

from harness.processes import arbiter

FIRST_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def assert_refused(outcome, *named):
    # A negative status is a crash.
    assert outcome.returncode in (1, 2), outcome
    assert outcome.stderr.strip() and all(word in outcome.stderr for word in named), outcome


@pytest.mark.parametrize("variant", [(), ("--variant", "standard")])
def test_the_last_line_of_perft_is_the_count(variant):
    outcome = arbiter("perft", *variant, "--fen", FIRST_POSITION, "--depth", 3)
    assert (outcome.returncode, outcome.stdout.splitlines()[-1]) == (0, "8902")


@pytest.mark.parametrize("arguments, named", [
    (("--fen", "8/8/8/8/8/8/8/4K3 w - - 0 1", "--depth", "1"), "king"),
    (("--fen", FIRST_POSITION.replace("/8/", "/9/", 1), "--depth", "1"), "rank 6"),
    (("--fen", FIRST_POSITION, "--depth", "deep"), "--depth"),
    (("--fen", FIRST_POSITION, "--depth", "-1"), "--depth"),
    (("--fen", FIRST_POSITION), "--depth"),
    (("--variant", "draughts", "--fen", FIRST_POSITION, "--depth", "1"), "draughts"),
])
def test_perft_refuses_bad_input_and_prints_no_count(arguments, named):
    outcome = arbiter("perft", *arguments)
    assert_refused(outcome, named)
    assert outcome.stdout == ""


def test_replay_names_a_bad_game_and_goes_on_to_the_next(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("1. e4 e5 *\n\n1. e4 e5 2. Ke3 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n")
    outcome = arbiter("replay", path, "--tsv")
    assert_refused(outcome, "game 2", "line 3", "Ke3")
    assert [row.split("\t")[:3] for row in outcome.stdout.splitlines()] == [
        ["game", "plies", "end"], ["1", "2", "none"], ["3", "4", "checkmate"]]


@pytest.mark.parametrize("contents", [b"", b"\x00\x01\xfe\xff" * 64, b'[Event "never closed', b"1. e4 {never closed"])
def test_replay_refuses_a_file_that_is_not_pgn(tmp_path, contents):
    (tmp_path / "broken.pgn").write_bytes(contents)
    assert_refused(arbiter("replay", tmp_path / "broken.pgn", "--tsv"))


@pytest.mark.parametrize("contents", [b"", b"hello", b"[]", b"{}", b"null", b'{"version": 1, "game_id": "ab',
                                      b'{"proof": 7}', b"\xff\xfe", b'{"proof":' * 5000], ids=lambda text: text[:30])
def test_verify_refuses_a_file_that_is_not_a_document(tmp_path, contents):
    (tmp_path / "broken.json").write_bytes(contents)
    outcome = arbiter("verify", tmp_path / "broken.json")
    assert outcome.returncode == 1 and outcome.stderr.strip()


def test_verify_refuses_a_key_that_is_not_hex(finished, verify):
    assert_refused(verify(finished.receipt(), "--key", "my-key"), "--key")


@pytest.mark.parametrize("command", ["replay", "verify"])
def test_a_file_that_cannot_be_read_is_named(tmp_path, command):
    for path in (tmp_path / "absent", tmp_path):
        assert_refused(arbiter(command, path), str(path))


def test_an_unknown_command_is_named():
    assert_refused(arbiter("kibitz"), "kibitz")
