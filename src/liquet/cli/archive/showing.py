"""What the archive's checks find, in lines for a person."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from liquet.logic.wording import counted
from liquet.safe_text import one_line

if TYPE_CHECKING:
    from liquet.archive.quoting.nearest import Difference
    from liquet.archive.quoting.verify import Verification


def show_verification(name: str, checked: "Verification") -> Iterator[str]:
    counts = f"{counted(len(checked['quotations']), 'quotation')}, {counted(len(checked['citations']), 'citation')}"
    yield f"{name}: {'ok' if checked['ok'] else 'NOT OK'} ({counts})"
    for each in (
        each for each in checked["quotations"] if each["status"] != "verified" or each.keys() & {"note", "restricted"}
    ):
        yield f"  {each['status']}: “{one_line(each['text'])}”"
        if each.get("restricted"):
            yield "    This shows restricted text."
        if each["found_in"]:
            yield f"    found in: {', '.join(each.get('at') or each['found_in'])}"
        if "note" in each:
            yield f"    {each['note']}"
        if near := each.get("nearest"):
            whose = " (the archive's summary)" if near["tier"] == "B" else ""
            yield f"    nearest:  “{near['text']}” {near['citation']}{whose}"
            yield from (f"    {_difference(one)}" for one in near["differences"])
    for cited in (each for each in checked["citations"] if each["status"] != "resolved"):
        now = f", now {cited['leads_to']}" if "leads_to" in cited else ""
        yield f"  {cited['status']}: {cited['target']}{now}. {cited.get('note', '')}".rstrip()
    if short := checked.get("unchecked"):
        yield "  too short to check: " + ", ".join(f"“{one_line(each)}”" for each in short)


def _difference(difference: "Difference") -> str:
    quoted, true = difference["quoted"], difference["archive"]
    if quoted and true:
        return f"has “{quoted}” for “{true}”"
    return f"adds “{quoted}”" if quoted else f"leaves out “{true}”"


def show_audit(report: Mapping[str, Any]) -> Iterator[str]:
    for each in report["findings"]:
        yield f"{each['id']}  {each['rule']}  {', '.join(each['documents'])}\n          {each['detail']}"
    rules = Counter(each["rule"] for each in report["findings"])
    counts = ", ".join(f"{count} {rule}" for rule, count in rules.items()) or "none"
    dismissed = f" Dismissed: {len(report['dismissed'])}." if report["dismissed"] else ""
    yield f"Documents: {report['documents']:,}. Findings: {counts}.{dismissed}"


def show_measurement(report: Mapping[str, Any]) -> list[str]:
    def figure(value: float | None) -> str:
        return "not measured" if value is None else f"{value:.3f}"

    rows = {
        "hit@1": report["hit@1"],
        f"hit@{report['k']}": report["hit@k"],
        "  by chance": report["chance"],
        "  by seeded draws": report["chance_by_draws"],
        "MRR": report["mrr"],
        "answerable, and kept": report["kept"],
        "  hit@1 of those": report["hit@1_of_kept"],
        "evidence delivered": report["evidence_delivered"],
        "negatives refused": report["refused"],
    }
    sweep = report["sweep"]
    lines = [
        f"{report['documents']:,} documents; {report['answerable']:,} answerable, {report['negatives']:,} negatives",
        "",
    ]
    lines += [f"{name:22}{figure(value)}" for name, value in rows.items()]
    if sweep:
        lines += ["", "threshold   kept  refused"]
        shown = (e for at, e in enumerate(sweep) if not at % (len(sweep) // 10 + 1) or not e["threshold"])
        lines += [
            f"{e['threshold']:9.2f}  {figure(e['kept'])}    {figure(e['refused'])}" + "  in use" * (not e["threshold"])
            for e in shown
        ]
    return [*lines, "", "--format json has the whole sweep, and each question's rank and chance."]


def show_grades(report: Mapping[str, Any]) -> Iterator[str]:
    for row in (each for each in report["questions"] if each["lost"]):
        yield f"{row['id']} ({row['cell']}): loose {row['loose']:g}, graded {row['graded']:g}, strict {row['strict']:g}"
        yield from (f"  {each['reason']}: {each['detail']}" for each in row["lost"])
    yield f"\n{'':24}questions  loose  graded  strict  expected paragraph"
    for name, e in (report["cells"] | {"overall": report["overall"]}).items():
        placed = "" if e["expected_paragraph"] is None else f"{e['expected_paragraph']:6.2f}"
        yield f"{name:24}{e['questions']:9} {e['loose']:6.2f}  {e['graded']:6.2f}  {e['strict']:6.2f}{placed}"
    yield f"\nThe strict score rests on {report['trace']}" + (" trace." if report["trace"].endswith("own") else ".")
