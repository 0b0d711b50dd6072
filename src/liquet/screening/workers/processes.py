"""This computer's cores. A process that dies costs at most the task that killed it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from liquet.processes import Done, Task, in_processes


@dataclass(frozen=True, slots=True)
class Processes:
    count: int

    def in_order(
        self, make: Callable[[], Callable[[Task], Done]], tasks: Iterable[Task], died: Callable[[Task], Done]
    ) -> Iterator[Done]:
        """Each process calls `make` once, for the function that does its tasks."""

        def again(task: Task) -> Done:
            """A process may be killed for the memory that others took."""
            [done] = in_processes(make, [task], 1, died=died)
            return done

        return in_processes(make, tasks, self.count, died=again)
