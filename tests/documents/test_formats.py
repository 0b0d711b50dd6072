import json
from datetime import date
from email.message import EmailMessage
from io import BytesIO

import pytest
import xlwt
from files import compound, pdf, placed, word, workbook, zipped

import liquet
from liquet.documents.load import load_bytes


def text_of(name, data):
    return load_bytes(name, data.encode() if isinstance(data, str) else data).documents[0].text


@pytest.fixture
def read(northgate, tmp_path):
    def reading(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return liquet.screen(northgate, tmp_path / name)["reading"]

    return reading


def run_of(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_word_insertions_count_and_deletions_do_not():
    changes = f"<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>{run_of('50')}</w:ins>"
    hidden = run_of(" draft", "<w:vanish/>")
    assert (
        text_of("a.docx", word(f"<w:p>{run_of('Quantity: ')}{changes}{run_of(' kg')}{hidden}</w:p>"))
        == "Quantity: 50 kg\n"
    )


def test_word_controls_and_tick_boxes(read):
    def control(properties, text):
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{run_of(text)}</w:sdtContent></w:sdt>"

    def box(ticked):
        return control(f'<w14:checkbox><w14:checked w14:val="{ticked}"/></w14:checkbox>', "?")

    rows = {
        "Packaging": control("", "Ampoules"),
        "Transport mode": control("<w:showingPlcHdr/>", "For example: sea"),
        "Site licence held": f"{box(0)}{run_of(' Yes ')}{box(1)}{run_of(' No')}",
        "Resale permitted": run_of("Yes", "<w:strike/>") + run_of(" No"),
    }
    table = "".join(
        f"<w:tr><w:tc><w:p>{run_of(label)}</w:p></w:tc><w:tc><w:p>{cell}</w:p></w:tc></w:tr>"
        for label, cell in rows.items()
    )
    reading = read("a.docx", word(f"<w:tbl>{table}</w:tbl>"))
    assert [
        reading[name].get("value") for name in ("packaging", "transport_mode", "site_licence", "resale_permitted")
    ] == [
        *("ampoule", None),
        *(False, False),
    ]


def test_a_workbooks_formats_errors_and_formulas():
    rows = [
        ["Share", 0.125],
        ["Mass", 1.234],
        ["Day", date(2027, 4, 3)],
        ["Lookup", "#N/A"],
        ["Sum", "=1+1"],
        ["Ok", True],
    ]
    assert text_of("a.xlsx", workbook(rows, {"B1": "0.0%", "B2": '0.0 "kg"'})).split("\n") == [
        *("Share\t12.5 %", "Mass\t1.2340 kg", "Day\t2027-04-03"),
        *("Lookup\t#N/A", "Sum\t#NOT-CALCULATED!", "Ok\tTRUE", ""),
    ]


def test_an_old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Form")
    for row, (label, value, style) in enumerate([("Share", 0.12, "0%"), ("Day", date(2027, 4, 3), "DD/MM/YY")]):
        sheet.write(row, 0, label)
        sheet.write(row, 1, value, xlwt.easyxf(num_format_str=style))
    book.save(stream := BytesIO())
    assert text_of("a.xls", stream.getvalue()) == "Share\t12 %\nDay\t2027-04-03\n"


def test_an_open_document_workbook():
    cells = (
        '<table-cell><p>Share</p></table-cell><table-cell value-type="percentage" value="0.125"><p>13%</p></table-cell>'
    )
    padding = '<table-row number-rows-repeated="1048575"><table-cell number-columns-repeated="1024"/></table-row>'
    content = f"<d><spreadsheet><table><table-row>{cells}</table-row>{padding}</table></spreadsheet></d>"
    members = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    assert text_of("a.ods", zipped(members)) == "Share\t12.5 %\n"


def test_a_web_page():
    page = """<html><head><style>p {}</style></head><body><h1>Form</h1><script>alert(1)</script>
    <table><tr><th>Packaging<td>bulk&nbsp;drums
    <tr><th>Licence<td><input type=radio>Yes <input type=radio checked>No</table>
    <p hidden>Unseen</p><dl><dt>Mode<dd>sea</dl><ul><li>One<li><p>Two</p></ul><p>a<br>b</p>"""
    assert [line for line in text_of("a.html", page).split("\n") if line] == [
        *("Form", "Packaging\tbulk drums", "Licence\t☐ Yes ☒ No"),
        *("Mode\tsea", "- One", "- Two", "a", "b"),
    ]


def test_json(read):
    data = {"item": {"annual_quantity_kg": 1.25, "siteLicence": False, "packaging": None}, "components": ["NSR-01190"]}
    reading = read("a.json", json.dumps(data))
    assert [
        reading[name].get("value") for name in ("annual_quantity_kg", "site_licence", "packaging", "components")
    ] == [
        *(1.25, False),
        *(None, ["NSR-01190"]),
    ]


def message(body, subtype="plain", subject="Details"):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", subject
    mail.set_content(body, subtype=subtype)
    return mail


def test_attachments_and_nested_messages(read, run):
    inner = message("<p>Packaging: ampoules</p>", "html")
    inner.add_attachment(pdf(placed((50, 1, "Annual quantity: 35 kg"))), "application", "pdf", filename="annex.pdf")
    outer = message("See below.")
    outer.add_attachment(inner, filename="earlier.eml")
    reading = read("mail.eml", outer.as_bytes())
    (quote,) = reading["annual_quantity_kg"]["evidence"]
    assert (reading["packaging"]["value"], quote["source"]) == ("ampoule", "mail.eml/earlier.eml/annex.pdf")
    assert run("extract", quote["source"]).stdout[quote["start"] : quote["end"]] == quote["quote"]


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("Transport mode: sea\n\nOn Monday, Desk wrote:\n> The end user has been declared.\n", "plain"),
        ("Transport mode: sea\n\n-----Original Message-----\nFrom: Desk\n\nThe end user has been declared.\n", "plain"),
        ("<p>Transport mode: sea</p><blockquote>The end user has been declared.</blockquote>", "html"),
    ],
)
def test_an_earlier_message_is_not_the_filers_answer(read, body, subtype):
    reading = read("a.eml", message(body, subtype).as_bytes())
    assert reading["transport_mode"]["value"] == "sea"
    assert "value" not in reading["end_user_declared"]


