"""The things that can be measured: each reader, two floors, and a language model left to itself."""

from collections.abc import Sequence, Set
from dataclasses import replace
from hashlib import sha256
from typing import Any, cast

from liquet.documents.document import Dossier
from liquet.errors import LiquetError
from liquet.evaluation.runs.arm import Arm, Result
from liquet.logic.rules import Schedule
from liquet.reading.readers.choose import READERS, ReaderChoice
from liquet.screening.batch import Screened, say_failure
from liquet.screening.options import Options
from liquet.screening.record import Record
from liquet.screening.totals import counted_together

FLOORS = ("always-fails", "silence-fails")
UNAIDED = ("llm-raw", "llm-rederived")
ARMS = (*READERS, *FLOORS, *UNAIDED)


def make_arms(names: Sequence[str], schedule: Schedule, options: Options) -> list[Arm]:
    """All of them before any is run, so that a wrong setting costs nothing."""
    arms, judge = list[Arm](), None
    for name in dict.fromkeys(names):
        if name not in ARMS:
            raise LiquetError(f'There is no arm "{name}". Choose from {", ".join(ARMS)}.')
        if name in UNAIDED:
            from liquet.evaluation.runs.unaided import Unaided, UnaidedModel

            arms.append(Unaided(name, judge := judge or UnaidedModel(schedule, options)))
        else:
            arms.append(_AlwaysFails(schedule) if name == FLOORS[0] else _Reader(name, schedule, options))
    return list({each.name: each for each in arms}.values())


class _Reader:
    learned_from: Set[str] = frozenset()

    def __init__(self, name: str, schedule: Schedule, options: Options) -> None:
        reader, given = "fields" if name in FLOORS else name, options.reader
        model, learned = (
            None if reader in ("fields", "text") else given.model,
            None if reader == "fields" else given.learned,
        )
        self._screener = replace(options, reader=ReaderChoice(reader, model, learned)).screener(schedule)
        own = self._screener.reader
        self.name, self.notes = name if name in FLOORS else own.name, self._screener.notes
        self.about = {"reader": own.name, "models": dict(own.models), "prompt": getattr(own, "prompt_sha256", None)}
        self.about["learned"] = sha256(learned.read_bytes()).hexdigest() if learned else None
        if learned:
            from liquet.learning.learned_file import learned_from

            self.learned_from = learned_from(learned)

    def answer(self, dossiers: Sequence[Dossier]) -> list[Result]:
        try:
            pairs = zip(dossiers, self._screener.read(dossiers), strict=True)
            return [self._result(dict(self._screener.conclude(*each))) for each in pairs]
        except Exception as error:
            if len(dossiers) > 1:
                return [result for each in dossiers for result in self.answer([each])]
            return [{"error": say_failure(error)}]

    def counted_together(self, results: Sequence[Result]) -> list[Result]:
        alone = (Screened(cast(Record, each)) for each in results)
        counted = (dict(e.result) for e in counted_together(alone, self._screener.schedule, self._screener.as_of))
        return [each if "error" in each else self._result(each) for each in counted]

    def _result(self, record: Result) -> Result:
        if failures := [each["message"] for each in record["flags"] if each["kind"] == "provider"]:
            return {"error": failures[0], "usage": record.get("usage")}  # a failed call is not an open verdict
        if self.name in FLOORS:
            rows = [e | {"verdict": "FAILS"} if e["verdict"] != "QUALIFIES" else e for e in record["exemptions"]]
            return record | {"exemptions": rows, "better_if_resolved": []}
        return record


class _AlwaysFails:
    learned_from: Set[str] = frozenset()

    def __init__(self, schedule: Schedule) -> None:
        self.name, self.notes, self._schedule = FLOORS[0], list[str](), schedule
        self.about: dict[str, Any] = {"reader": None, "models": {}, "prompt": None, "learned": None}

    def answer(self, dossiers: Sequence[Dossier]) -> list[Result]:
        rows = [
            {"exemption_id": each.id, "verdict": "FAILS", "deciding_condition": f"{each.id}.{each.conditions[0].id}"}
            for each in self._schedule.exemptions
        ]
        return [{"exemptions": rows, "claim": None, "better_if_resolved": []} for _ in dossiers]

    def counted_together(self, results: Sequence[Result]) -> list[Result]:
        return list(results)
