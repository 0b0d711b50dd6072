"""The totals of many records in a few lines, which give each cause of an open total once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from liquet.logic.rules import Schedule
from liquet.logic.syntax import Across
from liquet.logic.wording import joined, say_interval
from liquet.screening.open_totals import lacking, left_open_by_others, say_lack, span_of, uncertain, unplaced
from liquet.screening.record import CountedFiling, RecordTotal, Result, split
from liquet.screening.workings import facts_of

_MOST_NAMED, _MOST_IN_A_TOTAL = 50, 10


class TotalsSummary:
    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._lacks: dict[str, list[str]] = {}  # by filing
        self._widening = set[str]()  # the filings that make another's total a range
        self._waiting: list[str] = []
        self._totals: list[tuple[str, Across, RecordTotal, bool]] = []

    def add(self, result: Result) -> None:
        schedule, name, (record, _) = self._schedule, result["dossier"], split(result)
        if not record:
            self._lacks[name] = ["Nothing could be read"]
        if not record or not (entries := record.get("totals")):
            return
        reading = record["reading"]
        if lacks := lacking(schedule, reading, schedule.totals):
            self._lacks[name] = [say_lack(each, reading) for each in lacks]
        self._waiting += [name] * bool(left_open_by_others(schedule, record))
        for total, entry in zip(schedule.totals, entries, strict=True):
            self._widening.update(each["dossier"] for each in uncertain(entry))
            self._widening.update([name] * bool(entry["unlisted"]))  # too many for each to be in another's list
            if entry["others"] or "replaced_by" in entry:
                self._totals.append((name, total, entry, not any(unplaced(total, facts_of(schedule, reading)))))

    def causes(self) -> Iterator[str]:
        """Nothing, unless one filing lacks what another's total needs."""
        filings = defaultdict[str, list[str]](list)
        for name in (each for each in self._lacks if each in self._widening):
            for lack in self._lacks[name]:
                filings[lack].append(name)
        if not filings:
            return
        yield "These filings keep other filings' totals open, since it is not known where they count or what they add:"
        yield from (f"- {lack} in {_named(names)}." for lack, names in filings.items())
        if self._waiting:
            yield f"A claim may depend on an open total in {_named(self._waiting)}."

    def lines(self) -> Iterator[tuple[str, str]]:
        """For each total that has more to it than the causes tell."""
        for name, total, entry, is_placed in self._totals:
            told = [e for e in entry["others"] if e["sure"] or (is_placed and e["dossier"] not in self._lacks)]
            if told == entry["others"]:
                yield name, entry["text"]
            elif told or "replaced_by" in entry:
                yield name, " ".join(_say_in_part(total, entry, told))


def _say_in_part(total: Across, entry: RecordTotal, told: Sequence[CountedFiling]) -> Iterator[str]:
    yield f"{total.text} is {say_interval(span_of(entry), total.measure)}."
    for is_sure, verb in ((True, "also counts"), (False, "may also count")):
        others = [f"{e['dossier']} ({say_interval(span_of(e), total.measure)})" for e in told if e["sure"] is is_sure]
        if others:
            yield f"It {verb} {_named(others, _MOST_IN_A_TOTAL)}."
    if "replaced_by" in entry:
        yield f"This filing is replaced by {entry['replaced_by']}."


def _named(names: list[str], most: int = _MOST_NAMED) -> str:
    return joined(names[:most] + [f"{len(names) - most:,} more"] * (len(names) > most))
