"""Records that were decided alone, decided again with the other filings in their totals."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from tempfile import TemporaryFile
from typing import cast

from liquet.logic.decide import decide
from liquet.logic.filing_sums import FilingSums
from liquet.logic.filings import Filing, is_left_blank, with_merged_filer
from liquet.logic.rules import Schedule
from liquet.logic.totals import Others
from liquet.screening.batch import Screened
from liquet.screening.record import Record, split
from liquet.screening.suggestions import with_suggestions_held
from liquet.screening.workings import Readings, facts_of

_OF_A_CLAIM = ("relief", "obligations", "term", "due", "if_suggestions_held")  # which a new decision may not have


def counted_together(screened: Iterable[Screened], schedule: Schedule, as_of: date | None) -> Iterator[Screened]:
    """The last filing may change the first one's total, so the records wait on disk until all are read."""
    filings = []
    with TemporaryFile(prefix="liquet-") as waiting:
        for each in screened:
            name, (record, _) = each.result["dossier"], split(each.result)
            filings.append(filing_of(schedule, name, record["reading"], {}) if record else Filing.unread(name))
            pickle.dump(each, waiting)
        filing_sums = FilingSums(schedule, filings)
        waiting.seek(0)
        for at in range(len(filings)):
            each = pickle.load(waiting)
            record, _ = split(each.result)
            yield replace(each, result=_decided(record, schedule, filing_sums.others(at), as_of)) if record else each


def filing_of(schedule: Schedule, name: str, reading: Readings, merged: Mapping[str, str]) -> Filing:
    assert schedule.filings
    amends, reading = (
        schedule.filings.amends,
        {e.name: reading[e.name] for e in schedule.facts_across if e.name in reading},
    )
    facts = with_merged_filer(schedule.filings.filer, facts_of(schedule, reading), merged)
    if not amends or amends.name in facts or not (said := reading.get(amends.name)):
        return Filing(name, facts)
    is_blank = all(is_left_blank(amends, each["quote"]) for each in said.get("evidence", []))
    return Filing(name, facts, may_amend=said["status"] != "not_stated" or not is_blank)


def _decided(record: Record, schedule: Schedule, others: Mapping[str, Others], as_of: date | None) -> Record:
    decision = decide(schedule, facts_of(schedule, record["reading"]), as_of=as_of, others=others).to_json()
    kept = [(key, value) for key, value in record.items() if key not in _OF_A_CLAIM]
    start = list(dict(kept)).index("exemptions")
    rest = {key: value for key, value in kept[start:] if key not in decision}
    return with_suggestions_held(cast(Record, dict(kept[:start]) | decision | rest), schedule, as_of, others=others)
