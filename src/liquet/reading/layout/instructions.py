"""How far an order to the reviewer reaches."""

from collections.abc import Sequence
from itertools import groupby

from liquet.reading.english.instructions import (
    addresses_the_reader,
    is_instruction,
    is_label_for_reader,
    leads_in,
    may_instruct,
    points_back,
)
from liquet.reading.english.sentences import clauses
from liquet.reading.layout.blocks import Block
from liquet.reading.layout.sentences import Sentence


def may_lead_in(block: Block) -> bool:
    """Whether it may hold an order that reaches the next block."""
    return may_instruct(block.label.text) or may_instruct(block.body.text)


def under_instructions(sentences: Sequence[Sentence]) -> set[int]:
    """An order covers its sentence. A note to the reader covers its paragraph, and a lead-in what it leads to."""
    covered: set[int] = set()
    reached: int | None = None
    for block, run in groupby(range(len(sentences)), lambda at: sentences[at].block):
        floor = (
            block.group == reached
            or is_label_for_reader(block.label.text, block.body.text)
            or addresses_the_reader(block.label.text)
        )
        for at in run:
            body = sentences[at].body.text
            parts = clauses(body, 0, len(body)) if may_instruct(body) else ()
            ordered = is_instruction(sentences[at].label.text) or any(
                is_instruction(body[start:end]) for start, end, _ in parts
            )
            floor |= ordered and addresses_the_reader(body)
            if floor or ordered:
                covered.add(at)
            if ordered and points_back(body) and not sentences[at].opens:
                covered.add(at - 1)
            if ordered and (not body or leads_in(body)) and at + 1 < len(sentences):
                reached = sentences[at + 1].block.group
    return covered
