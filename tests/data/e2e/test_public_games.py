"""Three hundred real games, played at once through the public API."""

from collections import Counter

import pytest
from public_data import DATA, expected_rows

from harness.demo import run_demo

GAMES = DATA / "games.pgn"


@pytest.mark.parametrize("deployment", ["server", "apart"])
def test_the_demo_finishes_and_verifies_every_game(request, deployment, tmp_path):
    platform = request.getfixturevalue(deployment)
    receipts = run_demo(tmp_path / "out", GAMES, "--server", platform.grpc_address, timeout=300)
    # A game with no automatic end is resigned or agreed.
    played = Counter(
        (len(receipt["moves"]), "none" if receipt["reason"] in ("resignation", "agreement") else receipt["reason"])
        for receipt in receipts)
    assert played == Counter((int(row["plies"]), row["end"]) for row in expected_rows(GAMES))
