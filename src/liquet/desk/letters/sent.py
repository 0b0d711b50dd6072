"""What went to a filer. The history has each letter's text, and the hash of the file that is kept with it."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, TypedDict

from liquet.desk.cases.case import Case
from liquet.desk.cases.history import events_of
from liquet.desk.storage import texts
from liquet.errors import NotFound

QUESTIONS, DECISION = "letter_sent", "decision_sent"  # kinds of event


class Kept(TypedDict):
    name: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Sent:
    number: int  # among the case's, from 1
    kind: Literal["questions", "decision"]
    at: str
    who: str
    to: str
    text: str  # empty for a file that was made elsewhere
    file: Kept | None  # the decision, or the form that went with the questions
    confirmation: int | None  # that a decision tells of, from 1


def keep(case: Case, name: str, data: bytes) -> Kept:
    digest = sha256(data).hexdigest()
    texts.store_original(case.connection, case.id, digest, data)
    return Kept(name=name, sha256=digest)


def sent_letters(case: Case) -> list[Sent]:
    """The oldest first."""
    return [
        Sent(
            number,
            "decision" if event["kind"] == DECISION else "questions",
            event["at"],
            event["who"],
            event["detail"].get("to", ""),
            event["detail"].get("letter", ""),
            event["detail"].get("kept"),
            event["detail"].get("confirmation"),
        )
        for number, event in enumerate(events_of(case.connection, case.id, kind=(QUESTIONS, DECISION)), 1)
    ]


def sent_file(case: Case, number: int) -> tuple[str, bytes]:
    """Its name and its bytes. A letter that has no file gives its text."""
    if not (letter := next((each for each in sent_letters(case) if each.number == number), None)):
        raise NotFound(f"Case {case.id} has no sent letter {number}.")
    if not letter.file:
        return "letter.txt", f"{letter.text}\n".encode()
    return letter.file["name"], texts.original(case.connection, case.id, letter.file["sha256"])
