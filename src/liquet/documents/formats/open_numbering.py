"""The numbers that an OpenDocument text shows before its list items and headings, and does not store."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree

from liquet.documents.formats.word.styles import written_number
from liquet.documents.zip_package import attribute, local

Element = etree._Element
_FORMS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


@dataclass(slots=True)
class _Counter:
    style: Element | None
    counts: dict[int, int] = field(default_factory=dict)  # by level, from 1

    def next(self, level: int, restart: str | None) -> str:
        """Empty for a bullet."""
        count = self.counts[level] + 1 if level in self.counts else self._start(level)
        self.counts = {at: each for at, each in self.counts.items() if at < level} | {level: _whole(restart, count)}
        shown = _whole(self._setting(level, "display-levels"), 1)
        numbers = [
            written_number(self.counts.get(at, self._start(at)), _FORMS.get(form, ""))
            for at in range(max(1, level - shown + 1), level + 1)
            if (form := self._setting(at, "num-format"))
        ]
        if not self._setting(level, "num-format"):
            return ""
        return self._setting(level, "num-prefix") + ".".join(numbers) + self._setting(level, "num-suffix")

    def _start(self, level: int) -> int:
        return _whole(self._setting(level, "start-value"), 1)

    def _setting(self, level: int, name: str) -> str:
        levels = () if self.style is None else self.style
        return next((attribute(e, name) or "" for e in levels if attribute(e, "level") == str(level)), "")


def numbers_in(content: Element, shared: Element) -> dict[Element, str]:
    """By paragraph: "2.1" or "(a)"."""
    return {paragraph: number.strip() for paragraph, number in _numbered(content, shared) if number.strip()}


def _numbered(content: Element, shared: Element) -> Iterator[tuple[Element, str]]:
    styles = {attribute(each, "name"): each for part in (shared, content) for each in part.iter("{*}list-style")}
    outline, counters = _Counter(shared.find(".//{*}outline-style")), dict[Element, _Counter]()
    by_id, by_style = dict[str | None, _Counter](), dict[str | None, _Counter]()
    for each in content.iter("{*}list", "{*}list-item", "{*}h"):
        if next(each.iterancestors("{*}tracked-changes"), None) is not None:
            continue
        lists = list(each.iterancestors("{*}list"))
        if local(each) == "list" and not lists:
            name, earlier = attribute(each, "style-name"), attribute(each, "continue-list")
            goes_on = attribute(each, "continue-numbering") == "true"
            counter = by_id.get(earlier) if earlier else by_style.get(name) if goes_on else None
            own = _Counter(styles.get(name), dict(counter.counts) if counter else {})
            counters[each] = by_id[each.get(_XML_ID)] = by_style[name] = own
        elif local(each) == "list-item" and lists and len(each) and local(each[0]) in ("p", "h"):
            yield each[0], counters[lists[-1]].next(len(lists), attribute(each, "start-value"))
        elif local(each) == "h" and not lists and attribute(each, "is-list-header") != "true":
            level = min(_whole(attribute(each, "outline-level"), 1), 10)
            yield each, outline.next(level, attribute(each, "start-value"))


def _whole(written: str | None, otherwise: int) -> int:
    return int(written) if written and written.isdecimal() and len(written) < 10 else otherwise
