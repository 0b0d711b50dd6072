"""Where a case's letters go."""

import re
from email.utils import getaddresses

from sqlalchemy import select

from liquet.desk.cases.case import Case
from liquet.desk.letters.sent import sent_letters
from liquet.desk.reviewing.corrections import counting_documents
from liquet.desk.storage.tables import mail, mail_cases
from liquet.documents.document import Kind
from liquet.errors import LiquetError

_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)*", re.ASCII)
_FROM = re.compile(rf"(?m)^From: (?:.*[<\s])?({_ADDRESS.pattern})>?(?: \(.*\))?$", re.ASCII)


def checked_addresses(written: str) -> str:
    """One or several, as a person may type or paste them."""
    found = [address for name, address in getaddresses([written.replace(";", ",").strip(", ")]) if name or address]
    if (written.strip() and not found) or not all(map(_ADDRESS.fullmatch, found)):
        raise LiquetError(f'"{written}" is not an e-mail address. Write it as name@example.org.')
    return ", ".join(found)


def addressees(case: Case) -> list[str]:
    """Those of each letter that went, the latest first. With none, whoever sent the filing, or the one it renews."""
    own = select(mail.c.recipients).join(mail_cases).where(mail_cases.c.case_id == case.id, mail.c.state == "own")
    written = [each.to for each in reversed(sent_letters(case)) if each.to]
    written += [each[0] for each in case.connection.scalars(own.order_by(mail.c.id.desc())) if len(each) == 1]
    if not written and (sender := _sender(case)):
        return [sender]
    return written or (addressees(Case(case.connection, old)) if (old := case.renews) else [])


def addressee(case: Case) -> str:
    return next(iter(addressees(case)), "")


def _sender(case: Case) -> str:
    for document in counting_documents(case):
        for region in (each for each in document.regions if each.kind is Kind.ENVELOPE):
            if (line := document.text[region.start : region.end]).startswith("From: "):
                return found[1] if (found := _FROM.search(line[:1000])) else ""
    return ""
