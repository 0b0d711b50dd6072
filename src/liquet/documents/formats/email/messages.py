"""Each message in a file of mail, with what says who sent it and what it answers."""

import json
import re
from dataclasses import dataclass
from email.message import Message
from email.utils import getaddresses
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath

import olefile

from liquet import limits
from liquet.documents.choose_format import MAILBOX, read_draft
from liquet.documents.document import Kind
from liquet.documents.draft import Draft
from liquet.documents.encoding import decode
from liquet.documents.formats.email.eml import header_of, parsed, read_message
from liquet.documents.formats.email.mailboxes import messages_in
from liquet.documents.isolation import isolated
from liquet.errors import LiquetError, damaged
from liquet.safe_text import one_line, printable

_COMPOUND = b"\xd0\xcf\x11\xe0"
_NOT_MAIL = "it is not an e-mail or a mailbox"
_UNREAD = {
    b"PK\x03\x04": "it is a zip or an office file, and not mail; unpack a zip first",
    b"!BDN": "it is an Outlook data file; drag the messages out of Outlook as .msg files",
}
_APPLE = re.compile(rb"(\d{1,10}) *\r?\n(?=[\w-]+:)")  # an .emlx file opens with its message's length
_ID = re.compile(r"<([^<>\s]{1,250})>")
_ENCLOSED = 65_536  # bytes of an attached message that are looked at
# MAPI property ids, from [MS-OXPROPS].
_TRANSPORT_HEADERS, _CLASS, _SENDER, _RECIPIENT = "007D", "001A", ("5D01", "5D02", "0C1F", "0065"), ("39FE", "3003")
_PROPERTIES = {"message-id": "1035", "in-reply-to": "1042", "references": "1039", "subject": "0037"}
_AUTOMATIC_SUBJECT = re.compile(
    r"(?i)\W*(?:auto(?:matic|mated)?[ -]?(?:reply|response)|out of (?:the )?office|undeliver(?:able|ed)|returned mail"
    r"|delivery (?:status|failure|has failed)|mail delivery|failure notice|(?:not )?read:|automatische antwort"
    r"|abwesenheit|unzustellbar|réponse automatique|respuesta automática|risposta automatica|automatisch antwoord)"
)


@dataclass(frozen=True, slots=True)
class Mail:
    name: str  # with the ending of its format
    data: bytes
    headers: dict[str, str]  # by name, in lower case
    text: str  # without its headers
    own_words: str  # without the earlier messages that it repeats, too
    attachments: list[tuple[str, str]]  # each one's name and SHA-256
    enclosed: str  # the start of each message that is attached
    digest: str  # the same however the message was saved

    def header(self, name: str) -> str:
        return self.headers.get(name.lower(), "")

    def addresses(self, name: str) -> list[str]:
        return [address.casefold() for _, address in getaddresses([self.header(name)]) if "@" in address]

    @property
    def sender(self) -> str:
        """Empty unless there is exactly one."""
        return found[0] if len(found := self.addresses("From")) == 1 else ""

    @property
    def id(self) -> str:
        return "".join(_ID.findall(self.header("Message-ID"))[:1])

    @property
    def earlier_ids(self) -> list[str]:
        return _ID.findall(f"{self.header('References')} {self.header('In-Reply-To')}")[-200:]

    @property
    def is_automatic(self) -> bool:
        """A bounce, a receipt or an out-of-office reply."""
        return bool(
            not re.match(r"(?i)no\b|$", self.header("Auto-Submitted"))
            or self.headers.keys() & {"x-autoreply", "x-autorespond", "x-failed-recipients"}
            or self.header("Precedence").lower() in ("auto_reply", "bulk", "junk")
            or self.header("Content-Type").lower().startswith("multipart/report")
            or self.header("Return-Path") == "<>"
            or self.sender.startswith(("mailer-daemon@", "postmaster@"))
            or _AUTOMATIC_SUBJECT.match(self.header("Subject"))
        )


