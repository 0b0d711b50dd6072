"""The table that ties cases to filers, so that a total need not read every case of its schedule."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, or_, select

from liquet.desk import schedules
from liquet.desk.cases.history import digest_of
from liquet.desk.filers.names import Names
from liquet.desk.jobs import queue
from liquet.desk.storage.tables import cases, filings, reviews
from liquet.logic.filings import likely_filers, sure_word
from liquet.logic.possible import Facts
from liquet.logic.rules import Filings
from liquet.logic.syntax import fold
from liquet.screening.record import Record
from liquet.screening.workings import facts_of

_ANY = "*"  # as what a filing amends, where it names several


def entry_for(
    connection: Connection, version: schedules.Version, name: str, record: Record | None
) -> dict[str, Any] | None:
    """A case's row, by the newest version of its schedule that names a filer. With no record, everything is open."""
    if not (every := schedules.with_filers(connection, version["name"])):
        return None
    own, rules = schedules.rules_of(connection, version), every[0].filings
    assert rules
    tied = [each for each in (rules.filer, rules.amends, rules.reference) if each]
    counted = {fact.name for each in every for fact in (*each.facts_across, *tied)}
    reading = {key: each for key, each in record["reading"].items() if key in counted} if record else {}
    entry = {"schedule": version["name"], "fact": rules.filer.name, "name": fold(name), "digest": digest_of(reading)}
    alike = {e.name: reading[e.name] for e in tied if e.name in reading and own.facts[e.name].type == e.type}
    return entry | _words(rules, facts_of(own, alike), Names.under(connection, version["name"]))


def _words(rules: Filings, facts: Facts, names: Names) -> dict[str, str | None]:
    written = str(facts[rules.filer.name][0]) if sure_word(rules.filer, facts) else None
    likely = likely_filers(rules.filer, names.applied(rules.filer, facts))
    amended = facts.get(rules.amends.name, ()) if rules.amends else ()
    return {
        "written": written,
        "filer": written and names.key(written),
        "likeness": likely[0] if len(likely) == 1 else None,
        "reference": sure_word(rules.reference, facts) if rules.reference else None,
        "amends": _ANY if len(amended) > 1 else sure_word(rules.amends, facts) if rules.amends else None,
    }


def stored_entry(connection: Connection, case_id: int) -> dict[str, Any] | None:
    row = connection.execute(select(filings).where(filings.c.case_id == case_id)).mappings().first()
    return {key: value for key, value in row.items() if key != "case_id"} if row else None


def store(connection: Connection, case_id: int, entry: dict[str, Any] | None) -> None:
    """If that changes anything, the totals that the case was in or is now in are queued to be counted again."""
    if (before := stored_entry(connection, case_id)) == entry:
        return
    connection.execute(delete(filings).where(filings.c.case_id == case_id))
    if entry:
        connection.execute(insert(filings).values(case_id=case_id, **entry))
    for each in filter(None, (before, entry)):
        touched = {None if each["amends"] == _ANY else each["likeness"]}
        if each["amends"]:
            named = or_(filings.c.name == each["amends"], filings.c.reference == each["amends"])
            touched.update(
                connection.scalars(select(filings.c.likeness).filter_by(schedule=each["schedule"]).where(named))
            )
        queue.recount(connection, each["schedule"], touched)


def neighbours(
    connection: Connection, case_id: int, entry: dict[str, Any], filer_fact: str
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The other filings that may be this filer's, and those of any filer who says that they amend one of these."""
    others = select(filings).where(filings.c.schedule == entry["schedule"], filings.c.case_id != case_id)
    if entry["likeness"] is not None and entry["fact"] == filer_fact:
        near = or_(may_be_of([entry["likeness"]]), filings.c.fact != filer_fact)
        rows = [entry, *connection.execute(others.where(near)).mappings()]
        names = {_ANY, *(each[key] for each in rows for key in ("name", "reference"))}
        amending = connection.execute(others.where(filings.c.amends.is_not(None)))
        others = others.where(or_(near, filings.c.likeness.in_({e.likeness for e in amending if e.amends in names})))
    wanted = select(cases.c.id, cases.c.name, cases.c.schedule_id, reviews.c.record["reading"].label("reading"))
    ids = others.with_only_columns(filings.c.case_id)
    return connection.execute(wanted.join(reviews).where(cases.c.id.in_(ids)).order_by(cases.c.id)).all()


def may_be_of(likenesses: Collection[str | None]) -> ColumnElement[bool]:
    return or_(filings.c.likeness.in_(likenesses), filings.c.likeness.is_(None))
