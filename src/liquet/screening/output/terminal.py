"""Records for a person at a terminal. Every string from a file goes in as `Text`, so none is read as markup."""

import re
from collections import Counter
from collections.abc import Iterable
from os.path import commonprefix

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from liquet.logic.rules import Schedule
from liquet.logic.wording import counted
from liquet.safe_text import one_line
from liquet.screening.output.totals_summary import TotalsSummary
from liquet.screening.output.words import (
    DISCLAIMER,
    deciding_rules,
    is_left_open,
    say_attestation,
    say_obligations,
    say_place,
    say_reading,
    say_suggestion,
    say_term,
    say_working,
)
from liquet.screening.record import FactReading, Record, RecordFlag, Result, split

_VERDICTS = {"QUALIFIES": ("✓", "green"), "FAILS": ("✗", "red"), "INSUFFICIENT_INFORMATION": ("?", "yellow")}
_STATUSES = {"stated": "", "conflicting": "magenta", "not_stated": "dim", "unclear": "yellow", "unread": "yellow"}
_LONGEST_QUOTE = 300
_IF_HELD = "If the suggestions held"


def show_one(result: Result, schedule: Schedule, console: Console) -> None:
    record, _ = split(result)
    if not record:
        return
    console.print(Text.assemble(_text(record["dossier"], "bold"), "  ", _text(schedule.title, "dim")))
    _section(console, "Claim", _claim(record, schedule))
    if held := record.get("if_suggestions_held"):
        _section(console, _IF_HELD, [_text(held["text"], "yellow")])
    _section(console, "Look twice", [_flag(flag) for flag in record["flags"]])
    _section(console, "Ask next", [_questions(record)] if record["questions"] else [])
    _section(console, "Exemptions", [_exemptions(record, schedule)])
    _section(console, "Totals across filings", [_text(each["text"]) for each in record.get("totals", [])])
    _section(console, "Facts", [_facts(record, schedule)])
    _section(console, "Not checked", [_text(each) for each in record.get("unchecked", [])])
    _footer(console, schedule, record)


def show_many(results: Iterable[Result], schedule: Schedule, console: Console) -> None:
    ids = [each.id for each in schedule.exemptions]
    shared = re.sub(r"[^-_. ]*$", "", commonprefix([each[:-1] for each in ids])) if ids[1:] else ""  # noqa: RUF071
    headers = [each.removeprefix(shared) for each in ids]
    fits = sum(len(each) + 2 for each in headers) + 48 <= console.width
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    grid.add_column("Dossier", overflow="fold")
    for name in headers if fits else ["✓", "✗", "?"]:
        grid.add_column(_text(name), justify="center", no_wrap=True)
    for name in ("Claim", "Better if resolved", "Ask", "Flags"):
        grid.add_column(name, overflow="fold")
    totals: Counter[str] = Counter()
    likely, together, summary = _columns(2), _columns(2), TotalsSummary(schedule)
    for result in results:
        record, _ = split(result)
        totals[_standing(record)] += 1
        summary.add(result)
        if record:
            grid.add_row(_text(record["dossier"]), *_marks(record, fits), *_summary(record))
            if held := record.get("if_suggestions_held"):
                likely.add_row(_text(record["dossier"]), _text(held["text"], "yellow"))
        else:
            grid.add_row(_text(result["dossier"]), *[""] * (len(grid.columns) - 5), Text("error", "red"))
    console.print(_text(schedule.title, "bold"), "", grid, "", sep="\n")
    key = f"Columns are exemptions{f' ({shared}…)' * bool(shared)}" if fits else "Counts of exemptions"
    console.print(_text(f"{key}: ✓ qualifies, ✗ fails, ? insufficient information.", "dim"))
    parts = ", ".join(f"{count} {standing}" for standing, count in totals.most_common())
    console.print(Text(f"{counted(totals.total(), 'dossier')}: {parts}. Screen one alone for its reasons and quotes."))
    for line in summary.lines():
        together.add_row(*map(_text, line))
    _section(console, "Why totals are open", [_text(each, "yellow") for each in summary.causes()])
    _section(console, "Totals across filings", [together] if together.row_count else [])
    _section(console, _IF_HELD, [likely] if likely.row_count else [])
    _footer(console, schedule, None)


def _standing(record: Record | None) -> str:
    if not record:
        return "could not be read"
    if record["claim"] or record["better_if_resolved"]:
        return "with a claim" if record["claim"] else "open"
    return "out of scope" if is_left_open(record) else "with no exemption"


def _marks(record: Record, fits: bool) -> list[Text]:
    verdicts: list[str] = [each["verdict"] for each in record["exemptions"]]
    if fits:
        return [Text(*_VERDICTS[each]) for each in verdicts]
    return [Text(str(verdicts.count(verdict)), style) for verdict, (_, style) in _VERDICTS.items()]


