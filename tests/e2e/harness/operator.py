"""The operator's side of a platform."""

import uuid

from harness.client import Client
from harness.player import Player

ADMIN_PACKAGE = "arbiter.admin.v1"


def unique():
    """Good as a user id, a username or a reference."""
    return uuid.uuid4().hex[:16]


class Operator(Client):
    def __init__(self, server):
        super().__init__(server.channel(server.operator_port), server.credential("operator"), ADMIN_PACKAGE)
        self.server = server
        self.users = []

    def user(self, credits=0, verified=True):
        """A new player from the operator's own sign-in."""
        user_id = unique()
        player = Player(self.server.channel(), self.call("IssueToken", user_id=user_id).token)
        player.user_id = user_id
        self.users.append(player)
        if verified:
            self.call("Verify", player=player.username)
        if credits:
            self.call("Deposit", player=player.username, amount=credits, reference=unique())
        return player

    def wallet(self, player):
        """The balance and the held stake."""
        wallet = self.call("GetPlayer", player=player.username).wallet
        return wallet.balance, wallet.held

    def books(self):
        """All the platform's credits, and the house's share of them."""
        status = self.call("GetStatus")
        return status.credits, status.house
