"""By fact, over one schedule's filings: what filers left out, and what reviewers corrected."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection, select

from liquet.desk.report.figures import Corrected, LeftOut
from liquet.desk.report.filings import Filing, Rows, with_rows
from liquet.desk.report.misreadings import Misreading, misreadings
from liquet.desk.report.omissions import as_filed, left_out
from liquet.desk.report.period import Period
from liquet.desk.report.versions import Versions
from liquet.desk.reviewing.decisions import Review
from liquet.desk.storage.tables import events, files, readings, reviews

_FILES = select(files.c.case_id, files.c.name, files.c.round).order_by(files.c.case_id)
_REVIEWS = select(reviews.c.case_id, reviews.c.review).order_by(reviews.c.case_id)
_FIRST_READINGS = (
    select(readings.c.case_id, readings.c.schedule_id, readings.c.record["reading"].label("reading"))
    .where(readings.c.round == 1)
    .order_by(readings.c.case_id, readings.c.id)
)
_CHANGES = (
    select(events.c.case_id, events.c.kind, events.c.detail)
    .where(events.c.kind.startswith("fact_", autoescape=True))
    .order_by(events.c.case_id, events.c.id)
)
_MOVES = (
    select(events.c.case_id, events.c.detail["schedule"].label("sha256"))
    .where(events.c.kind.in_(("opened", "moved")))
    .order_by(events.c.case_id, events.c.id)
)


class FactCounts:
    def __init__(self, connection: Connection, versions: Versions, received: Sequence[Filing], period: Period) -> None:
        self._versions = versions
        self.read_whole, self.reviewed = Counter[int](), Counter[int]()  # by version
        self.with_fact_left_out = self.with_correction = 0
        self._left_out, self._misread = Counter[str](), Counter[tuple[str, Misreading]]()
        in_time = events.c.at < period.ends_before
        queries = _FILES, _REVIEWS, _FIRST_READINGS, _CHANGES.where(in_time), _MOVES.where(in_time)
        for filing, (own_files, [kept], first_readings, changes, moves) in with_rows(connection, received, *queries):
            rounds = {each.name: each.round for each in own_files}
            self._count_left_out(filing, first_readings, kept.review, [e for e in rounds if rounds[e] == 1])
            if changes or filing.confirmations:
                self._count_corrected(versions.by_hash[moves[-1].sha256], changes, rounds)

    @property
    def left_out(self) -> list[LeftOut]:
        facts = self._versions.facts(self.read_whole)
        found = (LeftOut(name, label, self._left_out[name], out_of) for name, label, out_of in facts)
        return sorted((each for each in found if each.filings), key=lambda each: -each.filings)

    @property
    def corrected(self) -> list[Corrected]:
        found = (
            Corrected(name, label, self._misread[name, "wrong"], self._misread[name, "missed"], out_of)
            for name, label, out_of in self._versions.facts(self.reviewed)
        )
        return sorted((each for each in found if each.wrong or each.missed), key=lambda e: -e.wrong - e.missed)

    def _count_left_out(self, filing: Filing, first_readings: Rows, review: Review, names: list[str]) -> None:
        if not first_readings or review["set_aside"].keys() & names:
            return
        _, schedule_id, read = first_readings[-1]
        schedule = self._versions.rules(schedule_id)
        reading = as_filed(schedule, self._versions.meanings[schedule_id], read, review, names)
        if all(each["status"] != "unread" for each in reading.values()):
            missing = left_out(schedule, reading, date.fromisoformat(filing.as_of))
            self.read_whole[schedule_id] += 1
            self.with_fact_left_out += bool(missing)
            self._left_out.update(missing)

    def _count_corrected(self, schedule_id: int, changes: Rows, rounds: dict[str, int]) -> None:
        facts = self._versions.rules(schedule_id).facts
        found = [(e, kind) for e, kind in misreadings(changes, rounds).items() if e in facts and not facts[e].judged]
        self.reviewed[schedule_id] += 1
        self.with_correction += bool(found)
        self._misread.update(found)
