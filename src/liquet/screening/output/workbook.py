"""Results as a workbook."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import IO

from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.screening.output import plain
from liquet.screening.output.long_workbook import Table, book_in
from liquet.screening.output.words import DISCLAIMER, say_attestation, say_reading, say_suggestion, say_working, term_of
from liquet.screening.record import FactReading, Record, Result, split

_MOST_COLUMNS = 16_384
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
    "Confirmed": {"id": 16, "case": 8, "by": 20, "at": 22, "reason": 40, "schedule_version": 18, "sha256": 68},
    "If suggestions held": {"id": 16, "claim": 14, "if suggestions held": 22, "note": 100},
    "Totals": {"id": 16, "total": 24, "counted": 120},
    "Dates": {"id": 16, "exemption": 14, "what": 70, "date": 14, "note": 70},
    "Set aside": {"id": 16, "file": 30, "by": 20, "at": 22, "reason": 60},
}
_ALWAYS = ("Reasons", "Evidence", "Questions", "About")  # the other sheets are made only if they have rows
_SUPERSEDED = "A reviewer let a later reply supersede this. It does not count."
_Cells = tuple[str | int | None, ...]


def write_workbook(results: Iterable[Result], stream: IO[bytes], schedules: Sequence[Schedule]) -> None:
    by_hash, ids = {each.sha256: each for each in schedules}, list(plain.titles_of(schedules))
    results, of_case = plain.with_case_columns(results)
    if len(names := [*plain.header(ids), *of_case]) > _MOST_COLUMNS:
        raise LiquetError("A workbook has room for 8,189 exemptions. Use --format csv.")
    with book_in(stream, _COLOURS) as book:
        widths = [(e, 29 if e in ids else 50 if e in ("flags", "error") else 14) for e in names]
        verdicts = Table(book, "Verdicts", widths, wraps=False)

        @cache
        def table(name: str) -> Table:
            # Two cases may share a name, so each row from the desk has its case's number.
            numbered = {"case": 8} if of_case and name != "About" else {}
            return Table(book, name, list((_COLUMNS[name] | numbered).items()), has_filter=name != "About")

        for name in _ALWAYS:
            table(name)
        made_by: dict[str, str] = {}
        for result in results:
            verdicts.add(*plain.row(result, ids), *plain.case_cells(result))
            if record := split(result)[0]:
                made_by = {"Liquet": record["liquet"], "Reader": record["reader"]}
                for name, cells in _rows(record, by_hash[record["schedule"]["sha256"]]):
                    if "case" in record:
                        row = dict(zip_longest(list(_COLUMNS[name])[1:], cells))
                        cells = tuple((row | {"case": record["case"]["number"]}).values())
                    table(name).add(record["dossier"], *cells)
        for one in schedules:
            for pair in (("Schedule", one.title), ("Authority", one.authority), ("Schedule SHA-256", one.sha256)):
                table("About").add(*pair)
        for pair in (made_by | {"Note": DISCLAIMER}).items():
            table("About").add(*pair)


def _rows(record: Record, schedule: Schedule) -> Iterator[tuple[str, _Cells]]:
    """Each after its sheet's name, and without its id."""
    if signed := record.get("confirmed"):
        yield "Confirmed", tuple(signed[key] for key in list(_COLUMNS["Confirmed"])[1:])
    if held := record.get("if_suggestions_held"):
        yield "If suggestions held", (record["claim"], held["claim"], held["text"])
    for total in record.get("totals", []):
        yield "Totals", (total["name"], total["text"])
    ends = [(f"Term, {end}", day) for end, day in term_of(record).items()]
    for what, day in (*ends, *((each["obligation"], each) for each in record.get("due", []))):
        yield "Dates", (record["claim"], what, day["date"], day["text"])
    for file in record["case"]["set_aside"] if "case" in record else ():
        yield "Set aside", (file["name"], file["by"], file["at"], file["reason"])
    for exemption, each in zip(schedule.exemptions, record["exemptions"], strict=True):
        yield "Reasons", (exemption.id, exemption.title, each["verdict"], each["deciding_condition"], each["why"])
    for name, reading in record["reading"].items():
        yield from (("Evidence", cells) for cells in _evidence(schedule.facts[name], reading))
    for order, question in enumerate(record["questions"], 1):
        yield "Questions", (order, question["fact"], question["ask"], "; ".join(question["unlocks"]))


def _evidence(fact: Fact, reading: FactReading) -> Iterator[_Cells]:
    value = say_reading(fact, reading) if reading["status"] in ("stated", "conflicting") else ""
    head = fact.label, reading["status"], value
    note = " ".join(filter(None, (say_working(reading), reading.get("note"), say_attestation(reading))))
    for quote in reading.get("evidence", []):
        source = quote["source"] + (f", row {quote['row']}" if "row" in quote else "")
        scanned = "Read by OCR: check it against the page. " * quote.get("ocr", False)
        yield *head, quote["quote"], source, quote["page"], scanned + note, say_suggestion(fact, reading)
    if not reading.get("evidence"):
        yield *head, "", "", None, note
    for quote in reading.get("superseded", []):
        yield fact.label, "superseded", "", quote["quote"], quote["source"], quote["page"], _SUPERSEDED
