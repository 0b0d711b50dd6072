"""An e-mail: its envelope, subject and body, with its attachments as further files."""

import mimetypes
import re
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect, InvalidBase64LengthDefect, StartBoundaryNotFoundDefect
from email.header import decode_header
from email.message import Message
from quopri import decodestring

from liquet import limits
from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft
from liquet.documents.encoding import decode
from liquet.documents.formats.email.replies import reply_regions
from liquet.documents.formats.email.signatures import with_signature_marked
from liquet.errors import LiquetError

_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_LINK = re.compile(r"<?\b(?:https?|mailto|cid|tel):[^\s>\]]*>?|\[image[^\]]*\]")
_ENCODING = "Content-Transfer-Encoding"
_SEALED = ("application/pkcs7-mime", "application/x-pkcs7-mime", "multipart/encrypted")


def read_eml(data: bytes) -> Draft:
    return read_message(parsed(data))


def parsed(data: bytes) -> Message:
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")) or b"\n" not in data or b"\0" in data[:200]:
        data = decode(data).encode()  # saved again by a text editor
    try:
        # The old policy leaves headers as text, so that a malformed address cannot fail the message.
        return message_from_bytes(data.lstrip(), policy=policy.compat32)
    except RecursionError as error:
        raise LiquetError(f"its parts are nested deeper than the limit of {limits.NESTING}") from error


def read_message(message: Message) -> Draft:
    draft = Draft()
    write_envelope(draft, {name: header_of(message, name) for name in ("From", "To", "Cc", "Date", "Subject")})
    _write_part(draft, message, 0)
    return with_signature_marked(finished(draft))


def finished(draft: Draft) -> Draft:
    """What only its other form says comes after any earlier message, so that it is not taken for a part of that."""
    quoted = [each.start for each in draft.regions if each.kind is Kind.QUOTED]
    draft.regions += reply_regions(draft.text, mail=True, quoted=quoted)
    for each in draft.differences:
        draft.paragraph(each)
    return draft


def write_envelope(draft: Draft, headers: dict[str, str]) -> None:
    for name, value in headers.items():
        if value:
            draft.line(f"{name}: {' '.join(value.split())}", None if name == "Subject" else Kind.ENVELOPE)
    draft.gap()


def _write_part(draft: Draft, part: Message, depth: int) -> None:
    kind, name = part.get_content_type(), _words(part.get_filename() or "")
    inner = [each for each in part.get_payload() if isinstance(each, Message)] if part.is_multipart() else []
    if depth > 2 * limits.NESTING:
        draft.leave_unread("some of its parts are nested too deeply")
    elif kind in _SEALED:
        draft.leave_unread("its content is encrypted, or sealed inside a signature")
    elif kind == "message/rfc822" and inner:
        draft.attachments.append(Attachment(name or "message.eml", _as_bytes(part, inner[0])))
    elif kind == "multipart/alternative" and inner:
        _write_alternatives(draft, inner, depth + 1)
    elif inner:
        for each in inner:
            _write_part(draft, each, depth + 1)
    elif kind not in _SIGNATURES:
        _write_leaf(draft, part, name)
    if any(isinstance(each, CloseBoundaryNotFoundDefect | StartBoundaryNotFoundDefect) for each in part.defects):
        draft.leave_unread("it is truncated, so its end may be missing")


def _write_leaf(draft: Draft, part: Message, name: str) -> None:
    kind, content = part.get_content_type(), _content(part)
    attached = part.get_content_disposition() == "attachment"
    if any(isinstance(each, InvalidBase64LengthDefect) for each in part.defects):
        draft.leave_unread(f"its part {name or kind} is damaged")
    elif name or attached or not kind.startswith(("text/plain", "text/html", "multipart/")):
        name = name or f"attachment{mimetypes.guess_extension(kind) or ''}"
        inline, content_id = kind.startswith("image/") and not attached, header_of(part, "Content-ID").strip("<> \r\n")
        draft.attachments.append(Attachment(name, content, inline, content_id=content_id))
    elif content.strip():
        draft.gap()
        text = decode(content, part.get_content_charset())
        if kind == "text/html":
            from liquet.documents.formats.web_pages.html import write_html

            write_html(draft, text, mail=True)
        elif "-----BEGIN PGP MESSAGE-----" in text:
            draft.leave_unread("its content is encrypted")
        else:
            draft.write(_unflowed(text, part).rstrip("\n") + "\n")


def _write_alternatives(draft: Draft, parts: list[Message], depth: int) -> None:
    """The last is the one that a mail program shows."""
    drafts = [Draft() for _ in parts]
    shown = max(
        range(len(parts)),
        key=lambda at: (
            parts[at].is_multipart() or parts[at].get_content_subtype() == "html",
            parts[at].get_content_subtype() == "plain",
            at,
        ),
    )
    for at, part in sorted(enumerate(parts), key=lambda each: each[0] != shown):
        _write_part(draft if at == shown else drafts[at], part, depth)
        draft.attachments += drafts[at].attachments
        write_differences(draft, drafts[at].text)


def write_differences(draft: Draft, other: str) -> None:
    """Whatever another form of the message says and this one does not, so that the two can conflict."""

    def letters(text: str) -> str:
        return "".join(re.findall(r"[^\W_]|(?<=\d)[.,](?=\d)", _LINK.sub("", text).casefold()))

    known, earlier = letters(" ".join([draft.text, *draft.unseen])), reply_regions(other, mail=True)
    shared = set(re.findall(r"\w+", draft.text.casefold()))
    for part in re.finditer(r"(?:.+\n(?=[a-z]))*.+", other):
        is_new = letters(re.sub(r"^\W*\d{1,2}\. ", "", part[0])) not in known
        if is_new and not any(each.start <= part.start() < each.end for each in earlier):
            # A notice such as "view this as HTML" is no part of the message, and would be read as one.
            words = re.findall(r"\w+", part[0].casefold())
            is_a_variant = (
                re.search(r"\d", part[0]) or not known or 2 * sum(map(shared.__contains__, words)) >= len(words)
            )
            (draft.differences if is_a_variant else draft.unseen).append(part[0])


def _content(part: Message) -> bytes:
    """Spaces may have been added to the ends of its lines on the way, and the library does not allow for them."""
    if encoding := header_of(part, _ENCODING).strip().lower():
        part.replace_header(_ENCODING, encoding)
    if encoding == "quoted-printable":
        part.replace_header(_ENCODING, "8bit")
        encoded = _content(part)
        part.replace_header(_ENCODING, encoding)
        return decodestring(re.sub(rb"=[ \t]+(?=\r?\n)", b"=", encoded))
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _as_bytes(part: Message, inner: Message) -> bytes:
    if str(part.get("Content-Transfer-Encoding", "")).lower() == "base64" and not inner.keys():
        inner["Content-Transfer-Encoding"] = "base64"  # against the rules, but it is sent
        return _content(inner)
    return inner.as_bytes(policy=policy.compat32.clone(max_line_length=None))


def _unflowed(text: str, part: Message) -> str:
    if str(part.get_param("format", "")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp", "")).lower() == "yes" else " "
    return re.sub(r"(?m)^([^>\n].*?)(?<!^--) \n(?=[^>\n])", lambda line: line[1] + joint, text)


def header_of(message: Message, name: str) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    return _words(raw)


def _words(header: str) -> str:
    if not header.isascii():
        header = decode(header.encode("utf-8", "surrogateescape"))
    try:
        parts = decode_header(header)
        return "".join(each if isinstance(each, str) else decode(each, charset) for each, charset in parts)
    except (LiquetError, ValueError, LookupError):
        return header
