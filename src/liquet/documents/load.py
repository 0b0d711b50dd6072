"""A file, folder or zip as a dossier. Each file inside it is read, or else named as unread."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from liquet import limits
from liquet.documents.choose_format import kind_of, read_draft
from liquet.documents.document import Document, Dossier, Unread
from liquet.documents.draft import Attachment
from liquet.documents.files import bytes_of
from liquet.documents.find import (
    Place,
    dossier_name,
    dossiers_in,
    entries,
    is_clutter,
    is_mailbox,
    say_missing,
    unique_name,
)
from liquet.errors import LiquetError, damaged
from liquet.safe_text import plain_name


def load_dossier(path: Place, *, strict: bool = True, any_mailbox: bool = False) -> Dossier:
    """If it is `strict`, it raises when none of it can be read."""
    if strict and (missing := say_missing(path)):
        raise LiquetError(missing)
    gathered = _Gathered(any_mailbox=any_mailbox)
    if path.is_dir():
        gathered.folder(path, "", 0)
    else:
        gathered.file(path, plain_name(path.name), 0)
    return gathered.dossier(dossier_name(path), strict=strict)


def load_bytes(
    name: str, data: bytes, *, strict: bool = True, placed: bool = False, any_mailbox: bool = False
) -> Dossier:
    """`placed` keeps a facsimile of each PDF and picture, even of one that has no legible words."""
    gathered = _Gathered(placed=placed, any_mailbox=any_mailbox)
    gathered.add(plain_name(name), Attachment(name, data), 0)
    return gathered.dossier(plain_name(PurePosixPath(name).stem), strict=strict)


def readable(dossier: Dossier) -> Dossier:
    if dossier.documents:
        return dossier
    reasons = list(dict.fromkeys(f"Cannot read {each.source}: {each.reason}" for each in dossier.unread))
    more = [f"{len(reasons) - 3} more files could not be read either"] * (len(reasons) > 3)
    raise LiquetError(". ".join(reasons[:3] + more) or f"Cannot read {dossier.name}: it is empty")


@dataclass
class _Gathered:
    documents: list[Document] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    size: int = 0
    placed: bool = False
    any_mailbox: bool = False  # even one of several threads

    def dossier(self, name: str, *, strict: bool) -> Dossier:
        dossier = Dossier(name, tuple(self.documents), tuple(self.unread))
        return readable(dossier) if strict else dossier

    def folder(self, path: Place, prefix: str, depth: int) -> None:
        try:
            _check_depth(depth)
            if is_mailbox(path) and not self.any_mailbox and len(threads := dossiers_in(path)) > 1:
                raise LiquetError(
                    f"it is a mailbox of {len(threads):,} threads, and not one dossier; screen it by itself"
                )
            for entry in entries(path):
                self._check_room()
                name = prefix + plain_name(entry.name)
                if isinstance(entry, Path) and _leads_out(entry):
                    self.unread.append(Unread(name, "it is a link to somewhere outside the dossier"))
                elif entry.is_dir():
                    self.names.add(name)
                    self.folder(entry, f"{name}/", depth + 1)
                else:
                    self.file(entry, name, depth)
        except LiquetError as error:
            self.unread.append(Unread(prefix.rstrip("/") or plain_name(path.name), str(error)))

    def file(self, path: Place, name: str, depth: int) -> None:
        try:
            self.add(name, Attachment(name, bytes_of(path, limits.FILE_BYTES)), depth)
        except LiquetError as error:
            self.unread.append(Unread(name, str(error)))

    def add(self, name: str, file: Attachment, depth: int) -> None:
        name = unique_name(name, self.names)
        self.size += len(file.data)
        try:
            _check_depth(depth)
            kind = "" if file.draft else kind_of(name, file.data)
            if kind == "zip":
                self._zip(name, file.data, depth)
            elif kind == "mbox":
                self._mailbox(name, file.data, depth)
            else:
                self._document(name, file, kind, depth)
        except LiquetError as error:
            self.unread.append(Unread(name, str(error)))
        except Exception as error:
            self.unread.append(Unread(name, damaged(error)))

    def _document(self, name: str, file: Attachment, kind: str, depth: int) -> None:
        draft = file.draft or read_draft(kind, file.data, placed=self.placed)
        if draft.has_words or draft.unseen or (draft.faces and draft.unread):
            self.documents.append(draft.document(name, file.data))
        elif not (draft.unread or draft.attachments or file.inline):
            raise LiquetError("it is empty")
        self.unread += [Unread(name, reason, page) for reason, page in draft.unread]
        for each in draft.attachments:
            self._check_room()
            if not (each.inline and _is_ornament(each.data)):
                inner, before = PurePosixPath(each.name.replace("\\", "/")).name or "attachment", len(self.unread)
                self.add(f"{name}/{plain_name(inner)}", each, depth + 1)
                if self.unread[before:] and each.in_signature and _is_ornament(each.data, in_signature=True):
                    del self.unread[before:]  # any words that it has were still looked for

    def _mailbox(self, name: str, data: bytes, depth: int) -> None:
        from liquet.documents.formats.email.mailboxes import messages_in, threads_of

        messages = messages_in(data)
        if not self.any_mailbox and (count := len(threads_of(messages))) > 1:
            raise LiquetError(f"it is a mailbox of {count:,} threads, and not one dossier; screen it by itself")
        for number, message in enumerate(messages, 1):
            self._check_room()
            self.add(f"{name}/{number}.eml", Attachment("", message), depth + 1)

    def _zip(self, name: str, data: bytes, depth: int) -> None:
        from liquet.documents.zip_package import Package, parts_of

        package = Package(data)
        if len(package.members) > limits.FILES:
            raise LiquetError(f"it holds more than the limit of {limits.FILES:,} files")
        for member in sorted(package.members, key=lambda each: each.filename):
            parts = parts_of(member)
            inner = plain_name("/".join([name, *parts]))
            self._check_room()
            try:
                if not any(map(is_clutter, parts)):
                    self.add(inner, Attachment(inner, package.read(member)), depth + 1)
            except LiquetError as error:
                self.unread.append(Unread(inner, str(error)))

    def _check_room(self) -> None:
        if len(self.names) >= limits.FILES:
            raise LiquetError(f"the dossier has more than the limit of {limits.FILES:,} files, and the rest are unread")
        limits.check_size(self.size, limits.UNPACKED_BYTES, "the rest is unread, since the dossier")


def _leads_out(entry: Path) -> bool:
    return entry.is_symlink() and not entry.resolve().is_relative_to(entry.parent.resolve())


def _check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise LiquetError(f"it is nested deeper than the limit of {limits.NESTING}")


def _is_ornament(data: bytes, *, in_signature: bool = False) -> bool:
    from liquet.documents.formats.pdf_and_scans.ornaments import is_ornament

    return is_ornament(data, in_signature=in_signature)
