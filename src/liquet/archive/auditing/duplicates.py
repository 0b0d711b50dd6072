"""Records that share most of their prose. Runs of four words are compared, so wrapping and small edits hide nothing."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import polars as pl

from liquet.archive.indexing.terms import words_of

_RUN = 4
_LEAST_RUNS = 10  # fewer say too little
_SHARE_OF_SHORTER, _SHARE_OF_LONGER = 0.5, 0.4
_OWN_PASSAGE = 10  # runs in a row that no other text has; an edit makes fewer
_MOST_COPIES = 12


def duplicates(texts: Sequence[str]) -> Iterator[tuple[list[int], float]]:
    """Each group, with how much it shares. What three or more have is boilerplate, unless it is all they have."""
    runs = pl.concat([_runs(at, text) for at, text in enumerate(texts)] or [_runs(0, "")])
    runs = runs.with_columns(holders=pl.col("text").n_unique().over("run").cast(pl.UInt32))
    distinct = runs.filter(pl.col("holders") <= _MOST_COPIES).unique(["run", "text"])
    groups = list(_copies(runs, distinct))
    yield from groups
    grouped = {(one, other) for group, _ in groups for one in group for other in group}
    yield from (each for each in _pairs(distinct.filter(pl.col("holders") <= 2)) if tuple(each[0]) not in grouped)


def _runs(at: int, text: str) -> pl.DataFrame:
    words = words_of(text)
    hashes = list(map(hash, zip(*(words[skip:] for skip in range(_RUN)), strict=False)))
    return pl.DataFrame({"run": pl.Series(hashes, dtype=pl.Int64)}).with_columns(text=pl.lit(at, pl.UInt32))


def _pairs(own: pl.DataFrame) -> Iterator[tuple[list[int], float]]:
    sizes = dict(own.group_by("text").len().iter_rows())
    shared = own.filter(pl.col("holders") == 2).group_by("run").agg(one=pl.min("text"), other=pl.max("text"))
    for one, other, count in shared.group_by("one", "other").len().sort("one", "other").iter_rows():
        shorter, longer = sorted((sizes[one], sizes[other]))
        if count >= max(_LEAST_RUNS, _SHARE_OF_SHORTER * shorter, _SHARE_OF_LONGER * longer):
            yield [one, other], count / longer


def _copies(runs: pl.DataFrame, distinct: pl.DataFrame) -> Iterator[tuple[list[int], float]]:
    """Three or more texts of which none has a passage of its own."""
    sizes = dict(runs.group_by("text").agg(pl.col("run").n_unique()).iter_rows())
    common = distinct.filter(pl.col("holders") > 2).group_by("run").agg(pl.col("text").sort())
    counted = common.group_by("text").len().sort("len", descending=True).iter_rows()
    for group, count in sorted(counted):
        if (share := count / max(sizes[each] for each in group)) >= _SHARE_OF_LONGER and count >= 2 * _LEAST_RUNS:
            alone = runs.filter(pl.col("text").is_in(group)).select("text", pl.col("holders") == 1).iter_rows()
            if not any(is_own and len(list(same)) >= _OWN_PASSAGE for (_, is_own), same in groupby(alone)):
                yield group, share
