"""The desk's own words, where they come back in a filer's reply."""

import re
from collections.abc import Sequence
from dataclasses import replace

from liquet.desk.letters.sent import Sent
from liquet.documents.document import Document, Dossier, Kind, Region, Unread

_SHORTEST_LETTER = 40  # a filer might write a shorter one's words by chance
_MIXED = "it holds the desk's own decision, which cannot be told from the filer's words"


def letters_of(text: str) -> str:
    """What stays when a mail program wraps it, or turns it into a page and back."""
    return re.sub(r"[\W_]", "", text.casefold())


def texts_of(letters: Sequence[Sent]) -> tuple[str, ...]:
    return tuple(said for each in letters if len(said := letters_of(each.text)) > _SHORTEST_LETTER)


def with_our_subject_marked(dossier: Dossier, reference: str) -> Dossier:
    """It has the case's name and reference, which could pass for answers. One that the filer added to is read."""
    ours = re.compile(rf"(?m)^Subject: .*\[{reference}\]$")

    def marked(document: Document) -> Document:
        quoted = [Region(Kind.QUOTED, *each.span()) for each in ours.finditer(document.text)]
        return replace(document, regions=(*document.regions, *quoted)) if quoted else document

    return replace(dossier, documents=tuple(map(marked, dossier.documents)))


def without_decisions(dossier: Dossier, letters: Sequence[Sent]) -> Dossier:
    """A decision recites conditions and values. Its own file is left out, and any other that holds it is unread."""
    if not (decisions := [each for each in letters if each.kind == "decision"]):
        return dossier
    files, texts = {each.file["sha256"] for each in decisions if each.file}, texts_of(decisions)
    others = [each for each in dossier.documents if each.sha256 not in files]
    mixed = [each.name for each in others if any(map(letters_of(_unquoted(each)).__contains__, texts))]
    return replace(
        dossier,
        documents=tuple(each for each in others if each.name not in mixed),
        unread=(*dossier.unread, *(Unread(name, _MIXED) for name in mixed)),
    )


def _unquoted(document: Document) -> str:
    text = document.text
    for each in (each for each in document.regions if each.kind in (Kind.QUOTED, Kind.RUNNING)):
        text = text[: each.start] + " " * (each.end - each.start) + text[each.end :]
    return text
