"""Finding free loopback ports for servers whose addresses must be known before they start."""

import contextlib
import random
import socket

HOST = "127.0.0.1"


def listener(port):
    return socket.create_server((HOST, port))


def free_ports(count):
    """The first of `count` consecutive free ports. They lie below those that Linux gives outgoing connections."""
    for first in random.sample(range(20000, 32000), 100):
        with contextlib.suppress(OSError), contextlib.ExitStack() as held:
            for port in range(first, first + count):
                held.enter_context(listener(port))
            return first
    raise AssertionError(f"found no {count} free ports in a row")
