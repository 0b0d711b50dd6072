"""Outlook's winmail.dat, which wraps a message's body and attachments."""

from tnefparse import TNEF

from liquet.documents.draft import Attachment, Draft
from liquet.documents.formats.email.outlook import write_body


def read_tnef(data: bytes) -> Draft:
    wrapped, draft = TNEF(data, do_checksum=False), Draft()
    write_body(draft, wrapped.body or "", wrapped.htmlbody or "", wrapped.rtfbody or b"")
    for each in wrapped.attachments:
        draft.attachments.append(Attachment(each.long_filename() or "attachment", bytes(each.data)))
    return draft
