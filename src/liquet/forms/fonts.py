"""Fonts for a PDF. What its own font lacks comes from one on this computer, which is then embedded."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from threading import Lock
from xml.sax.saxutils import escape

from reportlab.pdfbase.pdfmetrics import getFont, registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from liquet.errors import LiquetError

_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    os.path.expandvars("%WINDIR%/Fonts"),
)
_FILES = (  # those most like Helvetica come first
    *("arial.ttf", "liberationsans-regular.ttf", "notosans-regular.ttf", "dejavusans.ttf", "segoeui.ttf"),
    *("arial unicode.ttf", "msyh.ttc", "msgothic.ttc", "malgun.ttf", "seguisym.ttf"),
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "droidsansfallbackfull.ttf", "ipag.ttf", "nanumgothic.ttf"),
)
fonts_in_use = Lock()  # held while a PDF is made, since an embedded font keeps its place in its file


def marked_up(text: str, advice: str) -> str:
    """As a paragraph's markup, with a font for each letter. Raises unless every one would come out right."""
    seen = (each for each in unicodedata.normalize("NFC", text) if not _is_invisible(each))
    return " ".join(_word(each, advice) for each in re.findall(r"[\S\xa0]+", "".join(seen)))


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def _word(word: str, advice: str) -> str:
    for letter in filter(_needs_shaping, word):
        raise LiquetError(f"A PDF cannot set {_named(letter, word)}, which needs joining or reordering. {advice}")
    whole = _font_for(word)
    runs = [(whole, iter(word))] if whole is not None else groupby(word, _font_for)
    parts = []
    for font, letters in runs:
        run = "".join(letters)
        if font is None:
            raise LiquetError(f"No font for a PDF on this computer has {_named(run[0], word)}. {advice}")
        parts.append(f'<font name="{font}">{escape(run)}</font>' if font else escape(run))
    return "".join(parts)


def _needs_shaping(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL", "AN") or unicodedata.category(letter).startswith("M")


def _named(letter: str, word: str) -> str:
    return f'the "{letter}" ({unicodedata.name(letter, "a sign").lower()}) in "{word[:40]}"'


def _font_for(letters: str) -> str | None:
    """Empty for the PDF's own. Every viewer has Symbol, with its Greek letters and signs."""
    with suppress(UnicodeEncodeError):
        letters.encode("cp1252")
        return ""
    codes = set(map(ord, letters))
    installed = next((name for name, held in map(_loaded, _installed()) if codes <= held), None)
    return installed or (
        "Symbol" if all(each.encode(getFont("Symbol").encName, "ignore") for each in letters) else None
    )


@cache
def _installed() -> list[Path]:
    found = {path.name.lower(): path for path in _font_files()}
    return [found[name] for name in _FILES if name in found]


def _font_files() -> Iterator[Path]:
    for folder in _FOLDERS:
        with suppress(RuntimeError):  # an account with no home
            yield from Path(folder).expanduser().rglob("*.[tT][tT][fFcC]")


@cache
def _loaded(path: Path) -> tuple[str, frozenset[int]]:
    """The library cannot name a character past U+FFFF, so its text could not be copied or searched."""
    try:
        registerFont(font := TTFont(path.stem.replace(" ", ""), str(path)))
    except (TTFError, OSError):
        return "", frozenset()
    return font.fontName, frozenset(code for code, glyph in font.face.charToGlyph.items() if glyph and code <= 0xFFFF)
