"""Results as a workbook. Every cell is written as a string or a number, so none can be a formula."""

from collections.abc import Iterable, Sequence
from typing import IO, Any

import xlsxwriter

from liquet.errors import LiquetError
from liquet.inert import printable
from liquet.logic.rules import Schedule
from liquet.screening.output import plain
from liquet.screening.output.words import DISCLAIMER, say_attestation, say_reading, say_suggestion
from liquet.screening.record import Record, Result, split

_MOST_ROWS, _LONGEST_CELL = 1_048_576, 32_767
_COLOURS = {
    "QUALIFIES": ("#D9F0DF", "#14532D"),
    "FAILS": ("#FBE0DE", "#7F1D1D"),
    "INSUFFICIENT_INFORMATION": ("#FDF0C8", "#713F12"),
}
_COLUMNS = {
    "Reasons": {"id": 16, "exemption": 12, "title": 36, "verdict": 29, "deciding": 14, "why": 90},
    "Evidence": {
        "id": 16,
        "fact": 30,
        "status": 13,
        "value": 28,
        "quote": 70,
        "source": 24,
        "page": 8,
        "note": 50,
        "suggested": 28,
    },
    "Questions": {"id": 16, "order": 8, "fact": 28, "ask": 80, "unlocks": 24},
    "About": {"key": 22, "value": 100},
}
_IF_HELD = {"id": 16, "claim": 14, "if suggestions held": 22, "note": 100}
_CONFIRMED = {"id": 16, "case": 8, "by": 20, "at": 22, "reason": 40, "schedule_version": 18, "sha256": 68}


class _Sheet:
    """Goes on in a further sheet when Excel's rows run out."""

    def __init__(self, book: Any, name: str, widths: Sequence[tuple[str, int]]) -> None:
        if len(widths) > 16_384:
            raise LiquetError("A workbook has room for 8,189 exemptions. Use --format csv.")
        self._book, self._name, self._widths, self._part = book, name, widths, 0
        self._plain = book.add_format({"valign": "top", "text_wrap": name != "Verdicts"})
        self._head = book.add_format({"bold": True, "bg_color": "#1F2937", "font_color": "white"})
        self._verdicts = {
            verdict: book.add_format({"valign": "top", "bg_color": ground, "font_color": ink})
            for verdict, (ground, ink) in _COLOURS.items()
        }
        self._open()

    def add(self, *cells: str | int | None) -> None:
        if self._row + 1 == _MOST_ROWS:
            self.close()
            self._open()
        self._row += 1
        for at, cell in enumerate(cells):
            if isinstance(cell, int):
                self._sheet.write_number(self._row, at, cell, self._plain)
            elif cell:
                text = printable(cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 1] + "…")
                # The library takes this shape for its own rich text markup.
                text += " " * (text.startswith("<r>") and text.endswith("</r>"))
                self._sheet.write_string(
                    self._row, at, text, self._verdicts.get(cell, self._plain) if at else self._plain
                )

    def close(self) -> None:
        self._sheet.autofilter(0, 0, self._row, len(self._widths) - 1)

    def _open(self) -> None:
        self._part, self._row = self._part + 1, 0
        self._sheet = self._book.add_worksheet(self._name + f" {self._part}" * (self._part > 1))
        self._sheet.freeze_panes(1, 1)
        self._sheet.repeat_rows(0)
        self._sheet.set_landscape()
        for at, (header, width) in enumerate(self._widths):
            self._sheet.set_column(at, at, max(width, len(header) + 4))
            self._sheet.write_string(0, at, header, self._head)


def write_workbook(results: Iterable[Result], stream: IO[bytes], schedules: Sequence[Schedule]) -> None:
    by_hash, confirmed, likely = {each.sha256: each for each in schedules}, None, None
    with xlsxwriter.Workbook(stream, {"constant_memory": True, "use_zip64": True}) as book:
        ids = list(plain.titles_of(schedules))
        widths = [(name, 29 if name in ids else 50 if name in ("flags", "error") else 14) for name in plain.header(ids)]
        verdicts = _Sheet(book, "Verdicts", widths)
        reasons, evidence, questions, about = (
            _Sheet(book, name, list(each.items())) for name, each in _COLUMNS.items()
        )
        made_by: dict[str, str] = {}
        for result in results:
            verdicts.add(*plain.row(result, ids))
            if record := split(result)[0]:
                made_by = {"Liquet": record["liquet"], "Reader": record["reader"]}
                schedule = by_hash[record["schedule"]["sha256"]]
                if signed := record.get("confirmed"):
                    confirmed = confirmed or _Sheet(book, "Confirmed", list(_CONFIRMED.items()))
                    confirmed.add(record["dossier"], *(signed[key] for key in list(_CONFIRMED)[1:]))
                if held := record.get("if_suggestions_held"):
                    likely = likely or _Sheet(book, "If suggestions held", list(_IF_HELD.items()))
                    likely.add(record["dossier"], record["claim"], held["claim"], held["text"])
                _add_reasons(reasons, record, schedule)
                _add_evidence(evidence, record, schedule)
                for order, each in enumerate(record["questions"], 1):
                    questions.add(record["dossier"], order, each["fact"], each["ask"], "; ".join(each["unlocks"]))
        for one in schedules:
            for pair in (("Schedule", one.title), ("Authority", one.authority), ("Schedule SHA-256", one.sha256)):
                about.add(*pair)
        for pair in (made_by | {"Note": DISCLAIMER}).items():
            about.add(*pair)
        for each_sheet in filter(None, (verdicts, reasons, evidence, questions, confirmed, likely)):
            each_sheet.close()


def _add_reasons(sheet: _Sheet, record: Record, schedule: Schedule) -> None:
    for exemption, each in zip(schedule.exemptions, record["exemptions"], strict=True):
        sheet.add(
            record["dossier"], exemption.id, exemption.title, each["verdict"], each["deciding_condition"], each["why"]
        )


def _add_evidence(sheet: _Sheet, record: Record, schedule: Schedule) -> None:
    for name, reading in record["reading"].items():
        fact = schedule.facts[name]
        value = say_reading(fact, reading) if reading["status"] in ("stated", "conflicting") else ""
        head = record["dossier"], fact.label, reading["status"], value
        note = reading.get("note") or say_attestation(reading)
        for quote in reading.get("evidence", []):
            source = quote["source"] + (f", row {quote['row']}" if "row" in quote else "")
            scanned = "Read by OCR: check it against the page. " * quote.get("ocr", False)
            sheet.add(*head, quote["quote"], source, quote["page"], scanned + note, say_suggestion(fact, reading))
        if "evidence" not in reading:
            sheet.add(*head, "", "", None, note)
