"""A record's parts in words, for every report that a person reads."""

from collections.abc import Sequence
from typing import cast

from liquet.logic.facts import Fact
from liquet.logic.value_json import possible_from_json
from liquet.logic.wording import say_possible, say_value
from liquet.screening.record import Cited, Day, DeskCase, ExemptionResult, FactReading, Quote, Record
from liquet.screening.suggestions import suggested_for

DISCLAIMER = "A screening aid, not legal advice. A person decides."


def say_reading(fact: Fact, reading: FactReading) -> str:
    possible = possible_from_json(fact, reading)
    if reading["status"] == "conflicting":
        return "conflict: " + " against ".join(say_value(fact, value) for value in possible)
    return say_possible(fact, possible) if possible else reading["status"].replace("_", " ")


def say_suggestion(fact: Fact, reading: FactReading) -> str:
    """Empty where there is none."""
    return say_possible(fact, likely) if (likely := suggested_for(fact, reading)) else ""


def say_place(quote: Quote, *, with_source: bool = True) -> str:
    parts = [
        quote["source"] * with_source,
        f"page {quote['page']}" * bool(quote["page"]),
        "OCR" * quote.get("ocr", False),
    ]
    return ", ".join(filter(None, [*parts, f"row {quote['row']}" if "row" in quote else ""]))


def say_attestation(reading: FactReading) -> str:
    """Who vouches for it, or who reviewed it."""
    if attested := reading.get("attested"):
        said = "{}'s reading of the quote" if is_reviewers_reading(reading) else "Attested by {}"
        return f"{said.format(attested['by'])}: {attested['reason']}".removesuffix(": ")
    if reviewed := reading.get("reviewed"):
        action = "Suggestion taken" if reviewed["action"] == "taken" else reviewed["action"].capitalize()
        return f"{action} by {reviewed['by']}: {reviewed['reason']}".removesuffix(": ")
    return ""


def say_working(reading: FactReading) -> str:
    """Empty for a fact that was not worked out."""
    return "Worked out as {formula}: {figures}.".format(**reading["working"]) if "working" in reading else ""


def term_of(record: Record) -> dict[str, Day]:
    return cast(dict[str, Day], record.get("term", {}))


def say_term(record: Record) -> str:
    """Empty where the claim has none."""
    return " ".join(f"{end} {day['text']}" for end, day in term_of(record).items())


def say_obligations(record: Record) -> list[str]:
    due = {each["obligation"]: each["text"] for each in record.get("due", [])}
    return [f"{e.rstrip('.')}. Due: {due[e]}" if e in due else e for e in record.get("obligations", [])]


def is_left_open(record: Record) -> bool:
    """For a record with no claim: whether that falls short of every exemption failing."""
    return any(each["verdict"] != "FAILS" for each in record["exemptions"])


def is_reviewers_reading(reading: FactReading) -> bool:
    """Whether a reviewer chose words that do not themselves name the value."""
    is_corrected = reading.get("reviewed", {}).get("action") == "corrected"
    return "attested" in reading and (is_corrected or not reading["attested"]["reason"])


def say_case(case: DeskCase) -> str:
    assignee = f"Assigned to {case['assignee']}" if case["assignee"] else "Unassigned"
    state, due = case["state"].replace("_", " "), f", due {case['due']}" * bool(case["due"])
    said = f"Case {case['number']}, {state}. Version {case['schedule_version']} of {case['schedule']}. {assignee}{due}."
    return (
        f"{said} Other filings would now change its verdicts. {case['broken_total']}"
        if "broken_total" in case
        else said
    )


def deciding_rules(record: Record, outcome: ExemptionResult) -> list[Cited]:
    """The passages behind the deciding condition, or else behind the exemption."""
    return rules_behind(record.get("cited", []), outcome["deciding_condition"] or outcome["exemption_id"])


def rules_behind(cited: Sequence[Cited], user: str) -> list[Cited]:
    return without_repeats([each for each in cited if user in each["cited_by"]])


def without_repeats(cited: Sequence[Cited]) -> list[Cited]:
    """A section that is shown whole has shown its subsections too."""

    def is_part_of(part: Cited, whole: Cited) -> bool:
        is_same_law = part["citation"].partition("#")[0] == whole["citation"].partition("#")[0]
        return is_same_law and part["text"] != whole.get("text") and part["text"] in whole.get("text", "")

    return [e for e in cited if "note" in e or "text" not in e or not any(is_part_of(e, other) for other in cited)]


FOR_TEMPLATES = {"disclaimer": DISCLAIMER} | {
    each.__name__: each
    for each in (
        *(is_left_open, is_reviewers_reading, rules_behind, say_obligations, say_term),
        *(say_attestation, say_case, say_place, say_reading, say_suggestion, say_working),
    )
}
