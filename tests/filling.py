"""Random facts, and filers who put them on forms with other programs than those that wrote the forms."""

import json
import re
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import pypdf
from lxml import etree

from liquet.documents.load import load_bytes
from liquet.documents.own_forms import code_of
from liquet.forms.questions import form_of
from liquet.forms.write import make_form
from liquet.logic.plausible import is_plausible
from liquet.logic.possible import Members, Rows
from liquet.logic.syntax import Among, Constant, Includes, Listing, walk
from liquet.reading.readers.choose import ReaderChoice, make_reader
from liquet.values.convention import UNKNOWN

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
NAMES = ["Ana Núñez & Søn (UK) Ltd.", "Smith, Jones <and> “Co”", "=1+1", "Yes [mass in kg]", "Zone: offshore", "none"]


class Chance:
    """Values at and around a schedule's own limits."""

    def __init__(self, schedule, random):
        self.schedule, self.random = schedule, random
        nodes = [node for each in schedule.exemptions for node in walk(each.requires)]
        limits = [each.value for each in nodes if isinstance(each, Constant)]
        decimals = {each for each in limits if isinstance(each, Fraction) and 10**6 % each.denominator == 0}
        self.numbers = sorted({*decimals, *map(Fraction, range(5)), Fraction("1.125"), Fraction("12345.678")})
        self.days = sorted({each for each in limits if isinstance(each, date)} | {date(2027, 1, 31)})
        self.words = {}
        for each in (each for each in nodes if isinstance(each, Among | Includes) and each.fact.pattern):
            listed = each.listing if isinstance(each, Includes) else each.values
            self.words.setdefault(each.fact.pattern, []).extend(
                list(listed.members)[:3] if isinstance(listed, Listing) else ()
            )

    def facts(self, share=0.7, *, tables=True):
        asked = (e for e in self.schedule.facts.values() if not e.judged and (tables or e.type != "records"))
        drawn = {each: (self.value(each),) for each in asked if self.random.random() < share}
        return {fact.name: possible for fact, possible in drawn.items() if is_plausible(fact, possible)}

    def value(self, fact):
        random = self.random
        match fact.type:
            case "boolean":
                return random.random() < 0.5
            case "choice":
                return random.choice(list(fact.values))
            case "number":
                return random.choice(self.numbers) + random.choice([0, 0, 0, 1, -1])
            case "date":
                return random.choice(self.days) + timedelta(random.choice([-365, -1, 0, 28, 30, 31, 45, 59, 365]))
            case "text":
                return random.choice([*self._codes(fact), "none"] if fact.pattern else NAMES)
            case "set":
                members = [each for each in list(fact.choices) or self._codes(fact) if random.random() < 0.4]
                return Members(frozenset(members), bool(members) and random.random() < 0.3)
        rows = (
            {e.name: (self.value(e),) for e in fact.fields if random.random() < 0.8}
            for _ in range(random.choice([0, 1, 2, 4]))
        )
        rows = tuple(filter(None, rows))
        return Rows(rows, bool(rows) and random.random() < 0.3)

    def _codes(self, fact):
        samples = ["HL-7", "CT-9", "CT-10", "12345-67-8"]
        return [
            *dict.fromkeys(self.words.get(fact.pattern, ())),
            *(e for e in samples if re.fullmatch(fact.pattern, e)),
        ]


def written(fact, value):
    if isinstance(value, Fraction):
        return f"{float(value):.6f}".rstrip("0").rstrip(".")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return code_of(value) if fact.values else str(value)


def answers(schedule, facts, random=None):
    """By box: words, an option's code, or True for a tick. With `random`, some gaps say "Don't know"."""
    found = {}
    for question in form_of(schedule).questions:
        fact, name = question.fact, question.fact.name
        [value] = facts.get(name, [None])
        if value is None:
            if random and random.random() < 0.5:
                found |= {f"{name}[unknown]": True} if question.unknown else {name: "dont_know"}
        elif isinstance(value, Members | Rows):
            found[name] = "some" if value.partial else "all" if value.known else "none"
            if fact.choices:
                found |= {f"{name}[{code_of(each)}]": True for each in value.known}
            elif fact.type == "set":
                found[f"{name}[list]"] = "\n".join(sorted(value.known))
            for at, row in enumerate(value.known if fact.fields else (), 1):
                found |= {f"{name}[{at}][{e.name}]": written(e, *row[e.name]) for e in fact.fields if e.name in row}
        elif question.unit:
            unit, worth = [(fact.unit, 1), *((e, w) for e, w in fact.equivalents.items() if w.numerator == 1)][-1]
            found |= {name: written(fact, value / worth), f"{name}[unit]": code_of(unit.name)}
        else:
            found[name] = written(fact, value)
    return found


blank_form = cache(make_form)


@cache
def _boxes(schedule):
    return {box.name: box for each in form_of(schedule).questions for box in each.boxes}


def fill_pdf(schedule, given):
    writer, boxes = pypdf.PdfWriter(clone_from=BytesIO(blank_form(schedule, "pdf"))), _boxes(schedule)
    kinds = {name: each["/FT"] for name, each in writer.get_fields().items()}
    values = {
        name: "/Yes" if each is True else f"/{each}" if kinds[name] == "/Btn" else boxes[name].options.get(each, each)
        for name, each in given.items()
    }
    writer.update_page_form_field_values(None, values)
    writer.write(stream := BytesIO())
    return stream.getvalue()


def edited(package, change):
    with ZipFile(BytesIO(package)) as before, ZipFile(stream := BytesIO(), "w") as after:
        root = etree.fromstring(before.read("word/document.xml"))
        change(root)
        for name in before.namelist():
            after.writestr(name, etree.tostring(root) if name == "word/document.xml" else before.read(name))
    return stream.getvalue()


def control(root, name):
    return next(each for each in root.iter(f"{W}tag") if each.get(f"{W}val") == name).getparent().getparent()


def fill_docx(schedule, given):
    def fill(root):
        for name, value in given.items():
            own = control(root, name)
            etree.strip_elements(own, f"{W}showingPlcHdr", f"{W}rPr")
            own.find(f".//{W}t").text = "☒" if value is True else boxes[name].options.get(value, value)
            for box in own.iter("{*}checked"):
                box.set(box.keys()[0], "1")

    boxes = _boxes(schedule)
    return edited(blank_form(schedule, "docx"), fill)


def fill_json(schedule, given):
    """As the web page saves it."""
    ticks = {name: "☒" if name in given else "☐" for name, box in _boxes(schedule).items() if box.kind == "tick"}
    return json.dumps({"liquet_form": json.loads(form_of(schedule).legend), "answers": given | ticks}).encode()


def read(schedule, name, data, reader="fields", convention=UNKNOWN):
    dossier = load_bytes(name, data)
    assert not dossier.unread
    return make_reader(ReaderChoice(reader), schedule, convention)[0].read_all([dossier])[0]
