"""What the end-to-end tests share: servers to start, clients to call them with, and a second verifier."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

# The tests fork only to exec, which gRPC's fork handlers do nothing for but warn. It reads this on import.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
