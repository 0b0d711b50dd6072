"""What lies over a workbook's cells: comments, text boxes, tick boxes and pictures."""

import posixpath
import re

from liquet.documents.draft import Attachment, Draft
from liquet.documents.formats.opendocument import add_comments
from liquet.documents.zip_package import Package


def add_what_floats(draft: Draft, package: Package) -> None:
    for name in sorted(package.names):
        if re.fullmatch(r"xl/(?:comments/?(?:comment)?\d*|drawings/drawing\d*)\.xml", name):
            for note in package.xml(name).iter("{*}comment", "{*}txBody"):
                lines = note.findall("{*}p") or [note]
                words = "\n".join("".join(each.text or "" for each in line.iter("{*}t")) for line in lines)
                draft.comment(words, f" on {note.get('ref')}") if note.get("ref") else draft.paragraph(words)
        elif name.startswith("xl/charts/chart") or re.fullmatch(r"Object \d+/content\.xml", name):
            draft.leave_unread("it has a chart, whose words are not read")
        elif name == "content.xml":
            add_comments(draft, package.xml(name))
        elif name.startswith(("xl/media/", "xl/embeddings/", "Pictures/")):
            inline = "embeddings" not in name
            draft.attachments.append(Attachment(posixpath.basename(name), package.read(name), inline=inline))
        elif name.startswith(("xl/ctrlProps/", "xl/activeX/")):
            draft.leave_unread("it has form controls over its cells, whose answers are not read; save it as a PDF")
