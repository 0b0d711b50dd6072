"""The laws of an archive, and the provisions that a citation leads to."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from weakref import WeakKeyDictionary, proxy

from liquet.archive.provisions.citations import ANNEXES, UNITS, Citation, Labels, plain_label
from liquet.archive.provisions.links import Text, unpacked
from liquet.archive.provisions.names import Identity, Name, identity_of, titles_of
from liquet.archive.provisions.titles import Titles
from liquet.archive.provisions.tree import Node
from liquet.archive.snapshot import Snapshot

_MOST_IN_RANGE = 60
_LIBRARIES = WeakKeyDictionary[Snapshot, "Library"]()


def library_of(snapshot: Snapshot) -> "Library":
    if snapshot not in _LIBRARIES:
        _LIBRARIES[snapshot] = Library(proxy(snapshot))
    return _LIBRARIES[snapshot]


class Library:
    """It has every document with provisions. Which of them may be shown is for its user to say."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.profiles = {each.id: each for each in snapshot.unusual if each.provisions and not each.withdrawn}
        self.identity, self.text = cache(self._identity), cache(self._text)
        self.with_law_of = cache(self._with_law_of)

    def called(self, name: Name, among: Iterable[str]) -> tuple[list[str], bool]:
        """The documents of that law, and whether they say so themselves. A name may stand in only one of them."""
        said = {each: self.identity(each).goes_by(name) for each in among}
        laws = {self.identity(each).law for each in self.profiles if self.identity(each).goes_by(name)}
        laws = {each for each in laws if not each.endswith("/")}  # a folder alone does not make a law
        sure = [each for each, is_so in said.items() if is_so or self.identity(each).law in laws]
        if titled := {self.identity(each).law for each in sure if self.identity(each).is_titled(name)}:
            sure = [e for e in sure if self.identity(e).law in titled or self.identity(e).has_name(name)]
        return (sure, True) if sure else ([each for each, is_so in said.items() if is_so is None], False)

    def has(self, kind: str) -> bool:
        return kind in self._kinds

    def holding(self, cited: Citation) -> list[str]:
        """The documents that have its number, whatever law they are from."""
        annex = [f"{kind} {label}" for kind, label in cited.within if kind in ANNEXES]
        if not cited.labels or annex:
            keys = annex[:1] or [" ".join(each) for each in cited.within[-1:]]
            keys += [f"{kind} " for kind, label in cited.within if kind in ANNEXES and label == "1"]
        else:
            labels = dict.fromkeys(e[0].lower() for e in _spellings(cited.labels) + _spellings(cited.last))
            keys = [f"{kind} {label}" for label in labels for kind in (*UNITS, "unit", "paragraph")]
            keys += [f"{cited.kind} {plain_label('', cited.labels[0])}"]
        return list(dict.fromkeys(each for key in keys for each in self._by_number.get(key, ())))

    def find(self, cited: Citation, document: str, *, of_any_kind: bool = False) -> list[Node]:
        """More than one, where the document has its number twice. Of a range, its first."""
        text = self.text(document)
        if not cited.labels:
            return [e for e in text.divisions if cited.within and _is(e, *cited.within[-1]) and _is_within(e, cited)]
        divisions = [e for e in text.divisions if _is(e, cited.kind, plain_label("", cited.labels[0]))]
        if divisions and len(cited.labels) == 1:
            return [each for each in divisions if _is_within(each, cited)]
        for labels in _spellings(cited.labels):
            units = [e for e in text.units.get(labels[0].lower(), ()) if _is_within(e, cited)]
            units = [e for e in units if e.annex or _may_be(cited.kind, e.kind, is_loose=of_any_kind and not divisions)]
            if found := [each for unit in units for each in below(unit, labels[1:], is_loose=True)]:
                return found
        unnumbered = (e for each in text.divisions if each.annex for e in each.children if e.kind == "text")
        return [found for each in unnumbered if _is_within(each, cited) for found in below(each, cited.labels)]

    def followed(self, cited: Citation, source: Node, may_be: Callable[[str], bool]) -> list[Node]:
        """What a provision means by a citation. Nothing, unless that is plain."""
        found = [] if cited.is_elsewhere else self._followed(cited, source, may_be)
        numbered = tuple(each for each in cited.labels if not each.startswith("#"))
        is_unparted = numbered and numbered != cited.labels and not found  # its subparagraphs may have been joined
        return self.followed(replace(cited, labels=numbered), source, may_be) if is_unparted else found

    def _followed(self, cited: Citation, source: Node, may_be: Callable[[str], bool]) -> list[Node]:
        if cited.law:
            return self._only(cited, self.called(cited.law, filter(may_be, self.holding(cited)))[0], may_be)
        if near := _near(cited, source):
            return self.through(cited, near[0], ())
        unit = source.unit
        if cited.is_relative and unit.is_unit and self.profiles[source.document].is_part and not source.annex:
            labels, last = (unit.label, *cited.labels), cited.last and (unit.label, *cited.last)
            cited = replace(cited, kind=unit.kind, labels=labels, last=last)  # the section may go on in another part
        elif cited.this and (not cited.labels or cited.is_relative) and not cited.within and cited.this not in ANNEXES:
            return []
        elif source.annex and not any(kind in ANNEXES for kind, _ in cited.within) and cited.kind not in UNITS:
            cited = _inside(cited, source.annex)
        elif cited.is_relative and (unit.kind != "unit" or f"({cited.labels[0]})" in cited.written):
            return []
        own = self.with_law_of(source.document)
        others = [each for each in self.holding(cited) if each in own and may_be(each)]
        return self._only(cited, [source.document], may_be, source) or self._only(cited, others, may_be, source)

    def as_one(self, nodes: list[Node]) -> list[Node]:
        """In order, if they are one provision that runs over several documents. Otherwise nothing."""
        inner = {each: [e.labels for e in each.downward() if len(e.labels) > len(each.labels)] for each in nodes}
        labels = [e for own in inner.values() for e in set(own)]
        is_one = len({(self.identity(each.document).law, each.citation) for each in nodes}) == 1
        is_apart = len({each.document for each in nodes}) == len(nodes) and len(labels) == len(set(labels))
        if not (is_one and is_apart and sum(bool(each.spans or not inner[each]) for each in nodes) <= 1):
            return []
        return sorted(nodes, key=lambda each: [(_order(e[0]), e) for e in inner[each][:1] if not each.spans])

    def through(self, cited: Citation, first: Node, documents: Iterable[str]) -> list[Node]:
        """All of a range that starts here."""
        if not cited.last:
            return [first]
        if len(cited.last) > 1 or not first.is_unit:
            nodes = list(first.unit.downward())
            kept = len(first.labels) - len(cited.labels)
            ends = [each for each in nodes if each.labels == first.labels[:kept] + cited.last]
            run = nodes[nodes.index(first) : nodes.index(ends[0]) + 1] if ends else [first]
            outside = set(ends[0].upward()) - set(ends) if ends else set()
            run = [each for each in run if each not in outside]
            return [each for each in run if each.parent not in run] or [first]
        low, high = _order(cited.labels[0]), _order(cited.last[0])
        holders = (
            e for e in documents if any(low <= _order(k.split(" ")[1]) <= high for k in self.profiles[e].provisions)
        )
        units = (e for each in holders for e in self.text(each).nodes if e.is_unit and e.kind == first.kind)
        annex = first.annex and first.annex.label
        found = [
            each for each in units if low <= _order(each.label) <= high and (each.annex and each.annex.label) == annex
        ]
        return sorted(found, key=lambda each: _order(each.label))[:_MOST_IN_RANGE] or [first]

    def _only(
        self, cited: Citation, documents: list[str], may_be: Callable[[str], bool], source: Node | None = None
    ) -> list[Node]:
        """Nothing, if it could be more than one provision."""
        found = [each for name in documents for each in self.find(cited, name, of_any_kind=not source)]
        if source and found[1:]:  # "Chapter 2" is that of the same Part
            shared = {each: len(set(each.upward()) & set(source.upward())) for each in found}
            found = [each for each in found if shared[each] == max(shared.values())]
        if len(found) != 1:
            return self.as_one(found)
        return self.through(cited, found[0], filter(may_be, self.with_law_of(found[0].document)))

    def _with_law_of(self, document: str) -> dict[str, None]:
        """In order. One that has a section with the same number is another law, or another version."""
        profile = self.profiles[document]
        numbers = [
            each for each in profile.provisions if each.partition(" ")[0] in (*UNITS, "unit") and not profile.is_part
        ]
        rivals = {name for each in numbers for name in self._by_number[each]} - {document}
        law = self._by_law[self._snapshot.archive_of(document), self.identity(document).law]
        return dict.fromkeys(each for each in law if each not in rivals)

    def _identity(self, document: str) -> Identity:
        return identity_of(self.profiles[document])

    def _text(self, document: str) -> Text:
        return unpacked(self._snapshot.index.outline(document), document)

    @cached_property
    def titles(self) -> Titles:
        return Titles(title for each in self.profiles.values() for title in titles_of(each))

    @cached_property
    def _by_number(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for profile in self.profiles.values():
            for key in profile.provisions:
                found.setdefault(key, []).append(profile.id)
        return found

    @cached_property
    def _kinds(self) -> set[str]:
        return {each.partition(" ")[0] for each in self._by_number}

    @cached_property
    def _by_law(self) -> dict[tuple[str, str], list[str]]:
        found: dict[tuple[str, str], list[str]] = {}
        for name in self.profiles:
            found.setdefault((self._snapshot.archive_of(name), self.identity(name).law), []).append(name)
        return found


def below(node: Node, labels: Labels, *, is_loose: bool = False) -> list[Node]:
    """`is_loose` lets capitals differ, where it is known at what depth the labels start."""
    if not labels:
        return [node]
    if labels[0].startswith("#"):
        paragraphs = [node, *(each for each in node.children if each.kind == "text")]
        chosen = paragraphs[int(labels[0][1:]) - 1 + (node.has_only_a_label and bool(node.spans and node.children)) :][
            :1
        ]
        own = [each for one in chosen for each in one.children if labels[1:] and each.label == labels[1]]
        return [e for each in own for e in below(each, labels[2:])] if labels[1:] else chosen
    items = list(_items(node))
    same = [e for e in items if e.label == labels[0]] or [
        e for e in items if is_loose and e.label.lower() == labels[0].lower()
    ]
    return [found for each in same for found in below(each, labels[1:], is_loose=is_loose)]


def enclosing(node: Node, kind: str) -> Node | None:
    """What "this section" or "this Part" is, said in a provision."""
    above = list(node.upward())
    if own := next((each for each in above if each.kind == kind), None):
        return own
    items = [each for each in above[::-1] if each.kind == "item"]
    if kind in ("subsection", "paragraph", "subparagraph", "point"):
        depth = 0 if kind == "subsection" or node.unit.sign == "§" or node.unit.kind != "section" else 1
        return (items[: depth + 1 + (kind in ("subparagraph", "point"))] or [node.unit])[-1]
    return above[-1] if kind == "law" else node.unit if kind in UNITS else None


def _items(node: Node) -> Iterator[Node]:
    for each in node.children:
        yield from _items(each) if each.kind == "text" else [each] * (each.kind == "item")


def _near(cited: Citation, source: Node) -> list[Node]:
    """What it leads to inside the section where it stands."""
    if cited.this and not cited.labels and not cited.within:
        return list(filter(None, [enclosing(source, cited.this)]))
    if not cited.is_relative:
        return []
    places = [each for each in source.upward() if not each.is_division]
    places = places[: places.index(source.unit) + 1]
    is_bare = f"({cited.labels[0]})" not in cited.written and cited.labels[0][0].isdigit()
    if is_bare and cited.kind == "paragraph" and (source.unit.kind == "paragraph" or cited.this in ANNEXES):
        return []
    if (
        is_bare
        or cited.kind == "subsection"
        or cited.this in UNITS
        or (cited.labels[0][0] == "#" and not source.labels[1:])
    ):
        places = places[-1:] if cited.this in UNITS and cited.kind != "point" else [places[-1], *places]
    elif cited.labels[0][0] == "#":
        places = [each for each in places if each.kind == "item"][-1:]
    for place in places:
        if found := below(place, cited.labels):
            return found[:1] if len(found) == 1 or place is not source.unit else []
    return []


def _inside(cited: Citation, annex: Node) -> Citation:
    return replace(cited, within=((annex.kind, plain_label(annex.kind, annex.label) or "1"), *cited.within))


def _spellings(labels: Labels) -> list[Labels]:
    """ "Article 6.1" may be written for 6(1)."""
    return [labels, *[(*labels[0].split("."), *labels[1:])] * ("." in labels[0])] if labels else []


def _may_be(cited: str, kind: str, *, is_loose: bool) -> bool:
    if "recital" in (cited, kind):
        return cited == kind
    is_plain = "article" not in (cited, kind) and (kind == "unit" or (is_loose and cited in UNITS))
    return is_plain or cited in (kind, "")


def _is(node: Node, kind: str, label: str) -> bool:
    return node.kind == kind and (plain_label(kind, node.label) or "1") == label


def _is_within(node: Node, cited: Citation) -> bool:
    """A document that is a part of a law may not say which division it is in. It must say which annex."""
    above = {each.kind: each for each in node.upward() if each.is_division}
    wanted = dict(cited.within)
    if any(kind in above for kind in ANNEXES) != any(kind in wanted for kind in ANNEXES):
        return False
    return all(
        _is(above[kind], kind, label) if kind in above else kind not in ANNEXES for kind, label in wanted.items()
    )


def _order(label: str) -> tuple[tuple[int, str], ...]:
    return tuple((int(number), rest) for number, rest in re.findall(r"(\d+)([a-z]*)", label.lower()))
