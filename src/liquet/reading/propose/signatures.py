"""Proposes the name that a letter is signed with, for the fact that names the filer."""

import re
from collections.abc import Iterator

from liquet.reading.candidates import BY_SIGNATURE, Candidate
from liquet.reading.layout.blocks import Voice
from liquet.reading.layout.excerpt import Span
from liquet.reading.passages import Passage, PreparedDossier

_SIGN_OFF = re.compile(
    r"(?i)(?:(?:(?:kind|best|warm|with|many)\w* ){0,2}(?:regards|wishes|thanks)|yours(?: \w+ly)?|sincerely(?: yours)?"
    r"|thank you|cheers|best(?=,)|signed)\b[,.!:]?\s*"
)
_NAME = re.compile(r"[^\W\d_][\w'’.-]*(?: [^\W\d_][\w'’.-]*){0,3}(?=$|,| \(| \|)")
_SENDER = re.compile(r'From: "?([^"<@\n]+?)"? <')


def propose(prepared: PreparedDossier) -> Iterator[Candidate]:
    filer = prepared.vocabulary.filer
    if filer and filer.type == "text" and not filer.pattern:
        for passage in prepared.passages:
            if passage.block.voice is Voice.FILER and (span := _signature_in(passage)):
                yield Candidate(filer, passage, BY_SIGNATURE, span=span)


def _signature_in(passage: Passage) -> Span | None:
    """After a sign-off, or else the sender's name where it stands alone."""
    text, before = passage.text, passage.beside(-1)
    sign_off = _SIGN_OFF.match(text)
    start = sign_off.end() if sign_off else 0
    sender = _SENDER.match(passage.source.document.text)
    is_sender = sender and text[start:].casefold().startswith(sender[1].casefold())
    if sender and is_sender and (sign_off or len(text) == len(sender[1])):
        return start, start + len(sender[1])
    is_signed = sign_off or _SIGN_OFF.fullmatch(passage.label.text) or (before and _SIGN_OFF.fullmatch(before.text))
    name = _NAME.match(text, start) if is_signed else None
    return name.span() if name and all(each[0].isupper() for each in name[0].split()) else None
