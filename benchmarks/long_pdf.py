"""Screening one text PDF of full pages, as whole processes. Most of its sentences touch a fact, and its paragraphs
recur. The peer only extracts the text, with PDFium and no layout.
"""

import textwrap
from itertools import cycle

from measure import LIQUET, NORTHGATE, PYTHON, ROOT, Figure, in_turns, target, timed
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
    return path


def screening(path, reader):
    return [*LIQUET, "screen", NORTHGATE, "--reader", reader, path]


def beside(what, own, peers, goal=""):
    return Figure(what, f"{own}; {own.seconds / peers.seconds:.1f} times PDFium", str(peers), goal)


def figures(given):
    short, long = (write_pdf(given.folder / f"{pages}.pdf", pages) for pages in (300, 3000))
    text, peers = in_turns(screening(short, "text"), [*PYTHON, "-c", PEER, short], rounds=3)
    (hello := given.folder / "hello.txt").write_text("Hello.")
    timed(screening(hello, "local"))  # any download
    start, local = timed(screening(hello, "local")), timed(screening(short, "local"))
    yield beside("300 pages, default reader", local, peers, target("10 times", local.seconds <= 10 * peers.seconds))
    yield Figure("The default reader on one word", str(start))
    yield beside("300 pages, `text` reader", text, peers)
    own, peers = timed(screening(long, "text")), timed([*PYTHON, "-c", PEER, long])
    goal = target("twice the memory of 300", own.megabytes <= 2 * text.megabytes)
    yield beside("3,000 pages, `text` reader", own, peers, goal)
