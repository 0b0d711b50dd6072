"""A document's blocks as sentences, each worded so that it can be read alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from liquet.reading.english.sentences import has_verb, sentences
from liquet.reading.layout.blocks import Block, BlockKind
from liquet.reading.layout.excerpt import NOTHING, Excerpt, Span
from liquet.values.numbers import IN_WORDS

_LONGEST = 600  # characters; a run of text with no stop in it is read in pieces
_CONTEXT = 900  # characters shown to the checker with a quote
_ONE_ANSWER = 60
_NEARBY = 200
_FIGURE = rf"(?:[£$€]?\d(?:[\d,.]*\d)?(?:k|m|%)?|(?i:£?nil|none|{IN_WORDS}))"
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_COMPARATIVE = (  # slow to compile, and seldom needed
    rf"(?<!\S)(?P<now>{_FIGURE})(?P<what> [a-z]+)? ?[(\[] ?(?:FY ?|\d\d? \w{{3,9}} |\d\d?[./]\d\d?[./])?"
    rf"(?P<year>{_YEAR.pattern})(?: ?[-–:;=] ?| )(?P<then>{_FIGURE})(?P=what)? ?[)\]]"
)


@dataclass(slots=True, eq=False)
class Sentence:
    block: Block
    label: Excerpt  # the label or question that it answers
    body: Excerpt
    opens: bool  # it is its block's first
    _shown: Excerpt | None = None

    @property
    def shown(self) -> Excerpt:
        """With its label and column before it, and a stop after it."""
        if self._shown is None:
            prompt = self.label.then(self.block.column if self.opens else NOTHING, ", ")
            shown = prompt.then(self.body, " " if prompt.text.endswith(("?", ":")) else ": ")
            ending = ": (blank)." if not self.body else "" if shown.text.rstrip("\"')")[-1:] in ".?!:;," else "."
            self._shown = shown.followed_by(ending)
        return self._shown

    @property
    def may_be_a_reference(self) -> bool:
        """A digit or two alone, outside a table of figures, may be the number of a page or a note."""
        return len(self.body.text) < 3 and not self.block.in_period_table

    @property
    def body_start(self) -> int:
        """Where in what is shown."""
        return self.shown.text.rfind(self.body.text)

    def quote(self, start: int = 0, end: int | None = None) -> Span:
        """Where in the document to quote these characters of its body, with the label that they answer."""
        if not self.body:
            return self.block.row or self.label.span()
        first, last = self.body.span(start, end)
        if not self.label:
            return first, last
        if 0 <= last - self.label.span()[0] <= _LONGEST and not (self.block.column and self.block.row):
            return self.label.span()[0], last
        return self.block.row or (first, last)


class Sentences(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, at: int, /) -> Sentence: ...


def sentences_of(blocks: Iterable[Block]) -> Iterator[Sentence]:
    for block in blocks:
        label = NOTHING if block.form is BlockKind.PARAGRAPH else block.label
        pieces, opens = _pieces(block.body) or [NOTHING], True
        if label and len(block.body.text) < _ONE_ANSWER and not any(has_verb(e.text) or "?" in e.text for e in pieces):
            pieces = [block.body]  # a name may have stops in it
        for body, following in zip(pieces, [*pieces[1:], NOTHING], strict=True):
            if body.text.endswith("?") and following and not label and not following.text.endswith("?"):
                label = body
                continue
            if body or label or (opens and block.column):
                yield from (Sentence(own, label, words, opens) for own, words in _by_period(block, body))
            label, opens = NOTHING, False


def _by_period(block: Block, body: Excerpt) -> list[tuple[Block, Excerpt]]:
    """A figure with its comparative, "7 (2024: 6)", is read as the sentence twice: once with each."""
    may_compare = block.back is None and not block.in_period_table and ("(" in body.text or "[" in body.text)
    found = list(re.finditer(_COMPARATIVE, body.text)) if may_compare and _YEAR.search(body.text) else []
    if len(found) != 1 or any(each <= found[0]["year"] for each in _YEAR.findall(body.text[: found[0].start()])):
        return [(block, body)]
    [both] = found
    before, after = body.cut(0, both.start()), body.cut(both.end())
    what = body.cut(*both.span("what")) if both["what"] else NOTHING
    joint = "" if after.text[:1] in ".,;" else " "
    return [
        (replace(block, back=back), before.then(body.cut(*both.span(name))).then(what).then(after, joint))
        for back, name in enumerate(("now", "then"))
    ]


def context_of(sentences: Sentences, at: int, related: Iterable[int]) -> list[int]:
    """What to read with a sentence: its neighbours, heading and paragraph's opening, and others that bear on it."""
    block = sentences[at].block
    wanted = [at - 1, at + 1] if not sentences[at].label else [at + 1] * _goes_on(sentences, at)
    wanted += related
    opening = next(index for index in range(at, -1, -1) if sentences[index].opens)
    earlier = range(at - 1, max(-1, at - 60), -1)
    wanted += [opening, next((index for index in earlier if _heads(sentences[index], block)), at)]
    if (
        not sentences[at].label
        and at > 1
        and len(sentences[at - 1].shown.text + sentences[at - 2].shown.text) < _NEARBY
    ):
        wanted.append(at - 2)
    chosen, size = {at}, len(sentences[at].shown.text)
    for index in wanted:
        if 0 <= index < len(sentences) and index not in chosen and size + len(sentences[index].shown.text) < _CONTEXT:
            chosen.add(index)
            size += len(sentences[index].shown.text)
    return sorted(chosen)


def _goes_on(sentences: Sentences, at: int) -> bool:
    return at + 1 < len(sentences) and not sentences[at + 1].label


def _heads(sentence: Sentence, block: Block) -> bool:
    return bool(block.heading) and block.heading == (sentence.block.label or sentence.block.body)


def _pieces(body: Excerpt) -> list[Excerpt]:
    pieces = []
    for start, end in sentences(body.text):
        while end - start > _LONGEST:
            limit = start + _LONGEST
            cut = next(
                (
                    at + 1
                    for mark in ("; ", ", ", " ")
                    if (at := body.text.rfind(mark, limit - _LONGEST // 2, limit)) > 0
                ),
                limit,
            )
            pieces.append(body.cut(start, cut))
            start = cut
        pieces.append(body.cut(start, end))
    return pieces
