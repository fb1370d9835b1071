"""Which user of this computer is on the other end of a connection."""

import os
import sys
from pathlib import Path

SOCKET_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))


def is_another_user(peer_port: int, own_port: int) -> bool:
    """Linux shows everyone the command line that opens a link in a browser, but also shows who owns each socket."""
    if sys.platform != "linux":
        return False
    for table in filter(Path.exists, SOCKET_TABLES):
        for row in table.read_text().splitlines()[1:]:
            _, local, remote, _, _, _, _, owner, *_ = row.split()
            is_peer = local.endswith(f":{peer_port:04X}") and remote.endswith(f":{own_port:04X}")
            # Root can read the data folder anyway, and relays Windows browsers under WSL.
            if is_peer and int(owner) not in (0, os.getuid()):
                return True
    return False
