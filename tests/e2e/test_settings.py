"""A setting comes from a flag, the environment or a file, and a bad one is refused by name."""

from pathlib import Path

import pytest

from harness import connect
from harness.operator import Operator
from harness.processes import arbiter


def pools_of(server):
    return [pool["name"] for pool in connect.post(server.port, "ListPools", {}).ok()["pools"]]


def test_a_variable_sets_what_a_flag_does(start_up):
    assert pools_of(start_up(ARBITER_POOLS="standard 60+1 0")) == ["standard 60+1 0"]


def test_a_flag_overrides_a_variable(start_up):
    server = start_up("--pools", "standard 30+0 0", ARBITER_POOLS="standard 60+1 0")
    assert pools_of(server) == ["standard 30+0 0"]


def test_a_file_sets_what_no_variable_or_flag_does(start_up, tmp_path):
    (tmp_path / "site.toml").write_text("""
        pools = ["standard 60+1 0", "standard 60+1 25"]
        guests = false
        welcome_grant = 1
        stake-levels = "25:3"
        redis = "127.0.0.1:1"  # of `arbiter serve`, which may share the file
    """)
    server = start_up("--config", tmp_path / "site.toml", "--welcome-grant", 7, ARBITER_STAKE_LEVELS="25:2")
    pools = connect.post(server.port, "ListPools", {}).ok()["pools"]
    assert [(pool["name"], pool["level"]) for pool in pools] == [("standard 60+1 0", 1), ("standard 60+1 25", 2)]
    assert connect.post(server.port, "CreateGuest", {}).refusal()[2] == "SIGN_UP_CLOSED"
    assert Operator(server).user().call("GetMe").wallet.balance == 7


@pytest.mark.parametrize("flags, variables, file, named", [
    (("--reveal-tme", "5s"), {}, "", ["--reveal-tme", "the nearest is --reveal-time"]),
    ((), {"ARBITER_AWAY_TME": "5s"}, "", ["ARBITER_AWAY_TME", "the nearest is ARBITER_AWAY_TIME"]),
    ((), {}, "guests = false\nwelcome-grnat = 0", ["site.toml", ":2", "welcome-grnat", "the nearest is welcome-grant"]),
    ((), {}, "cooldown = 5m", ["site.toml", ":1", "cooldown", "quotes"]),
    ((), {}, "[pairing]\nrange-max = 100", ["pairing", "section"]),
    (("--range-max", 100), {}, "range-start = 101", ["range-start", "range-max"]),
    ((), {"ARBITER_HEARTBEAT": "5s"}, "", ["heartbeat", "stream-lease"]),
], ids=["flag", "variable", "key", "syntax", "section", "ranges", "heartbeat"])
def test_an_unknown_or_contradictory_setting_is_named_and_nothing_starts(tmp_path, flags, variables, file, named):
    (tmp_path / "site.toml").write_text(file)
    outcome = arbiter("up", "--data", tmp_path / "data", "--port", 0, "--config", tmp_path / "site.toml", *flags,
                      **variables)
    assert outcome.returncode in (1, 2) and all(words in outcome.stderr for words in named), outcome.stderr
    assert not (tmp_path / "data").exists()


def test_the_variable_for_a_players_password_is_no_unknown_setting(start_up):
    assert pools_of(start_up(ARBITER_PASSWORD="for arbiter play"))


@pytest.mark.parametrize("flag, value", [
    ("--port", "70000"),
    ("--reveal-time", "soon"),
    ("--pools", "standard quick"),
    ("--pools", "draughts 180+2 0"),
    ("--log-level", "loud"),
    ("--ready-delay-min", "60s"),
    ("--meetings-short", "20"),
    ("--stake-levels", "500:9"),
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
