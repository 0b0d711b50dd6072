"""The letter that tells a filer the outcome of a confirmed case."""

from datetime import date
from importlib import import_module
from typing import Any, Literal

from liquet.archive.api import Archive, snapshot_of
from liquet.desk.cases.case import Case, State
from liquet.desk.cases.intake import Upload
from liquet.desk.cases.workflow import confirmed_records
from liquet.desk.letters import questions, template
from liquet.desk.letters.addresses import addressee, checked_addresses
from liquet.desk.letters.letter import Letter
from liquet.desk.letters.reasons import Reasons, outcome_of
from liquet.desk.letters.references import reference_of
from liquet.desk.letters.sent import DECISION, Kept, keep, sent_letters
from liquet.desk.reviewing.corrections import counting_documents
from liquet.errors import Conflict, LiquetError
from liquet.logic.wording import say_day
from liquet.screening.cited_rules import cited_rules, without_closed
from liquet.screening.open_totals import left_open_by_others
from liquet.screening.output.rounding import Rounding
from liquet.screening.record import Cited, RecordTotal

Format = Literal["pdf", "docx", "eml"]
_WRITERS = {"pdf": "pdf", "docx": "word", "eml": "email_draft"}  # each is imported only when needed


def confirmation_of(case: Case) -> int:
    """How many times the case has been confirmed. Raises unless it is confirmed now."""
    if case.state is not State.CONFIRMED:
        raise Conflict("This case is not confirmed, so it has no decision to send.")
    return len(confirmed_records(case.connection, case.id))


def draft(case: Case, who: str, archive: Archive | None) -> Letter:
    """With no archive to say what is restricted now, it quotes none of the rules' words."""
    confirmation = confirmation_of(case)
    record = case.screened() | {"cited": _cited(case, archive) if archive else []}
    waiting, short = left_open_by_others(case.schedule, record), Rounding(case.schedule, record)
    record |= {"totals": _totals(case)}
    said = Reasons(case.schedule, record, counting_documents(case), waiting)
    earlier = [each.at for each in sent_letters(case) if each.confirmation not in (None, confirmation)]
    replaced = earlier and say_day(date.fromisoformat(earlier[-1][:10]))
    values = {
        "date": say_day(date.today()),
        "filing": case.name,
        "reference": reference_of(case),
        "reviewer": who,
        "replaces": f"This letter replaces the decision that we sent on {replaced}." if replaced else "",
        "outcome": said.outcome(),
        "term": said.term(),
        "obligations": said.obligations(),
        "reasons": short(said.reasons()),
        "questions": said.questions(),
        "differences": short(said.differences()),
        "provisions": said.provisions(),
    }
    wording = template.template_of(case.connection, case.schedule_version["name"])
    return _letter(case, template.filled(wording, outcome_of(record), values))


def edited(case: Case, text: str, to: str | None) -> Letter:
    confirmation_of(case)
    return questions.edited(_letter(case, text), text, to)


def name_for(case: Case) -> str:
    return f"Decision {reference_of(case)}"


def written(letter: Letter, form: Format) -> bytes:
    data: bytes = import_module(f"liquet.desk.letters.{_WRITERS[form]}").write(letter)
    return data


def record_sent(case: Case, who: str, letter: Letter, form: Format, confirmation: int | None = None) -> None:
    """`confirmation` is the one that the letter was drafted for."""
    kept = keep(case, f"{name_for(case)}.{form}", written(letter, form))
    _log(case, who, kept, letter.to, confirmation, letter.text)


def record_file(case: Case, who: str, upload: Upload, to: str | None = None, confirmation: int | None = None) -> None:
    """For a letter that was finished elsewhere, as by signing it."""
    if not upload.size:
        raise LiquetError(f"{upload.path[-1]} is empty.")
    to = addressee(case) if to is None else checked_addresses(to)
    _log(case, who, keep(case, upload.path[-1], upload.data), to, confirmation)


def _cited(case: Case, archive: Archive) -> list[Cited]:
    """The rules' words as the record has them, or as they are now if it was screened without the archive."""
    recorded, snapshot = case.screened().get("cited"), snapshot_of(archive)
    return without_closed(recorded, snapshot) if recorded else cited_rules(case.schedule, snapshot)


def _totals(case: Case) -> list[RecordTotal]:
    """With only the filer's own filings. One that counted at the confirmation may have proved to be another's since."""
    record, told = case.screened(), []
    if not record.get("totals"):
        return []
    for then, now in zip(record["totals"], case.decided(record)["totals"], strict=True):
        own = [each for each in then["others"] if each["sure"]]
        still_own = all(own.count(each) <= now["others"].count(each) for each in own)
        told.append(then | {"others": own if still_own else [], "text": ""})
    return told


def _log(case: Case, who: str, kept: Kept, to: str, confirmation: int | None, text: str = "") -> None:
    if confirmation not in (None, current := confirmation_of(case)):
        raise Conflict("The case was confirmed again after this letter was drafted. Draft it again.")
    about: dict[str, Any] = {"kept": kept, "to": to, "confirmation": current}
    about |= {"round": case.last_round, "asked": questions.asked_in(case, text)}  # for a reply, if it is reopened
    about |= {"letter": text} if text else {}
    case.log(who, DECISION, f"Sent the decision, as {kept['name']}", **about)


def _letter(case: Case, text: str) -> Letter:
    reference = reference_of(case)
    return Letter(addressee(case), f"The outcome of your filing {case.name} [{reference}]", text, reference)
