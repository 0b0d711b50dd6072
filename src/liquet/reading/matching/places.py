"""Where a long document keeps a fact: in a section that is named for it, or in the rows under its label."""

import re

from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Possible
from liquet.reading.english.word_classes import HARMLESS, is_negator, unsettling
from liquet.reading.layout.blocks import BlockKind
from liquet.reading.layout.excerpt import Span
from liquet.reading.parsing.identifiers import is_distinctive
from liquet.reading.passages import Passage, Source, bare_label
from liquet.reading.phrases import Match
from liquet.reading.vocabulary import SAME

_LONGEST_QUALIFIER = 5  # words
_MOST_ROWS = 8
_ENOUGH = 0.6  # of a statement that has lost its value


def has_a_section(fact: Fact, source: Source) -> bool:
    return any(fact in each for each in source.section_facts.values())


def is_in_its_section(fact: Fact, passage: Passage) -> bool:
    return fact in passage.source.section_facts.get(passage.section.text, ())


def is_listed_in_its_section(fact: Fact, passage: Passage) -> bool:
    return fact.type == "set" and is_distinctive(fact.pattern) and is_in_its_section(fact, passage)


def fact_above(passage: Passage) -> Fact | None:
    """That whose label stands alone over a few rows, each of which answers it for one case: "By sea: 12"."""
    for step in range(_MOST_ROWS):
        if not (row := passage.beside(-step)):
            return None
        if step and (row.block.form is BlockKind.HEADING or not (row.text and row.label)):
            return passage.prepared.vocabulary.labels.named(bare_label(row.text or row.label.text))
        if row.named or not _is_a_qualifier(row):
            return None
    return None


def denial_in_its_section(fact: Fact, passage: Passage) -> Possible:
    """As "By sea: not insured" is under "Cover", of the policy that a fact's statement says gives cover."""
    if fact.type != "text" or not (passage.section and passage.text) or passage.figures:
        return ()
    target, body = passage.prepared.vocabulary.of[fact], passage.clauses[0]
    own, whole = Match(target, body), Match(target, passage.section, body)
    is_in_its_words = any(hit.strength == SAME and hit.tokens[0].weight == 1 for hit in own.hits.values())
    if not (Match(target, passage.section).telling and is_in_its_words) or whole.cover < _ENOUGH:
        return ()
    is_hedged = any(each.stem not in own.hits for each in unsettling(passage.tokens))
    is_denied = len(own.negators) == 1 and body.tokens[0] in own.negators and not is_hedged
    has_a_subject = passage.label and not _is_a_qualifier(passage, codes_only=True)
    rest = [each for each in body.tokens[1:4] if not (own.has(each) or each.word in HARMLESS)]
    return (NONE,) if is_denied and not has_a_subject and (not rest or own.telling > 1 or own.cover > 0.99) else ()


def names_itself(fact: Fact, passage: Passage, span: Span) -> bool:
    """As a code does that is written with the letters in its fact's label, in a section on the matter."""
    letters = set(re.findall(r"[A-Z]{2,}", passage.text[max(0, span[0] - 6) : span[1]]))
    is_on_the_matter = Match(passage.prepared.vocabulary.of[fact], passage.section).telling
    is_plain = not (unsettling([*passage.label.tokens, *passage.tokens]) or any(map(is_negator, passage.tokens)))
    return fact.type == "text" and bool(is_on_the_matter and is_plain and letters & set(fact.label.split()))


def _is_a_qualifier(row: Passage, *, codes_only: bool = False) -> bool:
    words = row.label.tokens
    is_short = 0 < len(words) <= _LONGEST_QUALIFIER and not unsettling(words)
    return is_short and (not codes_only or any(each.written.isupper() for each in words))
