"""Taking in files of mail. Each message is dealt with in a transaction of its own, and only ever once."""

from collections.abc import Iterable
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from functools import partial
from typing import Literal

from sqlalchemy import Connection, Row, select

from liquet.desk.mail import waiting
from liquet.desk.mail.sorting import Sorter
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import mail, mail_cases
from liquet.documents.formats.email.messages import Mail, read_mail, split
from liquet.errors import LiquetError, cause_of
from liquet.logic.wording import counted, joined
from liquet.safe_text import plain_name

Outcome = Literal["filed", "waiting", "own", "known", "refused"]
OUTCOMES: dict[Outcome, str] = {
    "filed": "filed",
    "waiting": "waiting for a person",
    "own": "sent by the desk",
    "known": "seen before",
    "refused": "refused",
}
_BEFORE = {
    "filed": "It is already filed.",
    "waiting": "It is still waiting for a person.",
    "own": "The desk sent it.",
    "dismissed": "{} dismissed it.",
}


@dataclass(frozen=True, slots=True)
class Entry:
    place: str  # its file, and its number there
    outcome: Outcome
    why: str
    sender: str = ""
    subject: str = ""
    case: int | None = None
    waiting: int | None = None  # its number among those that wait


def take_in(database: Database, who: str, files: Iterable[tuple[str, bytes | LiquetError]]) -> list[Entry]:
    """One entry for each message, and for each file that is not mail, in the order given."""
    entries: dict[int, Entry] = {}
    read: dict[int, tuple[str, Mail]] = {}
    for name, data in files:
        for place, each in _messages(plain_name(name), data):
            if isinstance(each, Mail):
                read[len(entries) + len(read)] = place, each
            else:
                entries[len(entries) + len(read)] = Entry(place, "refused", f"Cannot read it: {cause_of(each)}.")
    sorter, oldest_first = Sorter(), sorted(read, key=lambda at: _moment(read[at][1]))
    for only_own in (True, False):  # a reply is known by the letter that it follows, wherever that lies
        for at in (each for each in oldest_first if each not in entries):
            if entry := _entry(database, who, sorter, *read[at], only_own=only_own):
                entries[at] = entry
    return [entries[at] for at in sorted(entries)]


def counts_of(entries: list[Entry]) -> dict[Outcome, int]:
    return {outcome: sum(each.outcome == outcome for each in entries) for outcome in OUTCOMES}


def say_counts(entries: list[Entry]) -> str:
    parts = [f"{count:,} {OUTCOMES[outcome]}" for outcome, count in counts_of(entries).items() if count]
    return f"{counted(len(entries), 'message')}: {joined(parts)}." if parts else "There were no messages."


def _messages(name: str, data: bytes | LiquetError) -> list[tuple[str, Mail | LiquetError]]:
    def read(place: str, message: bytes) -> Mail | LiquetError:
        try:
            return read_mail(place, message)
        except LiquetError as error:
            return error

    if isinstance(data, LiquetError):
        return [(name, data)]
    try:
        return [(place, read(place, each)) for place, each in split(name, data)]
    except LiquetError as error:
        return [(name, error)]


def _moment(message: Mail) -> float:
    """One with no date comes last."""
    try:
        return mktime_tz(parts) if (parts := parsedate_tz(message.header("Date"))) else float("inf")
    except (ValueError, OverflowError, IndexError):
        return float("inf")


def _entry(database: Database, who: str, sorter: Sorter, place: str, message: Mail, *, only_own: bool) -> Entry | None:
    entry = partial(Entry, place, sender=message.header("From")[:200], subject=message.header("Subject")[:200])
    try:
        with database.writing(alone=True) as connection:
            if before := _seen_before(connection, message):
                where = {"waiting": before.id} if before.state == "waiting" else {"case": before.case_id}
                return entry("known", _BEFORE[before.state].format(before.who), **where)
            placing = sorter.place(connection, message)
            if only_own and placing.state != "own":
                return None
            if placing.state == "waiting":
                return entry("waiting", placing.why, waiting=waiting.note(connection, who, message, placing))
            [case] = placing.leads
            if placing.state == "filed":
                waiting.add_to_case(connection, who, case, message.name, message.data, placing.why)
            if placing.state != "known":
                waiting.note(connection, who, message, placing)
            return entry(placing.state, placing.why, case=case)
    except LiquetError as error:
        return entry("refused", str(error))


def _seen_before(connection: Connection, message: Mail) -> Row[int, str, str, int | None] | None:
    query = select(mail.c.id, mail.c.state, mail.c.who, mail_cases.c.case_id).outerjoin(mail_cases)
    return connection.execute(query.where(mail.c.digest == message.digest)).first()
