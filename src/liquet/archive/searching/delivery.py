"""Which passages a search delivers within its budget, and which it names as left out."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from liquet.archive.files.anchors import Paragraph
from liquet.archive.searching.payload import LeftOut, Omission, Passage, Role

_MOST_NAMED = 5
_OPENING = 4000  # bytes of a long provision that come before anything else does
_MOST_PASSAGES = 100  # of a provision that was not asked for


@dataclass(frozen=True, slots=True, eq=False)
class ProvisionPassages:
    """The passages of one provision, in order."""

    document: str
    passages: Sequence[Passage]
    role: Role = "match"
    why: str = ""
    path: str = ""
    paragraphs: Sequence[str] = ()  # for each passage, the anchor of the paragraph that holds it
    is_minor: bool = False  # as a definition is, beside an exception


@dataclass(frozen=True, slots=True)
class Found:
    """A passage that was asked for, and what comes with it."""

    run: ProvisionPassages
    related: Sequence[ProvisionPassages] = ()
    missing: Sequence[LeftOut] = ()


class Delivery:
    """Each document gets one passage before any gets a second, so that a long one cannot spend it all.

    What limits a passage comes straight after it, so it is never crowded out by a worse match.
    """

    def __init__(self, wanted: Mapping[str, Sequence[Found]], limit: int, k: int, eligible: Container[str]) -> None:
        self.spent, self._limit, self._k, self._eligible = 0, limit, k, eligible
        self._given: dict[str, dict[str, tuple[int, Passage]]] = {}  # each after its place in the excerpt
        self._cut: dict[ProvisionPassages, Omission] = {}
        self._missing: list[LeftOut] = []
        self._later: list[tuple[int, ProvisionPassages]] = []
        self._fill(wanted)
        order = dict.fromkeys(each for each in (*wanted, *self._given) if each in self._given)
        self.passages = {name: [e for _, e in sorted(self._given[name].values(), key=lambda e: e[0])] for name in order}
        cut = (run.document for run, rule in self._cut.items() if rule == "over_budget")
        self.over_budget = [each for each in dict.fromkeys(cut) if each not in self._given]
        named: dict[tuple[str | None, ...], LeftOut] = {}
        for each in (*self._named(), *self._missing):
            named.setdefault((each["path"], each.get("document"), each.get("anchor")), each)
        self.left_out = list(named.values())

    def _fill(self, wanted: Mapping[str, Sequence[Found]]) -> None:
        waiting, places = {name: iter(own) for name, own in wanted.items()}, count()
        for turn in range(max([1, *map(len, wanted.values())])):
            minor: list[tuple[int, ProvisionPassages]] = []
            for name in filter(self._has_place, wanted):
                is_best, place = not self._given, next(places)
                if not wanted[name]:
                    self._given.setdefault(name, {})
                elif found := next(filter(self._fits, waiting[name]), None):
                    self._missing += found.missing
                    self._take(place, found.run, is_first=not turn)
                    for run in found.related:
                        if is_best or not run.is_minor:
                            self._take(place, run)
                        else:
                            minor.append((place, run))
            for place, run in minor:
                self._take(place, run)
        for place, run in self._later:
            self._take(place, run, is_last=True)

    def _has_place(self, name: str) -> bool:
        return name in self._given or len(self._given) < self._k

    def _fits(self, found: Found) -> bool:
        run, first = found.run, found.run.passages[0]
        if first["anchor"] in self._given.get(run.document, ()) or self.spent + size_of(first) <= self._limit:
            return True
        self._cut[run] = "over_budget"
        return False

    def _take(self, place: int, run: ProvisionPassages, *, is_first: bool = False, is_last: bool = False) -> None:
        """Of a long provision, at first only the opening. What was cited may take half of what is left."""
        opening = self.spent + max(_OPENING, (self._limit - self.spent) // 2 * (run.role == "cited"))
        for passage in self._absent(run):
            if rule := self._refusal(run, passage, is_long=not is_last and self.spent > opening):
                self._cut[run] = rule
                is_due = run.role == "cited" or (run.role != "reference" and len(run.passages) <= _MOST_PASSAGES)
                self._later += [(place, run)] * (rule == "too_long" and is_due)
                break
            self.spent += size_of(passage)
            self._given.setdefault(run.document, {})[passage["anchor"]] = place, passage.copy()
        if is_first:  # even if something of its document has come along with a better one
            given, own = self._given[run.document], run.passages[0]
            given[own["anchor"]] = -1, own if run.role == "cited" else given[own["anchor"]][1]

    def _refusal(self, run: ProvisionPassages, passage: Passage, *, is_long: bool) -> Omission | None:
        if run.document not in self._eligible:
            return "excluded"
        if not self._has_place(run.document):
            return "below_rank"
        return "over_budget" if self.spent + size_of(passage) > self._limit else "too_long" if is_long else None

    def _absent(self, run: ProvisionPassages) -> Iterator[Passage]:
        for at, passage in enumerate(run.passages):
            given = self._given.get(run.document, {})
            is_inside = run.paragraphs and run.paragraphs[at] in given and (at or run.role != "cited")
            if passage["anchor"] not in given and not is_inside:
                yield passage

    def _named(self) -> Iterator[LeftOut]:
        for run, rule in self._cut.items():
            if run.role != "match" and (absent := list(self._absent(run))):
                place = LeftOut(path=run.path, role=run.role, why=run.why, rule=rule, document=run.document)
                yield place | {"anchor": absent[0]["anchor"], "passages": len(absent)}


def passage_of(paragraph: Paragraph) -> Passage:
    passage = Passage(anchor=paragraph.anchor, text=paragraph.text)
    if paragraph.headings:
        passage["section"] = paragraph.headings[-1]
    return passage


def say_left_out(left_out: Sequence[LeftOut]) -> list[str]:
    """A warning, where a passage may mislead for want of what limits it."""
    limits = list(dict.fromkeys(e["path"] for e in left_out if e["role"] in ("subject_to", "exception") and e["path"]))
    named = "; ".join(limits[:_MOST_NAMED] + [f"{len(limits) - _MOST_NAMED:,} more"] * (len(limits) > _MOST_NAMED))
    return [f"The passages are limited by provisions that are not given in full: {named}."] * bool(limits)


def size_of(passage: Passage) -> int:
    return len(passage["text"].encode())
