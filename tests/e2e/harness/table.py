"""Two players taken through a game together."""

import contextlib

from harness import connect
from harness.player import POOL, STAKED_POOL, Player

SCHOLARS_MATE = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"


class Table:
    def __init__(self, server, pool=POOL, players=None):
        """Pairs two players, or two new guests. Nobody else may be waiting in the pool."""
        self.server = server
        self.players = players or [Player(server.channel()), Player(server.channel())]
        for player in self.players:
            player.join(pool)
        self.game_id, other = (player.find_game() for player in self.players)
        assert self.game_id == other
        self.plies = 0

    @classmethod
    def staked(cls, operator):
        """Between two of the operator's users, who have the stake of 100 and no more."""
        return cls(operator.server, STAKED_POOL, [operator.user(credits=100), operator.user(credits=100)])

    @classmethod
    @contextlib.contextmanager
    def attended(cls, server):
        """Between guests who are present throughout, so that no `away` comes among the game's events."""
        with Player(server.channel()).present() as one, Player(server.channel()).present() as other:
            yield cls(server, players=[one, other])

    def draw_colours(self):
        for player in self.players:
            player.reveal()
        [self.white] = [player for player in self.players if player.is_white()]
        [self.black] = [player for player in self.players if player is not self.white]
        return self

    def play(self, moves):
        for move in moves.split():
            self.plies += 1
            (self.white if self.plies % 2 else self.black).command("MakeMove", ply=self.plies, move=move)
        return self

    def receipt(self):
        """Waits for the game to settle, and gives its receipt as the server writes it in JSON."""
        return self._record("GetReceipt")["receipt"]

    def abort_record(self):
        return self._record("GetAbortRecord")["abort_record"]

    def _record(self, method):
        self.players[0].wait_for("settled")
        return connect.post(self.server.port, method, {"game_id": self.game_id}).ok()
