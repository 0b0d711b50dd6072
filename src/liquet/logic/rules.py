"""A validated schedule."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from liquet.logic.facts import Fact
from liquet.logic.syntax import Condition, Listing, Term, Test


@dataclass(frozen=True, slots=True, eq=False)
class Exemption:
    id: str
    title: str
    burden: int
    conditions: tuple[Condition, ...]
    requires: Test  # a tree over the conditions
    relief: str | None = None
    obligations: tuple[str, ...] = ()
    source: str | None = None

    @property
    def rank(self) -> tuple[int, list[str | int], str]:
        """The lowest burden comes first, and then EX-2 before EX-10."""
        pieces = re.split(r"(\d{1,100})", self.id)
        return self.burden, [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)], self.id


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Schedule:
    id: str
    title: str
    authority: str
    sha256: str
    facts: Mapping[str, Fact]  # what readers look for
    exemptions: tuple[Exemption, ...]
    lists: Mapping[str, Listing] = field(default_factory=dict)
    derived: Mapping[str, Term] = field(default_factory=dict)
    dated: bool = False  # whether any rule depends on the date that applies
    effective_date: Fact | None = None  # the fact that gives that date
    text_date: str | None = None
    omits: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    subject: str | None = None  # whom or what the facts are about

    def __repr__(self) -> str:
        return f"<Schedule {self.id}: {len(self.exemptions)} exemptions, {len(self.facts)} facts>"
