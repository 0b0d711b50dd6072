"""A case's originals and the text extracted from them. Each is stored once and never changed."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select

from liquet.desk.storage.tables import blobs, documents, faces
from liquet.documents.document import Cell, Document, Field, Kind, PageGeometry, Region, Table, Tag
from liquet.documents.isolation import isolated
from liquet.errors import NotFound

_OUTLINE = [column for column in documents.c if column.name not in ("text", "regions")]


def store_original(connection: Connection, case_id: int, sha256: str, data: bytes) -> None:
    if not connection.scalar(select(blobs.c.case_id).where(blobs.c.case_id == case_id, blobs.c.sha256 == sha256)):
        connection.execute(insert(blobs).values(case_id=case_id, sha256=sha256, data=data))


def original(connection: Connection, case_id: int, sha256: str) -> bytes:
    return bytes(connection.scalar(select(blobs.c.data).where(blobs.c.case_id == case_id, blobs.c.sha256 == sha256)))


def store_document(connection: Connection, case_id: int, file_id: int, document: Document) -> None:
    values = {key: getattr(document, key) for key in ("name", "sha256", "text_sha256", "text", "page_starts")}
    values["regions"] = [
        *([each.kind, each.start, each.end] for each in document.regions),
        *(["table", each.rows, each.headers] for each in document.tables),
        *(["field", *each] for each in document.fields),
        *(["unseen", each, 0] for each in document.unseen),
        *(["tag", asdict(each), 0] for each in document.tags),
    ]
    added = insert(documents).values(case_id=case_id, file_id=file_id, length=len(document.text), **values)
    number = connection.scalar(added.returning(documents.c.id))
    if facsimile := document.facsimile:
        store_original(connection, case_id, document.sha256, facsimile.data)
        pages = enumerate(facsimile.faces, 1)
        connection.execute(insert(faces), [{"document_id": number, "page": at, "face": asdict(e)} for at, e in pages])


def documents_of(connection: Connection, case_id: int, file_ids: Iterable[int]) -> list[Document]:
    query = select(documents).where(documents.c.case_id == case_id, documents.c.file_id.in_(file_ids))
    return [_document(row) for row in connection.execute(query.order_by(documents.c.file_id, documents.c.id))]


def outlines(connection: Connection, case_id: int) -> Sequence[Row[Any]]:
    """Each document without its text."""
    query = select(*_OUTLINE).where(documents.c.case_id == case_id)
    return connection.execute(query.order_by(documents.c.file_id, documents.c.id)).all()


def outline(connection: Connection, case_id: int, number: int) -> Row[Any]:
    query = select(*_OUTLINE).where(documents.c.case_id == case_id, documents.c.id == number)
    if not (row := connection.execute(query).first()):
        raise NotFound(f"Case {case_id} has no source {number}.")
    return row


def passage(connection: Connection, number: int, start: int, end: int) -> str:
    return str(
        connection.scalar(select(func.substr(documents.c.text, start + 1, end - start)).where(documents.c.id == number))
    )


def face_of(connection: Connection, number: int, page: int) -> PageGeometry | None:
    kept = connection.scalar(select(faces.c.face).where(faces.c.document_id == number, faces.c.page == page))
    return PageGeometry(**kept) if kept else None


def picture(data: bytes, page: int, face: PageGeometry) -> bytes:
    image: bytes = isolated("liquet.documents.formats.pdf_and_scans.picture:render", data, page, face)
    return image


def _document(row: Row[Any]) -> Document:
    regions, tables, fields, unseen, tags = [], [], [], [], []
    for kind, one, other in row.regions:
        if kind == "table":
            tables.append(Table(tuple(tuple(Cell(*cell) for cell in cells) for cells in one), other))
        elif kind == "field":
            fields.append(Field(Cell(*one), Cell(*other)))
        elif kind == "unseen":
            unseen.append(one)
        elif kind == "tag":
            tags.append(Tag(**one | {"members": tuple(one["members"])}))
        else:
            regions.append(Region(Kind(kind), one, other))
    starts = tuple(row.page_starts)
    parts = tuple(tables), tuple(fields), tuple(unseen), tuple(tags)
    return Document(row.name, row.sha256, row.text, starts, tuple(regions), row.text_sha256, None, *parts)
