"""A document's divisions and sections, from its headings and the labels that its paragraphs open with."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.profile import Profile
from liquet.archive.provisions.citations import ANNEXES, DIVISIONS, UNITS, citations_of, plain_label
from liquet.archive.provisions.items import fill
from liquet.archive.provisions.lines import Label, Line, is_heading, label_of, lines_of
from liquet.archive.provisions.names import Identity, identity_of
from liquet.archive.provisions.tree import Node

_USUAL = {"act": "section", "regulations": "regulation", "order": "article", "rules": "rule"}  # by the law's name
_PREAMBLE = re.compile(r"(?i)(?:^|[,:] )(?:whereas|recitals|preamble):?$")
_RECITAL = re.compile(r"\((\d{1,3})\)\s*(?! ?OJ )")
_AFTER_THE_TEXT = re.compile(
    r"(?i:(?:editorial|statutory|explanatory|historical|foot|end) ?(?:and revision )?notes?\b.{0,30}|notes|annotations"
    r"|textual amendments|amendments|source credit|references in text|(?:commencement|extent) information)$"
    r"|HA(?:S|VE) ADOPTED|Done at [A-Z]|This Regulation shall be binding in its entirety"
)
_WIDEST_GAP = 30


def outline(profile: Profile, paragraphs: Sequence[Paragraph]) -> Node:
    lines = lines_of(paragraphs)
    builder = _Builder(profile, identity_of(profile), lines)
    for line in (*_placed_by(profile, lines), *lines) if lines else ():
        builder.take(line)
    builder.close()
    return builder.root


def _placed_by(profile: Profile, lines: list[Line]) -> Iterator[Line]:
    """The headings that a part of a law would stand under, as its frontmatter and title give them."""
    headings = next((at for at, each in enumerate(lines) if each.piece), 0)
    opening = [each.label[:2] for each in lines[: headings + 1] if each.label]
    for each in (Line(text, level=lines[0].level or 1, label=label_of(Line(text))) for text in profile.under):
        yield from [each] * bool(each.label and each.label[:2] not in opening)
    own = {(e.label.kind, plain_label(e.label.kind, e.label.label)) for e in lines if e.label}
    has_units = any(e.label and (e.label.kind in UNITS or not (e.piece or e.label.kind)) for e in lines)
    title = profile.title.rpartition(": ")[2] if profile.is_part else profile.title
    for label in () if profile.under else _labels_in(title):
        if (label.kind, plain_label(label.kind, label.label)) not in own and not (
            has_units and label.kind in ("", *UNITS)
        ):
            yield Line(title, level=1, label=label)


def _labels_in(title: str) -> Iterator[Label]:
    cited = citations_of(title)
    if (opening := label_of(Line(title))) and opening.kind in ("", *UNITS):
        yield opening
    elif len(cited) == 1 and not cited[0].last:
        yield from (Label(kind, label.upper()) for kind, label in cited[0].within)
        if cited[0].kind in UNITS and len(cited[0].labels) == 1:
            yield Label(cited[0].kind, cited[0].labels[0], 0, "§" * bool(re.search(r"§|CFR|U\.?S\.?C", title)))


class _Builder:
    def __init__(self, profile: Profile, identity: Identity, lines: list[Line]) -> None:
        self.root = Node(profile.id, "law")
        self._divisions: list[tuple[Node, int]] = []  # each with the level of its heading
        self._unit: Node | None = None
        self._opener, self._body, self._waiting = Line(""), list[Line](), list[Line]()
        self._last: tuple[int, ...] = ()  # the latest number that stood alone
        self._is_preamble = bool(re.search(r"(?i)\b(?:recitals|preamble)\b", profile.title))
        kinds = (name.key.rpartition(" ")[2] for name in identity.names[:1])
        self._usual = next((_USUAL[each] for each in kinds if each in _USUAL), "unit")
        labels = [each.label for each in lines if each.label]
        self._counts = Counter(each[:2] for each in labels)
        articles = [each for each in labels if each.kind == "article"]
        has_sections = any(each.kind == "section" for each in labels)
        are_wider = any(each.sign == "§" for each in labels) or all(each.label.isalpha() for each in articles)
        self._wide = (*DIVISIONS, *ANNEXES, *[("section", "article")[are_wider]] * bool(articles and has_sections))

    def take(self, line: Line) -> None:
        label = line.label
        if self._is_preamble and line.piece and (found := _RECITAL.match(line.text)):
            label = Label("recital", found[1], found.end())
        if label and label.kind in self._wide:
            self._open_division(line, label)
        elif label and (label.kind or self._stands_alone(line, label)):
            self._open_unit(line._replace(label=label), label)
        elif _AFTER_THE_TEXT.match(line.text) and (not line.piece or len(line.text) > 12):
            self.close()
            self._is_preamble = False
            self._body += [line._replace(label=None)] if line.piece else []
        else:
            self._is_preamble |= not self._last and not self._unit and bool(_PREAMBLE.search(line.text[-20:]))
            self._take_text(line._replace(label=None))

    def close(self) -> None:
        if self._body:
            unit = self._unit or self._parent.add("text")
            fill(unit, self._body)
            is_only_a_title = len(self._body) == 1 and self._opener.piece and not unit.children
            if self._unit and unit.parent and is_only_a_title and self._is_entry(self._opener):
                unit.kind, unit.label, unit.is_unit = "text", "", False
        self._unit, self._body, self._waiting = None, [], []

    @property
    def _parent(self) -> Node:
        return self._divisions[-1][0] if self._divisions else self.root

    def _is_entry(self, line: Line) -> bool:
        """Whether it only names a section, as the contents do."""
        is_short = not line.text.endswith(".") or bool(line.label and self._counts[line.label[:2]] > 1)
        is_gone = re.search(r"(?i)reserved|repealed|revoked|omitted|\. \. \.", line.text)
        return is_short and not (line.is_sentence or is_gone or self._parent.annex or line.numbers or self._is_preamble)

    def _take_text(self, line: Line) -> None:
        """A heading with no number ends a section, unless it is its title or the section's own numbering goes on."""
        is_marked = re.match(r"\[?\(\w{1,5}\)|\d{1,3}[a-z]?\.\s", line.text) or line.numbers
        if not line.piece and not is_marked:
            has_text = any(each.piece for each in self._body[1:]) or self._opener.is_sentence or not self._unit
            if has_text and (not self._opener.level or line.level <= self._opener.level or not self._unit):
                self._waiting.append(line)
            elif self._unit and not has_text:
                self._unit.title += f" {line.text}"
            return
        if self._waiting and (not is_marked or re.match(r"\(?[1a][).]", "".join(line.numbers) or line.text)):
            self.close()
        self._waiting = []
        self._body.append(line)

    def _stands_alone(self, line: Line, label: Label) -> bool:
        """Whether a bare number is that of a section, and not of a paragraph inside one."""
        number, opener = _number(label.label), self._opener.label
        if self._unit and opener and not (self._waiting and not line.piece):
            is_level = bool(line.level) and line.level <= self._opener.level
            if opener.kind:
                return len(number) > 1 and number[:-1] == _number(opener.label)[:-1] and number > _number(opener.label)
            if line.level and self._opener.level and not is_level and len(number) == 1:
                return False
            is_inner = any(e.numbers or re.match(r"1\.\s", e.text) for e in self._body[1:]) and label.sign
            if line.piece and (is_inner or (not self._opener.piece and label.sign != opener.sign)):
                return len(number) > 1
        if not line.piece:
            return not re.fullmatch(r"(?:19|20)\d\d", label.label) or bool(self._last)
        is_near = not self._last or number[0] - self._last[0] <= _WIDEST_GAP or bool(label.sign)
        return is_near and (number > self._last or (number == self._last and label.label[-1].isalpha()))

    def _open_unit(self, line: Line, label: Label) -> None:
        previous, last = self._unit, self._body[-2:]
        if last[1:] and last[0].text.endswith(".") and not last[1].numbers and is_heading(last[1].text):
            self._body.pop()  # the title of this one, which stands above its number
        self.close()
        if label.sign == "§" and "." in label.label and self._parent.annex:  # an appendix may stand between sections
            self._divisions = [each for each in self._divisions if not each[0].annex]
        kind = label.kind or ("paragraph" if self._parent.annex else self._usual)
        if not label.kind and "." in label.label and kind != "paragraph" and self._usual in ("unit", "regulation"):
            kind = "unit"
        wider = (
            e for e in (previous.upward() if previous else ()) if e.is_unit and label.label.startswith(f"{e.label}.")
        )
        self._unit = next(wider, self._parent).add(kind, label.label, is_unit=True, sign=label.sign)
        self._unit.opening = line.text[: label.end].strip() if label.kind else label.label + label.sign
        self._opener, self._body, self._is_preamble = line, [line], label.kind == "recital"
        self._last = () if label.kind else _number(label.label)

    def _open_division(self, line: Line, label: Label) -> None:
        self.close()
        kinds, is_first = [node.kind for node, _ in self._divisions], plain_label("", label.label) in ("1", "a")
        in_annex = sum(each in ANNEXES for each in kinds)
        if label.kind in kinds:
            kept = kinds.index(label.kind)
        elif label.kind in ANNEXES:
            kept = in_annex
        else:  # in a document that starts in the middle of a law, a wider division may come second
            kept = len(kinds) if is_first or not any(each.is_unit for each in self._parent.children) else in_annex
        self._divisions = [each for each in self._divisions[:kept] if not 0 < line.level < each[1]]
        division = self._parent.add(label.kind, label.label)
        division.opening, division.title = line.text[: label.end].strip(), line.text
        self._divisions.append((division, line.level))
        self._opener, self._is_preamble = line, False
        self._last = () if division.annex else self._last
        self._body = [line._replace(label=label)] if line.piece else []


def _number(label: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", label)))
