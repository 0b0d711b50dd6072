"""The letter that asks a filer for what is open, or for a renewal, and the form that it may carry."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from difflib import get_close_matches
from typing import Any, Literal

from liquet.desk.cases.case import Case, State
from liquet.desk.cases.history import events_of
from liquet.desk.cases.workflow import confirmed_records, plan
from liquet.desk.jobs.queue import Task
from liquet.desk.letters import email_draft
from liquet.desk.letters.addresses import addressee, checked_addresses
from liquet.desk.letters.letter import Letter, checked_text
from liquet.desk.letters.references import PLEASE_QUOTE, reference_of
from liquet.desk.letters.sent import DECISION, QUESTIONS, keep
from liquet.errors import LiquetError
from liquet.forms.write import make_form
from liquet.logic.asking import ask
from liquet.logic.wording import say_day
from liquet.reading.replies import numbered_lines
from liquet.screening.record import Record
from liquet.screening.workings import facts_of

FormKind = Literal["pdf", "docx", "html", "none"]
OR_THE_FORM = "If you prefer, fill in the attached form and send that file back."
_HOW_TO_RENEW = (
    "If you wish to renew, please fill in the attached form and send that file back. "
    "A renewal is decided afresh, so please answer even where nothing has changed."
)


def is_for_renewal(case: Case) -> bool:
    return not case.last_round and bool(case.renews)


def usual_form(case: Case) -> FormKind:
    return "pdf" if is_for_renewal(case) else "none"


def draft(case: Case, who: str, form: FormKind | None = None) -> Letter:
    """Its text is empty where there is nothing to ask."""
    reference = reference_of(case)
    if is_for_renewal(case):
        old = Case(case.connection, case.renews or 0)
        subject, opening, parts = f"Renewing your filing {old.name}", _ending(old), [_HOW_TO_RENEW]
    else:
        subject, opening = f"Your filing {case.name}", f"Thank you for your filing {case.name}."
        parts = _requests(case.screened(), with_form=form not in (None, "none"))
    whole = ["Dear Sir or Madam,", f"{opening} {PLEASE_QUOTE.format(reference)}", *parts, f"Yours faithfully,\n{who}"]
    return Letter(addressee(case), f"{subject} [{reference}]", "\n\n".join(whole) + "\n" if parts else "", reference)


def _ending(old: Case) -> str:
    record = confirmed_records(old.connection, old.id)[-1]
    if not (last := "term" in record and record["term"]["until"]["date"]):
        return f"We are writing about the renewal of your filing {old.name}."
    day = date.fromisoformat(last)
    return f"The exemption for your filing {old.name} {'ended' if day < date.today() else 'ends'} on {say_day(day)}."


def _requests(record: Record, *, with_form: bool) -> list[str]:
    parts = []
    if asks := numbered_questions(record):
        parts.append("To complete our review we need the following. Please write each answer under its question.")
        parts += [OR_THE_FORM] * with_form + asks
    if unread := unread_parts(record):
        parts.append(
            "\n".join(["We could not read all of these. Please send them again:", *(f"- {e}" for e in unread)])
        )
    return parts


def numbered_questions(record: Record) -> list[str]:
    asks = (each["ask"] for each in record["questions"] if not each.get("judged"))
    return [f"{number}. {ask}" for number, ask in enumerate(asks, 1)]


def unread_parts(record: Record) -> list[str]:
    return list(dict.fromkeys(e["source"] + (f", page {e['page']}" if e["page"] else "") for e in record["unread"]))


def form_for(case: Case, text: str, kind: FormKind) -> tuple[str, bytes]:
    """Its name and its bytes. It asks what the letter asks, and everything that is open if that cannot be told."""
    if is_for_renewal(case):
        return f"Renewal form.{kind}", make_form(case.schedule, kind)
    asked = asked_in(case, text)
    names = [name for name, _ in asked.values()]
    if not asked or len(asked) < len(list(numbered_lines(text))):
        names += [each["fact"] for each in case.screened()["questions"] if not each.get("judged")]
    if not names:
        raise LiquetError("There is nothing to ask the filer, so there is no form.")
    return f"Questions.{kind}", make_form(case.schedule, kind, names)


def edited(letter: Letter, text: str, to: str | None) -> Letter:
    return replace(letter, text=checked_text(text), to=letter.to if to is None else checked_addresses(to))


def as_email(case: Case, letter: Letter, form: FormKind | None) -> bytes:
    return email_draft.write(letter, _carried(case, letter.text, form))


def _carried(case: Case, text: str, form: FormKind | None) -> tuple[str, bytes] | None:
    return None if (kind := form or usual_form(case)) == "none" else form_for(case, text, kind)


def record_sent(
    case: Case,
    who: str,
    text: str,
    due: date | None = None,
    after_round: int | None = None,
    to: str | None = None,
    form: FormKind | None = None,
) -> None:
    """Notes what was sent and which question kept which number. A later round than `after_round` is its answer."""
    case.open_record()
    text, last = checked_text(text), case.last_round
    after_round = last if after_round is None else min(after_round, last)
    to = addressee(case) if to is None else checked_addresses(to)
    about: dict[str, Any] = {"to": to, "asked": asked_in(case, text)}
    if carried := _carried(case, text, form):
        about["kept"] = keep(case, *carried)
    summary = "Wrote to the filer" + ", with a form" * bool(carried)
    case.log(who, QUESTIONS, summary, letter=text, round=after_round, **about)
    if after_round < last:
        case.enqueue(task=Task.SCREEN_AGAIN)
    else:
        case.row["state"] = State.AWAITING_FILER.value
    plan(case, who, {"due": due} if due else {})


def asked_in(case: Case, text: str) -> dict[str, tuple[str, str]]:
    """Each fact and its question, by number. The letter may have been drafted before the case last changed."""
    known = facts_of(schedule := case.schedule, case.screened()["reading"])
    facts = {ask(fact, given): name for name, fact in schedule.facts.items() for given in ({}, known)}
    lines = ((number, line[2].strip()) for number, line in numbered_lines(text))
    return {number: (facts[near], words) for number, words in lines for near in _asking_the_same(words, facts)}


def _asking_the_same(words: str, questions: Collection[str]) -> list[str]:
    near = [words] if words in questions else get_close_matches(words, questions, cutoff=0.8)
    return near if len(near) == 1 else []


def asked_before_each_round(case: Case) -> dict[int, dict[str, tuple[str, str]]]:
    """In the latest letter."""
    sent = [each["detail"] for each in events_of(case.connection, case.id, kind=(QUESTIONS, DECISION))]
    return {
        number: next((each["asked"] for each in reversed(sent) if each["round"] < number), {})
        for number in case.files_by_round
    }
