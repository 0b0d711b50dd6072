"""A PowerPoint file: each slide is a page."""

import posixpath

from lxml import etree

from liquet.documents.appearance import Appearance
from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft
from liquet.documents.grid import write_table
from liquet.documents.zip_package import Package, attribute, local

Element = etree._Element


def read_pptx(package: Package) -> Draft:
    draft, targets = Draft(), _targets(package, "ppt/presentation.xml")
    for entry in package.xml("ppt/presentation.xml").iterfind("{*}sldIdLst/{*}sldId"):
        name = targets[next(str(value) for key, value in entry.attrib.items() if str(key).endswith("}id"))]
        slide = package.xml(name)
        draft.gap()
        draft.start_page()
        for shape in slide.iter("{*}sp", "{*}graphicFrame"):
            is_hidden = slide.get("show") == "0" or attribute(shape.find("*/{*}cNvPr"), "hidden") in ("1", "true")
            _write_shape(draft, shape, is_hidden)
        for part in _targets(package, name).values():
            _add_part(draft, package, part)
    return draft


def _write_shape(draft: Draft, shape: Element, is_hidden: bool) -> None:
    def lines(holder: Element) -> list[str]:
        return ["".join(_run(each, is_hidden) for each in line).replace("~~~~", "") for line in holder.iter("{*}p")]

    def cell(each: Element) -> str | None:
        return None if each.get("hMerge") else " ".join(lines(each))

    if (table := shape.find(".//{*}tbl")) is not None:
        headers = attribute(table.find("{*}tblPr"), "firstRow") == "1"
        write_table(draft, [list(map(cell, row.iterfind("{*}tc"))) for row in table.iterfind("{*}tr")], headers)
        return
    is_title = attribute(shape.find(".//{*}ph"), "type") in ("title", "ctrTitle")
    for line in lines(shape):
        draft.paragraph(line, Kind.HEADING if is_title else None)


def _run(run: Element, is_hidden: bool) -> str:
    own = run.find("{*}rPr")
    is_struck, size = attribute(own, "strike") in ("sngStrike", "dblStrike"), int(attribute(own, "sz") or 1200) / 100
    looks = Appearance(is_hidden, is_struck, (attribute(own, "baseline") or "0")[0] not in "0-", size)
    return " " if local(run) == "br" else looks.shown(run.findtext("{*}t") or "")


def _add_part(draft: Draft, package: Package, name: str) -> None:
    folder, page = name.split("/")[1], len(draft.page_starts)
    if folder in ("notesSlides", "comments"):
        draft.comment(" ".join(each.text or "" for each in package.xml(name).iterfind(".//{*}r/{*}t")))
        draft.comment(" ".join(each.text or "" for each in package.xml(name).iter("{*}text")))
    elif folder in ("charts", "diagrams"):
        draft.leave_unread("it has a chart or a diagram, whose words are not read", page)
    elif folder in ("media", "embeddings"):
        attachment = Attachment(posixpath.basename(name), package.read(name), inline=folder == "media")
        draft.attachments += [attachment] * (attachment not in draft.attachments)


def _targets(package: Package, name: str) -> dict[str, str]:
    folder, file = posixpath.split(name)
    found = package.xml(relations) if (relations := f"{folder}/_rels/{file}.rels") in package.names else ()
    paths = {
        e.get("Id", ""): posixpath.normpath(posixpath.join(folder, e.get("Target", ""))).lstrip("/") for e in found
    }
    return {key: path for key, path in paths.items() if path in package.names}
