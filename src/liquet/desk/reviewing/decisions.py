"""What reviewers decided about a case, as it is stored. No decision is dropped because what it rests on has moved."""

from collections.abc import Iterable, Iterator
from typing import Literal, NotRequired, TypedDict

from liquet.screening.record import FactReading

Action = Literal["accepted", "corrected", "entered", "cleared", "taken", "carried"]


class Signed(TypedDict):
    by: str
    at: str
    reason: str


class Correction(Signed):
    action: Action
    seen: int  # the last round
    schedule_version: int
    reading: FactReading
    without: NotRequired[list[str]]  # the files that were set aside at the time
    displaced: NotRequired["Correction"]  # an earlier one, which rests on other files
    superseded: NotRequired[bool]


class Supersession(Signed):
    before: int  # a round
    sources: list[str]  # that gave the later value


class Review(TypedDict):
    corrections: dict[str, Correction]  # by fact
    superseded: dict[str, Supersession]  # by fact
    set_aside: dict[str, Signed]  # by file name


def no_review() -> Review:
    return Review(corrections={}, superseded={}, set_aside={})


def correction_in_force(review: Review, fact: str) -> Correction | None:
    return next((each for each in _corrections(review, fact) if _is_in_force(each, review, fact)), None)


def supersession_in_force(review: Review, fact: str) -> Supersession | None:
    found = review["superseded"].get(fact)
    is_waiting = found and found["sources"] and all(is_in(each, review["set_aside"]) for each in found["sources"])
    return None if is_waiting else found


def is_decided(review: Review, fact: str) -> bool:
    return bool(correction_in_force(review, fact) or supersession_in_force(review, fact))


def add_correction(review: Review, fact: str, new: Correction) -> None:
    """An earlier one is kept if it could still count when this one does not."""
    sources = set(sources_of(new["reading"]))
    if review["set_aside"]:
        new["without"] = list(review["set_aside"])
    earlier = _corrections(review, fact)
    kept = (e for e in earlier if not _is_in_force(e, review, fact) or sources.difference(sources_of(e["reading"])))
    _store(review, fact, [new, *kept])


def add_supersession(review: Review, fact: str, new: Supersession) -> None:
    for each in _corrections(review, fact):
        each["superseded"] = True
    review["superseded"][fact] = new


def withdraw(review: Review, fact: str) -> None:
    """Decisions that wait for a file stay."""
    if supersession_in_force(review, fact):
        del review["superseded"][fact]
    _store(review, fact, [each for each in _corrections(review, fact) if not _is_in_force(each, review, fact)])


def sources_of(reading: FactReading) -> list[str]:
    return sorted({quote["source"] for quote in reading.get("evidence", [])})


def is_in(source: str, files: Iterable[str]) -> bool:
    """An attachment is named by its path from its file."""
    return any(f"{source}/".startswith(f"{file}/") for file in files)


def _corrections(review: Review, fact: str) -> Iterator[Correction]:
    """The latest first."""
    correction = review["corrections"].get(fact)
    while correction:
        yield correction
        correction = correction.get("displaced")


def _store(review: Review, fact: str, corrections: list[Correction]) -> None:
    review["corrections"].pop(fact, None)
    for each in reversed(corrections):
        each.pop("displaced", None)
        if fact in review["corrections"]:
            each["displaced"] = review["corrections"][fact]
        review["corrections"][fact] = each


def _is_in_force(correction: Correction, review: Review, fact: str) -> bool:
    """One that quotes a file which is set aside waits for its return."""
    if correction.get("superseded") and supersession_in_force(review, fact):
        return False
    return not any(is_in(each, review["set_aside"]) for each in sources_of(correction["reading"]))
