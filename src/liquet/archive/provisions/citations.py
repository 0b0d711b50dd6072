"""Citations as people and laws write them: "§ 88.102(b)(2)", "ss. 3 and 4(1)", "point (f) of Article 6(1) GDPR"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from liquet.archive.provisions.names import LOOSE_NAME, NAME, SHORT_NAME, Name, name_of
from liquet.archive.provisions.numbering import ROMAN, readings

UNITS = ("section", "article", "regulation", "rule", "clause", "recital")  # numbered through a whole law
ANNEXES = ("schedule", "annex", "appendix")  # whose numbers start again
DIVISIONS = ("title", "subtitle", "division", "chapter", "subchapter", "part", "subpart")
_INNER = ("subsection", "paragraph", "subparagraph", "point", "subclause", "item")
_SHORT = {"§": "section", "s": "section", "sec": "section", "sect": "section", "art": "article", "reg": "regulation"}
_SHORT |= {"r": "rule", "cl": "clause", "sch": "schedule", "sched": "schedule", "pt": "part", "ch": "chapter"}
_SHORT |= {"para": "paragraph", "par": "paragraph", "¶": "paragraph", "subs": "subsection", "subsec": "subsection"}
_SHORT |= {"subpara": "subparagraph", "byelaw": "clause", "bylaw": "clause", "subdivision": "subsection"}
_KINDS = {each: each for each in (*UNITS, *ANNEXES, *DIVISIONS, *_INNER)} | _SHORT
_KINDS |= {"ss": "section", "§§": "section", "rr": "rule", "annexes": "annex", "appendices": "appendix"}
_END_A_NAME = ("regulations", "rules", "byelaw", "byelaws", "bylaw", "bylaws")  # if a year follows
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

_WORDS = "|".join(sorted((e.replace("sub", "sub-?") for e in _KINDS if e.isalpha()), key=len, reverse=True))
_KIND = rf"(?P<kind>§§?|¶|(?<![\w’'./-])(?i:(?:{_WORDS})s?)(?![A-Za-z]))\.?"
NUMBER = r"\d{1,5}(?:[A-Z]{1,3}|[a-z]{1,3})?(?:\.\d{1,5}[A-Za-z]?|(?<=[\da-z])-\d{1,4}[a-z]?){0,4}(?![\w/%])"
LETTERS = r"(?:[IVXL]{1,7}[A-Ha-h]?|[A-Z]{1,2}\d{0,2})(?![\w’'-])"
_SUB = r"\((?:\d{1,3}[A-Za-z]{0,3}|[a-z]{1,6}|[A-Z]{1,4}|[AZ]1)\)"
_ITEM = rf"(?P<number>{NUMBER}|{LETTERS}|(?<= )[ivx]{{1,5}}\b)?(?P<subs>(?: ?{_SUB}){{0,9}})"
_NTH = rf"(?P<nth>(?i:{'|'.join(_ORDINALS)})) (?:sub-?)?paragraph\b"
_THIS = rf"(?P<this>(?i:this|these|that|the said)) (?P<whole>(?i:{_WORDS}|act|directive|order|code|law))s?\b(?! ?[\d(])"
_STEP = re.compile(rf"{_NTH}|{_THIS}|{_KIND}\s?{_ITEM}")
_START = re.compile(
    rf"§|¶|\b(?i:{_WORDS})s?(?![A-Za-z])|\b(?i:this|these|{'|'.join(_ORDINALS)})\b"
    r"|(?P<code>\b\d{1,2} ?(?i:C\.? ?F\.? ?R|U\.? ?S\.? ?C(?:\.?A|ode)?)\b\.?,? ?)"
)
_BARE = re.compile(_ITEM)
_AND = re.compile(r",? (?:and/or|and|or|&) |, ?|(?P<range> (?:to|through) |\s?[–-]\s?)")
_OF = re.compile(r"(?: (?:above|below))?(?:,? (?P<of>of|to|in) (?:the )?|, ?| )")
_MEASURE = re.compile(r"\s?(?:%|per ?cent|days?|weeks?|months?|years?|hours?|[A-Z][a-z]+ \d{4}|C\.?F\.?R|U\.?S\.?C)")
_LAW_AFTER = re.compile(
    rf"(?:,? (?:of|to|in|under) (?:the )?| \(?|, (?=\S+(?: \d+)?\W*$|{NAME}))(?P<name>{NAME}|{SHORT_NAME})"
    rf"|,? of (?:the )?(?!(?i:this|these|{_WORDS})s? )(?P<loose>{LOOSE_NAME}|[A-Z][\w-]+(?: [A-Z][\w-]+)*)"
)
_LAW_BEFORE = re.compile(rf"(?P<name>{NAME}|\b{SHORT_NAME})(?: \(c\. ?\d+\))?[,:]? ?$")
_ELSEWHERE = re.compile(r" (?:thereof|(?:of|to) (?:that|such|the said|those|the definition) )")
_OWN = re.compile(r"(?i)(?:the )?(?:act|regulations?|code|directive|rules|order|law)")
_MOST_LISTED, _LETTERS = 30, 26

Labels = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Citation:
    start: int
    end: int
    written: str
    kind: str = ""  # what its first label numbers
    labels: Labels = ()  # "#2" stands for the second paragraph that has no number
    last: Labels = ()  # where it is a range
    within: tuple[tuple[str, str], ...] = ()  # its divisions and annex, each with its label
    this: str = ""  # the "section" of "this section"
    law: Name | None = None
    is_elsewhere: bool = False  # in a law that it does not name, as with "of that Act"

    @property
    def is_relative(self) -> bool:
        """Whether it means nothing away from the place where it stands."""
        return self.kind in _INNER and not self.within


@dataclass(frozen=True, slots=True)
class _Step:
    kind: str
    items: tuple[tuple[Labels, Labels], ...]  # each with the last of its range
    end: int
    this: str = ""

    @property
    def rank(self) -> float:
        if self.items and self.items[0][0][0][0] == "#":
            return 5.5
        order = (ANNEXES, DIVISIONS, ("article",), UNITS, ("subsection",), ("paragraph",), ("subparagraph",), _INNER)
        return next((at + (at > 5) for at, kinds in enumerate(order) if self.kind in kinds), -1)


def kind_of(word: str) -> str:
    word = word.lower().replace("-", "").rstrip(".")
    return _KINDS.get(word) or _KINDS.get(word.removesuffix("s"), "")


def plain_label(kind: str, label: str) -> str:
    """Part IV is often cited as Part 4."""
    is_numeral = kind not in ("subpart", "subchapter", "appendix") and label.lower() in ROMAN
    return str(ROMAN[label.lower()]) if is_numeral else label.lower()


def citations_of(text: str) -> list[Citation]:
    found: list[Citation] = []
    at = 0
    while start := _START.search(text, at):
        own = list(_cited_at(text, start, found))
        found += own
        at = own[0].end if own else start.end()
    for at in range(len(found) - 2, -1, -1):  # "Article 3 and Article 4 of Directive 95/46/EC"
        one, following = found[at], found[at + 1]
        is_joined = one.start == following.start or _AND.fullmatch(text, one.end, following.start)
        if is_joined and not (one.law or one.this) and one.kind == following.kind:
            found[at] = replace(one, law=following.law, is_elsewhere=following.is_elsewhere)
    return found


def _cited_at(text: str, start: re.Match[str], earlier: list[Citation]) -> Iterator[Citation]:
    first = _step(text, start.end() if start["code"] else start.start())
    if start["code"] and not first and (bare := _BARE.match(text, start.end())) and bare["number"]:
        first = _listed(text, "section", bare, is_plural=True)
    if not first or first.this == "that":
        return
    steps, is_rising = [first], False
    while not steps[-1].this and (link := _OF.match(text, steps[-1].end)) and (step := _step(text, link.end())):
        ranks = [each.rank for each in steps]
        rises = step.rank < min(ranks) or (step.rank == 1 == min(ranks)) or (step.rank == 0 and min(ranks) == 1)
        falls = step.rank > ranks[-1] or (step.rank == ranks[-1] == 1 and step.kind != steps[-1].kind)
        fits = (rises and (link["of"] != "to" or steps[-1].kind in ANNEXES or step.rank == 0)) if link["of"] else falls
        if not (fits or (link["of"] and step.this)) or (not link["of"] and (is_rising or step.this)):
            break
        steps.append(step)
        is_rising = bool(link["of"])
    end, law = steps[-1].end, name_of(start["code"].strip(" ,")) if start["code"] else None
    if not law and not steps[-1].this and (after := _LAW_AFTER.match(text, end)):
        end, written = after.end(), after["name"] or after["loose"]
        law = None if _OWN.fullmatch(written) else name_of(written)
    if not law and not first.this and (before := _law_before(text, start.start(), earlier)):
        law = name_of(before)
    whole = Citation(start.start(), end, text[start.start() : end], law=law)
    whole = replace(whole, is_elsewhere=bool(_ELSEWHERE.match(text, end)))
    yield from _expanded(whole, sorted(steps[::-1] if is_rising else steps, key=lambda each: each.rank), earlier)


def _law_before(text: str, start: int, earlier: list[Citation]) -> str:
    before = text[max(earlier[-1].end if earlier else 0, start - 160) : start]
    may_be = re.search(r"(?:[A-Z\d.)]|[A-Z][a-z-]+)[,:]? ?$", before[-20:])
    return found["name"] if may_be and (found := _LAW_BEFORE.search(before)) else ""


def _expanded(whole: Citation, steps: list[_Step], earlier: list[Citation]) -> Iterator[Citation]:
    """`steps` start with the widest."""
    cited = [whole]
    for step in steps:
        if step.this == "that":
            cited = [_again(whole, step.kind, earlier)]
        elif step.this:
            cited = [replace(whole, this=step.kind)]
        else:
            cited = [_narrowed(each, step.kind, *item) for each in cited for item in step.items][:_MOST_LISTED]
    return iter(cited)


def _again(whole: Citation, kind: str, earlier: list[Citation]) -> Citation:
    """What "that section" is: the last one that was cited."""
    if not (meant := next((e for e in reversed(earlier) if kind in (e.kind, *dict(e.within))), None)):
        return replace(whole, is_elsewhere=True)
    labels = meant.labels[: 1 if kind in UNITS else None] if kind == meant.kind else ()
    own = replace(meant, start=whole.start, end=whole.end, written=whole.written)
    return replace(own, kind=meant.kind * bool(labels), labels=labels, last=())


def _narrowed(cited: Citation, kind: str, labels: Labels, last: Labels) -> Citation:
    if kind in (*ANNEXES, *DIVISIONS):
        return replace(cited, within=(*cited.within, (kind, plain_label(kind, labels[0]))), labels=labels[1:])
    if kind == "section" and cited.kind == "article":  # as in a constitution
        cited = replace(
            cited, within=(*cited.within, ("article", plain_label("", cited.labels[0]))), kind="", labels=()
        )
    return replace(cited, kind=cited.kind or kind, labels=cited.labels + labels, last=last and cited.labels + last)


def _step(text: str, at: int) -> _Step | None:
    if not (found := _STEP.match(text, at)):
        return None
    if found["nth"]:
        return _Step("subparagraph", (((f"#{_ORDINALS.index(found['nth'].lower()) + 1}",), ()),), found.end())
    if found["this"]:
        kind = kind_of(found["whole"])
        is_law = not kind or found["this"].lower() == "these" or found["whole"] == "Regulation"
        return _Step("law" if is_law else kind, (), found.end(), "this" if found["this"][2] in "ie" else "that")
    word, number = found["kind"], found["number"] or ""
    kind = kind_of(word)
    if kind in ("clause", "section", "regulation", "rule") and not number and word.lower() not in _SHORT:
        kind = "item"  # "clause (ii)"
    is_wide = kind in (*ANNEXES, *DIVISIONS)
    is_lettered = number[:1].isalpha() and not (is_wide or (len(word) > 4 and number.isupper() and kind in UNITS))
    is_glued = number[:1].isalpha() and found.start("number") == found.end("kind")
    ends_a_sentence = text.startswith(".", found.end("kind")) and word.lower().removesuffix("s") == kind
    ends_a_name = word.lower() in _END_A_NAME and re.fullmatch(r"(?:1[89]|20)\d\d", number)
    if not kind or is_lettered or is_glued or ends_a_sentence or ends_a_name:
        return None
    if not _labels(found) or (not number and kind not in (*_INNER, "recital")):
        return None
    return _listed(text, kind, found, is_plural=word == "§§" or (len(word) > 1 and word.lower().endswith("s")))


def _listed(text: str, kind: str, first: re.Match[str], *, is_plural: bool) -> _Step:
    items: list[tuple[Labels, Labels]] = [(_labels(first), ())]
    end = _end(first)
    if is_plural and (ends := re.fullmatch(r"(\d+)-(\d+)", first["number"] or "")) and int(ends[1]) < int(ends[2]):
        items = [((ends[1],), (ends[2],))]
    while len(items) < _MOST_LISTED and (link := _AND.match(text, end)) and (item := _BARE.match(text, link.end())):
        labels, previous = _labels(item), items[-1][1] or items[-1][0]
        if item["number"]:
            is_alike = (item["number"][0].isdigit(), "." in labels[0]) == (previous[0][0].isdigit(), "." in previous[0])
            is_sure = is_plural or item["subs"] or "." in labels[0] or link[0] != ", "
            labels = labels if is_alike and is_sure and first["number"] and not _MEASURE.match(text, item.end()) else ()
        elif labels:
            labels = _continued(previous, labels, bool(first["number"]))
        if not labels:
            break
        items[-1:] = [(items[-1][0], labels)] if link["range"] else [items[-1], (labels, ())]
        end = _end(item)
    return _Step(kind, tuple(items), end)


def _continued(previous: Labels, own: Labels, has_number: bool) -> Labels:
    """After "3(1)(a)", "(b)" is 3(1)(b) and "(2)" is 3(2)."""
    gaps: dict[int, int] = {}
    for at in range(has_number, len(previous)):
        for (style, old, _), (own_style, new, _) in product(readings(previous[at]), readings(own[0])):
            if style == own_style and (new - old < _LETTERS or own[0][0].isdigit()):
                gaps[at] = min(gaps.get(at, _LETTERS), new - old if new >= old else _LETTERS)
    level = min(reversed(gaps), key=lambda at: (at + len(own) > len(previous), gaps[at]), default=None)
    return () if level is None else previous[:level] + own


def _subs(found: re.Match[str]) -> Iterator[re.Match[str]]:
    """Up to any that is a word in brackets."""
    for each in re.finditer(r"\((\w+)\)", found["subs"]):
        if not readings(each[1]) or each[1] in ("EU", "EC", "UK"):
            return
        yield each


def _labels(found: re.Match[str]) -> Labels:
    return (*filter(None, [found["number"]]), *(each[1] for each in _subs(found)))


def _end(found: re.Match[str]) -> int:
    return found.start("subs") + max((each.end() for each in _subs(found)), default=0)
