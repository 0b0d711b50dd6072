"""Files arriving: as new cases, or as a reply. What is accepted here is stored and queued in one transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath
from typing import BinaryIO

from sqlalchemy import Connection, insert, select

from liquet import limits
from liquet.desk import schedules
from liquet.desk.cases.case import Case, State, urgency
from liquet.desk.cases.history import digest_of, log
from liquet.desk.jobs import queue
from liquet.desk.reviewing.decisions import no_review
from liquet.desk.storage import texts, word_index
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import cases, files, reviews
from liquet.documents.choose_format import HEAD_BYTES, MAILBOX
from liquet.documents.find import entries, is_clutter, unique_name
from liquet.documents.formats.email.mailboxes import messages_in, threads_of
from liquet.errors import LiquetError
from liquet.logic.wording import joined
from liquet.machine import now
from liquet.safe_text import plain_name
from liquet.schedule.load import SHIPPED, shipped_names

_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Upload:
    path: tuple[str, ...]  # a file's name, after those of its folders
    stream: BinaryIO
    sha256: str
    size: int

    @classmethod
    def of(cls, name: str, stream: BinaryIO) -> "Upload":
        parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")] or ["file"]
        digest, size = sha256(), 0
        while chunk := stream.read(limits.MB):
            digest.update(chunk)
            limits.check_size(size := size + len(chunk), limits.FILE_BYTES, plain_name(parts[-1]))
        return cls(tuple(map(_shortened, parts[-limits.NESTING :])), stream, digest.hexdigest(), size)

    @property
    def data(self) -> bytes:
        self.stream.seek(0)
        return self.stream.read()


@dataclass(frozen=True, slots=True)
class Opened:
    id: int
    name: str
    new: bool  # False where the desk already had these files under this name and schedule


def open_cases(
    database: Database,
    who: str,
    schedule: str,
    uploads: Sequence[Upload],
    *,
    name: str | None = None,
    as_of: date | None = None,
) -> list[Opened]:
    """A file is a case, and so is a folder. With a `name`, all the files are one case."""
    dossiers: list[tuple[str, list[tuple[str, Upload]]]] = []
    folders: dict[str, list[tuple[str, Upload]]] = {}
    for each in _worth_keeping(uploads):
        if name or len(each.path) > 1:
            folders.setdefault(name or each.path[0], []).append(("/".join(each.path[not name :]), each))
        else:
            dossiers += _threads_in(each) or [(PurePosixPath(each.path[0]).stem, [(each.path[0], each)])]
    with database.writing(alone=True) as connection:
        version = schedules.named_or_shipped(connection, who, schedule)
        return [_open(connection, who, version, *each, as_of) for each in (*dossiers, *folders.items())]


def _threads_in(upload: Upload) -> list[tuple[str, list[tuple[str, Upload]]]]:
    """Each is a case, if the file is a mailbox."""
    upload.stream.seek(0)
    threads = threads_of(messages_in(upload.data)) if MAILBOX.match(upload.stream.read(HEAD_BYTES)) else []
    return [
        (
            f"{PurePosixPath(upload.path[0]).stem}-{number}",
            [(f"{at}.eml", Upload.of(f"{at}.eml", BytesIO(each))) for at, each in enumerate(messages, 1)],
        )
        for number, messages in enumerate(threads, 1)
    ]


def add_reply(case: Case, who: str, uploads: Sequence[Upload], reason: str = "") -> None:
    case.refuse_if(State.CONFIRMED)
    earlier = case.files
    held = {each.sha256 for each in earlier}
    if not (fresh := [("/".join(each.path), each) for each in _worth_keeping(uploads) if each.sha256 not in held]):
        raise LiquetError("This case already has those files.")
    if len(earlier) + len(fresh) > limits.FILES:
        raise LiquetError(f"A case cannot have more than {limits.FILES:,} files.")
    names = {each.name for each in earlier}
    added = _store(case.connection, case.id, who, case.last_round + 1, fresh, names)
    case.log(who, "reply_added", f"Added {_listed(added)}", reason, files=added)
    case.enqueue()


def open_renewal(
    connection: Connection, who: str, version: schedules.Version, name: str, uploads: Sequence[Upload], old: Case
) -> Opened:
    """It may have no files yet."""
    named = [("/".join(each.path), each) for each in (_worth_keeping(uploads) if uploads else ())]
    return _open(connection, who, version, name, named, None, old.row["fingerprint"])


def load_examples(database: Database, who: str) -> list[Opened]:
    opened = []
    for name in shipped_names():
        for path in entries(SHIPPED / name / "dossiers"):
            with path.open("rb") as stream:
                opened += open_cases(database, who, name, [Upload.of(path.name, stream)])
    return opened


def _open(
    connection: Connection,
    who: str,
    version: schedules.Version,
    name: str,
    uploads: list[tuple[str, Upload]],
    as_of: date | None,
    *apart_from: str,
) -> Opened:
    hashes = sorted(each.sha256 for _, each in uploads)
    fingerprint = digest_of([version["name"], name, hashes, as_of and as_of.isoformat(), *apart_from])
    if number := connection.scalar(select(cases.c.id).where(cases.c.fingerprint == fingerprint)):
        return Opened(number, name, new=False)
    added = insert(cases).values(
        name=name,
        fingerprint=fingerprint,
        schedule_id=version["id"],
        state=State.QUEUED.value,
        urgency=urgency(State.QUEUED),
        as_of=(as_of or date.today()).isoformat(),
        **dict.fromkeys(("opened_at", "changed_at"), now()),
        **dict.fromkeys(("version", "to_check", "questions"), 0),
    )
    number = connection.execute(added.returning(cases.c.id)).scalar_one()
    connection.execute(insert(reviews).values(case_id=number, review=no_review()))
    stored = _store(connection, number, who, 1, uploads, set())
    summary = f"Opened with {_listed(stored) or 'no files'}"
    log(connection, number, who, "opened", summary, files=stored, schedule=version["sha256"])
    word_index.index(connection, number)
    queue.put(connection, number, version["id"], queue.Task.SCREEN)
    return Opened(number, name, new=True)


def _store(
    connection: Connection, case_id: int, who: str, round_: int, uploads: Iterable[tuple[str, Upload]], taken: set[str]
) -> dict[str, str]:
    """Returns each file's hash, by the name that it was given."""
    stored = {}
    for wanted, upload in uploads:
        name = unique_name(wanted, taken)
        texts.store_original(connection, case_id, upload.sha256, upload.data)
        described = {"name": name, "sha256": upload.sha256, "size": upload.size}
        connection.execute(
            insert(files).values(case_id=case_id, round=round_, added_at=now(), added_by=who, **described)
        )
        stored[name] = upload.sha256
    return stored


def _worth_keeping(uploads: Sequence[Upload]) -> list[Upload]:
    if kept := [each for each in uploads if not any(map(is_clutter, each.path))]:
        return kept
    raise LiquetError("Hidden and temporary files are left out, and there is no other file.")


def _shortened(name: str) -> str:
    """With its ending kept."""
    name = plain_name(name)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 20]}…{name[-19:]}"


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    return joined(names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more files"])