def split(name: str, data: bytes) -> list[tuple[str, bytes]]:
    """A mailbox's messages, each with where it was. Any other file is taken for one message."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")) or (b"\r" in data[:999] and b"\n" not in data):
        data = decode(data).encode()  # saved again by a text editor
    if apple := _APPLE.match(data):
        return [(name, data[apple.end() :][: int(apple[1])])]
    if not MAILBOX.match(data):
        return [(name, data)]
    return [(f"{name}, message {at}", each) for at, each in enumerate(messages_in(data), 1)]


def read_mail(name: str, data: bytes) -> Mail:
    """Raises with only the cause."""
    limits.check_size(len(data), limits.FILE_BYTES)
    if why := next((why for start, why in _UNREAD.items() if data.startswith(start)), "it is empty" * (not data)):
        raise LiquetError(why)
    try:
        if is_outlook := data.startswith(_COMPOUND):
            headers, draft = isolated(f"{__name__}:outlook_headers", data), read_draft("compound", data)
        else:
            headers = _headers(message := parsed(data))
            if not (headers.keys() & {"from", "message-id", "x-unsent"} and len(headers) > 1):
                raise LiquetError(_NOT_MAIL)
            draft = read_message(message)
    except LiquetError:
        raise
    except Exception as error:
        raise LiquetError(damaged(error)) from error
    ending = ".msg" if is_outlook else ".eml"
    name = PurePosixPath(name).name if name.lower().endswith(ending) else f"reply{ending}"
    return _mail(name, data, headers, draft)


def outlook_headers(data: bytes) -> dict[str, str]:
    """One that was sent, and not received, has only properties."""
    with olefile.OleFileIO(BytesIO(data)) as file:

        def text(*ids: str, folder: str = "") -> str:
            paths = (f"{folder}__substg1.0_{each}{kind}" for each in ids for kind in ("001F", "001E"))
            found = (
                file.openstream(path).read().decode("utf-16-le" if path.endswith("F") else "cp1252", "replace")
                for path in paths
                if file.exists(path)
            )
            return next((each.rstrip("\0") for each in found if len(ids) == 1 or "@" in each), "")

        if not file.exists("__properties_version1.0"):
            raise LiquetError(_NOT_MAIL)
        folders = sorted({each[0] for each in file.listdir() if each[0].startswith("__recip_version1.0_")})
        own = {name: text(each) for name, each in _PROPERTIES.items()}
        own |= {"from": text(*_SENDER), "to": ", ".join(text(*_RECIPIENT, folder=f"{each}/") for each in folders)}
        own["auto-submitted"] = "yes" * bool(re.match(r"(?i)REPORT\.|IPM\.Note\.Rules\.", text(_CLASS)))
        received = text(_TRANSPORT_HEADERS).removeprefix("Microsoft Mail Internet Headers Version 2.0")
    return {name: one_line(each) for name, each in own.items() if each} | _headers(parsed(f"{received}\n".encode()))


def _headers(message: Message) -> dict[str, str]:
    return {one_line(name).lower(): one_line(header_of(message, name)[-20_000:]) for name in set(message.keys()[:500])}


def _mail(name: str, data: bytes, headers: dict[str, str], draft: Draft) -> Mail:
    text = draft.text
    has_headers = text.startswith("Subject: ") or any(each.kind is Kind.ENVELOPE for each in draft.regions)
    start = at = (text.find("\n\n") + 1 or len(text)) if has_headers else 0
    own = []
    for region in sorted((each for each in draft.regions if each.kind is Kind.QUOTED), key=lambda each: each.start):
        own.append(text[at : region.start])
        at = max(at, region.end)
    enclosed = "\n".join(
        each.data[:_ENCLOSED].decode("utf-8", "replace")
        for each in draft.attachments
        if each.draft or re.search(rb"(?im)^(?:subject|message-id):", each.data[:_ENCLOSED])
    )
    attachments = [(one_line(each.name), sha256(each.data).hexdigest()) for each in draft.attachments]
    own_words, digest = printable("".join([*own, text[at:]])).strip(), _digest(headers, text[start:], draft)
    return Mail(name, data, headers, printable(text[start:]), own_words, attachments, enclosed, digest)


def _digest(headers: dict[str, str], text: str, draft: Draft) -> str:
    """Line ends and spaces change on the way. Two messages may share an id, if one was edited from the other."""
    senders = [address.casefold() for _, address in getaddresses([headers.get("from", "")])]
    words = re.sub(r"[\s\0]", "", headers.get("subject", "") + text)
    attached = sorted(sha256(b"".join(each.data.split())).hexdigest() for each in draft.attachments)
    own_id = headers.get("message-id") or headers.get("date")
    return sha256(json.dumps([own_id, senders, words, attached]).encode()).hexdigest()
