"""Several statements of one fact as one finding: what they allow together, or else a conflict."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import Any

from liquet.logic.facts import Fact
from liquet.logic.possible import Members, Possible, Range, Rows, Value
from liquet.reading.findings import SILENT, Finding, Status

MOST_QUOTES = 8
_MOST_SIDES = 16  # of a conflict, that a value is compared with. Past them it stands alone, which hides nothing.
_OPEN_FIRST = (Status.UNREAD, Status.UNCLEAR, Status.NOT_STATED)


def combine(findings: Iterable[Finding]) -> Finding:
    """The first finding leads. Nothing stated is dropped: a value that disagrees makes a conflict."""
    findings = list(findings)
    valued = [each for each in findings if each.possible]
    if not valued:
        return min(
            findings, key=lambda e: (_OPEN_FIRST.index(e.status), not e.suggested, not e.evidence), default=SILENT
        )
    sides: list[Finding] = []
    for finding in valued:
        for index, side in enumerate(sides[:_MOST_SIDES]):
            if Status.CONFLICTING not in (side.status, finding.status) and (
                shared := narrow(side.possible, finding.possible)
            ):
                evidence = _unique(side.evidence + finding.evidence)
                # A field that gives only a range does not vouch for the figure that prose puts in it.
                prose = not any(each.possible == shared and not each.prose for each in (side, finding))
                attested = side.attested or finding.attested
                prose &= side.prose or finding.prose
                sides[index] = replace(side, possible=shared, evidence=evidence, attested=attested, prose=prose)
                break
        else:
            sides.append(finding)
    if len(sides) == 1:
        return sides[0]
    values = _unique([value for side in sides for value in side.possible], None)
    quotes = _unique([quote for side in sides for quote in side.evidence], None)
    attested = next(filter(None, (side.attested for side in sides)), None)
    confidence = min((side.confidence for side in sides if side.confidence is not None), default=None)
    prose = any(side.prose for side in sides)
    return Finding(Status.CONFLICTING, values, quotes, attested=attested, confidence=confidence, prose=prose)


def final_finding(fact: Fact, findings: Sequence[Finding], *, unread: bool) -> Finding:
    """What holds of a fact whichever reader found it. `unread` is whether part of the dossier is."""
    found = combine(_as_read(fact, each, unread=unread) for each in findings)
    if unread and not found.possible:
        return Finding(Status.UNREAD, (), found.evidence, "No answer was found, and part of the dossier is unread.")
    return found


def _as_read(fact: Fact, finding: Finding, *, unread: bool) -> Finding:
    if finding.attested or not (finding.possible or finding.suggested):
        return finding
    if fact.judged:
        return Finding(Status.UNCLEAR, evidence=finding.evidence, note="Only a named reviewer can settle this.")
    if unread and finding.possible and fact.type in ("set", "records"):  # the unread part may list more
        opened = (replace(each, partial=True) for each in finding.possible if isinstance(each, Members | Rows))
        return replace(finding, possible=tuple(opened))
    return finding


def narrow(one: Possible, other: Possible) -> Possible:
    """The values that both allow."""
    return _unique([shared for a in one for b in other if (shared := _meet(a, b)) is not None], None)


def _meet(one: Value, other: Value) -> Value | None:
    if one == other:
        return one
    if isinstance(one, str | bool):
        return one if isinstance(one, str) and isinstance(other, str) and one.casefold() == other.casefold() else None
    if isinstance(one, Members) and isinstance(other, Members):
        if any(not whole.partial and not part.known <= whole.known for whole, part in ((one, other), (other, one))):
            return None
        return Members(one.known | other.known, one.partial and other.partial)
    if isinstance(one, Rows) and isinstance(other, Rows):
        shorter, longer = sorted((one, other), key=lambda rows: len(rows.known))
        return longer if shorter.partial and all(row in longer.known for row in shorter.known) else None
    if isinstance(one, Range | Fraction | date) and isinstance(other, Range | Fraction | date):
        return _overlap(*(each if isinstance(each, Range) else Range(each, each) for each in (one, other)))
    return None


def _overlap(one: Range, other: Range) -> Value | None:
    lows: list[tuple[Any, bool]] = [(each.low, each.low_open) for each in (one, other) if each.low is not None]
    highs: list[tuple[Any, bool]] = [(each.high, not each.high_open) for each in (one, other) if each.high is not None]
    low, low_open = max(lows, default=(None, False))
    high, high_closed = min(highs, default=(None, True))
    if low is None or high is None or low < high:
        return Range(low, high, low_open, not high_closed)
    point: Fraction | date = low
    return point if low == high and high_closed and not low_open else None


def _unique(items: Sequence[Any], most: int | None = MOST_QUOTES) -> tuple[Any, ...]:
    return tuple({repr(each) if isinstance(each, Rows) else each: each for each in items}.values())[:most]
