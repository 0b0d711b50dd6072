"""Inline XBRL: the values that a page both shows and tags, with their places in its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from lxml import etree

from liquet.documents.appearance import CLOSES, OPENS, SAYS, TAG_MARK, without_marks
from liquet.documents.document import Tag

Element = etree._Element

_FIGURE = re.compile(r"\d{1,40}(?:\.\d{1,40})?")
_LONGEST = 300  # characters; a longer tag holds a passage, and not a value


def mark_tags(root: Element) -> list[Tag]:
    """Puts marks around each tag's words, so that they can be found again once the page is text."""
    named = [(_local(each.tag), each) for each in root.iter(etree.Element)]
    contexts = {each.get("id"): each for name, each in named if name == "context"}
    units = {each.get("id"): "/".join(map(_local, _texts(each, "measure"))) for name, each in named if name == "unit"}
    tags: list[Tag] = []
    for name, element in named:
        context, words = contexts.get(element.get("contextref")), _words(element) if name.startswith("non") else ""
        if name == "nonfraction" and context is None:  # it has no period, but its scale still holds
            context = etree.Element("context")
        if name in ("nonfraction", "nonnumeric") and context is not None and 0 < len(words) <= _LONGEST:
            members = tuple(sorted(map(_local, _texts(context, "explicitmember", "typedmember"))))
            day = next(_texts(context, "instant", "enddate"), "")[:10]
            tag = Tag(0, 0, _local(element.get("name", "")), members, day, _local(element.get("format", "")))
            if name == "nonfraction":
                tag = _with_amount(tag, element, words, units.get(element.get("unitref"), ""))
            if not element.get("continuedat") and (name == "nonnumeric" or tag.amount):
                _surround(element, len(tags))
                tags.append(tag)
    return tags


def placed(tags: Sequence[Tag], marked: str, text: str) -> list[Tag]:
    """`marked` is the page's text with the marks. A tag that nobody sees is not in it."""
    marked, places = "".join(marked.split()), [each.start() for each in re.finditer(r"\S", text)]
    if without_marks(marked) != "".join(text.split()):  # the marks may move a space, and nothing else
        return []
    found, opened, removed = [], list[tuple[int, int]](), 0
    for mark in TAG_MARK.finditer(marked):
        at, removed = mark.start() - removed, removed + len(mark[0])
        if mark[1]:
            opened.append((int(mark[1]), at))
        elif opened and (last := opened.pop())[0] < len(tags) and at > last[1]:
            found.append(replace(tags[last[0]], start=places[last[1]], end=places[at - 1] + 1))
    return found


def _with_amount(tag: Tag, element: Element, words: str, unit: str) -> Tag:
    form = tag.form.replace("-", "")
    point = "," if re.search("commadecimal|dotcomma|spacecomma|numcomma$", form) else "."
    digits = "0" if "dash" in form or "zero" in form else re.sub(rf"[^\w{point}]", "", words).replace(",", ".")
    if not (_FIGURE.fullmatch(digits) and re.fullmatch(r"-?\d\d?", scale := element.get("scale", "0"))):
        return tag
    amount = Decimal(f"{'-' * (element.get('sign') == '-')}{digits}e{scale}")
    return replace(tag, amount=f"{amount:f}", scale=int(scale), unit=unit.upper())


def _surround(element: Element, number: int) -> None:
    """Inside the spaces at its ends, which a page may drop."""
    places = [(each, side) for each, side in _places(element) if (getattr(each, side) or "").strip()]
    (first, opening), (last, closing) = places[0], places[-1]
    setattr(first, opening, re.sub(r"^\s*", rf"\g<0>{OPENS}{number}{SAYS}", getattr(first, opening), count=1))
    setattr(last, closing, re.sub(r"(?<=\S)\s*$", rf"{CLOSES}\g<0>", getattr(last, closing), count=1))


def _places(element: Element) -> Iterator[tuple[Element, str]]:
    yield element, "text"
    for child in element:
        yield from _places(child)
        yield child, "tail"


def _words(element: Element) -> str:
    return without_marks(" ".join("".join(map(str, element.itertext())).split()))


def _texts(element: Element, *names: str) -> Iterator[str]:
    return (_words(each) for each in element.iter(etree.Element) if _local(each.tag) in names)


def _local(name: object) -> str:
    """Prefixes differ from one filer to the next."""
    return str(name).rpartition(":")[2].casefold()
