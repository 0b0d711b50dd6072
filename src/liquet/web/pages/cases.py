"""One case: its verdicts beside its dossier, its letter and its history."""

from typing import Any

from fastapi import APIRouter, Request, Response

from liquet.archive.api import snapshot_of
from liquet.desk import schedules
from liquet.desk.accounts import Person
from liquet.desk.cases import assignees, history, workflow, worklist
from liquet.desk.cases.case import Case, State
from liquet.desk.deadlines.obligations import last_decision, obligations_of
from liquet.desk.deadlines.renewal import renewed_by
from liquet.desk.filers.holding_open import holding_open
from liquet.desk.filers.listing import filer_of
from liquet.desk.filers.standing import offers
from liquet.desk.reviewing import corrections
from liquet.desk.reviewing.decisions import is_decided
from liquet.desk.reviewing.facts_to_check import missing_filer
from liquet.desk.storage import texts
from liquet.errors import NotFound
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import facts_in, totals_in
from liquet.logic.wording import joined, say_interval
from liquet.schedule.outline import say_requirement
from liquet.schedule.show import say_fact
from liquet.screening.cited_rules import cited_rules
from liquet.screening.open_totals import span_of
from liquet.screening.output.rounding import Rounding
from liquet.screening.output.words import term_of
from liquet.screening.record import Record
from liquet.web.api.shapes import Supposed
from liquet.web.context import Desk, DeskContext, Number, Viewer
from liquet.web.pages import source_parts
from liquet.web.render import page

router = APIRouter(prefix="/cases/{case}")


@router.get("")
def case_page(request: Request, desk: Desk, person: Viewer, case: Number) -> Response:
    with desk.database.reading() as connection:
        held = Case(connection, case)
        sources = [(each, source_parts.first_loaded(connection, each)) for each in texts.outlines(connection, case)]
        return page(
            request,
            "case.html",
            sources=sources,
            people=assignees.offered(connection, person.name),
            say_fact=say_fact,
            **panel_values(desk, held, held.record, person),
        )


@router.post("/panel")
def panel(request: Request, desk: Desk, person: Viewer, case: Number, supposed: Supposed) -> Response:
    """The part of the page that a change alters. This changes nothing."""
    with desk.database.reading() as connection:
        held, facts = Case(connection, case), supposed.facts
        record = corrections.what_if(held, facts, desk.convention) if facts else held.record
        return page(request, "case_panel.html", **panel_values(desk, held, record, person) | {"supposed": facts})


@router.get("/sources/{source}/sheets/{number}")
def sheet(request: Request, desk: Desk, _: Viewer, case: Number, source: Number, number: Number) -> Response:
    with desk.database.reading() as connection:
        held = texts.outline(connection, case, source)
        if not (found := source_parts.sheets_of(held)[number - 1 : number]):
            raise NotFound(f"{held.name} has no sheet {number}.")
        return page(request, "sheet.html", source=held, sheet=source_parts.loaded(connection, held, found[0]))


@router.get("/history")
def history_page(request: Request, desk: Desk, _: Viewer, case: Number) -> Response:
    with desk.database.reading() as connection:
        held, events = Case(connection, case), history.events_of(connection, case)
        return page(request, "history.html", case=held, events=events, altered=history.first_altered(events))


def panel_values(desk: DeskContext, case: Case, record: Record | None, person: Person) -> dict[str, Any]:
    version, record = case.schedule_version, None if case.state is State.QUEUED else record
    schedule = schedules.rules_of(case.connection, version)
    shown = {
        "case": case,
        "files": case.files,
        "record": record,
        "schedule": schedule,
        "version": version,
        "newest": schedules.named(case.connection, version["name"]),
        "can_edit": person.may("reviewer") and case.state in (State.TO_REVIEW, State.AWAITING_FILER),
        "next_case": worklist.next_to_review(case.connection, person.name, [case.id]),
        "supposed": {},
        "filer": filer_of(case.connection, case.id),
        "renewal": renewed_by(case),
        "decision": last_decision(case),
        "obligations": obligations_of(case),
    }
    if not record:
        return shown
    doubts, cited = case.doubts_in(record), desk.shown(record).get("cited", [])
    if desk.archive and not cited and "confirmed" not in record:  # it was screened before the desk had the archive
        cited = cited_rules(schedule, snapshot_of(desk.archive))
    return shown | {
        "cited": cited,
        "doubts": doubts,
        "short": Rounding(schedule, record),
        "holding_open": [] if "confirmed" in record else holding_open(case, record),
        "missing_filer": missing_filer(record, schedule),
        "offers": offers(case),
        "is_sent": _is_decision_sent(case),
        "undated": _lacking_for_dates(schedule, record),
        "decided": {name for name in schedule.facts if is_decided(case.review, name)},
        "unchecked": workflow.unchecked(case),
        "to_tick": workflow.to_tick(case),
        "can_supersede": {name for name in doubts.pressing + doubts.others if corrections.can_supersede(case, name)},
        "exemptions": _exemptions(schedule, record, case.screened()),
    }


def _exemptions(schedule: Schedule, record: Record, saved: Record) -> list[dict[str, Any]]:
    """The claim first, and then those that could better it."""
    leading = [*filter(None, [record["claim"]]), *record["better_if_resolved"]]
    counted = zip(schedule.totals, record.get("totals", []), strict=True)
    totals = {total.name: say_interval(span_of(found), total.measure) for total, found in counted}
    shown = {
        rule.id: {
            "rule": rule,
            "outcome": outcome,
            "was": was["verdict"],
            "needs": None if _needs_all(rule) else say_requirement(rule.requires),
            "leads": rule.id in leading,
            "facts": {e.id: [f.name for f in facts_in(e) if f.name in schedule.facts] for e in rule.conditions},
            "totals": {e.id: [totals[total.name] for total in totals_in(e)] for e in rule.conditions},
        }
        for rule, outcome, was in zip(schedule.exemptions, record["exemptions"], saved["exemptions"], strict=True)
    }
    return [shown[each] for each in dict.fromkeys([*leading, *shown])]


def _is_decision_sent(case: Case) -> bool:
    latest = history.events_of(case.connection, case.id, last=1, kind=("confirmed", "decision_sent"))
    return any(each["kind"] == "decision_sent" for each in latest)


def _lacking_for_dates(schedule: Schedule, record: Record) -> list[str]:
    days = (*term_of(record).values(), *record.get("due", []))
    return list(dict.fromkeys(schedule.facts[name].label for day in days for name in day.get("needs", [])))


def _needs_all(rule: Exemption) -> bool:
    ids = [each.id for each in rule.merits]
    return say_requirement(rule.requires) == joined(ids)
