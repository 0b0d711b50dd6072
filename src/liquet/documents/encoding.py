"""Bytes as text, whatever they were saved as."""

import re
from contextlib import suppress

from liquet.errors import LiquetError

_PLAIN = re.compile(rb"[\t\n\r -~\x80-\xff]*")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("mac-roman", "cp932", "gb18030", "cp949", *(f"cp{each}" for each in range(1250, 1258)))
_WESTERN_ODDS = 1.5  # in a few bytes, a £ fits several code pages about as well


def decode(data: bytes, declared: str | None = None) -> str:
    """Text with LF line ends and no byte order mark."""
    text = (_as_plain_utf8(data, declared) or _guessed(data, declared)).lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_BINARY.findall(text, 0, 8192)) > max(2, min(len(text), 8192) // 50):
        raise LiquetError("it is a binary file, in no format that Liquet reads")
    return re.sub(r"\r(?<!\r\r)\r*+\n|\r", "\n", text) if "\r" in text else text


def _as_plain_utf8(data: bytes, declared: str | None) -> str:
    """Most files are, and guessing takes longer than reading them."""
    with suppress(UnicodeDecodeError):
        if _PLAIN.fullmatch(data) and (data.isascii() or (declared or "utf-8").lower() == "utf-8"):
            return data.decode()
    return ""


def _guessed(data: bytes, declared: str | None) -> str:
    import chardet
    import webencodings

    label = declared and webencodings.lookup(declared)
    allowed = [label.codec_info.name] if label else _CODE_PAGES
    found = chardet.detect_all(data, True, max_bytes=len(data) + 1, include_encodings=[*_UNICODE, *allowed])
    best = max(found, key=lambda each: each["confidence"] * _WESTERN_ODDS ** (each["encoding"] == "Windows-1252"))
    return data.decode(best["encoding"] or "utf-8", "replace")


def unfenced(text: str) -> str:
    """Data copied from a chat or a wiki keeps its code fence. Blank lines take its place, so line numbers hold."""
    fenced = re.fullmatch(r"(?s)(\s*)```\w*(\n.*\n)```\s*", text) if text.lstrip().startswith("```") else None
    return fenced[1] + fenced[2] if fenced else text


def without_controls(text: str) -> str:
    """Control characters replaced one for one, so that offsets hold and no terminal obeys the text."""
    return _CONTROL.sub(lambda found: "\n" if found[0] in "\r\x0b\x0c\x85\u2028\u2029" else "\ufffd", text)
