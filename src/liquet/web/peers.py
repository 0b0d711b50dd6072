"""Whether a connection from this computer was made by the user who runs the desk."""

import os
import platform
import struct
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

Address = tuple[str, int]
_TABLES = Path("/proc/net/tcp"), Path("/proc/net/tcp6")
_TRIES = 3  # a table that changes while it is read may skip a row


def is_own(client: Address | None, server: Address) -> bool:
    """Root counts as that user. So does everybody, on a system that does not say who owns a socket."""
    if not client:  # it has gone already
        return False
    theirs, ours, is_listed = _spellings(client), _spellings(server), False
    for _ in range(_TRIES):
        for local, remote, user, inode in _sockets():
            if local in theirs and remote in ours:
                return inode != "0" and int(user) in (0, os.geteuid())  # a closed socket is listed as root's
            is_listed |= local in ours
    return not is_listed or "microsoft" in platform.release().lower()  # under WSL, Windows' own sockets are not listed


def _sockets() -> Iterator[tuple[str, str, str, str]]:
    for table in _TABLES:
        with suppress(FileNotFoundError, PermissionError), table.open() as rows:
            yield from ((row[1], row[2], row[7], row[9]) for row in map(str.split, rows))


def _spellings(address: Address) -> set[str]:
    """As the tables write it. An IPv6 socket can connect to an IPv4 address."""
    host, port = ip_address(address[0]), address[1]
    forms = [host, ip_address(f"::ffff:{host}")] if host.version == 4 else [host]
    return {"".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", e.packed)) + f":{port:04X}" for e in forms}
