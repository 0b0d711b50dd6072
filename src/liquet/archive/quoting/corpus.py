"""All of an archive's words as one string, so that nothing is called missing without having been looked for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

from liquet.archive.files.profile import Profile
from liquet.archive.quoting.tokens import STOP, letters_of, spaced
from liquet.archive.snapshot import Snapshot

# An editor's mark, such as a verse's number, which a faithful quotation may leave out.
LABEL = re.compile(
    r"\[(?:[^\s\[\]]{0,20}\d[^\s\[\]]{0,20}|citation needed|sic)\]|(?://|\|\||॥) ?\d+(?: ?(?://|\|\||॥))?"
)

Kind = Literal["source", "title", "summary"]


@dataclass
class Text:
    """Lines that follow one another in one document."""

    profile: Profile
    kind: Kind
    anchors: list[str]  # of each line; empty for a heading
    lines: list[str]  # as spaced tokens

    @cached_property
    def tokens(self) -> list[str]:
        return [token for line in self.lines for token in line.split() if token != STOP]

    @cached_property
    def letters(self) -> str:
        return "".join(self.tokens)

    @cached_property
    def _edges(self) -> list[int]:
        return list(accumulate(map(len, self.tokens), initial=0))

    @cached_property
    def _breaks(self) -> tuple[list[int], list[int]]:
        """The tokens that start a line, and those that start a sentence."""
        lines, sentences, at = [], [], 0
        for line in self.lines:
            lines.append(at)
            for sentence in f" {line} ".split(f" {STOP} "):
                sentences.append(at)
                at += sum(each != STOP for each in sentence.split())
        return lines, [*sentences, at]

    def token_at(self, letter: int) -> int:
        return bisect_right(self._edges, letter) - 1

    def letter_at(self, token: int) -> int:
        return self._edges[max(0, min(token, len(self.tokens)))]

    def is_edge(self, letter: int) -> bool:
        return self._edges[self.token_at(letter)] == letter

    def starts_sentence(self, token: int) -> bool:
        return self._breaks[1][bisect_right(self._breaks[1], token) - 1] == token

    def sentence_before(self, token: int) -> list[str]:
        return self.tokens[self._breaks[1][bisect_right(self._breaks[1], token) - 1] : token]

    def sentence_from(self, token: int) -> list[str]:
        """Empty where one has just ended."""
        return self.tokens[token : self._breaks[1][bisect_left(self._breaks[1], token)]]

    def anchors_between(self, start: int, end: int) -> list[str]:
        first, last = (bisect_right(self._breaks[0], self.token_at(each)) - 1 for each in (start, end - 1))
        return [each for each in self.anchors[first : last + 1] if each]

    def broken_off(self, first: int, last: int) -> list[str]:
        """Of the tokens that are left out, those that belong to a sentence which is partly kept."""
        starts = self._breaks[1]
        head, tail = min(last, starts[bisect_left(starts, first)]), starts[bisect_right(starts, last) - 1]
        return self.tokens[first:head] + self.tokens[max(head, tail) : last]


class Corpus:
    def __init__(self, snapshot: Snapshot, profiles: Iterable[Profile]) -> None:
        self.texts = [text for profile in profiles for text in _texts(snapshot, profile)]
        pieces = ["".join(map(letters_of, each.lines)).encode() + b"\n" for each in self.texts]
        self._letters, self._starts = b"".join(pieces), list(accumulate(map(len, pieces), initial=0))

    def with_letters(self, letters: str) -> Iterator[Text]:
        wanted, start = letters.encode(), 0
        while (found := self._letters.find(wanted, start)) >= 0 and wanted:
            yield self.texts[at := bisect_right(self._starts, found) - 1]
            start = self._starts[at + 1]


def _texts(snapshot: Snapshot, profile: Profile) -> Iterator[Text]:
    anchors, lines = [""], [profile.title if profile.tier == "A" else ""]
    above: tuple[str, ...] = (profile.title,)
    for each in snapshot.paragraphs(profile.id):
        headings = [heading for heading in each.headings if heading not in above]
        anchors += [*[""] * len(headings), each.anchor]
        lines += [*headings, each.text]
        above = (profile.title, *each.headings)
    for title in (profile.title, *profile.headlines):
        yield Text(profile, "title", [""], [spaced(title)])
    yield Text(profile, "source" if profile.tier == "A" else "summary", anchors, list(map(spaced, lines)))
    if profile.tier == "A" and any(map(LABEL.search, lines)):
        yield Text(profile, "source", anchors, [spaced(LABEL.sub(" ", each)) for each in lines])
    if profile.about:
        yield Text(profile, "summary", [""] * len(profile.about), list(map(spaced, profile.about)))
