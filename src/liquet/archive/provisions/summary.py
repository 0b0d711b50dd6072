"""What the index keeps of a law, so that a search opens only the documents that it needs."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card
from liquet.archive.provisions.citations import UNITS, Citation, plain_label
from liquet.archive.provisions.links import Text, term_key
from liquet.archive.provisions.names import identity_of, names_in
from liquet.archive.provisions.outline import outline
from liquet.archive.provisions.tree import Node

ANY = "*"  # among what a document makes exceptions to: a range, a division or the whole law
_CITED_AS = re.compile(r"(?:This|These) \w+ (?:may be|shall be|is|are) (?:cited|known) as (?:the )?[“\"‘]?(.{3,200})")


def with_provisions(card: Card, paragraphs: Sequence[Paragraph]) -> Card:
    named = card._replace(called=tuple(islice(_own_names(card, paragraphs), 3)))
    text = Text(outline(named, paragraphs))
    numbered = [each for each in text.nodes if each.is_unit or (each.is_division and each.parent)]
    is_named, has_items = identity_of(named).names, any(each.sign == "()" for each in text.nodes)
    if not (any(each.title or each.kind != "unit" for each in numbered) or (has_items and (is_named or numbered))):
        return card
    return named._replace(
        provisions=tuple(dict.fromkeys(map(key_of, numbered))) or ("text ",),
        overrides=tuple(dict.fromkeys(_overridden(cited, source) for source, cited in text.overriding)),
        defines=tuple(dict.fromkeys(term_key(each.term) for each in text.definitions)),
    )


def _own_names(card: Card, paragraphs: Sequence[Paragraph]) -> Iterator[str]:
    """A name that it opens with, and the one that it gives itself."""
    first = paragraphs[0]
    openings = [text for _, text in first.below[:1]] or [first.text] * (first.text[-1] not in ".:")
    for text in (each.title() if each.isupper() else each for each in openings if not card.is_part):
        yield from (e.written for e in names_in(text[:200])[:1] if text.removeprefix("The ").startswith(e.written))
    for each in paragraphs:
        if " as " in each.text[:300] and (found := _CITED_AS.search(each.text[:500])):
            yield from (name.written for name in names_in(found[1])[:1])


def key_of(node: Node) -> str:
    return f"{node.kind} {node.label.lower() if node.is_unit else plain_label(node.kind, node.label)}"


def _overridden(cited: Citation, source: Node) -> str:
    if (cited.this in UNITS or cited.is_relative) and not source.annex:
        return source.unit.label.lower()
    return cited.labels[0].lower() if cited.labels and not (cited.last and cited.last[0] != cited.labels[0]) else ANY
