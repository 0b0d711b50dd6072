"""Why a record's total is open: which other filings keep it so, and what each of them lacks."""

from collections.abc import Iterable, Iterator
from datetime import date
from fractions import Fraction
from math import inf

from liquet.logic.causes import conditions_reached, leaves_reached, open_facts, unsettled
from liquet.logic.decide import with_effective_date
from liquet.logic.evaluate import MET, NOT_MET, OPEN, CachedFacts, Truth, truth
from liquet.logic.facts import Fact
from liquet.logic.filings import days_of, sure_word
from liquet.logic.intervals import ANYTHING, ZERO, Interval
from liquet.logic.possible import Facts
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Across, Condition, totals_in
from liquet.logic.totals import with_amounts
from liquet.screening.record import Amount, CountedFiling, Record, RecordTotal
from liquet.screening.totals import filing_of
from liquet.screening.workings import Readings, facts_of

_LACKS = {
    "not_stated": "is not stated",
    "unclear": "is unclear",
    "unread": "could not be read",
    "conflicting": "has conflicting values",
    "stated": "is not exact",
}


def lacking(schedule: Schedule, reading: Readings, totals: Iterable[Across]) -> list[Fact]:
    """The facts of a filing for want of which others cannot tell whether it counts in these totals, or what it adds."""
    filing, found = filing_of(schedule, "", reading, {}), list[Fact]()
    for total in totals:
        counts = truth(total.where, filing.facts) if total.where else MET
        if counts is not NOT_MET:
            found += (*unplaced(total, filing.facts), *unsettled(total.each, filing.facts))
            found += open_facts(total.where, filing.facts) if total.where and counts is OPEN else ()
    if filing.may_amend and schedule.filings and schedule.filings.amends:
        found.append(schedule.filings.amends)
    return list(dict.fromkeys(found))


def unplaced(total: Across, facts: Facts) -> Iterator[Fact]:
    """Those that leave it open which filings are added together."""
    yield from (each for each in total.alike if sure_word(each, facts) is None)
    if total.window and len(set(days_of(total.window, facts))) > 1:
        yield total.window.dated


def say_lack(fact: Fact, reading: Readings) -> str:
    return f"{fact.label} {_LACKS[reading[fact.name]['status']] if fact.name in reading else 'is not known'}"


def uncertain(entry: RecordTotal) -> list[CountedFiling]:
    """The other filings that make a total a range."""
    return [each for each in entry["others"] if _added_by(each).low != _added_by(each).high]


def left_open_by_others(schedule: Schedule, record: Record) -> dict[Condition, list[Across]]:
    """The conditions that keep a better claim open, with those of their totals that other filings make a range."""
    entries = record.get("totals", [])
    ranges = {each["name"] for each in entries if uncertain(each) or (each["unlisted"] and "value" not in each)}
    if not ranges:
        return {}
    facts, found = facts_as_decided(schedule, record), {}
    for exemption in (each for each in schedule.exemptions if each.id in record["better_if_resolved"]):
        for condition in conditions_reached(exemption.requires, facts):
            tested = (total for leaf in leaves_reached(condition, facts) for total in totals_in(leaf))
            if totals := [each for each in tested if each.name in ranges]:
                found[condition] = totals
    return found


def facts_as_decided(schedule: Schedule, record: Record) -> Facts:
    """With what the others added, as nearly as the record shows it. Each condition keeps its recorded outcome."""
    added = zip(schedule.totals, map(_added_by_others, record.get("totals", [])), strict=False)
    day, facts = record.get("effective", {}).get("date"), with_amounts(facts_of(schedule, record["reading"]), added)
    known = CachedFacts(with_effective_date(schedule, facts, date.fromisoformat(day) if day else None))
    for exemption, outcome in zip(schedule.exemptions, record["exemptions"], strict=True):
        known.truths |= {id(each): (each, Truth(outcome["conditions"][each.id])) for each in exemption.conditions}
    return known


def span_of(amount: Amount) -> Interval:
    low, high = (amount.get(end, amount.get("value")) for end in ("min", "max"))
    return Interval(-inf if low is None else Fraction(str(low)), inf if high is None else Fraction(str(high)))


def _added_by(other: CountedFiling) -> Interval:
    span = span_of(other)
    return span if other["sure"] else Interval(min(span.low, ZERO.low), max(span.high, ZERO.high))


def _added_by_others(entry: RecordTotal) -> Interval:
    return ANYTHING if entry["unlisted"] else sum(map(_added_by, entry["others"]), ZERO)
