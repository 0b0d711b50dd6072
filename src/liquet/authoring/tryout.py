"""What a schedule makes of many dossiers that have no answer key, summed up for its author."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, cast

from liquet.authoring.aliases import Aliases
from liquet.authoring.labels import Labelled, is_own
from liquet.authoring.spread import Seen, counts, odd_ones, quantiles
from liquet.logic.decision import Verdict
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.value_json import possible_from_json
from liquet.logic.wording import say_possible, say_value
from liquet.reading.findings import Status
from liquet.reading.parsing.cells import plain_words
from liquet.safe_text import one_line
from liquet.screening.record import FactReading, Result, split

Report: TypeAlias = dict[str, Any]

_MOST = 10  # of each list about a fact
_MOST_QUOTES, _LONGEST_QUOTE = 3, 200
_CELLS = re.compile(r"\t\s*")
_PARTICULARS = re.compile(r'"[^"]*"|\d[\d,.]*')


@dataclass
class _Tally:
    """Counts things that are worded a little differently in each dossier, with an example of the usual wording."""

    wordings: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    examples: dict[str, Report] = field(default_factory=dict)

    def add(self, key: str, wording: str, **example: Any) -> None:
        self.wordings[key][wording] += 1
        self.examples.setdefault(wording, example)

    def commonest(self) -> list[Report]:
        kinds = sorted(self.wordings.values(), key=lambda each: -each.total())
        return [{"dossiers": each.total()} | self.examples[each.most_common(1)[0][0]] for each in kinds]


class _FactTrial:
    def __init__(self, fact: Fact) -> None:
        self._fact = fact
        self._statuses = dict.fromkeys(map(str, Status), 0)
        self._stated: list[Seen] = []
        self._conflicts: list[Seen] = []
        self._labels, self._reasons = _Tally(), _Tally()
        self._otherwise = dict.fromkeys(("working", "attested"), 0)  # than by a label of its own

    def add(self, dossier: str, reading: FactReading, labels: list[str]) -> None:
        self._statuses[status := reading["status"]] += 1
        quotes = [one_line(_CELLS.sub(" | ", each["quote"]))[:_LONGEST_QUOTE] for each in reading.get("evidence", [])]
        if status == "unclear":
            reason = reading.get("note", "")
            example = {"reason": reason, "dossier": dossier, "quote": "".join(quotes[:1])}
            self._reasons.add(_PARTICULARS.sub("", reason), reason, **example)
        if not (possible := possible_from_json(self._fact, reading)):
            return
        seen = Seen(dossier, possible, list(dict.fromkeys(quotes))[:_MOST_QUOTES])
        (self._stated if status == "stated" else self._conflicts).append(seen)
        if way := next((each for each in self._otherwise if each in reading), None):
            self._otherwise[way] += 1
            return
        firsts = {plain_words(label): (label, quote) for label, quote in reversed([*zip(labels, quotes, strict=True)])}
        for key, (label, quote) in firsts.items():
            own = is_own(label, self._fact)
            self._labels.add(key, label, label=label.rstrip(" :") or None, own=own, dossier=dossier, quote=quote)

    def report(self) -> Report:
        fact, values = self._fact, counts(self._fact, self._stated)
        odd = [_odd(each, say_possible(fact, each.possible), why) for each, why in odd_ones(fact, self._stated)]
        odd += [
            _odd(each, " against ".join(say_value(fact, value) for value in each.possible[:_MOST]), "conflict")
            for each in self._conflicts
        ]
        labels = self._labels.commonest()
        return {
            "fact": fact.name,
            "unit": fact.unit.name or None,
            "statuses": self._statuses,
            "quantiles": quantiles(fact, self._stated),
            "values": [
                {"value": word[:_LONGEST_QUOTE], "dossiers": count} for word, count in values.most_common(_MOST)
            ],
            "distinct_values": len(values),
            "odd": _of_each_kind(odd)[:_MOST],
            "odd_count": len(odd),
            "read_from": labels[:_MOST],
            "label_count": len(labels),
            "worked_out": self._otherwise["working"],
            "attested": self._otherwise["attested"],
            "unclear": self._reasons.commonest()[:_MOST_QUOTES],
        }


def try_out(schedule: Schedule, results: Iterable[Result]) -> Report:
    """The results are those of a screener that `LabelOptions` made."""
    facts = {name: _FactTrial(fact) for name, fact in schedule.facts.items()}
    verdicts = {each.id: dict.fromkeys(map(str, Verdict), 0) for each in schedule.exemptions}
    deciding: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    claims, outside = Counter[str | None](), Counter[str]()
    aliases, failed, reader = Aliases(), list[Report](), None
    for result in results:
        record, error = split(result)
        if not record:
            failed.append({"dossier": result["dossier"], "error": error})
            continue
        labelled, reader = cast(Labelled, record), record["reader"]
        for name, trial in facts.items():
            trial.add(record["dossier"], record["reading"][name], labelled["read_from"][name])
        aliases.add(record["dossier"], labelled["untaken"])
        claims[record["claim"]] += 1
        for each in record["exemptions"]:
            verdicts[each["exemption_id"]][each["verdict"]] += 1
            outside[each["exemption_id"]] += bool(each.get("out_of_scope"))
            deciding[each["exemption_id"], each["verdict"]].update(filter(None, [each["deciding_condition"]]))
    return {
        "schedule": schedule.id,
        "reader": reader,
        "dossiers": claims.total(),
        "failed": failed,
        "facts": [each.report() for each in facts.values()],
        **aliases.report(),
        "exemptions": [
            {
                "exemption_id": name,
                "verdicts": own,
                "out_of_scope": outside[name],  # among those that are open
                "claimed": claims[name],
                "fails_on": dict(deciding[name, Verdict.FAILS].most_common()),
                "open_on": dict(deciding[name, Verdict.INSUFFICIENT_INFORMATION].most_common()),
            }
            for name, own in verdicts.items()
        ],
        "no_claim": claims[None],
    }


def _odd(seen: Seen, value: str, why: str) -> Report:
    return {"why": why, "value": value[:_LONGEST_QUOTE], "dossier": seen.dossier, "quotes": seen.quotes}


def _of_each_kind(odd: list[Report]) -> list[Report]:
    """The first of each kind, then the second of each, so that a short list hides no kind."""
    turns = Counter[str]()

    def turn(each: Report) -> int:
        turns[each["why"]] += 1
        return turns[each["why"]]

    return sorted(odd, key=turn)
