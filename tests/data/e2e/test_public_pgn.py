"""Every public PGN file replays to the rows that come with it."""

import pytest
from public_data import DATA, expected_rows

from harness.processes import arbiter

pytestmark = pytest.mark.parametrize("pgn", sorted(DATA.rglob("*.pgn")), ids=lambda path: path.name)


def test_replay_prints_the_expected_table(pgn):
    outcome = arbiter("replay", pgn, "--tsv")
    assert (outcome.returncode, outcome.stderr) == (0, "")
    assert outcome.stdout == pgn.with_suffix(".expected.tsv").read_text()


def test_check_pgn_gives_the_expected_rows(anyone, pgn):
    games = anyone.call("CheckPgn", pgn=pgn.read_text(encoding="utf-8", errors="replace")).games
    assert [(game.valid, game.plies, game.end, game.fen) for game in games] == [
        (True, int(row["plies"]), row["end"], row["fen"]) for row in expected_rows(pgn)]
