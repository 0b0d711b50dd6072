"""A line for every call, written before it is made. The daily cap counts these lines, so it holds across processes."""

import json
import os
import secrets
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from liquet.models.llm.messages import CallFailed


class CallLog:
    def __init__(self, home: Path, daily_cap: int) -> None:
        self._home, self._cap = home, daily_cap

    def open_call(self, **about: object) -> str:
        call = secrets.token_hex(6)
        try:
            self._write({"event": "call", "call": call, **about}, self._cap)
        except OSError as error:
            raise CallFailed(f"no call was made, since the ledger in {self._home} cannot be written") from error
        return call

    def close_call(self, call: str, **outcome: object) -> None:
        try:
            self._write({"event": "end", "call": call, **outcome}, None)
        except OSError:
            return  # the reply is paid for, and must not be lost with the line

    def _write(self, entry: dict[str, object], cap: int | None) -> None:
        now, folder = datetime.now(UTC), self._home / "ledger"
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "lock"), (folder / f"{now:%Y-%m-%d}.jsonl").open("a+b") as day:
            day.seek(0)
            if cap is not None and day.read().count(b'{"event": "call"') >= cap:
                raise CallFailed(f"the daily cap of {cap:,} calls is reached (LIQUET_DAILY_CAP)")
            day.write(json.dumps(entry | {"at": now.isoformat(timespec="seconds")}).encode() + b"\n")
            day.flush()
            os.fsync(day.fileno())
