"""Finding a quote in the document. All of it must be there."""

import re
import unicodedata

_MOST_PLACES = 20
_GAP = r"[\s|*_`>]"  # layout, which nobody copies faithfully
_ALIKE = {each: f"[{re.escape(group)}]" for group in ("'’‘", '"“”', "-‐‑–—−") for each in group}


def places_of(quote: str, text: str, window: tuple[int, int] | None = None) -> list[tuple[int, int]]:
    """Letter case, spacing and the shape of quotation marks and dashes may differ. Nothing else may."""
    window = window or (0, len(text))
    words = [each for each in re.split(f"{_GAP}+", quote.strip().strip('"“”…').removesuffix("...").rstrip(".")) if each]
    if not words or len(quote) > window[1] - window[0]:
        return []
    body = f"{_GAP}+".join("".join(map(_letter, unicodedata.normalize("NFC", word))) for word in words)
    found = re.compile(rf"(?i)(?<![^\W_]){body}(?![^\W_])").finditer(text, *window)
    return [each.span() for each, _ in zip(found, range(_MOST_PLACES), strict=False)]


def _letter(letter: str) -> str:
    parted = unicodedata.normalize("NFD", letter)
    return _ALIKE.get(letter) or (re.escape(letter) if parted == letter else f"(?:{letter}|{parted})")
