"""An Outlook .msg file, and the other kinds of file that share its container."""

import re
import struct
from datetime import datetime, timedelta
from io import BytesIO
from typing import Any

import olefile
from compressed_rtf import decompress

from liquet import limits
from liquet.documents.draft import Attachment, Draft
from liquet.documents.encoding import decode
from liquet.documents.formats.email.eml import finished, write_differences, write_envelope
from liquet.documents.formats.email.signatures import with_signature_marked
from liquet.documents.formats.spreadsheets.workbooks import read_xls
from liquet.documents.formats.web_pages.html import write_html
from liquet.documents.formats.word.old_doc import read_doc
from liquet.documents.formats.word.rtf import write_rtf
from liquet.documents.grid import write_grids
from liquet.errors import LiquetError

# MAPI property ids, from [MS-OXPROPS].
_SUBJECT, _SENDER, _ADDRESS, _TO, _CC, _SENT, _CODE_PAGE = 0x0037, 0x0C1A, 0x5D01, 0x0E04, 0x0E03, 0x0039, 0x3FFD
_CLASS, _BODY, _RTF, _HTML = 0x001A, 0x1000, 0x1009, 0x1013
_DATA, _SHORT_NAME, _LONG_NAME, _DISPLAY_NAME, _CONTENT_ID = 0x3701, 0x3704, 0x3707, 0x3001, 0x3712


def read_compound(data: bytes) -> Draft:
    with olefile.OleFileIO(BytesIO(data)) as file:
        if file.exists("EncryptedPackage") or file.exists("EncryptionInfo"):
            raise LiquetError("it is locked with a password")
        if file.exists("Workbook") or file.exists("Book"):
            draft = Draft()
            write_grids(draft, [each.as_seen(draft) for each in read_xls(data)])
            return draft
        if file.exists("__properties_version1.0"):
            return _Storage(file, []).message()
        if file.exists("CONTENTS") or file.exists("Package"):  # a file set into an office document
            inner = file.openstream("CONTENTS" if file.exists("CONTENTS") else "Package").read()
            return Draft(attachments=[Attachment("embedded", inner)])
        if file.exists("WordDocument"):
            return read_doc(data)
    raise LiquetError("it is an office file of a kind that Liquet does not read; save it as a PDF")


def write_body(draft: Draft, plain: str | bytes, markup: str | bytes, rich: bytes) -> None:
    """As Outlook shows it, and then whatever only its plain form says."""
    plain, markup = (each if isinstance(each, str) else decode(each) for each in (plain, markup))
    if markup.strip():
        write_html(draft, markup, mail=True)
    elif rich and not (plain.strip() and b"\\from" in rich[:200]):  # which only wraps the plain form, or a page
        write_rtf(draft, rich)
    else:
        draft.write(plain.rstrip() + "\n" * bool(plain.strip()))
    write_differences(draft, plain)
    finished(draft)


class _Storage:
    def __init__(self, file: Any, path: list[str], header: int = 32) -> None:
        self._file, self._path = file, path
        fixed = self._stream("__properties_version1.0")[header:]
        entries = struct.iter_unpack("<HHIQ", fixed[: len(fixed) - len(fixed) % 16])
        self._numbers = {name: value for _, name, _, value in entries}

    def message(self) -> Draft:
        draft = Draft()
        sent = self._numbers.get(_SENT)
        day = f"{datetime(1601, 1, 1) + timedelta(microseconds=sent // 10):%d %B %Y %H:%M} UTC" if sent else ""
        sender = f"{self._text(_SENDER)} {self._text(_ADDRESS)}".strip()
        people = {"From": sender, "To": self._text(_TO), "Cc": self._text(_CC)}
        write_envelope(draft, people | {"Date": day, "Subject": self._text(_SUBJECT)})
        if re.match(r"(?i)IPM\.Note\.(?:SMIME$|rpmsg)", self._text(_CLASS)):
            draft.leave_unread("its content is encrypted, or sealed inside a signature")
        packed = self._bytes(_RTF)
        write_body(
            draft, self._text(_BODY), self._text(_HTML) or self._bytes(_HTML), decompress(packed) if packed else b""
        )
        depth = len(self._path)
        inside = {each[depth] for each in self._file.listdir() if each[:depth] == self._path and len(each) > depth + 1}
        for name in sorted(each for each in inside if each.startswith("__attach_version1.0_")):
            _Storage(self._file, [*self._path, name], header=8)._attach(draft)
        return with_signature_marked(draft)

    def _attach(self, draft: Draft) -> None:
        name = self._text(_LONG_NAME) or self._text(_SHORT_NAME) or self._text(_DISPLAY_NAME) or "attachment"
        nested = [*self._path, f"__substg1.0_{_DATA:04X}000D"]
        if content := self._bytes(_DATA):
            content_id = self._text(_CONTENT_ID)
            draft.attachments.append(Attachment(name, content, bool(content_id), content_id=content_id))
        elif self._file.exists("/".join([*nested, "__properties_version1.0"])) and len(nested) <= 2 * limits.NESTING:
            inner = _Storage(self._file, nested, header=24).message()
            draft.attachments.append(Attachment(f"{name.removesuffix('.msg')}.msg", inner.text.encode(), draft=inner))
        else:
            draft.leave_unread(f"its attachment {name} is a link, or an object that only Outlook opens")

    def _text(self, name: int) -> str:
        if wide := self._stream(f"__substg1.0_{name:04X}001F"):
            return wide.decode("utf-16-le", "replace").replace("\r\n", "\n").rstrip("\0")
        page = self._numbers.get(_CODE_PAGE, 0) & 0xFFFF
        return decode(self._stream(f"__substg1.0_{name:04X}001E"), f"cp{page}" if page else None)

    def _bytes(self, name: int) -> bytes:
        return self._stream(f"__substg1.0_{name:04X}0102")

    def _stream(self, name: str) -> bytes:
        path = "/".join([*self._path, name])
        return bytes(self._file.openstream(path).read()) if self._file.exists(path) else b""
