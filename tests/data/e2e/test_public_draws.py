"""Every public draw vector holds, in each verifier."""

import json

import pytest
from public_data import DATA

from harness import connect, verifier

pytestmark = pytest.mark.parametrize("vector", json.loads((DATA / "draw-vectors.json").read_text()),
                                     ids=lambda vector: vector["proof"]["game_id"])


def test_the_command_accepts_the_proof_and_its_key(verify, vector):
    outcome = verify(vector["proof"], "--key", vector["proof"]["public_key"])
    assert outcome.returncode == 0, outcome.stderr


def test_the_server_accepts_the_proof_but_not_as_its_own(server, vector):
    assert connect.post(server.port, "VerifyDraw", {"proof": vector["proof"]}).ok() == {
        "valid": True, "signed_by_this_server": False}


def test_the_second_verifier_gets_the_same_draw_and_dice(vector):
    proof = vector["proof"]
    assert verifier.failing_step("proof", proof) is None
    assert verifier.draw_hash_of(proof).hex() == vector["draw_hash"]
    for sides in (20, 8):
        rolls = vector[f"first_d{sides}"]
        assert [verifier.roll(proof, n, sides) for n in range(len(rolls))] == rolls
