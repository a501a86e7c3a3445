"""A setting comes from a flag or from the environment, and a bad one is refused by name."""

from pathlib import Path

import pytest

from harness import connect
from harness.processes import arbiter


def pools_of(server):
    return [pool["name"] for pool in connect.post(server.port, "ListPools", {}).ok()["pools"]]


def test_a_variable_sets_what_a_flag_does(start_up):
    assert pools_of(start_up(ARBITER_POOLS="standard 60+1 0")) == ["standard 60+1 0"]


def test_a_flag_overrides_a_variable(start_up):
    server = start_up("--pools", "standard 30+0 0", ARBITER_POOLS="standard 60+1 0")
    assert pools_of(server) == ["standard 30+0 0"]


@pytest.mark.parametrize("flag, value", [
    ("--port", "70000"),
    ("--reveal-time", "soon"),
    ("--pools", "standard quick"),
    ("--pools", "draughts 180+2 0"),
    ("--log-level", "loud"),
    ("--ready-delay-min", "60s"),
])
def test_a_bad_setting_is_named_and_nothing_starts(tmp_path, flag, value):
    flags = {"--data": tmp_path / "data", "--port": 0} | {flag: value}
    outcome = arbiter("up", *(word for pair in flags.items() for word in pair))
    assert outcome.returncode in (1, 2) and flag.lstrip("-") in outcome.stderr
    assert not (tmp_path / "data").exists()


def test_the_manual_lists_the_settings_as_they_are():
    tables = arbiter("settings").stdout
    assert "`reveal-time`" in tables
    assert (Path(__file__).parents[2] / "docs" / "settings.md").read_text().endswith(tables)
