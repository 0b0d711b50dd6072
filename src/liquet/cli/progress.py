"""A progress bar on standard error, where a person is watching."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def with_progress(
    items: Iterable[T], total: int | None, doing: str, size: Callable[[T], int] = lambda _: 1
) -> Iterator[T]:
    if total in (0, 1) or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (doing, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task(doing, total=total)
        for item in items:
            yield item
            progress.advance(bar, size(item))
