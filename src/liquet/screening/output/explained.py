"""An explanation for a person at a terminal."""

from collections.abc import Iterator

from liquet.logic.rules import Schedule
from liquet.safe_text import one_line
from liquet.screening.explanation import Explanation
from liquet.screening.output.words import say_place, say_reading, say_working


def lines_of(explanation: Explanation, schedule: Schedule) -> Iterator[str]:
    fact, reading = schedule.facts[explanation["fact"]], explanation["reading"]
    yield one_line(f"{explanation['dossier']}, {fact.label}: {say_reading(fact, reading)}. {reading.get('note', '')}")
    if working := say_working(reading):
        yield "  " + one_line(working)
    if not explanation["candidates"]:
        yield "  No passage was proposed for it."
    for number, each in enumerate(explanation["candidates"], 1):
        confidence = "" if each["confidence"] is None else f", confidence {each['confidence']}"
        value, by = each["value"] or "no value", " and ".join(each["proposed_by"])
        yield ""
        yield f"  {number}. " + one_line(f"{each['outcome'].capitalize()}: {value} (proposed by {by}{confidence})")
        for quote in each["evidence"]:
            yield "     " + one_line(f"“{quote['quote']}” {say_place(quote, with_source=True)}")
        yield "     " + one_line(each["reason"])
    yield ""
