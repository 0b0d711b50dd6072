"""One of Liquet's own Word forms. Bookmarks mark its answers, since not every program keeps a control's tag."""

import re
from collections.abc import Callable

from lxml import etree

from liquet.documents.own_forms import NOT_A_COPY, PROMPTS, Box, Legend, parse
from liquet.documents.zip_package import Package, attribute, local

Element = etree._Element

NAMESPACE = "urn:liquet:form"
ASKING, ANSWER = "_liquet_asks_", "_liquet_answer_"  # bookmarks, each followed by a box's number
CLOSING = f"That is the end of the form. {NOT_A_COPY}"
_PROMPT = re.compile("|".join([*map(re.escape, PROMPTS.values()), r"Click or tap [\w ]+\.|Choose an item\."]))


class WordForm:
    """Its own part holds the legend, each paragraph that the form says, and the words around each answer."""

    def __init__(self, part: Element) -> None:
        self.legend = parse(Legend, part.findtext("{*}legend") or "")
        self._said = {each.text for each in part.iter("{*}said")}
        self._around = {e.get("box"): (e.get("before", ""), e.get("after", "")) for e in part.iter("{*}around")}
        self._marks = {f"{kind}{at}": box for at, box in enumerate(self.legend.boxes) for kind in (ASKING, ANSWER)}
        self._is_found = False

    @classmethod
    def of(cls, package: Package) -> "WordForm | None":
        parts = (each for each in sorted(package.names) if re.fullmatch(r"customXml/item\d+\.xml", each))
        return next((cls(package.xml(each)) for each in parts if NAMESPACE.encode() in package.read(each)), None)

    def take(self, root: Element, text_of: Callable[[Element], str]) -> list[str]:
        """Takes the form out of a part, and leaves what the filer wrote before its first question or after its end."""
        self._is_found |= any(self._marks_in(root))
        if not self._is_found:  # a copy that has lost its bookmarks keeps the words that show it to be one
            return []
        _undress(root)
        lines: list[str] = []
        asked: Box | None = None
        for paragraph in [each for each in root.iter("{*}p") if _is_shown(each)]:
            marks, text = self._marks_in(paragraph), text_of(paragraph).strip()
            asked, plain = self._marks[marks[0]] if marks else asked, " ".join(text.split())
            is_answer = len(marks) == 1 and marks[0].startswith(ANSWER)
            if asked and is_answer:
                lines.append(asked.line(self._answer(asked, text)))
            if asked and (stray := ("" if is_answer or plain in self._said else plain) or _pinned_to(paragraph)):
                lines.append(asked.remark(stray))
            if asked or plain in self._said:
                paragraph.clear()
            if plain == CLOSING:
                break
        return lines

    def _marks_in(self, element: Element) -> list[str]:
        names = (attribute(each, "name") or "" for each in element.iter("{*}bookmarkStart"))
        return [each for each in names if each in self._marks]

    def _answer(self, box: Box, text: str) -> str:
        before, after = self._around.get(box.name, ("", ""))
        return _PROMPT.sub("", text.removeprefix(before).removesuffix(after))


def _is_shown(paragraph: Element) -> bool:
    """In the flow of the text, with every tracked change accepted."""
    is_gone = any(each.find("{*}trPr/{*}del") is not None for each in paragraph.iterancestors("{*}tr"))
    return not is_gone and next(paragraph.iterancestors("{*}p"), None) is None


def _pinned_to(paragraph: Element) -> str:
    if paragraph.find(".//{*}commentReference") is not None:
        return "(a comment)"
    return "(a drawing)" * any(local(each) in ("drawing", "pict", "object") for each in paragraph.iter())


def _undress(root: Element) -> None:
    """Some programs leave an answer dressed as the prompt that it replaced, so only the words tell them apart."""
    for dress in list(root.iter("{*}showingPlcHdr", "{*}rStyle")):
        if local(dress) == "showingPlcHdr" or attribute(dress, "val") == "PlaceholderText":
            dress.tag = "undressed"
