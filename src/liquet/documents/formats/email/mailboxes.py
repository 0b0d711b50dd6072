"""An mbox file or a Maildir, as its threads."""

import re
from collections.abc import Iterable, Iterator
from email import policy
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from pathlib import Path

from liquet import limits
from liquet.documents.choose_format import BETWEEN_MESSAGES
from liquet.documents.formats.email.eml import header_of


def messages_in(mbox: bytes) -> list[bytes]:
    parts = BETWEEN_MESSAGES.split(mbox)
    return [re.sub(rb"(?m)^>(>*From )", rb"\1", each) for each in parts if each.strip()]


def messages_of(maildir: Path) -> Iterator[bytes]:
    for path in sorted([*maildir.glob("cur/[!.]*"), *maildir.glob("new/[!.]*")], key=lambda each: each.name):
        limits.check_size(path.stat().st_size, limits.FILE_BYTES)
        yield path.read_bytes()


def threads_of(messages: Iterable[bytes]) -> list[list[bytes]]:
    """By their references, and never by subject. Two people's answers to one circular are two threads."""
    threads: list[list[bytes]] = []
    people: list[set[str]] = []
    known: dict[str, list[int]] = {}
    for message in messages:
        head = BytesHeaderParser(policy=policy.compat32).parsebytes(message)
        earlier = re.findall(r"<[^<>]+>", f"{header_of(head, 'References')} {header_of(head, 'In-Reply-To')}")
        sender = parseaddr(header_of(head, "From"))[1].casefold()
        related = [at for name in reversed(earlier) for at in known.get(name, ())]
        at = next((each for each in related if sender in people[each] or len(people[each]) < 2), len(threads))
        if at == len(threads):
            threads.append([])
            people.append(set())
        threads[at].append(message)
        people[at] |= {sender, *re.findall(r"[\w.+'-]+@[\w.-]+", header_of(head, "To").casefold())[:1]}
        for name in (header_of(head, "Message-ID").strip(), *earlier):
            known.setdefault(name, []).append(at)
    return threads
