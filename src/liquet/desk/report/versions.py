"""The versions of one schedule, across which a report adds up."""

from collections import Counter

from sqlalchemy import Connection

from liquet.desk import schedules
from liquet.desk.rewordings import Meanings
from liquet.logic.rules import Schedule


class Versions:
    """By id. One is parsed only when a case needs it."""

    def __init__(self, connection: Connection, name: str) -> None:
        self._connection = connection
        self._held = {each["id"]: each for each in schedules.versions(connection, name)}
        self.meanings = {number: Meanings(connection, each) for number, each in self._held.items()}
        self.by_hash = {each["sha256"]: number for number, each in self._held.items()}
        self.title = self._held[max(self._held)]["title"]

    def rules(self, schedule_id: int) -> Schedule:
        return schedules.rules_of(self._connection, self._held[schedule_id])

    def facts(self, cases: Counter[int]) -> list[tuple[str, str, int]]:
        """Each fact's name and latest label, and how many of these cases, counted by version, could have it."""
        labels, out_of = dict[str, str](), Counter[str]()
        for schedule_id in sorted(cases):
            for name, fact in self.rules(schedule_id).facts.items():
                labels[name] = fact.label
                out_of[name] += 0 if fact.judged else cases[schedule_id]
        return [(name, label, out_of[name]) for name, label in labels.items()]
