"""How the styles of an OpenDocument file make its words look."""

import re
from collections.abc import Iterator

from lxml import etree

from liquet.documents.appearance import Appearance
from liquet.documents.formats.open_numbering import numbers_in
from liquet.documents.zip_package import Package, attribute, local

Element = etree._Element
_DEEPEST = 20  # styles that are based on one another


class Styles:
    def __init__(self, package: Package, content: Element) -> None:
        self.shared = package.xml("styles.xml") if "styles.xml" in package.names else etree.Element("none")
        self._styles = {
            attribute(each, "name"): each for part in (self.shared, content) for each in part.iter("{*}style")
        }
        self.numbers = numbers_in(content, self.shared)

    def setting(self, element: Element, name: str) -> str | None:
        return next((each for key, each in self._settings(element) if key == name), None)

    def applied(self, element: Element, above: Appearance) -> Appearance:
        own = dict(reversed(list(self._settings(element))))
        is_hidden = "none" in (own.get("display"), attribute(element, "display"))
        is_hidden |= local(element) == "hidden-text" or attribute(element, "visibility") in ("collapse", "filter")
        size = re.fullmatch(r"(\d*\.?\d+)pt", own.get("font-size", ""))
        ground = own.get("background-color", "transparent")
        return Appearance(
            above.hidden or is_hidden,
            own.get("text-line-through-style", "solid" if above.struck else "none") != "none",
            above.raised
            or local(element) == "note-citation"
            or bool(re.match(r"super|[1-9]", own.get("text-position", ""))),
            float(size[1]) if size else above.size,
            own.get("color", above.ink),
            ground if ground != "transparent" else None if local(element) == "frame" else above.ground,
        )

    def _settings(self, element: Element) -> Iterator[tuple[str, str]]:
        """The nearest first."""
        name = attribute(element, "style-name")
        for _ in range(_DEEPEST):
            if not name or (style := self._styles.get(name)) is None:
                return
            yield from ((str(key).rpartition("}")[2], str(each)) for part in style for key, each in part.attrib.items())
            name = attribute(style, "parent-style-name")
