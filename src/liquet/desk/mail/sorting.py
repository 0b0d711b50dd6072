"""Which case a message is for, and whether that is sure. This module changes nothing."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from sqlalchemy import Connection, func, select

from liquet.desk.cases import worklist
from liquet.desk.cases.case import Case, State
from liquet.desk.letters.addresses import addressees
from liquet.desk.letters.email_draft import MARK
from liquet.desk.letters.references import PLEASE_QUOTE, case_named, reference_of, references_in
from liquet.desk.letters.returned import letters_of, texts_of
from liquet.desk.letters.sent import DECISION, QUESTIONS, sent_letters
from liquet.desk.storage import texts
from liquet.desk.storage.tables import cases, events, mail, mail_cases
from liquet.documents.formats.email.messages import Mail, read_mail
from liquet.errors import LiquetError
from liquet.logic.wording import joined

Lead = Literal["reference", "thread", "filing", "subject", "sender"]
LEADS: dict[Lead, str] = {  # the strongest first
    "reference": "it has this case's reference",
    "thread": "it follows a letter or a reply of this case",
    "filing": "it follows an e-mail in this case",
    "subject": "its subject names this case",
    "sender": "it is from this case's filer",
}
_MOST_LIKELY = 20  # cases, by one kind of lead
_SUBJECT = re.compile(r"(?i)\byour filing (.+?)(?: \[[^\[\]]*\]?)?$")
_PREFIXED = re.compile(r"[^:：]{0,20}?\b\w{1,6}(?:\[\d+\])? ?[:：]")  # "Re:", in any language


@dataclass(frozen=True, slots=True)
class Placing:
    state: Literal["filed", "waiting", "own", "known"]
    why: str
    leads: dict[int, Lead] = field(default_factory=dict)  # exactly one, unless it waits


class Sorter:
    """For one drop, in which it remembers what is slow to find."""

    def __init__(self) -> None:
        self._held: dict[int, dict[str, str]] = {}  # by case: its e-mails' ids, by their digests
        self._from: dict[str, list[int]] = {}
        self._written_to: list[tuple[int, str]] | None = None

    def place(self, connection: Connection, message: Mail) -> Placing:
        named, unknown = _named(connection, message)
        leads = named or self._likely(connection, message)
        for number, lead in leads.items():
            if message.digest in self._mail_in(connection, number):
                return Placing("known", "The case already has it.", {number: lead})
        for other in self._by_sender(connection, message):
            if message.digest in self._mail_in(connection, other):
                return Placing("waiting", f"It is already in case {other}, and it points to another.", leads)
        pointed: dict[int, Lead] = {number: lead for number, lead in leads.items() if lead not in ("filing", "sender")}
        if len(pointed) == 1 and not unknown and not message.is_automatic:
            match = _Match(Case(connection, min(pointed)), message)
            if match.is_own:
                return Placing("own", "The desk sent it.", pointed)
            if named and (doubt := match.doubt()):
                return Placing("waiting", doubt, named)
            if named:
                return Placing("filed", f"It is from the filer, and {LEADS[named[min(named)]]}.", named)
        return Placing("waiting", _doubt(message, named, unknown, leads), leads)

    def _likely(self, connection: Connection, message: Mail) -> dict[int, Lead]:
        leads: dict[int, Lead] = {}
        for number in self._by_sender(connection, message):
            follows = set(message.earlier_ids) & set(self._mail_in(connection, number).values())
            leads[number] = "filing" if follows else "sender"
        return leads | dict.fromkeys(_by_subject(connection, message), "subject")

    def _by_sender(self, connection: Connection, message: Mail) -> list[int]:
        if (sender := message.sender) and sender not in self._from:
            if self._written_to is None:
                letters = select(events.c.case_id, events.c.detail["to"].as_string()).order_by(events.c.id.desc())
                rows = connection.execute(letters.where(events.c.kind.in_((QUESTIONS, DECISION))))
                self._written_to = [(number, to.casefold()) for number, to in rows if to]
            wanted = worklist.Filter(q=sender)
            near = worklist.numbers(connection, wanted, "changed", descending=True, limit=_MOST_LIKELY)
            found = [number for number, to in self._written_to if sender in to.split(", ")][:_MOST_LIKELY]
            found += [
                number
                for number in near
                if sender in _filers(Case(connection, number)) or message.digest in self._mail_in(connection, number)
            ]
            self._from[sender] = found
        return list(connection.scalars(select(cases.c.id).where(cases.c.id.in_(self._from.get(sender, [])))))

    def _mail_in(self, connection: Connection, number: int) -> dict[str, str]:
        if number not in self._held:
            self._held[number] = {}
            for file in (e for e in Case(connection, number).files if e.name.lower().endswith((".eml", ".msg"))):
                try:
                    held = read_mail(file.name, texts.original(connection, number, file.sha256))
                except LiquetError:
                    continue
                self._held[number][held.digest] = held.id
        return self._held[number]


class _Match:
    """A message, and the one case that it points to."""

    def __init__(self, case: Case, message: Mail) -> None:
        self._case, self._message, self._letters = case, message, sent_letters(case)
        self._reference, self._said = reference_of(case), letters_of(message.own_words)
        self._filers = _filers(case)

    @property
    def is_own(self) -> bool:
        message = self._message
        if message.sender in self._filers:
            return False
        if self._filers.intersection(message.addresses("To")):
            return self._looks_like_ours or self._is_from_the_desk
        if not message.sender:  # a draft
            return bool(message.header(MARK))
        is_fresh = bool(_SUBJECT.search(message.header("Subject"))) and not (self._is_an_answer or message.earlier_ids)
        return not self._filers and is_fresh and self._is_a_sent_letter

    def doubt(self) -> str:
        """Empty if there is none."""
        sender, filers = self._message.sender or "an unknown sender", joined(sorted(self._filers), "or")
        is_forged = "dmarc=fail" in self._message.header("Authentication-Results").lower()
        doubts = {
            "It may be the desk's own letter, and not a reply to it.": self._looks_like_ours,
            f"It is from {sender}, who sends the desk's own letters.": self._is_from_the_desk,
            f"It is from {sender}, and the case has no address to check that against.": not filers,
            f"It is from {sender}, and the filer is {filers}.": sender not in self._filers,
            "The mail server says that its sender may be forged.": is_forged,
            "The case is confirmed. Reopen it first, if this should count.": self._case.state is State.CONFIRMED,
            "It carries the desk's own letter, whose words are not the filer's.": self._carries_ours,
        }
        return next((why for why, holds in doubts.items() if holds), "")

    @cached_property
    def _is_an_answer(self) -> bool:
        ours = _SUBJECT.search(subject := self._message.header("Subject"))
        is_prefixed = ours and _PREFIXED.match(subject[: ours.start(1)])
        return bool(is_prefixed or _threads(self._case.connection, self._message))

    @property
    def _looks_like_ours(self) -> bool:
        """An answer may have our words unmarked too, but with the filer's own before or among them."""
        has_our_words = self._message.header(MARK) or letters_of(PLEASE_QUOTE.format(self._reference)) in self._said
        return self._is_a_sent_letter or (bool(has_our_words) and not self._is_an_answer)

    @property
    def _is_a_sent_letter(self) -> bool:
        """A signature may follow it."""
        return self._said.startswith(texts_of(self._letters))

    @property
    def _carries_ours(self) -> bool:
        """The reader knows the desk's questions when it sees them, and not its decisions or its e-mails."""
        decisions = [each for each in self._letters if each.kind == "decision"]
        attached = {digest for _, digest in self._message.attachments}
        return (
            self._reference in references_in(self._message.enclosed)
            or any(each.file and each.file["sha256"] in attached for each in decisions)
            or any(each in self._said for each in texts_of(decisions))
        )

    @cached_property
    def _is_from_the_desk(self) -> bool:
        return _sends_for_the_desk(self._case.connection, self._message.sender)


