"""A value, however it is written or hidden, is read rightly or left open."""

import io
import random
import subprocess
from email.message import EmailMessage

import openpyxl
import pytest
import xlsxwriter
from files import compound, pdf, word, zipped
from openpyxl.styles import Font
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString

import liquet
from liquet.documents.encoding import decode
from liquet.documents.load import load_bytes
from liquet.schedule.load import parse_schedule

SCHEDULE = parse_schedule("""format: 1
id: small
facts:
  mass: {type: number, unit: kg, label: Net mass}
  profit: {type: number, unit: GBP, label: Net profit}
  salary: {type: number, unit: USD a year, label: Salary}
  insured: {type: boolean, label: Insured, statement: The boat is insured.}
exemptions:
  - id: EX-01
    title: Small
    conditions:
      - {id: C1, text: It is light., fact: mass, at_most: 100}
      - {id: C2, text: It earns little., fact: profit, at_most: 100}
      - {id: C3, text: It pays little., fact: salary, at_most: 100}
      - {id: C4, text: It is insured., fact: insured, is: true}
title: Small
""")
ODF = 'xmlns:o="o" xmlns:t="t" xmlns:s="s"'


def as_html(runs):
    sheet = ".hidden{display:none} p>.struck{text-decoration:line-through} .white{color:#fff} .tiny{font-size:1px}"
    body = "".join(f'<span class="{look}">{text}</span>' for text, look in runs)
    return f"<html><style>{sheet} .raised{{vertical-align:super}}</style><p>{body}</p></html>".encode()


def as_docx(runs):
    looks = {"hidden": "<w:vanish/>", "struck": "<w:strike/>", "white": '<w:color w:val="FFFFFF"/>', "": ""}
    looks |= {"tiny": '<w:sz w:val="2"/>', "raised": '<w:vertAlign w:val="superscript"/>'}
    return word(
        "<w:p>" + "".join(f"<w:r><w:rPr>{looks[e]}</w:rPr><w:t>{text}</w:t></w:r>" for text, e in runs) + "</w:p>"
    )


def as_odt(runs):
    looks = {"hidden": 'display="none"', "struck": 'text-line-through-style="solid"', "white": 'color="#ffffff"'}
    looks |= {"tiny": 'font-size="1pt"', "raised": 'text-position="super 58%"'}
    styles = "".join(
        f'<s:style s:name="{name}"><s:text-properties s:{each}/></s:style>' for name, each in looks.items()
    )
    body = "".join(f'<t:span t:style-name="{look}">{text}</t:span>' for text, look in runs)
    content = f"<o:document {ODF}>{styles}<o:body><o:text><t:p>{body}</t:p></o:text></o:body></o:document>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def as_rtf(runs):
    looks = {"hidden": r"\v ", "struck": r"\strike ", "white": r"\cf1 ", "tiny": r"\fs2 ", "raised": r"\super ", "": ""}
    body = "".join(
        "{" + looks[look] + "".join(e if e < "~" else f"\\u{ord(e)}?" for e in text) + "}" for text, look in runs
    )
    return (r"{\rtf1\ansi{\colortbl;\red255\green255\blue255;}" + body + r"\par}").encode()


def as_pdf(runs):
    def page(canvas):
        left = 50
        for text, look in runs:
            size = {"tiny": 1, "raised": 6}.get(look, 10)
            canvas.setFont("Helvetica", size)
            canvas.setFillGray(look == "white")
            canvas.drawString(left, 700 + 4 * (look == "raised"), text, mode=3 * (look == "hidden"))
            start, left = left, left + canvas.stringWidth(text)
            if look == "struck":
                canvas.line(start, 703, left, 703)

    return pdf(page)


