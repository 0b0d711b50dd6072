"""A schedule in plain words, for a lawyer to proof-read against the law. The result is also Markdown."""

from collections.abc import Iterable, Iterator

from liquet.logic.facts import Fact
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import Listing
from liquet.logic.wording import counted, joined, say_number
from liquet.schedule.outline import cited, outline, outline_derived, say_requirement, under

_MOST_MEMBERS = 200
_KINDS = {"boolean": "yes or no", "date": "a date", "text": "text", "set": "a list"}


def show(schedule: Schedule) -> str:
    return "\n\n".join(filter(None, _blocks(schedule)))


def say_fact(fact: Fact) -> str:
    """What kind of answer it takes."""
    if fact.type == "choice":
        kind = joined([key.replace("_", " ") for key in fact.values], "or")
    elif fact.type == "records":
        kind = "a table of " + joined([f"{field.label} ({say_fact(field)})" for field in fact.fields])
    else:
        kind = _KINDS.get(fact.type) or (f"an amount in {fact.unit.name}" if fact.unit.name else "a number")
    worth = [f"1 {unit.name} counts as {say_number(each)} {fact.unit.name}" for unit, each in fact.equivalents.items()]
    return "; ".join([kind, *worth, *["only a reviewer can settle it"] * fact.judged])


def _blocks(schedule: Schedule) -> Iterator[str]:
    yield f"# {schedule.title}"
    yield schedule.authority
    if schedule.text_date:
        yield f"Date of the text: {schedule.text_date}"
    if schedule.dated:
        day = schedule.effective_date.label if schedule.effective_date else "the day of screening, or --as-of"
        yield f"The date that applies: {day}"
    yield _section("Left out", (f"- {each}" for each in schedule.omits))
    yield _section("Not checked against the law", (f"- {each}" for each in schedule.unchecked))
    for exemption in schedule.exemptions:
        yield from _exemption(exemption)
    yield _section(
        "Figures that are worked out", (e for term in schedule.derived.values() for e in outline_derived(term))
    )
    yield _section("Facts", (f"- {fact.label} (`{name}`): {say_fact(fact)}" for name, fact in schedule.facts.items()))
    for listing in schedule.lists.values():
        yield _section(f"{listing.title} ({counted(len(listing.members), 'member')})", _members(listing))


def _exemption(exemption: Exemption) -> Iterator[str]:
    yield f"## {exemption.id}: {cited(exemption.title, exemption.source)}"
    yield f"It requires {say_requirement(exemption.requires)}."
    headed = (under(cited(f"{e.id}. {e.text}", e.source), outline(e.test)) for e in exemption.conditions)
    yield "\n".join(line for lines in headed for line in lines)
    if exemption.relief:
        yield f"Relief: {exemption.relief}"
    yield f"Burden: {exemption.burden}" + (". Obligations:" if exemption.obligations else "")
    yield "\n".join(f"- {each}" for each in exemption.obligations)


def _members(listing: Listing) -> Iterator[str]:
    for at, (identifier, name) in enumerate(listing.members.items()):
        if at == _MOST_MEMBERS:
            yield f"- and {len(listing.members) - at:,} more"
            return
        yield f"- {identifier} {name}".rstrip()


def _section(title: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return body and f"## {title}\n\n{body}"
