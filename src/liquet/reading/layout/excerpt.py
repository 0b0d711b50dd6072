"""A stretch of a document, tidied for reading, that still knows where each character came from."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

Span: TypeAlias = tuple[int, int]

_SAME = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "‑": "-", "‒": "-"}
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_NOISE = re.compile(
    r"(?P<space>\s{2,}|[^\S ]|\s*<br ?/?>\s*|&nbsp;)|\*+|`+"
    r"|(?<!\w)__(?=\w)|(?<=\w)__(?!\w)"
    r"|[\u00ad\u200b-\u200f\u2060\ufeff]|\\(?=[^\w\s])|</?(?:b|i|u|em|strong)>"
)
_MAY_BE_UNTIDY = re.compile(r"[*`_<&\\\u00ad\u200b-\u200f\u2060\ufeff\ufb00-\ufb06]")


@dataclass(slots=True, unsafe_hash=True)
class Excerpt:
    text: str
    origins: Sequence[int]  # a range, where nothing had to be tidied

    @classmethod
    def of(cls, source: str, spans: Sequence[Span]) -> "Excerpt":
        whole = range(spans[0][0], spans[-1][1])
        text = " ".join([source[start:end] for start, end in spans])
        is_tidy = len(text) == len(whole) and not _MAY_BE_UNTIDY.search(text) and " ".join(text.split()) == text
        if is_tidy and not any(source[end - 1] == "-" for _, end in spans[:-1]):
            return cls(text if text.isascii() else text.translate(_SAME), whole)
        return cls._tidied(source, spans)

    @classmethod
    def _tidied(cls, source: str, spans: Sequence[Span]) -> "Excerpt":
        pieces: list[str] = []
        origins: list[int] = []

        def add(text: str, at: int) -> None:
            if text[:1] == " " and (not pieces or pieces[-1][-1] == " "):
                text, at = text[1:], at + 1
            if text:
                pieces.append(text)
                origins.extend(range(at, at + len(text)))

        for start, end in spans:
            if pieces and not re.search(r"\w[-\u00ad]$", source[origins[-1] - 1 : origins[-1] + 2].rstrip()):
                pieces.append(" ")
                origins.append(origins[-1])
            for noise in _NOISE.finditer(source, start, end):
                add(source[start : noise.start()], start)
                add(" " if noise["space"] else "", noise.start())
                start = noise.end()
            add(source[start:end], start)
        text = "".join(pieces).rstrip()
        if not text.isascii() and _LIGATURE.search(text):
            spelt = [unicodedata.normalize("NFKC", each) if _LIGATURE.match(each) else each for each in text]
            text, origins = "".join(spelt), [at for at, each in zip(origins, spelt, strict=False) for _ in each]
        return cls(text if text.isascii() else text.translate(_SAME), origins[: len(text)])

    def __bool__(self) -> bool:
        return bool(self.text)

    def cut(self, start: int, end: int | None = None) -> "Excerpt":
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        return Excerpt(text.strip(), self.origins[start : start + len(text.strip())])

    def then(self, other: "Excerpt", joint: str = " ") -> "Excerpt":
        if not (self and other):
            return self or other
        origins = [*self.origins, *[self.origins[-1]] * len(joint), *other.origins]
        return Excerpt(self.text + joint + other.text, origins)

    def followed_by(self, ending: str) -> "Excerpt":
        return Excerpt(self.text + ending, [*self.origins, *[self.origins[-1]] * len(ending)])

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where these characters stand in the document."""
        origins = self.origins[start:end]
        return (origins[0], origins[-1] + 1) if isinstance(origins, range) else (min(origins), max(origins) + 1)


NOTHING = Excerpt("", [])
