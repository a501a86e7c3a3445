"""Bad input is refused with a reason of its own, and no credit moves."""

import contextlib

import pytest

from harness import connect
from harness.client import refused
from harness.operator import Operator, unique
from harness.player import STAKED_POOL
from harness.processes import wait_until
from harness.table import Table

MOST_CREDITS = 2**53 - 1


@contextlib.contextmanager
def refused_for_free(reason, operator, *players):
    def credits():
        return operator.books(), [operator.wallet(player) for player in players]

    before = credits()
    with refused(reason):
        yield
    assert credits() == before


@pytest.mark.parametrize("credits, verified, pool, reason", [
    (99, True, STAKED_POOL, "NOT_ENOUGH_CREDITS"),
    (100, False, STAKED_POOL, "NOT_VERIFIED"),
    (500, True, "standard 180+2 500", "LEVEL_TOO_LOW"),
])
def test_a_stake_that_the_player_cannot_put_up_gives_no_ticket(operator, credits, verified, pool, reason):
    user = operator.user(credits, verified)
    with refused_for_free(reason, operator, user):
        user.join(pool)
    assert not user.call("GetLobby").lobby.HasField("ticket")


@pytest.mark.parametrize("method, amount, reason", [
    ("Deposit", 2**63 - 1, "AMOUNT_TOO_LARGE"),
    ("Withdraw", 2**63 - 1, "AMOUNT_TOO_LARGE"),
    # Allowed by itself, but not on top of the credits that are there.
    ("Deposit", MOST_CREDITS, "AMOUNT_TOO_LARGE"),
    ("Deposit", 0, "BAD_REQUEST"),
    ("Withdraw", -2**63, "BAD_REQUEST"),
])
def test_an_amount_out_of_range_is_refused(operator, method, amount, reason):
    user = operator.user(credits=1)
    with refused_for_free(reason, operator, user):
        operator.call(method, player=user.username, amount=amount, reference=unique())


def test_a_reference_cannot_be_reused_with_another_amount_player_or_direction(operator):
    user, other = operator.user(), operator.user()
    transfer = {"player": user.username, "amount": 50, "reference": unique()}
    operator.call("Deposit", **transfer)
    for method, change in (("Deposit", {"amount": 51}), ("Deposit", {"player": other.username}), ("Withdraw", {})):
        with refused_for_free("REQUEST_ID_REUSED", operator, user, other):
            operator.call(method, **transfer | change)


def test_a_moves_request_id_cannot_be_reused_to_resign(operator):
    game = Table.staked(operator).draw_colours().play("e4 e5")
    game.white.command("MakeMove", request_id="once", ply=3, move="Nf3")
    with refused_for_free("REQUEST_ID_REUSED", operator, *game.players):
        game.white.command("Resign", request_id="once")


def test_a_held_stake_cannot_be_withdrawn(operator):
    game = Table.staked(operator)
    with refused_for_free("NOT_ENOUGH_CREDITS", operator, *game.players):
        operator.call("Withdraw", player=game.players[0].username, amount=1, reference=unique())


def test_a_stranger_cannot_end_another_players_game(operator):
    game = Table.staked(operator).draw_colours().play("e4 e5")
    stranger = operator.user(credits=100)
    for method in ("Resign", "Abort", "OfferDraw", "AcceptDraw"):
        with refused_for_free("NOT_YOUR_GAME", operator, stranger, *game.players):
            stranger.command(method, game_id=game.game_id)


def test_an_expired_token_can_neither_stake_nor_be_renewed(start_up):
    server = start_up("--token-lifetime", "2s")
    operator = Operator(server)
    user = operator.user()
    wait_until(lambda: connect.post(server.port, "GetLobby", {}, token=user.token).status != 200, "the expiry")
    with refused_for_free("TOKEN_EXPIRED", operator, user):
        user.join(STAKED_POOL)
    with refused("TOKEN_EXPIRED"):
        user.call("RenewToken")
