"""What went wrong in a run of screening, told without flooding the terminal."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from liquet.cli.messages import complain, note, warn

if TYPE_CHECKING:
    from liquet.screening.batch import Screened
    from liquet.screening.registers.columns.screener import Outcomes


@dataclass
class _Tally:
    say: Callable[[str], None]
    most: int
    rest: str
    count: int = 0
    untold: list[str] = field(default_factory=list)

    def add(self, messages: Collection[str]) -> None:
        if len(messages) and self.count < self.most:
            self.untold += islice(messages, self.most - self.count)
        self.count += len(messages)

    def tell(self) -> None:
        while self.untold:
            self.say(self.untold.pop(0))


class Troubles:
    def __init__(self) -> None:
        self._warnings = _Tally(warn, 20, "more warnings are in the results, as flags.")
        self._errors = _Tally(complain, 100, "more errors are in the results.")
        self._usage, self._foretold = Counter[str](), set[str]()

    @property
    def failed(self) -> bool:
        return self._errors.count > 0

    def foretell(self, error: str) -> None:
        """An error that a record will have, told now and not again."""
        self._foretold.add(error)
        self._errors.add([error])
        self._errors.tell()

    def in_records(self, screened: Iterable["Screened"]) -> Iterator["Screened"]:
        """They are told as they come."""
        from liquet.screening.record import split

        for each in screened:
            (record, error), name = split(each.result), each.result["dossier"]
            if not record:
                self._errors.add([error if name in error else f"{name}: {error}"] * (error not in self._foretold))
            else:
                self._usage.update(record.get("usage", {}))
                for tally, kinds in ((self._errors, ["provider"]), (self._warnings, ["unread", "cell", "register"])):
                    tally.add([f"{name}: {flag['message']}" for flag in record["flags"] if flag["kind"] in kinds])
            self._errors.tell()
            self._warnings.tell()
            yield each

    def in_outcomes(self, parts: Iterable["Outcomes"]) -> Iterator["Outcomes"]:
        for part in parts:
            self._errors.add(part.errors)
            self._warnings.add(part.warnings)
            yield part

    def sum_up(self) -> None:
        for tally in (self._warnings, self._errors):
            tally.tell()
            if tally.count > tally.most:
                tally.say(f"{tally.count - tally.most:,} {tally.rest}")
        if self._usage:
            note(_spent(self._usage))


def _spent(usage: Counter[str]) -> str:
    from liquet.logic.wording import counted

    parts = [counted(usage["calls"], "call"), f"{usage['cached']:,} from the cache"]
    if "tokens_in" in usage:
        parts.append(f"{usage['tokens_in']:,} tokens in and {usage['tokens_out']:,} out")
    if usage["calls"]:
        parts.append(f"{usage['milliseconds'] / usage['calls'] / 1000:.1f} s a call")
    if "cost" in usage:
        parts.append(f"cost {usage['cost']:.4f}")
    return (
        f"Model: {', '.join(parts)}. The checks refused {usage['refused']:,} of {usage['proposed']:,} proposed facts."
    )
