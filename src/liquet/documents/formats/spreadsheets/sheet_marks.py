"""What openpyxl leaves out when it streams a workbook: hidden rows and columns, and the looks of part of a cell."""

import re
from html import unescape
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

from liquet import limits
from liquet.documents.appearance import Appearance
from liquet.documents.zip_package import Package

_HIDDEN = rb'<%s (?=[^>]*\b(?:hidden="(?:1|true)"|(?:ht|width)="0(?:\.0*)?"))([^>]*)>'
_RUN = re.compile(rb"(<r><rPr>(.*?)</rPr><t\b[^>]*>)([^<]*)")
_STYLED = re.compile(rb"<strike(?! val=\"(?:0|false))|\"superscript\"")


def hidden_in(sheet: bytes) -> tuple[frozenset[int], frozenset[int]]:
    """The numbers of its hidden rows, and the indexes of its hidden columns."""
    rows, columns = (
        [dict(re.findall(rb'(\w+)="(\d+)"', e)) for e in re.findall(_HIDDEN % tag, sheet)] for tag in (b"row", b"col")
    )
    spans = (range(int(each.get(b"min", 1)) - 1, min(int(each.get(b"max", 0)), 16384)) for each in columns)
    return frozenset(int(each.get(b"r", 0)) for each in rows), frozenset(at for span in spans for at in span)


def with_runs_marked(package: Package, data: bytes) -> bytes:
    """The workbook with its struck and raised runs written as such."""
    texts = [each for each in package.names if re.fullmatch(r"xl/(?:sharedStrings|worksheets/[^/]+)\.xml", each)]
    if not (styled := [each for each in texts if _STYLED.search(package.read(each, limits.UNPACKED_BYTES))]):
        return data

    def marked(run: re.Match[bytes]) -> bytes:
        found = b"".join(_STYLED.findall(run[2]))
        looks = Appearance(struck=b"strike" in found, raised=b"superscript" in found)
        return run[1] + escape(looks.shown(unescape(run[3].decode()))).encode()

    with ZipFile(copy := BytesIO(), "w") as book:
        for name in package.names:
            content = package.read(name, limits.UNPACKED_BYTES)
            book.writestr(name, _RUN.sub(marked, content) if name in styled else content)
    return copy.getvalue()