def _summary(record: Record) -> list[Text]:
    better = record["better_if_resolved"]
    return [
        _text(record["claim"], "bold green") if record["claim"] else Text("none", "dim"),
        _text(", ".join(better[:2]) + f" +{len(better) - 2}" * (len(better) > 2)),
        Text(str(len(record["questions"]) or "")),
        Text(str(len(record["flags"]) or ""), "yellow"),
    ]


def _claim(record: Record, schedule: Schedule) -> list[Text]:
    titles = {each.id: each.title for each in schedule.exemptions}
    claim = record["claim"]
    lines = [_text(f"{claim} {titles[claim]}", "bold green")] if claim else []
    lines.append(_text(record["claim_reason"]))
    if relief := record.get("relief"):
        lines.append(_text(f"Relief: {relief}"))
    if term := say_term(record):
        lines.append(_text(f"Term: {term}"))
    return lines + [_text(f"Obligation: {each}") for each in say_obligations(record)]


def _questions(record: Record) -> Table:
    table = Table.grid(Column(justify="right", no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for number, each in enumerate(record["questions"], 1):
        unlocks = _text(f"(for {', '.join(each['unlocks'])})", "dim")
        table.add_row(f"{number}.", Text.assemble(_text(each["ask"], "bold"), " ", unlocks))
    return table


def _flag(flag: RecordFlag) -> Text:
    message = _text(flag["message"], "yellow")
    return Text.assemble(message, " ", _quoted(flag["evidence"]["quote"])) if "evidence" in flag else message


def _exemptions(record: Record, schedule: Schedule) -> Table:
    table = _columns(2)
    for exemption, outcome in zip(schedule.exemptions, record["exemptions"], strict=True):
        mark, style = _VERDICTS[outcome["verdict"]]
        head = Text.assemble(_text(exemption.title, "bold"), "  ", (outcome["verdict"], style))
        if deciding := outcome["deciding_condition"]:
            head.append_text(Text(" on ", "dim") + _text(deciding, "dim"))
        lines = [head, _text(outcome["why"])]
        for cited in deciding_rules(record, outcome):
            words = Text.assemble(_quoted(cited["text"]), " ") if "text" in cited else Text()
            lines.append(words + _text(f"{cited['citation']} {cited.get('note', '')}", "dim"))
        if outcome.get("near_miss"):
            lines.append(Text("Near miss.", "yellow"))
        table.add_row(Text.assemble((f"{mark} ", style), _text(exemption.id, style)), Text("\n").join(lines))
    return table


def _facts(record: Record, schedule: Schedule) -> Table:
    table = _columns(2)
    several = len(record["sources"]) > 1
    silent = []
    for name, reading in record["reading"].items():
        fact = schedule.facts[name]
        if reading["status"] == "not_stated" and "evidence" not in reading:
            silent.append(fact.label)
        else:
            value = _text(say_reading(fact, reading), f"bold {_STATUSES[reading['status']]}")
            if likely := say_suggestion(fact, reading):
                value = Text.assemble(value, "  ", _text(f"Suggested: {likely}", "yellow"))
            table.add_row(_text(fact.label), Text("\n").join([value, *_grounds(reading, several)]))
    if silent:
        table.add_row(Text("Not stated", "dim"), _text("; ".join(silent), "dim"))
    return table


def _grounds(reading: FactReading, several_sources: bool) -> list[Text]:
    lines = [
        _text(each, "dim") for each in (say_working(reading), reading.get("note"), say_attestation(reading)) if each
    ]
    for quote in reading.get("evidence", []):
        lines.append(
            Text.assemble(_quoted(quote["quote"]), " ", _text(say_place(quote, with_source=several_sources), "dim"))
        )
    return lines


def _footer(console: Console, schedule: Schedule, record: Record | None) -> None:
    effective = record and record.get("effective")
    console.print()
    for line in (effective and effective["text"], schedule.authority, DISCLAIMER):
        if line:
            console.print(_text(line, "dim"))


def _section(console: Console, title: str, parts: list[Text] | list[Table]) -> None:
    if parts:
        console.print(Text(f"\n{title}", "bold underline"))
    for part in parts:
        console.print(Padding(part, (0, 0, 0, 2), expand=False))


def _columns(count: int) -> Table:
    table = Table.grid(padding=(0, 2))
    for at in range(count):
        table.add_column(overflow="fold", max_width=None if at else 28)
    return table


def _quoted(quote: str) -> Text:
    words = one_line(quote)
    return Text(f"“{words[:_LONGEST_QUOTE]}{'…' * (len(words) > _LONGEST_QUOTE)}”", "italic cyan")


def _text(words: str, style: str = "") -> Text:
    return Text(one_line(words), style)
