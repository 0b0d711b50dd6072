"""What a provision must be read with: the words around it, what limits it, and the meaning of its terms."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from liquet.archive.provisions.citations import UNITS
from liquet.archive.provisions.library import Library, enclosing
from liquet.archive.provisions.links import Definition, provisos_of, terms_in
from liquet.archive.provisions.summary import ANY
from liquet.archive.provisions.tree import Node
from liquet.archive.searching.payload import Role

_DEEPEST = 3  # an exception to an exception to an exception
_MOST_DEFINITIONS = 30  # of one term
_WHY: dict[Role, str] = {
    "lead_in": "It leads in to {}.",
    "continuation": "It completes {}.",
    "subject_to": "{} is subject to it.",
    "exception": "It makes an exception to {}.",
    "reference": "{} refers to it.",
}


class Related(NamedTuple):
    role: Role
    why: str
    node: Node | None  # none, if it cannot be given
    is_minor: bool = False  # so that it waits until other documents have had their turn
    written: str = ""  # the citation of one that cannot be given


class Relations:
    """Nothing restricted comes along from another document, and nothing from another version of the same one."""

    def __init__(
        self,
        library: Library,
        current: Collection[str],
        closed: Collection[str],
        versions: Mapping[str, Sequence[str]],
    ) -> None:
        self._library, self._versions = library, versions
        self._open = {each for each in library.profiles if each in current and each not in closed}
        self._overriding: dict[tuple[str, str], dict[Node, list[Node]]] = {}
        self._beside, self._definers = cache(self._find_beside), cache(self._find_definers)
        self._linked, self._defined = cache(self._find_linked), cache(self._find_defined)
        self._definitions = cache(self._find_definitions)
        self._exceptions_to = cache(lambda node: list(self._find_exceptions(node)))

    def of(self, nodes: Sequence[Node], *, is_whole: bool) -> list[Related]:
        """What matters most comes first. `is_whole` says that all that is inside them is given already."""
        inside = [e for each in nodes for e in (each.downward() if is_whole or each.leads_in else [each])]
        around = [each for node in nodes for each in (*lead_ins(node), *_closings(node))]
        items = [_related("continuation", e, e) for e in nodes if e.leads_in and e.children and not is_whole]
        read = list(dict.fromkeys([*inside, *(each.node for each in around if each.node)]))
        limits = list(self._limits(nodes, read))
        terms = [*read, *(each.node for each in limits if each.node and not each.is_minor)]
        defined = dict.fromkeys(each for node in terms for each in self._defined(node))
        referred = (each for node in read for each in self._linked(node) if each.role == "reference" and each.node)
        return [*around, *items, *limits, *defined, *referred]

    def _limits(self, nodes: Sequence[Node], read: list[Node]) -> Iterator[Related]:
        """Those of a whole section or law count for the provision that was found, and not again for each exception."""
        above = [e for each in nodes for e in each.upward()]
        found = [*self._limiting(read, above), *(_related("exception", e, n) for n in nodes for e in provisos_of(n))]
        seen = {*read, *above}
        for _ in range(_DEEPEST):
            new: list[Node] = []
            for each in (each for each in found if each.node not in seen):
                yield each
                seen.update(filter(None, [each.node]))
                if each.node and not (each.is_minor or each.node.is_division):
                    new += [each.node] if each.node.is_unit and each.role == "subject_to" else each.node.downward()
            found = list(self._limiting(new, []))

    def _limiting(self, read: list[Node], above: list[Node]) -> Iterator[Related]:
        """The nearest first."""
        yield from (each for node in read for each in self._linked(node) if each.role == "subject_to")
        for node in sorted(dict.fromkeys([*read, *above]), key=lambda each: -len(list(each.upward()))):
            own = (_related("exception", each, node) for each in self._exceptions_to(node))
            yield from (each._replace(is_minor=not node.parent) for each in own)

    def _find_exceptions(self, node: Node) -> Iterator[Node]:
        profiles, number = self._library.profiles, node.unit.label.lower()
        for name in self._beside(node.document):
            if name == node.document or number in profiles[name].overrides or ANY in profiles[name].overrides:
                by_target = self._overridden_by(name, node.document)
                yield from by_target.get(node, ())
                if (node.is_division or node.is_unit) and name != node.document:
                    yield from (e for target, own in by_target.items() if _is_same(target, node) for e in own)

    def _overridden_by(self, document: str, asked_from: str) -> dict[Node, list[Node]]:
        key = document, asked_from * (asked_from in self._versions or asked_from not in self._open)
        if key not in self._overriding:
            found = self._overriding[key] = {}
            for source, cited in self._library.text(document).overriding:
                for target in self._library.followed(cited, source, lambda e: self._may_join(e, asked_from)):
                    found.setdefault(target, []).append(source)
        return self._overriding[key]

    def _find_linked(self, source: Node) -> list[Related]:
        related, above = list[Related](), set(source.upward())
        for cited, bearing in self._library.text(source.document).links(source):
            if cited.labels or cited.within:
                role: Role = "subject_to" if bearing == "subject_to" else "reference"
                found = self._library.followed(cited, source, lambda each: self._may_join(each, source.document))
                related += [_related(role, each, source) for each in found if each not in above]
                related += [] if found else [_related(role, None, source)._replace(written=cited.written)]
        return related

    def _find_defined(self, node: Node) -> list[Related]:
        above, related = set(node.upward()), list[Related]()
        for term in dict.fromkeys(terms_in(node.text, self._definers(node.document))):
            own = self._definitions(term, node.unit)
            governing = (each for each in _governing(own, node) if each.node not in above)
            related += [Related("definition", f'It defines "{e.term}".', e.node, is_minor=True) for e in governing]
        return related

    def _find_definitions(self, term: str, unit: Node) -> list[Definition]:
        names = self._definers(unit.document)[term]
        found = (each for name in names for each in self._library.text(name).definitions.get(term, ()))
        own = (each for each in found if each.node.unit is unit or each.scope not in UNITS)
        return sorted(own, key=lambda each: each.node.unit is not unit)[:_MOST_DEFINITIONS]

    def _find_definers(self, document: str) -> dict[str, list[str]]:
        """The documents that define each term."""
        definers: dict[str, list[str]] = {}
        for name in self._beside(document):
            for term in self._library.profiles[name].defines:
                definers.setdefault(term, []).append(name)
        return definers

    def _find_beside(self, document: str) -> list[str]:
        return [each for each in self._library.with_law_of(document) if self._may_join(each, document)]

    def _may_join(self, other: str, document: str) -> bool:
        return other == document or (other in self._open and other not in self._versions.get(document, ()))


def _related(role: Role, node: Node | None, to: Node) -> Related:
    why = _WHY[role].format(to.citation or ("the passage" if to.parent else "the whole text"))
    return Related(role, why[0].upper() + why[1:], node, role == "reference")


def lead_ins(node: Node) -> list[Related]:
    """The widest first. A section's title is none."""
    steps = ((each, each.parent) for each in node.upward() if each.parent and not each.parent.is_division)
    leading = [e for own, e in steps if e.leads_in or (own.kind == "item" and e.spans and not e.has_only_a_label)]
    return [_related("lead_in", each, node) for each in reversed(leading)]


