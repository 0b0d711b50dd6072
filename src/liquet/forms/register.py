"""A form as a workbook, with a row for each item. Its headers are the facts' names, which outlast their labels."""

from datetime import date
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from liquet.documents.own_forms import ID, SHEET
from liquet.errors import LiquetError
from liquet.forms.questions import UNSURE, Form, Question, has_several_periods
from liquet.logic.facts import Fact

_LAST_ROW = 100_000
_LONGEST_TITLE, _LONGEST_MESSAGE = 32, 255  # that Excel allows
_FORMATS = {"date": "yyyy-mm-dd", "number": "General"}  # anything else is text, so that a code keeps its zeros


def write(form: Form) -> bytes:
    questions = [each for each in form.questions if each.fact.type != "records"]
    if not questions:
        raise LiquetError("A register's cell cannot hold a table of records. Write a PDF, Word or HTML form instead.")
    with Workbook(stream := BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"title": form.title})
        sheet, lists = book.add_worksheet(SHEET), None
        looks = {"bold": True, "font_color": "white", "bg_color": "#1e4f91", "text_wrap": True, "valign": "vcenter"}
        heading = book.add_format(looks | {"border": 1, "border_color": "white"})
        sheet.set_column(0, 0, 14, book.add_format({"num_format": "@"}))
        sheet.write_string(0, 0, ID, heading)
        naming = {"input_title": "ID", "input_message": "Use a row for each item, with a name or number of its own."}
        sheet.data_validation(1, 0, _LAST_ROW, 0, {"validate": "any"} | naming)
        for at, question in enumerate(questions, 1):
            fact, rule = question.fact, _rule(question.fact)
            if (listed := rule.get("source")) and (len(",".join(listed)) > _LONGEST_MESSAGE or not _is_plain(listed)):
                lists = lists or book.add_worksheet("Choices")
                lists.hide()
                for row, words in enumerate(listed):
                    lists.write_string(row, at, words)
                rule["source"] = f"=Choices!{xl_range_abs(0, at, len(listed) - 1, at)}"
            sheet.set_column(at, at, 20, book.add_format({"num_format": _FORMATS.get(fact.type, "@")}))
            sheet.write_string(0, at, _header(fact), heading)
            title = _cut(question.label, _LONGEST_TITLE)
            sheet.data_validation(
                1, at, _LAST_ROW, at, rule | {"input_title": title, "input_message": _prompt(question)}
            )
        sheet.set_row(0, 48)
        sheet.freeze_panes(1, 1)
    return stream.getvalue()


def _header(fact: Fact) -> str:
    words = fact.name.replace("_", " ").replace(".", " ")
    return words[0].upper() + words[1:] + f" ({fact.unit.name})" * bool(fact.unit.name)


def _prompt(question: Question) -> str:
    fact = question.fact
    if has_several_periods(fact):  # its question may speak of another period than the header does
        return _cut(f"{question.label}, in {fact.unit.name}. For another period, write the unit too.", _LONGEST_MESSAGE)
    hint = "List them all, with semicolons between, or write “none”." if fact.type == "set" else question.hint
    choices = f"Choose from: {'; '.join(_keys(fact))}." * bool(fact.choices)
    return _cut(" ".join(filter(None, (question.text or f"{question.label}.", hint, choices))), _LONGEST_MESSAGE)


def _rule(fact: Fact) -> dict[str, Any]:
    """A figure that breaks its rule only gets a warning, since a range or another unit can be read too."""
    if fact.type in ("boolean", "choice"):
        return {"validate": "list", "source": [*(_keys(fact) or ("Yes", "No")), UNSURE]}
    if fact.type not in _FORMATS:
        return {"validate": "any"}
    low, high = (fact.plausible.low, fact.plausible.high) if fact.plausible else (None, None)
    ends: dict[str, Any]
    if fact.type == "date":
        ends = {"validate": "date", "minimum": low or date(1900, 3, 1), "maximum": high or date.max}
    else:
        least, most = (far if isinstance(e, date | None) else float(e) for e, far in ((low, -1e15), (high, 1e15)))
        ends = {"validate": "decimal", "minimum": least, "maximum": most}
    message = f"This is not a {fact.type} that is expected here. If you do not know it, leave the cell empty."
    return ends | {"criteria": "between", "error_type": "warning", "error_message": message}


def _keys(fact: Fact) -> list[str]:
    return [each.replace("_", " ") for each in fact.values or fact.choices]


def _is_plain(options: list[str]) -> bool:
    return not any(set(each) & set(',"') for each in options)


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"
