"""Writes corpus files as case sets, one for each trade: python training/case_sets.py FOLDER FILE..."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from corpus import NOTHING, Fact, Text, Trade, read_trades

from liquet.evaluation.case_set import in_key_notation
from liquet.logic import facts
from liquet.logic.possible import NONE
from liquet.reading.combine import narrow
from liquet.reading.parsing.cells import read_cell
from liquet.schedule.load import parse_schedule
from liquet.values.convention import Convention, UnreadableValue


def write_case_set(trade: Trade, folder: Path) -> None:
    asked = {name: _written(fact) for name, fact in trade.facts.items() if fact.type != "set"}
    tests = [name for name, fact in trade.facts.items() if fact.type == "boolean"]
    exemptions = [{"id": name, "conditions": [{"id": "c1", "fact": name, "is": True}]} for name in tests]
    written = json.dumps({"format": 1, "id": trade.name, "facts": asked, "exemptions": exemptions}, indent=1)
    schedule = parse_schedule(written)
    (folder / "dossiers").mkdir(parents=True, exist_ok=True)
    (folder / "schedule.yaml").write_text(written)
    with (folder / "gold.jsonl").open("w") as key:
        for number, text in enumerate(trade.texts, 1):
            name = f"{text.style}-{number:03}"
            (folder / "dossiers" / f"{name}.txt").write_text(text.text + "\n", "utf-8")
            values = {fact.name: value for fact in schedule.facts.values() for value in _value(fact, text)}
            if text.style in ("trap", "plain", "paraphrase"):  # written to test one fact
                values = {fact: value for fact, value in values.items() if any(e.fact == fact for e in text.labels)}
            quotes = {
                fact: [text.text[e.start : e.end] for e in text.labels if e.fact == fact and not e.decoy]
                for fact in values
            }
            print(
                json.dumps({"dossier": name, "facts": values, "evidence": {k: v for k, v in quotes.items() if v}}),
                file=key,
            )


def _written(fact: Fact) -> dict:
    keys = {"type": fact.type, "label": fact.label, "statement": fact.statement, "question": fact.question}
    keys |= {"unit": fact.unit, "values": {key: [re.sub("^(?:an?|the) ", "", e)] for key, e in fact.choices.items()}}
    return {key: value for key, value in keys.items() if value}


def _value(fact: facts.Fact, text: Text) -> Iterator[object]:
    """Nothing where its words cannot be parsed or it has two values, so that the fact is not scored."""
    found = []
    for label in (each for each in text.labels if each.fact == fact.name and not each.decoy):
        words = label.answer or text.text[slice(*label.values[0])]
        if not label.answer and NOTHING.match(words):
            words = "0" if fact.type == "number" else NONE
        try:
            found.append(read_cell(fact, words, Convention(decimal=".").completed_by(text.text)))
        except UnreadableValue:
            return
    if all(narrow(found[0], each) for each in found):
        yield in_key_notation(narrow(found[0], found[-1])) if found else None


if __name__ == "__main__":
    for file in map(Path, sys.argv[2:]):
        for each in read_trades(file, []):
            write_case_set(each, Path(sys.argv[1]) / f"{file.stem.partition('-')[0]}-{each.name}")