def _filers(case: Case) -> set[str]:
    written = {address for each in addressees(case) for address in each.casefold().split(", ")}
    return {each for each in written if not _sends_for_the_desk(case.connection, each)}


def _sends_for_the_desk(connection: Connection, address: str) -> bool:
    return bool(address and connection.scalar(select(mail.c.id).filter_by(state="own", sender=address).limit(1)))


def _threads(connection: Connection, message: Mail) -> list[int]:
    """The cases whose letters or replies it follows."""
    placed = mail.c.message_id.in_(message.earlier_ids), mail.c.state.in_(("own", "filed"))
    found = list(connection.scalars(select(mail_cases.c.case_id).join(mail).where(*placed)))
    named = (case_named(connection, each) for each in references_in(" ".join(message.earlier_ids)))
    return found + [each for each in named if each]


def _named(connection: Connection, message: Mail) -> tuple[dict[int, Lead], list[str]]:
    """And the references that name no case."""
    written = " ".join((message.header("Subject"), message.header(MARK), message.text, message.enclosed))
    found = {each: case_named(connection, each) for each in references_in(written)[:100]}
    named: dict[int, Lead] = dict.fromkeys(_threads(connection, message), "thread")
    named |= dict.fromkeys(filter(None, found.values()), "reference")
    by_name = [] if references_in(message.header("Subject")) else _by_subject(connection, message)
    if named and by_name and named.keys().isdisjoint(by_name):
        named |= dict.fromkeys(by_name, "subject")
    return named, [each for each, number in found.items() if not number]


def _by_subject(connection: Connection, message: Mail) -> list[int]:
    if not (named := _SUBJECT.search(message.header("Subject")[:1000])):
        return []
    same = select(cases.c.id).where(func.lower(cases.c.name) == func.lower(named[1]))
    return list(connection.scalars(same.order_by(cases.c.id.desc()).limit(_MOST_LIKELY)))


def _doubt(message: Mail, named: dict[int, Lead], unknown: list[str], leads: dict[int, Lead]) -> str:
    if message.is_automatic:
        return "It is automatic, such as a bounce or an out-of-office reply."
    if len(named) > 1:
        return "It points to more than one case."
    if unknown:
        return f"It has the reference {unknown[0]}, which is that of no case on this desk."
    return "It has no reference, and follows none of the desk's letters." if leads else "Nothing ties it to a case."
