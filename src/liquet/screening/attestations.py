"""Facts that a named person vouches for: the one source of a fact other than a quote."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from liquet import limits
from liquet.documents.files import read_text
from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.reading.findings import Attestation, Finding, Reading, Status
from liquet.reading.parsing.cells import Labels
from liquet.reading.parsing.typed import read_typed
from liquet.schedule.nodes import parse_plain
from liquet.schedule.problems import suggestion
from liquet.values.convention import Convention, UnreadableValue

_EXAMPLE = 'Write: {by: A. Name, reason: "Why", facts: {fact_name: value}}'


@dataclass(frozen=True, slots=True)
class Attestations:
    standing: Mapping[str, Finding] = field(default_factory=dict)
    by_dossier: Mapping[str, Mapping[str, Finding]] = field(default_factory=dict)

    def for_dossier(self, name: str) -> list[Reading]:
        return [Reading(each) for each in (self.standing, self.by_dossier.get(name)) if each]

    def unused(self, names: Container[str]) -> list[str]:
        """A note, if any is for a dossier that has none of these names."""
        unknown = sorted(name for name in self.by_dossier if name not in names)
        return [f"Attestations for dossiers that are not in this run: {', '.join(unknown)}."] * bool(unknown)


def load_attestations(
    path: Path, schedule: Schedule, convention: Convention, foreign: Container[str] = ()
) -> Attestations:
    written = parse_plain(read_text(path, limits.SCHEDULE_BYTES), str(path))
    if not isinstance(written, dict):
        raise LiquetError(f"{path} has no attestations. {_EXAMPLE}")
    problems: list[str] = []
    labels = Labels(schedule.facts.values())

    def findings(entries: Any, shared: Mapping[str, Any]) -> dict[str, Finding]:
        found = {}
        for name, entry in entries.items() if isinstance(entries, dict) else [("facts", None)]:
            keys = {**shared, **(entry if isinstance(entry, dict) else {"value": entry})}
            keys |= keys["attested"] if isinstance(keys.get("attested"), dict) else {}  # as a record has it
            fact = schedule.facts.get(name) or labels.named(name)
            if not fact and name in foreign:
                continue
            try:
                if not fact:
                    raise UnreadableValue(
                        f"the schedule has no such fact. {suggestion(name, schedule.facts) or _EXAMPLE}"
                    )
                if not all(isinstance(keys.get(key), str) and keys[key].strip() for key in ("by", "reason")):
                    raise UnreadableValue('it needs "by", who vouches for it, and a "reason"')
                if keys.get("value") in (None, ""):
                    raise UnreadableValue("it has no value")
                possible = read_typed(fact, keys["value"], convention)
                found[fact.name] = Finding(Status.STATED, possible, attested=Attestation(keys["by"], keys["reason"]))
            except UnreadableValue as error:
                problems.append(f"{path}: {name}: {error.__cause__ or error}")
        return found

    shared = {key: written.pop(key) for key in ("by", "reason") if key in written and key not in schedule.facts}
    if str(written.pop("format", 1)) != "1":
        raise LiquetError(f"{path} is not in format 1, which this Liquet reads.")
    dossiers = written.pop("dossiers", {})
    standing = findings(written.pop("facts", {}), shared) | findings(written, shared)
    own = {
        name: findings(entries, shared)
        for name, entries in (dossiers if isinstance(dossiers, dict) else {"": None}).items()
    }
    if problems:
        raise LiquetError("\n".join(problems))
    return Attestations(standing, own)
