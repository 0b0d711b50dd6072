"""Proposes the words that inline XBRL tags with one of a fact's concepts."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from liquet.reading.candidates import Candidate
from liquet.reading.passages import PreparedDossier

BY = "tags"


def propose(prepared: PreparedDossier) -> Iterator[Candidate]:
    wanted = [(fact, _key(each)) for fact in prepared.vocabulary.facts for each in fact.concepts]
    for source in (each for each in prepared.sources if each.document.tags and wanted):
        own = sorted(
            (e for e in prepared.passages if e.source is source and e.text), key=lambda e: e.sentence.body.span()
        )
        starts = [each.sentence.body.span()[0] for each in own]
        for tag in source.document.tags if own else ():
            passage = own[max(0, bisect_right(starts, tag.end - 1) - 1)]
            facts = (fact for fact, key in wanted if key == (tag.concept, tag.members))
            yield from (Candidate(fact, passage, BY, tag=tag) for fact in facts)


def _key(concept: str) -> tuple[str, tuple[str, ...]]:
    name, *members = (each.rpartition(":")[2].casefold() for each in re.findall(r"[\w.:-]+", concept))
    return name, tuple(sorted(members))
