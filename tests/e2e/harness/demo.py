"""Running `arbiter demo` and checking what it leaves."""

import json

from harness import verifier
from harness.processes import PATIENCE, arbiter


def run_demo(out, *arguments, timeout=PATIENCE, **variables):
    """Gives the receipts, having checked each with the second verifier and the summary against them all."""
    outcome = arbiter("demo", *arguments, "--out", out, "--json", timeout=timeout, **variables)
    assert outcome.returncode == 0, outcome.stderr
    receipts = [json.loads(path.read_text()) for path in out.glob("*.json")]
    assert receipts and [verifier.failing_step("receipt", receipt) for receipt in receipts] == [None] * len(receipts)
    assert json.loads(outcome.stdout) == {
        "games": len(receipts), "finished": len(receipts), "verified": len(receipts),
        "moves": sum(len(receipt["moves"]) for receipt in receipts)}
    return receipts
