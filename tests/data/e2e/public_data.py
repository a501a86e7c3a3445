"""The public test data, read in place."""

import csv
import os
from pathlib import Path

assert "ARBITER_TEST_DATA" in os.environ, "set ARBITER_TEST_DATA to the folder that holds perft.epd"
DATA = Path(os.environ["ARBITER_TEST_DATA"])


def expected_rows(pgn):
    with open(pgn.with_suffix(".expected.tsv"), newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))
