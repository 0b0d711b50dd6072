"""How a run of words looks to a person, whichever format styles it, and how the text shows that."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

BLOT = "█"
# Until a draft takes them out, these stand around words that nobody sees, and around those that are blacked out.
UNSEEN, BLACKED, END = "\ufdd0", "\ufdd1", "\ufdd2"
# These stand around the words of a numbered tag of inline XBRL, while its place is looked for.
OPENS, SAYS, CLOSES = "\ufdd3", "\ufdd4", "\ufdd5"
TAG_MARK = re.compile(f"{OPENS}(\\d{{1,9}}){SAYS}|{CLOSES}")
TINY = 3  # points

_RAISED = str.maketrans("0123456789+-−()abcdefn", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ᵃᵇᶜᵈᵉᶠⁿ")
_DARK, _ALIKE = 50, 20  # of 255


class Appearance(NamedTuple):
    """Colours are as CSS or an office file writes them. None is one that is not known."""

    hidden: bool = False
    struck: bool = False
    raised: bool = False
    size: float = 12
    ink: str | None = "black"
    ground: str | None = "white"

    def shown(self, words: str) -> str:
        if not words.strip():
            return words
        ink, ground = rgb_of(self.ink), rgb_of(self.ground)
        is_drowned = bool(ink and ground and max(abs(a - b) for a, b in zip(ink, ground, strict=True)) < _ALIKE)
        if ink and ground and max(*ink, *ground) < _DARK and not self.hidden:
            return _around(words, BLACKED, END)
        if self.hidden or self.size < TINY or is_drowned:
            return _around(words, UNSEEN, END)
        words = raised(words) if self.raised else words
        return _around(words, "~~", "~~") if self.struck else words


def without_marks(text: str) -> str:
    return TAG_MARK.sub("", text)


def raised(words: str) -> str:
    """So that a footnote's mark or an exponent is no part of the figure before it."""
    return words if re.fullmatch(r"(?i)\s*(?:st|nd|rd|th|tm|[^\W\d]{3,}.*)\s*", words) else words.translate(_RAISED)


@lru_cache(1000)
def rgb_of(colour: str | None) -> tuple[int, ...] | None:
    from PIL.ImageColor import getrgb

    with suppress(ValueError):
        return getrgb("#" * bool(re.fullmatch(r"(?i)[\da-f]{6}", colour)) + colour)[:3] if colour else None
    return None


def _around(words: str, before: str, after: str) -> str:
    """Each line and cell by itself."""
    return re.sub(r"\S(?:[^\n\t]*\S)?", lambda found: before + found[0] + after, words)
