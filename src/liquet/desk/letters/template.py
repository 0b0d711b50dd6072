"""A schedule's template for its decisions. It is text with named gaps, so it can run nothing and reach nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from typing import get_args

from sqlalchemy import Connection, delete, insert, select

from liquet.desk import schedules
from liquet.desk.cases.history import log
from liquet.desk.letters import reasons
from liquet.desk.letters.reasons import Outcome
from liquet.desk.letters.references import PLEASE_QUOTE
from liquet.desk.storage.tables import letter_templates
from liquet.errors import LiquetError
from liquet.logic.wording import joined, say_day
from liquet.machine import now
from liquet.safe_text import printable
from liquet.schedule.problems import suggestion

DEFAULT = f"""\
{{date}}

Dear Sir or Madam,

We have reviewed your filing {{filing}}. {PLEASE_QUOTE.format("{reference}")}

{{replaces}}

# The outcome
{{outcome}}

# How long it lasts
{{term}}

# What you must do
{{obligations}}

# Our reasons
{{reasons}}

# What is still open
{{questions}}

# What would have to differ
{{differences}}

# The rules that we applied
{{provisions}}

This letter rests on the facts that it gives. Please tell us if any of them is wrong, or changes.

Yours faithfully,
{{reviewer}}"""

NAMES = {
    "date": "Today's date",
    "filing": "The case's name",
    "reference": "The code that ties a reply to the case",
    "reviewer": "The name of whoever drafts the letter",
}
PARTS = {  # each may be empty
    "replaces": "A sentence that names an earlier decision, if one was sent",
    "outcome": "The outcome, and what a claim gives",
    "term": "The first and last days of a claim",
    "obligations": "What the filer must do, and by when",
    "reasons": "Each condition that decided it, with its provision and the filer's words",
    "questions": "What the filer could still answer",
    "differences": "What would have to differ for an exemption that fails",
    "provisions": "The rules that were applied",
}
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

_LONGEST, _MOST_USES = 20_000, 10
_GAP = re.compile(r"\{([^{}\n]*)\}|[{}]")
_ONLY_IF = re.compile(rf"\{{if ({'|'.join(OUTCOMES)})\}}\s*")
_PARAGRAPH = re.compile(r"(?m)^.*\S.*(?:\n.*\S.*)*")
_EMPTY_FOR = {"claim": (), "no claim": ("term", "obligations", "questions"), "open": ("term", "obligations")}


def template_of(connection: Connection, schedule: str) -> str:
    schedules.named(connection, schedule)
    return connection.scalar(select(letter_templates.c.text).filter_by(schedule=schedule)) or DEFAULT


def change(connection: Connection, who: str, schedule: str, text: str | None) -> None:
    """None puts the default back."""
    text = DEFAULT if text is None else checked(text)
    if text == template_of(connection, schedule):
        return
    did = "Put back the default" if text == DEFAULT else "Changed the"
    log(
        connection,
        None,
        who,
        "template_changed",
        f"{did} decision letter of {schedule}",
        schedule=schedule,
        letter=text,
    )
    connection.execute(delete(letter_templates).filter_by(schedule=schedule))
    if text != DEFAULT:
        connection.execute(insert(letter_templates).values(schedule=schedule, text=text, at=now(), who=who))


def checked(text: str) -> str:
    """Raises with every mistake."""
    if len(text) > _LONGEST:
        raise LiquetError(f"The template is longer than the limit of {_LONGEST:,} characters.")
    text = printable("\n".join(text.splitlines())).rstrip()
    if mistakes := list(dict.fromkeys(_mistakes(text))):
        raise LiquetError("\n".join(mistakes[:20]))
    return text


def filled(template: str, outcome: Outcome, values: Mapping[str, str]) -> str:
    """A paragraph is left out if it has parts and all of them are empty. What fills a gap is left as it is."""
    kept = []
    for paragraph in _paragraphs_for(template, outcome):
        parts = [values[name] for name in _GAP.findall(paragraph) if name in PARTS]
        if any(parts) or not parts:
            kept.append(_GAP.sub(lambda gap: values[gap[1]], paragraph))
    return "\n\n".join(kept) + "\n"


def previews(template: str, who: str) -> dict[Outcome, str]:
    """A letter for each outcome, with a description in place of each part."""
    values = {name: f"[{about}]" for name, about in (NAMES | PARTS).items()}
    values |= {"date": say_day(date.today()), "reviewer": who, "replaces": "", "reference": "LQ-1-BCDFGH"}
    said = {
        "claim": reasons.QUALIFIES.format("[its name]"),
        "no claim": reasons.NONE_QUALIFIES,
        "open": reasons.UNDECIDED,
    }
    template = checked(template)
    return {
        each: filled(template, each, values | {"outcome": said[each]} | dict.fromkeys(_EMPTY_FOR[each], ""))
        for each in OUTCOMES
    }


def _paragraphs_for(template: str, outcome: Outcome) -> Iterator[str]:
    for paragraph in _PARAGRAPH.findall(template):
        if not (only := _ONLY_IF.match(paragraph)):
            yield paragraph
        elif only[1] == outcome:
            yield paragraph[only.end() :]


def _mistakes(text: str) -> Iterator[str]:
    known, starts = NAMES | PARTS, {each.start() for each in _PARAGRAPH.finditer(text)}
    for gap in _GAP.finditer(text):
        line = f"Line {text.count(chr(10), 0, gap.start()) + 1}"
        if gap[1] is None:
            yield f'{line}: a "{gap[0]}" stands alone. A gap is a name in one pair of braces, as in {{outcome}}.'
        elif _ONLY_IF.match(gap[0]) and gap.start() not in starts:
            yield f"{line}: {gap[0]} must open a paragraph, after a blank line."
        elif gap[1].startswith("if ") and not _ONLY_IF.match(gap[0]):
            yield f"{line}: {gap[0]} is not {joined([f'{{if {each}}}' for each in OUTCOMES], 'or')}."
        elif gap[1] not in known and not _ONLY_IF.match(gap[0]):
            yield f"{line}: there is no gap named {gap[0][:60]}. {suggestion(gap[1].strip(), known) or ''}".strip()
    for name, uses in Counter(_GAP.findall(text)).items():
        if name in known and uses > _MOST_USES:
            yield f"{{{name}}} is used more than {_MOST_USES} times."
    if not all(any("{outcome}" in paragraph for paragraph in _paragraphs_for(text, each)) for each in OUTCOMES):
        yield "Every letter must give its outcome. Put {outcome} in a paragraph that has no {if …}."
