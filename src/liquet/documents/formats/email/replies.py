"""Where a message repeats an earlier one. What is forwarded is meant to be read, and is no such repeat.

An earlier message is known by its shape, which is the same in every language.
"""

import re
from collections.abc import Iterator, Sequence

from liquet.documents.document import Kind, Region

# A long quoted line may have been wrapped again, and its end left without the mark.
_MARKED = re.compile(r"(?m)(?:^ ?>.*\n?(?:(?<=.{56}\n)[^>\s].*\n(?= ?>)|(?<=.{55}[^.?!:\s]\n)[^>\s].*\n?)?)+")
_MOMENT = re.compile(r"(?<!\d)\d{1,2}[:.h]\d\d(?!\d)")
_DAY = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d{1,2}[./]\d{1,2}[./]\d\d(?!\d)")
_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
_WROTE = re.compile(
    r"(?:On|Am|Le|El|Op|Den|Il|Em) (?s:.{5,260})(?:wrote|said|schrieb|écrit|escribió|schreef|skrev|scritto)"
)
_LEADS_IN = re.compile(r"(?m)^.*[:：][ \t]*$")
_HEADERS = re.compile(r"(?m)(?:^\*?[^\W\d][^:：\n]{0,15}[:：]\*?[ \t]*\S.*\n(?:[ \t].*\n|\n)?){3,}")
_OUTLOOK = re.compile(r"(?i)\*?From:\*? .+\n+\*?(?:Sent|Date):.+\n+\*?To:")
_RULED = re.compile(r"(?mi)^-{2,} ?Original Message ?-{2,}")
_FORWARDED = re.compile(
    r"(?mi)^(?:-{2,} ?Forwarded message|Begin forwarded message|Subject: (?:fwd?|wg|tr|rv|enc|vb|doorst):)"
)
_ANSWERS_BELOW = re.compile(
    r"(?i)\b(?:answers?|repl(?:y|ies)|responses?|comments?)\b[^.\n]{0,30}\b(?:below|in-?line|in (?:red|blue|bold|caps))"
)


def reply_regions(text: str, *, mail: bool, quoted: Sequence[int] = ()) -> list[Region]:
    """In a plain file ">" may mark anything, unless the file shows itself to be a reply. Markup has `quoted` parts."""
    forwarded = _FORWARDED.search(text)
    own, body = text[: forwarded.end()] if forwarded else text, text.find("\n\n") + 1
    wrote = next(_attributions(own, mail=mail), None)
    spans = [each.span() for each in _MARKED.finditer(own, 0 if mail else wrote[0] if wrote else len(own))]
    starts = list(_earlier_headers(own, body, mail=mail)) if body else []
    if wrote:
        spans.append(wrote)
        is_marked = own[wrote[1] : wrote[1] + 50].lstrip().startswith(">") or any(0 <= e - wrote[1] < 5 for e in quoted)
        starts += [wrote[0]] * (not is_marked)
    if starts and not _ANSWERS_BELOW.search(own, 0, min(starts)):
        spans.append((min(starts), len(text)))
    return [Region(Kind.QUOTED, *span) for span in spans]


def _attributions(text: str, *, mail: bool) -> Iterator[tuple[int, int]]:
    """Up to three lines that say when and by whom, and end in a colon."""
    for last in _LEADS_IN.finditer(text):
        start = last.start()
        for _ in range(3):
            words = text[start : last.end()]
            is_signed = _ADDRESS.search(words) and _DAY.search(words) and (mail or _MOMENT.search(words))
            is_worded = _WROTE.match(words) and (_DAY.search(words) or ">" in text[last.end() : last.end() + 4])
            if len(words) < 300 and (is_signed or is_worded) and ">" not in words[:2]:
                yield start, last.end()
                break
            if text[max(0, start - 2) : start] in ("", "\n\n"):
                break
            start = text.rfind("\n", 0, start - 1) + 1


def _earlier_headers(text: str, body: int, *, mail: bool) -> Iterator[int]:
    """Lines of "name: value" that open with a sender and a moment."""
    subject = re.search(r"(?m)^Subject: (?:\w{2,4}: ?)*(.+)", text[:body])
    yield from (each.start() for each in _RULED.finditer(text, body))
    for block in _HEADERS.finditer(text, body):
        lines = list(re.finditer(r"(?m)^\S.*", block[0]))
        for at, first in enumerate(lines[:-2]):
            near = [each[0] for each in lines[at + 1 : at + 5]]
            is_timed = any(_MOMENT.search(each) and _DAY.search(each) for each in near[:3])
            is_named = _OUTLOOK.match(text, block.start() + first.start())
            is_the_same = subject and any(each.endswith(subject[1].strip()) for each in near)
            is_from = _ADDRESS.search(first[0]) or (is_the_same and _MOMENT.search(near[0]))
            if is_named or (mail and is_timed and is_from and not re.match(r"(?i)e-?mail|contact", first[0])):
                yield block.start() + first.start()