def _closings(node: Node) -> Iterator[Related]:
    """The words that follow the lists that it is in."""
    for each in node.upward():
        if each.kind == "item" and each.parent and each.parent.leads_in:
            later = each.parent.children[each.parent.children.index(each) :]
            yield from (_related("continuation", e, node) for e in islice((e for e in later if e.kind == "text"), 1))


def _is_same(one: Node, other: Node) -> bool:
    """Whether two documents stand in the same section, division or law."""
    return (one.kind, one.citation) == (other.kind, other.citation)


def _governing(definitions: list[Definition], node: Node) -> list[Definition]:
    """Those whose reach is the narrowest that takes the provision in."""
    above = list(node.upward())

    def distance(each: Definition) -> int | None:
        reach = enclosing(each.node, each.scope or "law")
        if reach and reach in above:
            return above.index(reach) if each.scope or each.node.unit is not node.unit else above.index(node.unit)
        if reach and not reach.is_division:
            return None
        if reach and reach.parent and (own := enclosing(node, reach.kind)):
            return above.index(own) if _is_same(reach, own) else None
        parts = [e.unit.label.rpartition(".")[0] for e in (each.node, node)]  # § 88.102 is in Part 88
        return None if parts[0] != parts[1] and "§" in each.node.unit.sign else len(above)

    near = {each: own for each in definitions if (own := distance(each)) is not None}
    return [each for each, own in near.items() if own == min(near.values())]
