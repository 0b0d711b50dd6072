"""What the index keeps of a law, so that a search opens only the documents that it needs."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.profile import Profile
from liquet.archive.provisions.citations import UNITS, Citation, plain_label
from liquet.archive.provisions.links import Text, packed
from liquet.archive.provisions.names import identity_of, names_in
from liquet.archive.provisions.outline import outline
from liquet.archive.provisions.tree import Node

ANY = "*"  # among what a document makes exceptions to: a range, a division or the whole law
_MANY = 20  # provisions. Such a document is mostly a whole law, whose exceptions would crowd its card.
_CITED_AS = re.compile(r"(?:This|These) \w+ (?:may be|shall be|is|are) (?:cited|known) as (?:the )?[“\"‘]?(.{3,200})")


def with_provisions(profile: Profile, paragraphs: Sequence[Paragraph]) -> tuple[Profile, bytes]:
    """With its outline, packed, if it has any."""
    named = profile._replace(called=tuple(islice(_own_names(profile, paragraphs), 3)))
    text = Text(outline(named, paragraphs))
    numbered = [each for each in text.nodes if each.is_unit or (each.is_division and each.parent)]
    is_named, has_items = identity_of(named).names, any(each.sign == "()" for each in text.nodes)
    is_labelled = any(each.kind != "unit" for each in numbered)
    if not (is_labelled or sum(bool(e.title) for e in numbered) > 1 or (has_items and (is_named or numbered))):
        return profile, b""
    overridden = tuple(dict.fromkeys(_overridden(*each) for each in text.overriding))
    named = named._replace(
        provisions=tuple(dict.fromkeys(map(key_of, numbered))) or ("text ",),
        overrides=overridden if len(numbered) < _MANY else (ANY,),
        defines=tuple(text.definitions),
    )
    return named, packed(text)


def _own_names(profile: Profile, paragraphs: Sequence[Paragraph]) -> Iterator[str]:
    """A name that it opens with, and the one that it gives itself."""
    first = paragraphs[0]
    title = first.below[0][1] if first.below else " ".join(takewhile(_is_unstopped, (e.text for e in paragraphs[:4])))
    title = re.sub(r"\b[A-Z]{4,}\b(?!\))", lambda word: word[0].title(), title[:600])
    is_of_a_part = profile.is_part and first.below and first.below[0][0] > 1
    if (
        not is_of_a_part
        and (names := names_in(title[:200]))
        and title.removeprefix("The ").startswith(names[0].written)
    ):
        yield title
    for each in paragraphs:
        if " as " in each.text[:300] and (found := _CITED_AS.search(each.text[:500])):
            yield from (name.written for name in names_in(found[1])[:1])


def _is_unstopped(text: str) -> bool:
    return not text.endswith((".", ":", ",", ";", "—"))


def key_of(node: Node) -> str:
    return f"{node.kind} {node.label.lower() if node.is_unit else plain_label(node.kind, node.label)}"


def _overridden(source: Node, cited: Citation) -> str:
    if (cited.this in UNITS or cited.is_relative) and not source.annex:
        return source.unit.label.lower()
    return cited.labels[0].lower() if cited.labels and not (cited.last and cited.last[0] != cited.labels[0]) else ANY
