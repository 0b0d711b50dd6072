"""Messages that wait for a person, who files or dismisses each."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from io import BytesIO
from typing import Any, TypedDict, cast

from sqlalchemy import Connection, delete, func, insert, null, select, update

from liquet.desk.cases.case import Case
from liquet.desk.cases.history import log
from liquet.desk.cases.intake import Upload, add_reply
from liquet.desk.mail.sorting import LEADS, Lead, Placing
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import cases, mail, mail_cases
from liquet.documents.formats.email.messages import Mail
from liquet.errors import Conflict, NotFound
from liquet.logic.wording import counted
from liquet.machine import now

_SHOWN = 2000  # characters of a message's own words


class Shown(TypedDict):
    name: str
    sender: str
    subject: str
    date: str
    text: str
    attachments: list[str]
    why: str


class Likely(TypedDict):
    id: int
    name: str
    state: str
    why: str


class Waiting(Shown):
    id: int
    dropped_at: str
    dropped_by: str
    likely: list[Likely]


def note(connection: Connection, who: str, message: Mail, placing: Placing) -> int:
    about = {"digest": message.digest, "message_id": message.id, "sender": message.sender, "at": now(), "who": who}
    added = insert(mail).values(state=placing.state, recipients=message.addresses("To"), **about)
    if placing.state == "waiting":
        shown = Shown(
            name=message.name,
            sender=message.header("From")[:200],
            subject=message.header("Subject")[:300],
            date=message.header("Date")[:60],
            text=message.own_words[:_SHOWN] + "…" * (len(message.own_words) > _SHOWN),
            attachments=[name[:200] for name, _ in message.attachments[:50]],
            why=placing.why,
        )
        added = added.values(shown=shown, data=b64encode(message.data).decode())
    number: int = connection.execute(added.returning(mail.c.id)).scalar_one()
    _link(connection, number, placing.leads)
    return number


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(mail.c.state == "waiting")) or 0


def listed(connection: Connection, limit: int | None = None, offset: int = 0) -> list[Waiting]:
    """Those that may be for a case come first."""
    has_leads = select(mail_cases).where(mail_cases.c.mail_id == mail.c.id).exists()
    query = select(mail.c.id, mail.c.at, mail.c.who, mail.c.shown).where(mail.c.state == "waiting")
    rows = connection.execute(query.order_by(has_leads.desc(), mail.c.id).limit(limit).offset(offset)).all()
    return [
        cast(
            Waiting,
            {"id": e.id, "dropped_at": e.at, "dropped_by": e.who, **e.shown, "likely": _likely(connection, e.id)},
        )
        for e in rows
    ]


def original(connection: Connection, number: int) -> tuple[str, bytes]:
    name = _waiting(connection, number)["name"]
    return name, b64decode(connection.scalar(select(mail.c.data).filter_by(id=number)) or "")


def file(database: Database, who: str, number: int, case: int, reason: str = "") -> None:
    with database.writing(alone=True) as connection:
        add_to_case(connection, who, case, *original(connection, number), reason or "Filed from the waiting mail.")
        _stop_waiting(connection, who, number, state="filed")
        _link(connection, number, {case: "thread"})


def dismiss(database: Database, who: str, numbers: list[int], reason: str = "") -> None:
    """Only a hash of each is kept, so that it does not come back with the next drop."""
    numbers = list(dict.fromkeys(numbers))
    with database.writing(alone=True) as connection:
        for number in numbers:
            _waiting(connection, number)
            _stop_waiting(connection, who, number, state="dismissed", message_id="", sender="", recipients=[])
        summary = f"Dismissed {counted(len(numbers), 'waiting message')}"
        log(connection, None, who, "mail_dismissed", summary, reason, messages=numbers)
    database.forget_deleted()


def add_to_case(connection: Connection, who: str, number: int, name: str, data: bytes, why: str) -> None:
    case = Case(connection, number, lock=True)
    add_reply(case, who, [Upload.of(name.lstrip(".~$"), BytesIO(data))], why)
    case.save()


def _waiting(connection: Connection, number: int) -> Shown:
    if not (row := connection.execute(select(mail.c.state, mail.c.who, mail.c.shown).filter_by(id=number)).first()):
        raise NotFound(f"There is no message {number}.")
    if row.state != "waiting":
        raise Conflict(f"Message {number} is not waiting. {row.who} has dealt with it.")
    return cast(Shown, row.shown)


def _stop_waiting(connection: Connection, who: str, number: int, **values: Any) -> None:
    connection.execute(update(mail).filter_by(id=number).values(at=now(), who=who, shown=null(), data=None, **values))
    connection.execute(delete(mail_cases).filter_by(mail_id=number))


def _link(connection: Connection, number: int, leads: Mapping[int, Lead]) -> None:
    for case, lead in leads.items():
        connection.execute(insert(mail_cases).values(mail_id=number, case_id=case, lead=lead))


def _likely(connection: Connection, number: int) -> list[Likely]:
    query = select(cases.c.id, cases.c.name, cases.c.state, mail_cases.c.lead).join(mail_cases)
    rows = connection.execute(query.where(mail_cases.c.mail_id == number))
    ranked = sorted(rows, key=lambda row: (list(LEADS).index(row.lead), row.state != "awaiting_filer", -row.id))
    return [Likely(id=row.id, name=row.name, state=row.state, why=LEADS[row.lead]) for row in ranked]
