"""Whether a line goes on from the one before it."""

import re
from collections.abc import Callable
from itertools import islice, pairwise

from liquet.reading.layout.blocks import first_box
from liquet.reading.layout.lines import Line, LinesAhead

_FIELD = re.compile(
    r"(?P<label>(?:[^:.!?;]|\.(?! [A-Z][a-z']* [a-z]+\b)|\?(?=:)){1,90}?) ?(?::(?!//|(?<=\d:)\d\d)| = )"
)
FINISHED = re.compile(r"""[.!?:]["')\]*]*$""")
_ASKS = r"(?:wh(?:at|ich|o|en|ere)|how|is|are|was|were|do|does|did|ha(?:s|ve|d)|will|would|can)\b"
_OPENS_QUESTION = re.compile(rf"(?i)(?:[^.:,]{{1,40}}, |(?:on|in|for|to) )?{_ASKS}")
_FULL_LINE = 50  # a shorter line was ended by its writer, not by the margin
_PRINTED_LINE = 70


def runs_on(
    last: Line, line: Line, knows: Callable[[str], bool], *, in_table: bool = False, is_wrapped: bool = False
) -> bool:
    if line.after_gap or line.lead or len(line.cells) > 1 or line.quoted != last.quoted:
        return False
    if last.heading or line.heading or last.ruled or first_box(line.text[:3]):
        return False
    if last.text.rstrip("*").endswith(("?", ":")):
        return False
    field = as_a_field(line.text.replace("*", ""))
    if field and (not line.text[0].islower() or knows(field["label"]) or last.width < _FULL_LINE):
        return False
    if FINISHED.search(last.text[-4:]):
        return last.width >= _FULL_LINE and not in_table and not (last.lead == "number" and "?" in last.text)
    if knows(last.text) or (not line.text[0].islower() and knows(line.text)):
        return False
    if line.indent > last.indent and (in_table or last.lead != "number" or last.width >= _FULL_LINE):
        return True
    if in_table or (as_a_field(last.text) and not line.text[0].islower()):
        return last.width >= _FULL_LINE + 10 and (line.text[0].islower() or (not in_table and _ends_open(last)))
    return (
        last.width >= _FULL_LINE
        or _ends_open(last)
        or (line.text[0].islower() and (is_wrapped or (last.text[0].isupper() and last.width > 25)))
    )


def as_a_field(text: str) -> re.Match[str] | None:
    return _FIELD.match(text) if ":" in text or "=" in text else None


def finishes_a_sentence(lines: list[Line], line: Line) -> bool:
    """Some files give each printed line a paragraph of its own, and so break a sentence in two."""
    first, last = lines[0], lines[-1]
    if not (line.after_gap and line.text[0].islower()) or line.lead or len(line.cells) > 1:
        return False
    is_cut_off = last.width >= _PRINTED_LINE and first.text[0].isupper() and not FINISHED.search(last.text[-4:])
    is_prose = not (last.heading or line.heading or last.ruled or as_a_field(first.text) or as_a_field(line.text))
    return is_cut_off and is_prose and line.quoted == last.quoted


def lines_of_question(ahead: LinesAhead) -> int:
    """How many lines a wrapped question takes, whose first alone could pass for a field. One for anything else."""
    if (first := ahead.peek()) and _OPENS_QUESTION.match(first.text) and not first.heading:
        for count, (last, line) in enumerate(pairwise(islice(ahead.onwards(), 12)), 2):
            starts_anew = line.text[0].isupper() and (_OPENS_QUESTION.match(line.text) or as_a_field(line.text))
            if line.after_gap or line.lead or len(line.cells) > 1 or starts_anew or re.search(r"\?|[.!]$", last.text):
                break
            if "?" in line.text:
                return count
    return 1


def _ends_open(line: Line) -> bool:
    return bool(
        re.search(r"(?:[,(]|\b(?:the|a|an|of|to|and|or|not|no|is|are|has|have|been|be|in|by|for))$", line.text[-8:])
    )
