"""Whether Liquet loses words in silence: python tools/word_coverage.py FOLDER

Each word that an independent extractor finds in a file must be in Liquet's text, among its unseen words, or in a file
of which a part is listed as unread. It exits with 1 if one is not.
"""

import email
import email.policy
import re
import sys
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from pathlib import Path

import olefile
import openpyxl
from pypdf import PdfReader

from liquet.documents.load import load_dossier

_OFFICE_TEXT = re.compile(
    r"word/(?:document|header|footer|footnotes|endnotes|comments)\d*\.xml|ppt/slides/slide\d+\.xml"
)


def without_tags(markup: str) -> str:
    return unescape(re.sub(r"(?is)<(style|script|head)\b.*?</\1>|<!--.*?-->|<[^>]*>", " ", markup))


def texts_in(path: Path) -> Iterator[str]:
    match path.suffix.lower():
        case ".pdf":
            yield from (page.extract_text() for page in PdfReader(path).pages)
        case ".docx" | ".pptx":
            with zipfile.ZipFile(path) as package:
                for name in filter(_OFFICE_TEXT.fullmatch, package.namelist()):
                    paragraphs = re.split(r"</[wa]:p>|<w:(?:tab|br)\b", package.read(name).decode())
                    yield from (
                        unescape("".join(re.findall(r"<[wa]:t(?: [^>]*)?>([^<]*)", each))) for each in paragraphs
                    )
        case ".xlsx":
            for sheet in openpyxl.load_workbook(path, data_only=True):
                yield from (each for row in sheet.values for each in row if isinstance(each, str))
        case ".eml":
            for part in email.message_from_bytes(path.read_bytes(), policy=email.policy.default).walk():
                if part.get_content_type() in ("text/plain", "text/html"):
                    yield without_tags(part.get_content())
        case ".msg":
            with olefile.OleFileIO(path) as file:
                bodies = (each for each in file.listdir() if each[-1] == "__substg1.0_1000001F")
                yield from (re.sub(r"<[^>]*>", "", file.openstream(each).read().decode("utf-16-le")) for each in bodies)
        case ".html" | ".htm" | ".txt" | ".csv":
            yield without_tags(path.read_text("utf-8", "ignore"))


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", unicodedata.normalize("NFKC", text).casefold())


def lost_from(path: Path) -> tuple[int, list[str]]:
    words: set[str] = set()
    with suppress(Exception):  # what the other extractor cannot open, it finds no word in
        words |= {
            each for text in texts_in(path) for each in re.findall(r"[^\W\d_]{3,}", re.sub(r"\S+://\S+", "", text))
        }
    if not words:
        return 0, []
    dossier = load_dossier(path, strict=False, any_mailbox=True)
    held = letters(" ".join(text for each in dossier.documents for text in (each.text, *each.unseen)))
    return len(words), [] if dossier.unread else sorted(each for each in words if letters(each) not in held)


if __name__ == "__main__":
    kinds = (".pdf", ".docx", ".pptx", ".xlsx", ".eml", ".msg", ".html", ".htm", ".txt", ".csv")
    results = {path: lost_from(path) for path in sorted(Path(sys.argv[1]).rglob("*")) if path.suffix.lower() in kinds}
    for path, (count, lost) in results.items():
        if lost:
            print(f"{path}: {len(lost)} of {count} words are lost: {' '.join(lost[:12])}")
    print(f"{sum(count for count, _ in results.values()):,} words in {len(results)} files were looked for.")
    sys.exit(any(lost for _, lost in results.values()))
