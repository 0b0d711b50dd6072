"""A zip, or an office file that is one, opened with care: its stated sizes are checked before anything is unpacked."""

import re
import unicodedata
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from lxml import etree

from liquet import limits
from liquet.errors import LiquetError

_UTF_8 = 0x800  # a member's flag


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = ZipFile(BytesIO(data))
        except (BadZipFile, ValueError, NotImplementedError, OSError) as error:
            raise LiquetError("it is damaged or truncated") from error
        self.members = [each for each in self._zip.infolist() if not each.is_dir()]
        self.names = {each.filename for each in self.members}
        limits.check_size(sum(each.file_size for each in self.members), limits.UNPACKED_BYTES, "unpacked, it")

    def read(self, member: str | ZipInfo, limit: int = limits.FILE_BYTES) -> bytes:
        try:
            info = self._zip.getinfo(member) if isinstance(member, str) else member
            if info.flag_bits & 1:
                raise LiquetError("it is locked with a password")
            limits.check_size(info.file_size, limit)
            with self._zip.open(info) as file:
                return file.read(info.file_size + 1)
        except (BadZipFile, KeyError, zlib.error, EOFError, NotImplementedError, OSError, ValueError) as error:
            raise LiquetError("it is damaged or truncated") from error

    def unpack(self, folder: Path) -> None:
        for member in self.members:
            path = folder.joinpath(*parts_of(member))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(self.read(member))

    def xml(self, name: str) -> etree._Element:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(name, limits.XML_BYTES), parser)
        except etree.XMLSyntaxError as error:
            raise LiquetError(f"its part {name} is damaged") from error


def parts_of(member: ZipInfo) -> list[str]:
    """Of its path, without any that could lead outside."""
    name = member.filename if member.flag_bits & _UTF_8 else _as_written(member.filename)
    return [part for part in re.split(r"[/\\]|^\w:", unicodedata.normalize("NFC", name)) if part not in ("", ".", "..")]


def _as_written(name: str) -> str:
    """The format's own code page is 437, but a Mac writes UTF-8 and does not say so."""
    with suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name


def local(element: etree._Element) -> str:
    """An element's name without its namespace, which differs between the strict and the usual forms of a format."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: etree._Element | None, name: str) -> str | None:
    pairs = element.attrib.items() if element is not None else ()
    return next((str(value) for key, value in pairs if str(key).rpartition("}")[2] == name), None)
