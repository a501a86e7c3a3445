"""A player's device: it keeps its seed, and checks the draw as docs/fairness.md tells it to."""

import contextlib
import secrets
import uuid
from concurrent.futures import ThreadPoolExecutor

from harness import verifier
from harness.client import Client, as_json

POOL = "standard 180+2 0"
STAKED_POOL = "standard 180+2 100"


class Player(Client):
    def __init__(self, channel, token=None):
        """A new guest, or with a token another device of the same player."""
        super().__init__(channel, token)
        if not token:
            self.token = self.call("CreateGuest").token
        me = self.call("GetMe").player
        self.player_id = me.player_id
        self.username = me.username
        self.seed = None
        self.game_id = None

    @contextlib.contextmanager
    def present(self):
        """Keeps a stream alive in the background, as a real device always does."""
        with ThreadPoolExecutor(1) as background, self.stream("WatchLobby") as updates:
            next(updates)
            background.submit(list, updates)
            yield self

    def fresh_commitment(self):
        self.seed = secrets.token_bytes(32)
        return verifier.commit(self.seed).hex()

    def join(self, pool=POOL):
        self.pool = pool
        return self.call("JoinQueue", pool=pool, seed_commitment=self.fresh_commitment()).lobby

    def find_game(self):
        with self.stream("WatchLobby") as updates:
            self.game_id = next(update.lobby.game_id for update in updates if update.lobby.game_id)
        return self.game_id

    def events(self, **resume):
        """The game's events, to the end of the stream."""
        with self.stream("WatchGame", game_id=self.game_id, **resume) as responses:
            yield from (response.event for response in responses if response.HasField("event"))

    def wait_for(self, kind):
        """What the first event of that kind says."""
        return next(getattr(event, kind) for event in self.events() if event.WhichOneof("kind") == kind)

    def command(self, name, **fields):
        return self.call(name, **{"game_id": self.game_id, "request_id": uuid.uuid4().hex} | fields)

    def reveal(self):
        paired = self.wait_for("paired")
        verifier.check_offer(as_json(paired.offer))
        seat = paired.offer.seats[paired.seat]
        assert (paired.offer.game_id, paired.offer.terms) == (self.game_id, self.pool)
        assert seat.commitment == verifier.commit(self.seed).hex()
        assert seat.tag == verifier.seat_tag(bytes.fromhex(paired.salt), self.username).hex()
        self.command("RevealSeed", seed=self.seed.hex(), offer_hash=paired.offer.offer_hash)

    def is_white(self):
        """Redoes the draw, rather than take the server's word for it."""
        paired, drawn = self.wait_for("paired"), self.wait_for("colours_drawn")
        offer = as_json(paired.offer)
        verifier.check_seeds(offer, drawn.server_seed, drawn.seeds)
        return verifier.draw_hash(offer, drawn.server_seed, drawn.seeds)[0] & 1 == paired.seat
