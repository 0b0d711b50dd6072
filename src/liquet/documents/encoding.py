"""Bytes as text, whatever they were saved as."""

import codecs
import re
from contextlib import suppress

from liquet.errors import LiquetError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

_STRAY = re.compile("[\udc80-\udcff]")
_WESTERN = ("cp1252", "mac_roman", "cp850")  # Windows, and what Excel saves for the Mac and for MS-DOS
_UNLIKELY = re.compile(
    r"[^\x00-\x7fà-öø-üÀ-ÖØ-Üßñœ£€¥°µ±²³½¼¾×§©®™•·–—‘’“”…«»\xa0]|[a-z][À-Þ]|[a-z][“”‘•£¥§©][a-z]"
    r"|\d ?[ø-ü][CF]\b|(?<!\w)[œ]\d|\s[Ð-Õ]\s"
)


def decode(data: bytes, declared: str | None = None) -> str:
    """Text with LF line ends and no byte order mark."""
    text = _decode(data, declared).lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_BINARY.findall(text, 0, 8192)) > max(2, min(len(text), 8192) // 50):
        raise LiquetError("it is a binary file, in no format that Liquet reads")
    return re.sub(r"\r(?<!\r\r)\r*+\n|\r", "\n", text) if "\r" in text else text


def unfenced(text: str) -> str:
    """Data copied from a chat or a wiki keeps its code fence. Blank lines take its place, so line numbers hold."""
    fenced = re.fullmatch(r"(?s)(\s*)```\w*(\n.*\n)```\s*", text) if text.lstrip().startswith("```") else None
    return fenced[1] + fenced[2] if fenced else text


def without_controls(text: str) -> str:
    """Control characters replaced one for one, so that offsets hold and no terminal obeys the text."""
    return _CONTROL.sub(lambda found: "\n" if found[0] in "\r\x0b\x0c\x85\u2028\u2029" else "\ufffd", text)


def _decode(data: bytes, declared: str | None) -> str:
    for mark, name in _BOMS:
        if data.startswith(mark):
            return data.decode(name, "replace")
    if wide := _wide_without_a_mark(data[:4096]):
        return data.decode(wide, "replace")
    # Text that is valid UTF-8 almost never is so by chance, whatever its label says. These labels have no high bytes.
    seven_bit = (declared or "").lower().startswith(("iso-2022", "utf-7", "hz"))
    for guess in filter(None, (declared, "utf-8") if seven_bit else ("utf-8", _as_browsers_read(declared))):
        with suppress(UnicodeError, LookupError):
            return data.decode(guess)
    lenient = data.decode("utf-8", "surrogateescape")
    strays = len(_STRAY.findall(lenient))
    if len(re.findall(r"[^\x00-\x7f]", lenient)) > 2 * strays:  # UTF-8, with a few bytes pasted in from Windows
        return _STRAY.sub(lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", "replace"), lenient)
    return data.decode(_legacy(data[:200_000]), "replace")


def _as_browsers_read(label: str | None) -> str | None:
    return "cp1252" if label and label.lower() in ("iso-8859-1", "latin1", "latin-1") else label


def _wide_without_a_mark(start: bytes) -> str | None:
    even, odd = (start[at::2].count(0) / max(1, len(start) // 2) for at in (0, 1))
    return "utf-16-le" if odd > 0.6 and even < 0.05 else "utf-16-be" if even > 0.6 and odd < 0.05 else None


def _legacy(sample: bytes) -> str:
    """A few odd bytes among plain letters are Western, and statistics would only misjudge them."""
    high = sum(byte > 127 for byte in sample)
    if sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample))) > 0.4 * high:
        from charset_normalizer import from_bytes

        if best := from_bytes(sample).best():
            return best.encoding
    return min(_WESTERN, key=lambda name: len(_UNLIKELY.findall(sample.decode(name, "replace"))))
