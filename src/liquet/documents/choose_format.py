"""Which reader a file needs. Its content decides before its name does, since people misname files."""

import re
from pathlib import PurePath

from liquet.documents.draft import Draft
from liquet.documents.encoding import decode
from liquet.documents.formats.email.replies import reply_regions
from liquet.documents.grid import Grid, write_grids
from liquet.documents.isolation import isolated
from liquet.documents.own_forms import filled, mark_copies
from liquet.errors import LiquetError

_FORMATS = "liquet.documents.formats"
HEAD_BYTES = 100_000  # enough to tell a mailbox by
_DATED = rb"From \S+ +[^\r\n]*\d\d:\d\d[^\r\n]*\r?\n(?=[\w-]+:)"
# A dossier may open with "From Acme" too, so with no date the lines below must be those of a message.
_UNDATED = (
    rb"From(?: [^\r\n:]*)?\r?\n(?=[\w-]+:)"
    rb"(?=(?:[^\r\n]+\r?\n){0,100}?(?i:from:|message-id:|return-path:|delivered-to:|received: (?:from|by) ))"
)
MAILBOX = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:%s|%s)" % (_DATED, _UNDATED))
BETWEEN_MESSAGES = re.compile(rb"(?m)\A%s|^%s|(?:(?<=\n\n)|(?<=\n\r\n))%s" % (MAILBOX.pattern, _DATED, _UNDATED))
_MAGIC = {
    "pdf": re.compile(rb"[\s\0\xef\xbb\xbf]{0,1024}%PDF-"),
    "zip": re.compile(rb"PK(?:\x03\x04|\x05\x06)"),
    "compound": re.compile(rb"\xd0\xcf\x11\xe0"),
    "image": re.compile(
        rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|....ftyp(?:hei|avif)"
    ),
    "parquet": re.compile(rb"PAR1[\x00-\x1f]"),
    "rtf": re.compile(rb"\{\\rtf"),
    "tnef": re.compile(rb"\x78\x9f\x3e\x22"),
    "mbox": MAILBOX,
}
_MARKUP = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|table)\b")
_HEADERS = re.compile(rb"(?is)(?=[\w-]+: )(?:(?!\r?\n\r?\n).){0,8000}?\n(?:MIME-Version|Content-Type): ")
_BY_NAME = {".eml": "eml", ".mht": "eml", ".mhtml": "eml", ".csv": "csv", ".tsv": "csv", ".tab": "csv", ".html": "html"}
_BY_NAME |= {".htm": "html", ".xhtml": "html", ".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}
_NEVER_TEXT = {
    ".pdf",
    ".docx",
    ".xlsx",
    ".ods",
    ".odt",
    ".zip",
    ".msg",
    ".png",
    ".jpg",
    ".jpeg",
    ".tif",
    ".tiff",
    ".parquet",
}
_GRIDS = {
    "xlsx": "spreadsheets.workbooks:read_xlsx",
    "compound": "spreadsheets.workbooks:read_xls",
    "ods": "opendocument:read_ods",
    "parquet": "data:read_parquet",
}
_PAGED = {
    "pdf": "liquet.documents.formats.pdf_and_scans.pdf:read_pdf",
    "image": "liquet.documents.formats.pdf_and_scans.image:read_image",
}
_ISOLATED = {
    "compound": f"{_FORMATS}.email.outlook:read_compound",
    "rtf": f"{_FORMATS}.word.rtf:read_rtf",
    "tnef": f"{_FORMATS}.email.tnef:read_tnef",
}


def kind_of(name: str, data: bytes) -> str:
    if not data.strip():
        raise LiquetError("it is empty")
    suffix = PurePath(name).suffix.lower()
    kind = next((kind for kind, magic in _MAGIC.items() if magic.match(data)), None)
    if kind:
        return _kind_of_package(data) if kind == "zip" else kind
    if suffix == ".pdf" and b"%PDF-" in data[:1024]:
        return "pdf"
    if suffix in _NEVER_TEXT:
        raise LiquetError(f"it is damaged, or is not the {suffix} file that its name says")
    if suffix != ".md" and _MARKUP.match(data):
        return "html"
    return _BY_NAME.get(suffix) or ("eml" if _HEADERS.match(data) else "csv" if suffix == ".xls" else "text")


def read_draft(kind: str, data: bytes, *, placed: bool = False) -> Draft:
    """Each format's library is imported only when a file needs it. `placed` keeps where words stand on a page."""
    draft = Draft()
    match kind:
        case "text":
            draft.write(text := decode(data), reply_regions(text, mail=False))
        case "eml":
            from liquet.documents.formats.email.eml import read_eml

            draft = read_eml(data)
        case "html":
            from liquet.documents.formats.web_pages.html import read_html

            draft = read_html(data)
        case "json":
            from liquet.documents.formats.data import read_json

            draft = read_json(data)
        case "docx" | "odt":
            from liquet.documents.formats.opendocument import read_odt
            from liquet.documents.formats.word.docx import read_docx
            from liquet.documents.zip_package import Package

            draft = (read_docx if kind == "docx" else read_odt)(Package(data))
        case "pptx":
            from liquet.documents.formats.slides import read_pptx
            from liquet.documents.zip_package import Package

            draft = read_pptx(Package(data))
        case _ if kind in _PAGED:
            draft = isolated(_PAGED[kind], data, placed)
        case _ if kind in _ISOLATED:
            draft = isolated(_ISOLATED[kind], data)
        case _:
            write_grids(draft, [filled(e).as_seen(draft) if e.name else e for e in read_grids(kind, data)])
            if kind in ("xlsx", "ods"):
                _add_what_floats(draft, data)
    mark_copies(draft)
    return draft


def read_grids(kind: str, data: bytes) -> list[Grid]:
    from liquet.documents.formats.data import json_grids, read_jsonl
    from liquet.documents.formats.spreadsheets.delimited import read_delimited

    if kind in _GRIDS:
        grids: list[Grid] = isolated(f"{_FORMATS}.{_GRIDS[kind]}", data)
        return grids
    if kind not in ("csv", "text", "json", "jsonl"):
        raise LiquetError("it is not a table: use CSV, TSV, XLSX, XLS, ODS, JSON Lines or Parquet")
    return {"json": json_grids, "jsonl": read_jsonl}.get(kind, read_delimited)(data)


def _add_what_floats(draft: Draft, data: bytes) -> None:
    from liquet.documents.formats.spreadsheets.floating import add_what_floats
    from liquet.documents.zip_package import Package

    add_what_floats(draft, Package(data))


def _kind_of_package(data: bytes) -> str:
    from liquet.documents.zip_package import Package

    package = Package(data)
    if any(re.fullmatch(r"word/document\d*\.xml", name) for name in package.names):
        return "docx"
    if "xl/workbook.xml" in package.names:
        return "xlsx"
    if "ppt/presentation.xml" in package.names:
        return "pptx"
    declared = package.read("mimetype", 1000).decode("ascii", "replace") if "mimetype" in package.names else ""
    if "opendocument.spreadsheet" in declared or "opendocument.text" in declared:
        return "ods" if "spreadsheet" in declared else "odt"
    if declared or "[Content_Types].xml" in package.names or "Index/Document.iwa" in package.names:
        raise LiquetError("it is an office file of a kind that Liquet does not read; save it as a PDF")
    return "zip"