FORMATS = {"html": as_html, "docx": as_docx, "odt": as_odt, "rtf": as_rtf, "pdf": as_pdf}
HIDING = ("hidden", "struck", "white", "tiny")
WAYS = [  # the fact, its runs, and the only value that may be stated
    ("mass", lambda n: [(f"{n} kg", "")], lambda n: n),
    ("mass", lambda n: [(f"{n}", ""), ("2", "raised"), (" kg", "")], lambda n: n),
    ("mass", lambda n: [(f"{n} × 10", ""), ("3", "raised"), (" kg", "")], lambda n: 1000 * n),
    ("mass", lambda n: [("9 ", "struck"), (f"{n} kg", "")], lambda n: n),
    ("mass", lambda n: [(f"4 drums of {n} kg", "")], lambda n: 4 * n),
    ("mass", lambda n: [(f"4 x {n} kg", "")], lambda n: 4 * n),
    ("mass", lambda n: [(f"{n} Mg", "")], lambda n: 1000 * n),
    ("mass", lambda n: [(f"{n} stone", "")], lambda n: None),
    ("mass", lambda n: [(f"{n} kg each", "")], lambda n: None),
    *(
        ("profit", lambda n, form=form: [(form.format(n), "")], lambda n: -n)
        for form in ("(£{})", "£{}-", "–£{}", "£{} loss")
    ),
    ("profit", lambda n: [(f"£{n}", ""), ("50", "raised")], lambda n: n + 0.5),
    ("profit", lambda n: [(f"£{n}k", "")], lambda n: 1000 * n),
    ("salary", lambda n: [(f"${n}", "")], lambda n: None),
    ("salary", lambda n: [(f"${n} a month", "")], lambda n: 12 * n),
]