def test_an_answer_under_a_quoted_question(read):
    reading = read("a.eml", message("> Has the end user been declared?\nNo.\n").as_bytes())
    assert reading["end_user_declared"]["value"] is False


def test_an_outlook_message(read):
    def stored(**texts):
        return {f"__substg1.0_{name[1:]}001F": text.encode("utf-16-le") for name, text in texts.items()}

    properties = {"__properties_version1.0": bytes(32)}
    nested = properties | stored(_1000="Transport mode: sea")
    tree = properties | stored(_0037="Details", _1000="Packaging: ampoules\r\n")
    tree["__attach_version1.0_#00000000"] = stored(_3707="a.txt") | {"__substg1.0_37010102": b"Annual quantity: 35 kg"}
    tree["__attach_version1.0_#00000001"] = stored(_3001="Earlier") | {"__substg1.0_3701000D": nested}
    reading = read("a.msg", compound(tree))
    found = [
        (reading[name]["value"], reading[name]["evidence"][0]["source"])
        for name in ("packaging", "annual_quantity_kg", "transport_mode")
    ]
    assert found == [("ampoule", "a.msg"), (35, "a.msg/a.txt"), ("sea", "a.msg/Earlier.msg")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac_roman"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    text = "Café Müller’s order\nPrice: £5 at 20 °C\n"
    assert text_of("a.txt", text.replace("\n", end).encode(encoding)) == text


def test_content_decides_before_the_name():
    assert text_of("a.docx", pdf(placed((50, 1, "Hello")))) == "Hello\n"


@pytest.mark.filterwarnings("ignore:Facts with no column")
def test_a_key_that_a_json_row_repeats_keeps_both_values(northgate, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"id": "a", "annual_quantity_kg": 900, "annual_quantity_kg": 1}')
    [record] = liquet.screen_all(northgate, register=path)
    assert record["reading"]["annual_quantity_kg"]["status"] == "conflicting"


@pytest.mark.parametrize(
    "openings",
    [
        ["From a@example.org", "From b@example.org"],
        ["\ufeff\nFrom ", "From b@example.org Tue Mar  2 10:00:00 2027"],
        ["From a@example.org Tue Mar  2 10:00:00 2027", "From"],
    ],
)
def test_a_mailbox_needs_no_dates(openings, northgate, tmp_path):
    messages = (
        f"{each}\nTo: us@x\nFrom: {at}@x\n\nAnnual quantity: {at} kg\n\n" for at, each in enumerate(openings, 1)
    )
    (path := tmp_path / "post").write_text("".join(messages), "utf-8")
    assert [each["reading"]["annual_quantity_kg"]["value"] for each in liquet.screen_all(northgate, path)] == [1, 2]


def test_a_letter_that_opens_with_from_is_no_mailbox():
    letter = "From Acme Ltd\nReceived: 2 March\nAnnual quantity: 5 kg\n"
    assert text_of("letter", letter) == letter


def test_an_odt_list_keeps_its_numbers():
    def listed(*items, own=""):
        return f"<list {own}>{''.join(f'<list-item>{each}</list-item>' for each in items)}</list>"

    levels = ['level="1" num-format="1" num-suffix="." start-value="3"', 'level="2" num-format="a" display-levels="2"']
    style = f"""<list-style name="L">{"".join(f"<list-level-style-number {each}/>" for each in levels)}</list-style>"""
    body = [
        listed("<p>Hull</p>" + listed("<p>Keel</p>", "<p>Deck</p>"), "<p>Mast</p>", own='style-name="L"'),
        listed("<p>Rope</p>"),
        listed("<p>Sail</p>", own='style-name="L" continue-numbering="true"'),
        listed("<p>Crew</p>", own='style-name="L"'),
    ]
    content = f"<document>{style}<body><text>{''.join(body)}</text></body></document>"
    text = text_of("a.odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}))
    assert text.splitlines() == ["3. Hull", "3.a Keel", "3.b Deck", "4. Mast", "- Rope", "5. Sail", "3. Crew"]


@pytest.mark.parametrize(
    ("label", "answer", "value"),
    [
        ("transport_mode", "☐ Road ☒ Rail", "rail"),
        ("transport_mode", "Road ☒ Rail ☐", "road"),
        ("transport_mode", "(tick one) ☐ Road ☒ Rail", "rail"),
        ("transport_mode", "Road ☒ Rail ☐ Air", None),
        ("transport_mode", "☐ Road", None),
        ("site_licence", "☐ Yes ☒ No", False),
        ("site_licence", "Yes ☒ No ☐ N/A", None),
        ("site_licence", "Yes, we do ☐ No ☒ N/A", None),
    ],
)
@pytest.mark.filterwarnings("ignore:Facts with no column")
def test_tick_boxes_read_alike_in_a_dossier_and_a_register(label, answer, value, read, northgate, tmp_path):
    (path := tmp_path / "a.csv").write_text(f'id,{label}\na,"{answer}"\n', "utf-8")
    [row] = liquet.screen_all(northgate, register=path)
    assert [each[label].get("value") for each in (read("a.txt", f"{label}: {answer}"), row["reading"])] == [value] * 2
