"""Screening one text PDF of full pages with the `text` reader. The peer only extracts the text, with PDFium and no
layout.
"""

import textwrap
from itertools import cycle

from measure import LIQUET, NORTHGATE, PYTHON, ROOT, Figure, target, timed
from reportlab.pdfgen.canvas import Canvas

TITLE = "A long PDF"
PEER = "import sys, pypdfium2; [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(sys.argv[1])]"


def write_pdf(path, pages):
    """Fifty full lines a page, from letters that keep touching the schedule's facts."""
    letters = sorted((ROOT / "cases/tuning").glob("*/dossiers/*.txt"))
    prose = [each for letter in letters for each in letter.read_text("utf-8").split("\n") if len(each) > 150]
    lines = cycle(line for paragraph in prose for line in [*textwrap.wrap(paragraph, 100), ""])
    canvas = Canvas(str(path))
    for _ in range(pages):
        canvas.setFont("Helvetica", 10)
        for row in range(50):
            canvas.drawString(50, 780 - 14 * row, next(lines))
        canvas.showPage()
    canvas.save()


def costs(path, pages):
    write_pdf(path, pages)
    return timed([*LIQUET, "screen", NORTHGATE, "--reader", "text", path]), timed([*PYTHON, "-c", PEER, path])


def figures(given):
    own, peers = costs(given.folder / "long.pdf", 300)
    yield Figure("300 pages", str(own), str(peers), target("20 s, 500 MB", own.seconds < 20 and own.megabytes < 500))
    longer, peers = costs(given.folder / "long.pdf", 3000)
    times = longer.seconds / own.seconds
    yield Figure(
        "3,000 pages", f"{longer}; {times:.1f} times as long", str(peers), target("about 10 times", times < 12)
    )