@pytest.fixture
def screen(tmp_path):
    def screened(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return liquet.screen(SCHEDULE, tmp_path / name)

    return screened


def test_a_value_written_in_any_way_is_that_value_or_open(screen):
    chance, stated = random.Random(0), 0
    for _ in range(200):
        (fact, runs, right), form, number = chance.choice(WAYS), chance.choice(list(FORMATS)), chance.randint(11, 99)
        written = [(f"{SCHEDULE.facts[fact].label}: ", ""), *runs(number)]
        found = screen(f"a.{form}", FORMATS[form](written))["reading"][fact]
        assert found["status"] == "unclear" or found.get("value", "") == right(number), (form, written, found)
        stated += found["status"] == "stated"
    assert stated > 50


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("look", HIDING)
def test_what_nobody_sees_states_nothing_and_the_record_says_so(screen, form, look):
    record = screen(f"a.{form}", FORMATS[form]([("Net mass: ", ""), ("77 kg", look)]))
    assert (record["reading"]["mass"]["status"], [each["kind"] for each in record["flags"]]) == ("unclear", ["unseen"])
    assert "77 kg" not in str(record)


@pytest.mark.parametrize("text", ["<!--\nNet mass: 77 kg\n-->", "~~Net mass:\n77 kg~~", "<del>Net mass: 77 kg</del>"])
def test_nor_does_what_markdown_hides(screen, text):
    assert screen("a.md", f"A note.\n\n{text}\n")["reading"]["mass"]["status"] != "stated"


def test_a_workbook_is_read_as_it_looks_but_a_register_keeps_its_filtered_rows(screen, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Net mass", "77 kg"], ["Insured", "yes"], ["Net profit", 2_400_000]):
        book.active.append(row)
    book.active.row_dimensions[1].hidden, book.active["B2"].font = True, Font(strike=True)
    book.active["B3"].number_format = '"£"#,##0,"k"'
    book.save(data := io.BytesIO())
    reading = screen("a.xlsx", data.getvalue())["reading"]
    assert [reading[each].get("value") for each in ("mass", "insured", "profit")] == [None, None, 2_400_000]
    with xlsxwriter.Workbook(tmp_path / "register.xlsx") as register:
        sheet = register.add_worksheet()
        for at, row in enumerate([["id", "mass"], ["—", "kg"], ["a", 5], ["b", "=2*3"]]):
            sheet.write_row(at, 0, row)
        sheet.set_row(2, options={"hidden": True})
    rows = liquet.screen_all(SCHEDULE, register=tmp_path / "register.xlsx")
    assert [(each["dossier"], each["reading"]["mass"]["status"]) for each in rows] == [
        ("a", "stated"),
        ("b", "unclear"),
    ]


def mail(body, html=None, **headers):
    message = EmailMessage()
    for name, value in (
        {"From": "ann@example.org", "To": "desk@example.org", "Subject": "Re: Berth"} | headers
    ).items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    if html:
        message.add_alternative(html, subtype="html")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("plain", "status"),
    [("Net mass: 5 kg", "conflicting"), ("Net mass: 50 kg", "stated"), ("View it as HTML.", "stated")],
)
def test_both_parts_of_a_mail_are_read(screen, plain, status):
    assert screen("a.eml", mail(plain, "<p>Net mass: 50 kg</p>"))["reading"]["mass"]["status"] == status


@pytest.mark.parametrize(
    "opening",
    [
        "Od: Port <desk@example.org>\nWysłano: 1 marca 2027 17:08\nDo: Ann\nTemat: Berth\n",
        "Lähettäjä: Port\nLähetetty: 1. maaliskuuta 2027 17.08\nVastaanottaja: Ann\nAihe: Berth\n",
        "1 Mar 2027 Pzt 17:08 tarihinde Port\n<desk@example.org> şunu yazdı:\n",
    ],
)
def test_an_earlier_message_states_nothing_in_any_language(screen, opening):
    reading = screen("a.eml", mail(f"Insured: yes\n\n{opening}\nNet mass: 50 kg\n"))["reading"]
    assert (reading["insured"]["status"], reading["mass"]["status"]) == ("stated", "unclear")


def test_a_mailbox_is_a_dossier_for_each_thread(tmp_path, screen):
    messages = [
        mail("Please answer.", From="desk@example.org", To="all@example.org", Message_ID="<0@x>"),
        mail("Net mass: 5 kg", Message_ID="<1@x>", In_Reply_To="<0@x>"),
        mail("Net mass: 500 kg", From="bob@example.org", Message_ID="<2@x>", In_Reply_To="<0@x>"),
        mail("Insured: yes", References="<0@x> <1@x>"),
    ]
    mbox = b"".join(b"From someone Tue Mar  2 10:00:00 2027\n" + each + b"\n" for each in messages)
    for folder in ("cur", "new"):
        (tmp_path / "post" / folder).mkdir(parents=True)
    for at, each in enumerate(messages):
        (tmp_path / f"post/cur/{at}").write_bytes(each)
    with pytest.raises(liquet.LiquetError, match="mailbox of 3 threads"):
        screen("post.mbox", mbox)
    for given in ("post.mbox", "post"):
        records = list(liquet.screen_all(SCHEDULE, tmp_path / given))
        found = [[each["reading"][name].get("value") for name in ("mass", "insured")] for each in records]
        assert (found, records[1]["dossier"]) == ([[None, None], [5, True], [500, None]], "post-2")


def test_a_small_attachment_with_a_content_id_is_read(screen):
    attachment = {"__substg1.0_3712001F": "id".encode("utf-16-le"), "__substg1.0_37010102": b"Net mass: 5 kg"}
    tree = {"__properties_version1.0": bytes(32), "__attach_version1.0_#00000000": attachment}
    assert screen("a.msg", compound(tree))["reading"]["mass"]["value"] == 5


def test_a_file_pinned_to_a_page_is_read(screen):
    def pin(canvas):
        canvas.drawString(50, 800, "See the attached note.")
        content = canvas._doc.Reference(PDFStream(content="Net mass: 5 kg"))
        file = PDFDictionary({"F": PDFString("note.txt"), "EF": PDFDictionary({"F": content})})
        kinds = {"Type": PDFName("Annot"), "Subtype": PDFName("FileAttachment")}
        canvas._addAnnotation(PDFDictionary(kinds | {"Rect": PDFArray([9, 9, 29, 29]), "FS": file}))

    assert screen("a.pdf", pdf(pin))["reading"]["mass"]["value"] == 5


def test_winmail_and_slides_are_read(screen):
    def attribute(name, kind, content):
        return (
            b"\2"
            + name.to_bytes(2, "little")
            + bytes([kind, 0])
            + len(content).to_bytes(4, "little")
            + content
            + b"\0\0"
        )

    parts = attribute(0x9002, 6, bytes(14)), attribute(0x8010, 1, b"a.txt\0"), attribute(0x800F, 6, b"Net mass: 5 kg")
    assert screen("winmail.dat", b"\x78\x9f\x3e\x22\1\0" + b"".join(parts))["reading"]["mass"]["value"] == 5
    slides = {
        "ppt/presentation.xml": '<p xmlns:r="r"><sldIdLst><sldId r:id="a"/><sldId r:id="b"/></sldIdLst></p>',
        "ppt/_rels/presentation.xml.rels": '<r><e Id="a" Target="slides/1.xml"/><e Id="b" Target="slides/2.xml"/></r>',
        "ppt/slides/1.xml": "<sld><sp><p><r><t>Net mass: 5 kg</t></r></p></sp></sld>",
        "ppt/slides/2.xml": '<sld show="0"><sp><p><r><t>Insured: yes</t></r></p></sp></sld>',
    }
    reading = screen("a.pptx", zipped(slides))["reading"]
    assert (reading["mass"]["value"], reading["insured"]["status"]) == (5, "unclear")


def test_words_own_numbers_and_symbols_are_in_the_text():
    space = 'xmlns:w="w"'
    level = '<w:lvl w:ilvl="{}"><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    levels = level(0, "decimal", "%1.") + level(1, "lowerLetter", "(%2)")
    kind = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbered = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    item = ("<w:p>" + numbered + "<w:r>{}<w:t>5</w:t></w:r></w:p>").format
    body = item(0, "") + item(1, '<w:sym w:font="Symbol" w:char="F0B3"/>') + item(1, "") + item(0, "")
    parts = {
        "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        "word/numbering.xml": f'<w:n {space}>{kind}<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:n>',
    }
    assert load_bytes("a.docx", zipped(parts)).documents[0].text == "1. 5\n(a) ≥5\n(b) 5\n2. 5\n"


def test_another_language_is_unread_and_named(screen):
    record = screen("a.txt", "Net mass: 5 kg\n\nLe bateau est assuré depuis le mois de mars auprès de notre mutuelle.")
    assert (record["reading"]["mass"]["value"], record["reading"]["insured"]["status"]) == (5, "unread")
    assert "French" in record["unread"][0]["reason"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (each, "cp1252")
            for each in ("Fee: £120", "Dose: 50 µg", "At 18 °C", "Fee: £5, 50 µg at 4 °C", "Turnover: £1.2m")
        ),
        ("Przesyłka została wysłana do Łodzi w środę.", "cp1250"),
        ("Şirketimiz ürünü İstanbul'a gönderdiğini doğrulamaktadır.", "cp1254"),
    ],
)
def test_short_files_keep_their_signs(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_an_old_word_file_is_read_through_libreoffice(needs, screen, tmp_path):
    (tmp_path / "a.rtf").write_bytes(as_rtf([("Net mass: ", ""), ("9 ", "hidden"), ("14 kg", "")]))
    line = [needs("soffice"), f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--convert-to", "doc", "a.rtf"]
    subprocess.run(line, cwd=tmp_path, check=True, capture_output=True)
    assert screen("a.doc", (tmp_path / "a.doc").read_bytes())["reading"]["mass"]["value"] == 14


def test_the_prompt_of_an_empty_control_is_marked_unseen():
    prompt = "<w:sdtContent><w:p><w:r><w:t>Choose an item.</w:t></w:r></w:p></w:sdtContent>"
    body = f"<w:p><w:r><w:t>Hello</w:t></w:r></w:p><w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{prompt}</w:sdt>"
    [document] = load_bytes("a.docx", word(body)).documents
    assert (document.text.strip(), "Choose an item." in " ".join(document.unseen)) == ("Hello", True)
