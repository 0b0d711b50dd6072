"""Whether a fact still means what it did in an earlier version of its schedule. Of a rewording, an admin is asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from sqlalchemy import Connection

from liquet.desk import schedules
from liquet.desk.cases import history
from liquet.logic.facts import Fact
from liquet.reading.english.meaning import denials_and_figures

ANSWERED = "rewording_answered"  # the kind of event


class Meaning(IntEnum):
    SAME = 0
    REWORDED = 1  # and no admin has answered
    CHANGED = 2


@dataclass(frozen=True, slots=True)
class Rewording:
    fact: str
    label: str
    version: int  # the first to have the new words
    was: str
    now: str
    same_meaning: bool | None  # None until an admin answers

    @property
    def meaning(self) -> Meaning:
        if self.same_meaning is None:
            may_be_same = denials_and_figures(self.was) == denials_and_figures(self.now)
            return Meaning.REWORDED if may_be_same else Meaning.CHANGED
        return Meaning.SAME if self.same_meaning else Meaning.CHANGED


class Meanings:
    """Of the facts of one version."""

    def __init__(self, connection: Connection, version: schedules.Version) -> None:
        self._connection, self._version = connection, version

    def since(self, version: int, name: str) -> Meaning:
        if version == self._version["version"]:
            return Meaning.SAME
        then, now = (self._facts[each].get(name) for each in (version, self._version["version"]))
        if not (then and now) or _shape(then) != _shape(now):
            return Meaning.CHANGED
        if _is_alike(_wording(then), _wording(now)):
            return Meaning.SAME
        return max((each.meaning for each in self._rewordings(name) if each.version > version), default=Meaning.CHANGED)

    def rewordings(self) -> list[Rewording]:
        """In this version and those before it. The same change made twice is asked about once."""
        every = (each for name in self._facts[self._version["version"]] for each in self._rewordings(name))
        return list({(each.fact, each.was, each.now): each for each in every}.values())

    def _rewordings(self, name: str) -> Iterator[Rewording]:
        own = [(version, facts[name]) for version, facts in self._facts.items() if name in facts]
        for (_, old), (version, new) in pairwise(own):
            was, now = _wording(old), _wording(new)
            if _shape(old) == _shape(new) and not _is_alike(was, now):
                yield Rewording(name, new.label, version, was, now, self._answers.get((name, was, now)))

    @cached_property
    def _facts(self) -> dict[int, dict[str, Fact]]:
        """By version, the oldest first."""
        held = reversed(schedules.versions(self._connection, self._version["name"]))
        return {
            each["version"]: dict(schedules.rules_of(self._connection, each).facts)
            for each in held
            if each["version"] <= self._version["version"]
        }

    @cached_property
    def _answers(self) -> dict[tuple[str, str, str], bool]:
        given = (each["detail"] for each in history.events_of(self._connection, None, kind=ANSWERED))
        own = (each for each in given if each["name"] == self._version["name"])
        return {(each["fact"], each["was"], each["now"]): each["same_meaning"] for each in own}


def _shape(fact: Fact) -> object:
    """A stored value means nothing under another. A choice that is added or removed changes none of the others."""
    return fact.type, fact.unit, fact.judged, [(each.name, _shape(each)) for each in fact.fields]


def _wording(fact: Fact) -> str:
    own = [fact.statement] if fact.statement else [fact.label, fact.question]
    return " / ".join(filter(None, [*own, *map(_wording, fact.fields)]))


def _is_alike(one: str, other: str) -> bool:
    return one.casefold().rstrip(".?").split() == other.casefold().rstrip(".?").split()
