"""What a filer said of itself in a confirmed case. It is offered where a later case is silent, and never assumed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from liquet.desk import schedules
from liquet.desk.cases import worklist
from liquet.desk.cases.case import Case, State
from liquet.desk.filers.listing import filer_of
from liquet.desk.reviewing import corrections
from liquet.desk.reviewing.reviewed_record import is_among_choices
from liquet.desk.rewordings import Meaning, Meanings
from liquet.desk.storage.tables import cases
from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.logic.value_json import possible_from_json
from liquet.logic.wording import joined, say_day, say_possible
from liquet.reading.findings import Attestation, Finding, Status
from liquet.screening.output.words import say_attestation

_MOST_CASES = 50  # of a filer's, the latest first


@dataclass(frozen=True, slots=True)
class Offer:
    fact: Fact
    possible: Possible
    case: int
    case_name: str
    received: str
    quotes: list[str]
    attestation: str  # in words, where it has no quote

    @property
    def value(self) -> str:
        return say_possible(self.fact, self.possible)


def offers(case: Case) -> dict[str, Offer]:
    """By fact. A renewal that names no filer is offered that of the case that it renews, and goes by it."""
    rules, connection = case.schedule.filings, case.connection
    if not (rules and case.record) or case.state in (State.CONFIRMED, State.QUEUED):
        return {}
    standing = (*[rules.filer] * bool(case.renews), *rules.standing)
    silent = [each for each in standing if case.record["reading"][each.name]["status"] == "not_stated"]
    filer = filer_of(connection, case.id) or (case.renews and filer_of(connection, case.renews))
    return {each.fact.name: each for each in _latest(connection, case.schedule_version, filer, silent)} if filer else {}


def of_filer(connection: Connection, schedule: str, filer: str) -> list[Offer]:
    version = schedules.named(connection, schedule)
    rules = schedules.rules_of(connection, version).filings
    return list(_latest(connection, version, filer, rules.standing if rules else ()))


def carry_over(case: Case, who: str, name: str, reason: str = "") -> None:
    """It becomes the reviewer's attestation, since this dossier does not say it."""
    fact, _ = case.fact(name), case.open_record()
    if not (offer := offers(case).get(name)):
        raise LiquetError(f"No confirmed case of this filer offers a value for “{fact.label}”.")
    words = joined([f"“{each}”" for each in offer.quotes]) or offer.attestation
    source = f"case {offer.case}, {offer.case_name}, received on {say_day(date.fromisoformat(offer.received))}"
    finding = Finding(Status.STATED, offer.possible, attested=Attestation(who, f"Carried over from {source}: {words}"))
    corrections.set_fact(case, who, fact, "carried", finding, reason)


def _latest(connection: Connection, version: schedules.Version, filer: str, facts: Sequence[Fact]) -> Iterator[Offer]:
    own, wanted = worklist.Filter(state=State.CONFIRMED, schedule=version["name"], filer=filer), list(facts)
    query = select(cases.c.id).where(*own.clauses(connection)).order_by(cases.c.as_of.desc(), cases.c.id.desc())
    for number in connection.scalars(query.limit(_MOST_CASES)).all():
        if not wanted:
            return
        earlier = Case(connection, number)
        older, newer = sorted((version, earlier.schedule_version), key=lambda each: each["version"])
        for fact in [each for each in wanted if _speaks_of(earlier, each)]:
            wanted.remove(fact)  # an older value is out of date, even if this one cannot be offered
            reading = earlier.screened()["reading"][fact.name]
            is_same = Meanings(connection, newer).since(older["version"], fact.name) is Meaning.SAME
            if (
                is_same
                and reading["status"] == "stated"
                and is_among_choices(fact, value := possible_from_json(fact, reading))
            ):
                quotes = [each["quote"] for each in reading.get("evidence", [])]
                yield Offer(fact, value, number, earlier.name, earlier.row["as_of"], quotes, say_attestation(reading))


def _speaks_of(earlier: Case, fact: Fact) -> bool:
    """A value that was carried over is no fresher for that."""
    reading = earlier.screened()["reading"].get(fact.name)
    return bool(
        reading and reading["status"] != "not_stated" and reading.get("reviewed", {}).get("action") != "carried"
    )
