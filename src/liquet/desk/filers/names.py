"""What people have decided about filers' names: which are one filer, and which only look alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import Connection, select

from liquet.desk.storage.tables import filer_merges, filers_apart
from liquet.logic.facts import Fact
from liquet.logic.filings import likely_filers, with_merged_filer
from liquet.logic.possible import Facts, Possible
from liquet.logic.syntax import fold


@dataclass(frozen=True, slots=True)
class Names:
    merged: Mapping[str, str]  # for each folded name that was merged away, the name that now stands for it
    apart: Mapping[str, Mapping[str, str]]  # for a filer's key, those that it is not: each one's name, by its key

    @classmethod
    def under(cls, connection: Connection, schedule: str) -> "Names":
        direct = {e.filer: e.merged_into for e in connection.execute(select(filer_merges).filter_by(schedule=schedule))}

        def last(name: str) -> str:
            return last(direct[fold(name)]) if fold(name) in direct else name

        apart: dict[str, dict[str, str]] = {}
        for row in connection.execute(select(filers_apart).filter_by(schedule=schedule)):
            for one, other in ((last(row.name), last(row.other)), (last(row.other), last(row.name))):
                apart.setdefault(fold(one), {})[fold(other)] = other
        return cls({name: last(name) for name in direct}, apart)

    def key(self, name: object) -> str:
        """The same for all of one filer's names."""
        return fold(self.merged.get(fold(str(name)), str(name)))

    def are_apart(self, one: object, other: object) -> bool:
        return self.key(other) in self.apart.get(self.key(one), ())

    def applied(self, filer: Fact, facts: Facts) -> Facts:
        """With each name that the filer may go by after merging."""
        if not (written := facts.get(filer.name)):
            return facts
        every = with_merged_filer(filer, facts, self.merged)[filer.name]
        return {**facts, filer.name: tuple(each for each in every if not self._is_none_of(each, written))}

    def seen_by(self, own: Facts, filer: Fact, facts: Facts) -> Facts:
        """Another filing's facts, in which a name that surely is not `own`'s filer no longer looks like any."""
        if not (self.apart and (ours := own.get(filer.name)) and (theirs := facts.get(filer.name))):
            return facts
        return {**facts, filer.name: tuple(_unlike(self.key(e)) if self._is_none_of(e, ours) else e for e in theirs)}

    def likenesses(self, filer: Fact, written: str) -> set[str]:
        """Two names that share one may be one filer."""
        return set(likely_filers(filer, self.applied(filer, {filer.name: (written,)})))

    def _is_none_of(self, name: object, others: Possible) -> bool:
        return all(self.are_apart(name, each) for each in others)


def _unlike(name: str) -> str:
    return sha256(name.encode()).hexdigest()
