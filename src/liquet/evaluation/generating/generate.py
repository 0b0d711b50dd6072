"""A case set from a schedule alone. The same schedule, count and seed give the same bytes."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import cycle
from pathlib import Path
from typing import Any

from liquet.atomic import filling, visible_files
from liquet.errors import LiquetError
from liquet.evaluation.case_set import standing_alone
from liquet.evaluation.generating.layouts import LAYOUTS, Content
from liquet.evaluation.generating.planted import CASES, PlantedCase
from liquet.evaluation.generating.values import Values
from liquet.evaluation.generating.wording import sentence, written
from liquet.evaluation.reference import Key, dated, filled_in, holds
from liquet.logic.decide import decide
from liquet.logic.facts import Fact
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, facts_in
from liquet.logic.value_json import possible_from_json
from liquet.logic.workings import completed
from liquet.schedule.load import load_with_files

ORDINARY = "ordinary"
_ABOUT = "generated.json"
_TRIES, _STEPS, _CHANGES = 400, 120, 12


@dataclass(frozen=True, slots=True)
class Generated:
    files: dict[str, str]  # by path, all but the schedule
    planted: dict[str, int]
    skipped: dict[str, str]  # why, by case


def write_set(source: str, count: int, seed: int, out: Path) -> Generated:
    """Into a new folder, or in place of an earlier generated set."""
    schedule, copies = load_with_files(source)
    held = set(visible_files(out))
    others = {each for each in held - {"gold.jsonl", _ABOUT, *copies} if not re.match(r"dossiers/case-\d+\b", each)}
    if out.is_file() or others or (held and _ABOUT not in held):
        raise LiquetError(f"{out} is in use, and is not just a generated set. Choose a new or an empty folder.")
    if outside := [each for each in copies if ".." in Path(each).parts or Path(each).is_absolute()]:
        raise LiquetError(f"The schedule loads {outside[0]}. Move that beside it, so that the set can hold a copy.")
    made = generate(schedule, count, seed)
    with filling(out, held, order=lambda name: (name != _ABOUT, name == "gold.jsonl")) as new:
        for name, data in (copies | {name: text.encode() for name, text in made.files.items()}).items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        (out / "gold.jsonl").unlink(missing_ok=True)  # so that no old key is ever read with new dossiers
    return made


def generate(schedule: Schedule, count: int, seed: int) -> Generated:
    maker, files, lines = _Maker(schedule, random.Random(seed)), dict[str, str](), list[str]()
    planted, skipped = dict[str, int](), dict[str, str]()
    wanted = cycle([*CASES, *[ORDINARY] * 4])  # an odd number, so that each case meets each layout
    for at, layout in zip(range(1, count + 1), cycle(LAYOUTS)):
        while (case := next(wanted)) in skipped or not (plant := maker.plant(case)):
            if case not in planted:
                skipped[case] = f"no facts that make it were found in {_TRIES} tries"
        planted[case] = planted.get(case, 0) + 1
        own, key = maker.dossier(f"case-{at:0{max(3, len(str(count)))}}", case, plant, layout)
        files |= {f"dossiers/{path}": text for path, text in own.items()}
        lines.append(json.dumps(key, ensure_ascii=False) + "\n")
    skipped |= {case: "the count is too small" for case in CASES if case not in planted and case not in skipped}
    about = {"format": 1, "schedule": schedule.sha256, "count": count, "seed": seed, "skipped": skipped}
    files |= {"gold.jsonl": "".join(lines), _ABOUT: json.dumps(about, indent=1) + "\n"}
    return Generated(files, planted, skipped)


def expected_of(schedule: Schedule, facts: Key, as_of: str | None) -> dict[str, Any]:
    """By the engine. `liquet eval check` derives it again without."""
    stated = {name: value for name, value in facts.items() if value is not None and name in schedule.facts}
    possible = {name: possible_from_json(schedule.facts[name], {"value": value}) for name, value in stated.items()}
    day = date.fromisoformat(as_of) if as_of else None
    decision = decide(schedule, completed(schedule, possible), as_of=day).to_json()
    parts = ("exemption_id", "verdict", "deciding_condition")
    rows = [{part: each[part] for part in parts} for each in decision["exemptions"]]
    return {"exemptions": rows, "claim": decision["claim"], "better_if_resolved": decision["better_if_resolved"]}


class _Maker:
    def __init__(self, schedule: Schedule, chance: random.Random) -> None:
        self._schedule, self._chance, self._values = schedule, chance, Values(schedule, chance)
        self._as_of = self._values.draw(EFFECTIVE_DATE) if schedule.dated and not schedule.effective_date else None
        self._walks: dict[frozenset[Exemption], list[dict[str, Any]]] = {}
        self._facts = {
            name: each for name, each in schedule.facts.items() if not each.judged
        }  # no dossier settles those

    def plant(self, case: str) -> PlantedCase | None:
        """From facts that qualify, by changing one and silencing one."""
        chance, schedule = self._chance, self._schedule
        for _ in range(_TRIES):
            exemption, *others = chance.sample(schedule.exemptions, min(len(schedule.exemptions), 2))
            start = self._start((exemption, *others) if case == "two_qualifiers" else (exemption,))
            for fact, facts, withheld in self._near(
                exemption, start, silent=case in (ORDINARY, "silence_beside_failure")
            ):
                facts = self._consistent(facts, fact)
                can_be_said = facts[fact.name] is not None and bool(sentence(fact, facts[fact.name]))
                in_prose = case.endswith("in_prose") and can_be_said
                plant = PlantedCase(schedule, facts, self._as_of, exemption, fact.name, in_prose, withheld)
                if case == ORDINARY or CASES[case](plant):
                    return plant
        return None

    def dossier(self, name: str, case: str, plant: PlantedCase, layout: str) -> tuple[dict[str, str], dict[str, Any]]:
        facts = {each: plant.given[each] for each in self._schedule.facts}
        stated = [(fact, facts[fact.name]) for fact in self._facts.values() if facts[fact.name] is not None]
        layout = "form" if layout == "row" and any(fact.type == "records" for fact, _ in stated) else layout
        fields, sentences, tables, evidence, placed = {}, [], {}, {}, dict.fromkeys(facts, "nowhere")
        for fact, value in stated:
            wants_prose = self._chance.random() < LAYOUTS[layout][1] or (plant.in_prose and fact.name == plant.fact)
            placed[fact.name] = "field"
            if wants_prose and (said := sentence(fact, value)):
                sentences.append(said)
                placed[fact.name], evidence[fact.name] = "prose", [said]
            elif fact.type == "records":
                rows = [[written(each, row[each.name]) for each in fact.fields] for row in value]
                tables[fact.label] = [[each.label for each in fact.fields], *rows]
                evidence[fact.name] = [" | ".join(row) for row in rows]
            else:
                fields[fact.label] = written(fact, value)
                evidence[fact.name] = [fields[fact.label]]
        about = {"name": case, "exemption": plant.exemption.id, "fact": plant.fact, "withheld": plant.withheld}
        key = {"dossier": name, "facts": facts, "evidence": evidence, **expected_of(self._schedule, facts, self._as_of)}
        key |= {"planted": about, "layout": layout, "placed": placed} | ({"as_of": self._as_of} if self._as_of else {})
        key |= standing_alone(self._schedule)  # or another dossier could undo what is planted in this one
        return LAYOUTS[layout][0](Content(name, fields, sentences, tables), self._chance), key

    def _consistent(self, facts: dict[str, Any], planted: Fact) -> dict[str, Any]:
        """Values are drawn apart, so a fact beside all of its parts would contradict them. It goes, or a part does."""
        for fact, methods in self._schedule.worked_out.items():
            for parts in (facts_in(each.term) for each in methods):
                if facts[fact.name] is not None and all(facts[each.name] is not None for each in parts):
                    gone = fact if self._chance.random() < 0.5 else self._chance.choice(parts)
                    facts = facts | {(parts[0] if gone is planted is fact else gone).name: None}
        filled = filled_in(self._schedule, facts)
        for fact, methods in self._schedule.worked_out.items():
            for parts in (facts_in(each.term) for each in methods if filled[fact.name] is None):
                if all(filled[each.name] is not None for each in parts):  # and they give nothing plausible
                    facts = facts | {each.name: None for each in parts if each is not planted}
        return facts

    def _start(self, exemptions: tuple[Exemption, ...]) -> dict[str, Any]:
        """Walks take time, so the more that have been made, the likelier that one is used again."""
        made = self._walks.setdefault(frozenset(exemptions), [])
        if self._chance.random() * len(made) ** 2 < (1 if exemptions[1:] else 4):
            made.append(self._meeting(exemptions))
        tested = {fact.name for each in exemptions for fact in self._tested_by(each)}
        others = {name: self._values.draw(each) for name, each in self._facts.items() if name not in tested}
        return self._chance.choice(made) | others

    def _meeting(self, exemptions: tuple[Exemption, ...]) -> dict[str, Any]:
        """A walk towards facts under which they qualify. It may not get there."""
        facts = dict.fromkeys(self._schedule.facts) | {name: self._values.draw(e) for name, e in self._facts.items()}
        tested = [fact for each in exemptions for fact in self._tested_by(each)]

        def distance(facts: Key) -> tuple[int, int]:
            seen = dated(self._schedule, facts, self._as_of)
            failing = [each for each in exemptions if not holds(each.requires, seen)]
            return len(failing), sum(not holds(each, seen) for one in failing for each in one.conditions)

        now = distance(facts)
        for _ in range(_STEPS):
            if not (now[0] and tested):
                break
            fact = self._chance.choice(tested)
            if (then := distance(changed := facts | {fact.name: self._values.draw(fact)})) <= now:
                facts, now = changed, then
        return facts

    def _near(self, exemption: Exemption, start: Key, *, silent: bool) -> Iterator[tuple[Fact, dict[str, Any], Any]]:
        chance, tested = self._chance, self._tested_by(exemption) or list(self._schedule.facts.values())
        for _ in range(_CHANGES):
            fact = chance.choice(tested)
            other = chance.choice([fact, chance.choice(tested)])
            gaps = (name for name in start if chance.random() < 0.15) if silent or chance.random() < 0.5 else ()
            facts = {**start, **dict.fromkeys(gaps)}
            if chance.random() < 0.5 and not other.judged:
                facts[other.name] = self._values.draw(other)
            withheld = facts[fact.name] if chance.random() < 0.4 else None
            yield fact, facts | ({} if withheld is None else {fact.name: None}), withheld

    def _tested_by(self, exemption: Exemption) -> list[Fact]:
        dating = self._schedule.effective_date
        facts = (dating if each is EFFECTIVE_DATE else each for each in facts_in(exemption.requires))
        return [each for each in facts if each and each.name in self._facts]
