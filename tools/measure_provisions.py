"""How often a citation gets its provision first, and how often a cross-reference is followed.

    python tools/measure_provisions.py ARCHIVE KEY.jsonl [--misses]

A line of the key has a `citation`, and the `words` that its provision opens with. With `from`, the citation is a
cross-reference which that provision makes. With no `words`, the archive does not hold the provision.
"""

import argparse
import json
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from liquet.archive.searching.payload import Passage, Payload
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot


def letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def outcome(line: dict[str, str], payload: Payload) -> str:
    passages = [each for excerpt in payload["excerpts"] for each in excerpt["passages"]]
    if "words" not in line:
        return "answered" if passages else "right"
    words = letters(line["words"])
    if "from" in line:
        is_given = words in letters(" ".join(each["text"] for each in passages))
        return "right" if is_given or any(_is_headed(each, words) for each in passages) else "not followed"
    if payload["finding"] != "found":
        return payload["finding"]
    own = "".join(letters(each["text"]) for each in passages if each.get("role") == "cited")
    is_first = 0 <= own.find(words) < len(letters(passages[0]["text"]))
    return "right" if is_first or _is_headed(passages[0], words) else "wrong"


def _is_headed(passage: Passage, words: str) -> bool:
    """A provision may open with its title, which is a heading and no passage."""
    return "section" in passage and letters(passage["section"] + passage["text"]).startswith(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    ask = lru_cache(1)(Search(Snapshot(given.archive, keep_index=False), Options()).ask)
    counts = {kind: Counter[str]() for kind in ("citations", "cross-references", "not held")}
    for line in map(json.loads, given.key.read_text(encoding="utf-8").splitlines()):
        kind = "cross-references" if "from" in line else "citations" if "words" in line else "not held"
        counts[kind][result := outcome(line, ask(line.get("from", line["citation"])))] += 1
        if given.misses and result != "right":
            print(result, *line.values(), sep=" | ")
    for kind, own in counts.items():
        if own:
            print(
                f"{kind}: {own['right']} of {own.total()}", {key: n for key, n in own.items() if key != "right"} or ""
            )


if __name__ == "__main__":
    main()
