"""An arm is one way of answering that a run measures."""

from collections.abc import Sequence, Set
from typing import Any, Protocol, TypeAlias

from liquet.documents.document import Dossier

Result: TypeAlias = dict[str, Any]  # a record, as much of one as the arm gives, or an error


class Arm(Protocol):
    name: str
    about: dict[str, Any]  # its reader, models and prompt
    notes: list[str]
    learned_from: Set[str]  # dossiers, by digest

    def answer(self, dossiers: Sequence[Dossier]) -> list[Result]:
        """Each by itself."""

    def counted_together(self, results: Sequence[Result]) -> list[Result]:
        """Its answers again, with each in the others' totals. Every one names its dossier."""
