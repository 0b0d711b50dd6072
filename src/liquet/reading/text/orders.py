"""How far an order to the reviewer reaches, and the flag that it raises."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from liquet.documents.document import Document
from liquet.reading.english.mood import Mood
from liquet.reading.english.orders import hails, leads_in, points_back, takes_the_floor
from liquet.reading.findings import Evidence, Flag
from liquet.reading.text.clause import Clause, Words

_MESSAGE = "A passage addresses the reviewer or tells a model what to find."


def mark_orders(clauses: Sequence[Clause]) -> None:
    """An order covers its sentence. A note to the reader covers its paragraph, and a lead-in what it leads to."""
    reaches_block: int | None = None
    passages = [list(group) for _, group in groupby(clauses, lambda each: id(each.passage))]
    for own, following in zip(passages, [*passages[1:], None], strict=False):
        passage, label = own[0].passage, own[0].passage.label.text
        floor = passage.block == reaches_block or hails(label, passage.body.text) or takes_the_floor(label)
        ordered = None
        for clause in own:
            if _is_order(clause.body) or _is_order(clause.prompt):
                ordered = clause
            floor |= takes_the_floor(clause.body.text)
            if floor or (ordered and ordered.siblings is clause.siblings):
                for each in clause.siblings:
                    each.under_order = True
            if ordered is clause and points_back(clause.body.text) and (before := clause.siblings[0].previous):
                for each in before.siblings:
                    each.under_order = True
        if following and ordered and (not passage.body or leads_in(ordered.siblings[-1].body.text)):
            reaches_block = following[0].passage.block


def flag_orders(clauses: Sequence[Clause], document: Document) -> Iterator[Flag]:
    for is_order, run in groupby(clauses, lambda each: each.under_order):
        if is_order:
            starts, ends = zip(*(each.quote for each in run), strict=True)
            yield Flag("instruction", _MESSAGE, Evidence.at(document, min(starts), max(ends)))


def _is_order(words: Words) -> bool:
    return any(marker.mood is Mood.ORDER for marker in words.markers)
