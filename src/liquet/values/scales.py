"""Money that is set down in thousands or millions, as accounts are: "£000", "$m", "in thousands"."""

import re

from liquet.values.unit_table import CURRENCIES

_SIGN = rf"(?:[A-Z]{{0,2}}[$£€¥₹]|\b(?:{'|'.join(CURRENCIES)}))"
_SIZE = r"['’]?000['’]?s?|k|mn?|mm|bn|(?i:thousands?|millions?|billions?)"
SCALED_MONEY = re.compile(rf"(?P<currency>{_SIGN}) ?(?:in )?(?P<size>{_SIZE})")
_IN_WORDS = r"(?i:\bin (?=(?:thousand|million|billion)s\b(?! of (?!pounds|dollars|euros|U\.?S|[A-Z]{3}\b))))"
_DECLARED = re.compile(rf"(?:{_SIGN} ?(?:in )?|(?<!\w)(?=['’]000)|{_IN_WORDS})(?P<size>{_SIZE})(?!\w|[,.]\d)")


def size_of(word: str) -> int:
    letter = word.lstrip("'’").lower()[0]
    return 10**6 if letter == "m" else 10**9 if letter == "b" else 1000


def find_scales(text: str) -> list[tuple[tuple[int, int], int]]:
    """Where the text says how its figures are scaled, and by how much."""
    return [(each.span(), size_of(each["size"])) for each in _DECLARED.finditer(text) if not _is_a_figures(each)]


def _is_a_figures(scale: re.Match[str]) -> bool:
    """As in "850 £k", and not in "2025 £k"."""
    before = scale.string[max(0, scale.start() - 8) : scale.start()]
    return bool(re.search(r"\d ?$", before)) and not re.search(r"(?<![\d,.])(?:19|20)\d\d ?$", before)
