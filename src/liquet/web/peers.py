"""Whether a connection from this computer was made by the user who runs the desk."""

import os
import platform
import struct
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil

Address = tuple[str, int]
_TABLES = Path("/proc/net/tcp"), Path("/proc/net/tcp6")
_TRIES = 3  # a table that changes while it is read may skip a row
_callers: set[int] = set()  # the processes that have connected before, which are asked first


def is_own(client: Address | None, server: Address) -> bool:
    """False unless the system shows that it is."""
    if not client:  # it has gone already
        return False
    theirs, ours = _spellings(client), _spellings(server)
    listed = _is_listed_as_own(theirs, ours)
    return _is_held_by_own_process(theirs, ours) if listed is None else listed


def _is_listed_as_own(theirs: set[Address], ours: set[Address]) -> bool | None:
    """Linux's tables name the user even of a process that hides its sockets, as an SSH tunnel does."""
    locals_, remotes = ({_as_listed(each) for each in end} for end in (theirs, ours))
    for _ in range(_TRIES):
        for local, remote, user, inode in _sockets():
            if local in locals_ and remote in remotes:
                return inode != "0" and _is_trusted(int(user))  # a closed socket is listed as root's
    return None


def _is_trusted(user: int) -> bool:
    """Root can read the desk anyway. But under WSL, it passes on the connections of every Windows user."""
    return "microsoft" not in platform.release().lower() if user == 0 else user == os.geteuid()


def _is_held_by_own_process(theirs: set[Address], ours: set[Address]) -> bool:
    """One process at a time, since macOS lists the whole system's connections only for root."""
    user = psutil.Process().username()
    for pid in sorted(psutil.pids(), key=lambda each: (each not in _callers, -each)):
        with suppress(psutil.Error, OSError):  # it has ended, or is not ours to look at
            process = psutil.Process(pid)
            held = process.net_connections("tcp") if process.username() == user else []
            if any(each.laddr in theirs and each.raddr in ours for each in held):
                _callers.add(pid)
                return True
    return False


def _sockets() -> Iterator[tuple[str, str, str, str]]:
    for table in _TABLES:
        with suppress(FileNotFoundError, PermissionError), table.open() as rows:
            yield from ((row[1], row[2], row[7], row[9]) for row in map(str.split, rows))


def _spellings(address: Address) -> set[Address]:
    """An IPv6 socket can connect to an IPv4 address."""
    host, port = address
    return {(host, port), (f"::ffff:{host}", port)} if ip_address(host).version == 4 else {(host, port)}


def _as_listed(address: Address) -> str:
    host, port = address
    return "".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", ip_address(host).packed)) + f":{port:04X}"
