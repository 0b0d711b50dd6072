"""Files in each format, made by other people's libraries wherever one exists."""

import struct
import textwrap
import zipfile
from io import BytesIO

import docx
import openpyxl
from reportlab.pdfgen.canvas import Canvas


def pdf(*pages, **options):
    """Each page is a function that draws on the canvas."""
    canvas = Canvas(stream := BytesIO(), invariant=True, **options)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def placed(*pieces):
    """A page of (x, line number, text)."""
    return lambda canvas: [canvas.drawString(x, 800 - 13 * line, text) for x, line, text in pieces]


def text_as_pdf(text, lines_a_page=28):
    """Wrapped, with a footer, and on short pages so that sentences run over them."""
    lines = [
        each
        for line in text.split("\n")
        for each in (textwrap.wrap(line, 100, expand_tabs=False, replace_whitespace=False) or [""])
    ]
    pages = []
    for number, first in enumerate(range(0, len(lines), lines_a_page), 1):
        rows = enumerate(lines[first : first + lines_a_page], 10)
        cells = [(50 + 260 * at, row, cell) for row, line in rows for at, cell in enumerate(line.split("\t"))]
        pages.append(placed(*cells, (280, 58, f"Page {number}")))
    return pdf(*pages, pagesize=(1200, 842))


def text_as_docx(text):
    document, table = docx.Document(), None
    for block in text.split("\n\n"):
        if "\t" in block:
            table = document.add_table(0, max(line.count("\t") for line in block.split("\n")) + 1)
            for line in block.strip("\n").split("\n"):
                for cell, words in zip(table.add_row().cells, line.split("\t"), strict=False):
                    cell.text = words
        else:
            document.add_paragraph(block)
    document.save(stream := BytesIO())
    return stream.getvalue()


def word(body):
    """A Word file with this XML for its body."""
    spaces = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:w14="urn:w14"'
    return zipped({"word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>"})


def workbook(rows, styles=(), **other_sheets):
    book = openpyxl.Workbook()
    for name, each in {"Sheet": rows, **other_sheets}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in each:
            sheet.append(row)
    for cell, style in dict(styles).items():
        book.active[cell].number_format = style
    book.save(stream := BytesIO())
    return stream.getvalue()


def zipped(members):
    with zipfile.ZipFile(stream := BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return stream.getvalue()


def compound(tree):
    """An OLE compound file of small streams, after [MS-CFB]. A dictionary is a storage."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    entries, mini, mini_chain = [], bytearray(), []

    def chain(start, count):
        return [*range(start + 1, start + count), end]

    def add(name, value, kind):
        entry = {"name": name, "kind": kind, "right": free, "child": free, "start": end, "size": 0}
        entries.append(entry)
        if isinstance(value, dict):
            last = None
            for key, inner in value.items():
                (last or entry)["right" if last else "child"] = len(entries)
                last = add(key, inner, 1 if isinstance(inner, dict) else 2)
        else:
            entry |= {"start": len(mini_chain), "size": len(value)}
            mini_chain.extend(chain(len(mini_chain), count := -(-len(value) // 64)))
            mini.extend(value.ljust(64 * count, b"\0"))
        return entry

    def packed(entry):
        name = entry["name"].encode("utf-16-le")
        links = len(name) + 2, entry["kind"], 1, free, entry["right"], entry["child"]
        return struct.pack("<64sHBBIII36xIQ", name, *links, entry["start"], entry["size"])

    add("Root Entry", tree, 5).update(start=1, size=len(mini))
    parts = [bytes(mini), struct.pack(f"<{len(mini_chain)}I", *mini_chain), b"".join(map(packed, entries))]
    table, starts, body = [0xFFFFFFFD], [], b""
    for part in parts:
        starts.append(len(table))
        table += chain(len(table), count := -(-len(part) // 512))
        body += part.ljust(512 * count, b"\0")
    numbers = 0, 1, starts[2], 0, 4096, starts[1], starts[2] - starts[1], end, 0, 0
    header = struct.pack("<8s16x5H6x10I", bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6, *numbers)
    return header.ljust(512, b"\xff") + struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff") + body
