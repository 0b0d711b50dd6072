"""A format's own tables and fields reach the reader as they are."""

import io
import json

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

import liquet
from liquet.documents.load import load_bytes
from liquet.schedule.load import parse_schedule

SCHEDULE = parse_schedule(
    """
format: 1
id: moorings
periods: {this_year: [this year], last_year: [last year]}
facts:
  name: {type: text, label: Name of boat}
  crew: {type: number, label: Number of crew}
  fees: {type: number, unit: GBP, label: Mooring fees, periods: [this_year, last_year]}
exemptions: [{id: M-1, conditions: [{id: c1, fact: crew, at_most: 2}]}]
"""
)


def values(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    [document] = load_bytes(name, data).documents
    reading = liquet.screen(SCHEDULE, tmp_path / name)["reading"]
    assert all(
        document.text[e["start"] : e["end"]] == e["quote"] for f in reading.values() for e in f.get("evidence", [])
    )
    return {fact: each["value"] for fact, each in reading.items() if "value" in each}


def word_table(rows):
    document, data = docx.Document(), io.BytesIO()
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(data)
    return data.getvalue()


@pytest.mark.parametrize("name", ["Fair | Weather", "Wait.... For Me", "- Dash -"])
def test_a_cell_is_never_split_again_by_what_it_holds(tmp_path, name):
    rows = [["Name of boat", name], ["Number of crew", "3"]]
    html = "<table>" + "".join(f"<tr><td>{label}</td><td>{value}</td></tr>" for label, value in rows) + "</table>"
    files = {"a.docx": word_table(rows), "a.html": html.encode(), "a.json": json.dumps(dict(rows)).encode()}
    assert [values(tmp_path, *each) for each in files.items()] == [{"name": name, "crew": 3}] * 3


def test_a_header_of_two_rows_with_merged_cells_heads_each_column(tmp_path):
    html = b"""<table><thead>
        <tr><th></th><th colspan=2>2026</th><th colspan=2>2025</th></tr>
        <tr><th></th><th>Notes</th><th>GBP</th><th>Notes</th><th>GBP</th></tr></thead>
        <tr><td>Mooring fees</td><td>4</td><td>950</td><td>7</td><td>900</td></tr></table>"""
    [table] = load_bytes("a.html", html).documents[0].tables
    assert (table.headers, [cell.merged for cell in table.rows[0]]) == (2, [False, False, True, False, True])
    assert values(tmp_path, "a.html", html) == {"fees.this_year": 950, "fees.last_year": 900}
    assert values(tmp_path, "a.html", html.replace(b"GBP", b"USD")) == {}


def test_a_row_that_the_file_marks_as_a_header_is_no_field(tmp_path):
    html = b"<table><tr><th>Name of boat</th><th>Berth</th></tr><tr><td>Tern</td><td>B4</td></tr></table>"
    assert values(tmp_path, "a.html", html) == {"name": "Tern"}


def test_a_pdfs_form_field_is_a_field(tmp_path):
    data = io.BytesIO()
    page = Canvas(data)
    page.drawString(60, 700, "Name of boat")
    page.acroForm.textfield(name="n", value="Tern: the second", x=140, y=695, width=200, height=18)
    page.save()
    [document] = load_bytes("a.pdf", data.getvalue()).documents
    assert [[document.text[cell.start : cell.end] for cell in each] for each in document.fields] == [
        ["Name of boat:", "Tern: the second"]
    ]
    assert values(tmp_path, "a.pdf", data.getvalue()) == {"name": "Tern: the second"}


@pytest.mark.parametrize(("end", "is_joined"), [("", True), (".", False)])
def test_a_sentence_runs_over_a_break_between_two_printed_lines(end, is_joined):
    opening = f"The boat was laid up in the yard for most of the winter, and we did not keep her{end}"
    reading = liquet.screen_text(SCHEDULE, f"{opening}\n\nnumber of crew at 4.", reader="text")["reading"]
    assert ("did not keep" in reading["crew"]["evidence"][0]["quote"]) is is_joined
