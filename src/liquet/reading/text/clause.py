"""A document as clauses, each with the label or question that it answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from liquet.reading.english.answers import is_blank, is_inapplicable, yes_or_no
from liquet.reading.english.mood import Marker, Mood, find_markers
from liquet.reading.english.negation import Denial, find_denials
from liquet.reading.english.sentences import clauses, has_verb, sentences
from liquet.reading.english.tokens import Token, tokenize
from liquet.reading.layout.excerpt import NOTHING, Excerpt, Span
from liquet.reading.layout.passage import Passage

_RAISES_A_SUBJECT = re.compile(
    r"(?i)(?:and )?(?:as (?:for|to|regards)|regarding|concerning|re|turning to|on(?= the [a-z -]+$))\b"
)
_BACK_TO_NOW = re.compile(r"(?i)\b(?:now|this (?:year|time|one)|today|currently|ours?|here)\b")
_ELLIPTICAL = re.compile(
    r"(?i)(?:and |but |also )?(?:i|we|he|she|it|they|there|that|all|both|none|nobody|neither)?(?:'s|'ve|'re)?"
    r"(?: ?\b(?:is|are|was|were|has|have|had|do|does|did|will|won|can|may|be|been|not|never|certainly"
    r"|indeed)(?:n?'t)?)+"
    r"(?: (?:got|done|had|paid))?(?: (?:one|any|none|so|it|that|yet|indeed|at all))*[.!]?"
)
_JOINT = re.compile(r"(?:and|but|so) (?=\S)")
_ROWS_UNDER_A_TITLE = 8
_LONGEST_QUOTE = 400
_LONGEST_CLAUSE = 1200  # a run of text with no stop in it is read in pieces


class Words:
    """A stretch of an excerpt, with what English makes of it."""

    def __init__(self, excerpt: Excerpt, start: int = 0, end: int | None = None) -> None:
        self.excerpt, self.start, self.end = excerpt, start, len(excerpt.text) if end is None else end
        self.text = excerpt.text[start:end]
        self.tokens: list[Token] = tokenize(excerpt.text, self.start, self.end)
        self.content = [token for token in self.tokens if token.weight]
        self.weight = sum([token.weight for token in self.content])

    def __bool__(self) -> bool:
        return bool(self.text)

    @cached_property
    def denials(self) -> list[Denial]:
        return find_denials(self.excerpt.text, self.start, self.end)

    @cached_property
    def markers(self) -> list[Marker]:
        return find_markers(self.excerpt.text, self.start, self.end)

    @property
    def span(self) -> Span:
        return self.excerpt.span(self.start, self.end)


NO_WORDS = Words(NOTHING)


@dataclass(eq=False)
class Clause:
    passage: Passage
    body: Words
    sentence: Span  # in the passage's body
    firm: bool = True  # parted from the clause before by a full stop, a semicolon or a "but"
    prompt: Words = NO_WORDS  # the label or question that it answers
    setting: list[Words] = field(default_factory=list)  # its heading, its column, and its label if it answers none
    siblings: list["Clause"] = field(default_factory=list)  # its sentence's clauses, itself among them
    previous: "Clause | None" = None
    inherits: bool = False  # its prompt is the label of a field whose value has several parts
    answered: bool = False  # it only asks what the next clause answers
    under_order: bool = False  # it is part of what the reviewer is told to find

    @cached_property
    def answer(self) -> bool | None:
        """Its yes or no to the prompt, in a word or in a short form such as "it has not"."""
        if not self.prompt or self.inherits:
            return None
        if self.passage.ticked and not self.body:
            return True
        said = yes_or_no(self.body.text)
        if said is None and _ELLIPTICAL.fullmatch(self.body.text):
            return not self.body.denials
        return said

    @cached_property
    def is_blank(self) -> bool:
        if self.passage.ticked:
            return False
        return is_blank(self.body.text) or is_inapplicable(self.body.text)

    @cached_property
    def asks(self) -> bool:
        return self.body.excerpt.text[: self.sentence[1]][-3:].rstrip("\"')").endswith("?")

    @cached_property
    def markers(self) -> list[tuple[Marker, Words]]:
        """Its own, and those that reach it from the rest of its sentence."""
        found = [(marker, self.body) for marker in self.body.markers if not _ELLIPTICAL.fullmatch(self.body.text)]
        found += [(each, self.prompt) for each in self.prompt.markers if each.mood in (Mood.ELSEWHERE, Mood.ORDER)]
        found += [(Marker(Mood.ORDER, self.body.start, self.body.end, False), self.body)] * self.under_order
        at = self.siblings.index(self)
        found += [(each, words) for words in self._lead_ins(at) for each in words.markers if _recites(each)]
        for earlier, later in zip(self.siblings[:at][::-1], self.siblings[1 : at + 1][::-1], strict=True):
            for marker in earlier.body.markers:
                returns = marker.mood is Mood.ELSEWHERE and _BACK_TO_NOW.search(self.body.text)
                if marker.carries and not (returns or earlier.answered or (later.firm and marker.mood != Mood.ORDER)):
                    found.append((marker, earlier.body))
            if later.firm and not any(each.mood is Mood.ORDER for each in earlier.body.markers):
                break
        for later in self.siblings[at + 1 : at + 2]:
            # "..., if the board agrees" and "..., I think" take back what was said.
            for marker in () if _ELLIPTICAL.fullmatch(later.body.text) else later.body.markers:
                supposes = marker.carries and marker.mood is Mood.DOUBT and marker.start == later.body.start
                if (supposes and not later.firm) or (
                    marker.mood in (Mood.OPEN, Mood.DOUBT) and _is_bare(later, marker)
                ):
                    found.append((Marker(Mood.DOUBT, marker.start, marker.end, False), later.body))
        return found

    def _lead_ins(self, at: int) -> list[Words]:
        """What ends in a colon earlier in its sentence, and so governs all of the list that follows."""
        bodies = [each.body for each in self.siblings[:at]]
        own = [each for each in bodies if ":" in each.excerpt.text[each.end - 1 : each.end + 1]]
        return [*own, self.siblings[0].prompt] if at else own

    @cached_property
    def quote(self) -> Span:
        """Where in the document to quote it, with its prompt."""
        if not self.body:
            return self.passage.row or self.prompt.span
        joint = _JOINT.match(self.body.text)
        start, end = self.body.excerpt.span(self.body.start + (joint.end() if joint else 0), self.body.end)
        one_of_several = self.passage.column and self.passage.row
        if self.prompt and 0 <= end - self.prompt.span[0] <= _LONGEST_QUOTE and not one_of_several:
            return self.prompt.span[0], end
        return (self.prompt and self.passage.row) or (start, end)

    @cached_property
    def place(self) -> Span:
        first = self.siblings[0]
        return first.prompt.span if first.prompt else first.quote

    @property
    def whole_quote(self) -> Span:
        """From the start of its sentence, for a clause that does not name its own subject."""
        start = self.siblings[0].quote[0]
        return (start, self.quote[1]) if 0 <= self.quote[1] - start <= _LONGEST_QUOTE else self.quote


def _recites(marker: Marker) -> bool:
    return marker.carries and marker.mood is Mood.ELSEWHERE


def _is_bare(clause: Clause, marker: Marker) -> bool:
    """Whether it has no subject of its own."""
    return not any(token.weight == 1 and not marker.start <= token.start < marker.end for token in clause.body.tokens)


def clauses_of(passages: list[Passage]) -> Iterator[Clause]:
    headings: dict[int, Words] = {}
    above, rows = NO_WORDS, 0
    for passage in passages:
        if id(passage.heading) not in headings:
            headings[id(passage.heading)] = Words(passage.heading)
        label = Words(passage.label) if passage.label else NO_WORDS
        setting = [each for each in (headings[id(passage.heading)], passage.column and Words(passage.column)) if each]
        found = list(_split(passage))
        if (passage.title or not passage.label or not passage.body) and len(found) == 1:
            words = found[0].body or label
            above, rows = (words, 0) if 0 < words.weight < 4 and not has_verb(words.text) else (NO_WORDS, 0)
        elif above and passage.label and (rows := rows + 1) <= _ROWS_UNDER_A_TITLE:
            setting = [*setting, above]
        for previous, clause in zip([None, *found], found, strict=False):
            clause.previous = previous
            clause.prompt = _raised_by(previous, clause) if previous else label
            clause.setting = [*setting, label] if label and previous else setting
            if previous and label and clause.siblings is found[0].siblings:
                _go_on_answering(clause, previous, label)
        yield from found


def _go_on_answering(clause: Clause, previous: Clause, label: Words) -> None:
    """As in "Colour: pale, almost white" and "Size: Width: 3 m"."""
    body = previous.body
    if (
        clause.prompt
        or not previous.prompt
        or previous.answer is not None
        or has_verb(f"{body.text} {clause.body.text}")
    ):
        return
    if (
        body.excerpt.text[body.end : body.end + 1] == ":"
        and body.weight < 4
        and not body.denials
        and not re.search(r"\d", body.text)
    ):
        previous.answered = True
        clause.prompt = Words(label.excerpt.then(body.excerpt.cut(body.start, body.end)))
    elif not clause.firm and not re.search(r"\d", body.text):
        clause.prompt, clause.inherits = label, True


def _split(passage: Passage) -> Iterator[Clause]:
    text = passage.body.text
    for sentence in list(sentences(text)) or [(0, 0)]:
        siblings: list[Clause] = []
        for start, end, firm in list(clauses(text, *sentence)) or [(0, 0, True)]:
            for piece in _pieces(text, start, end):
                if len(siblings) > 40:
                    siblings = []
                siblings.append(Clause(passage, Words(passage.body, *piece), sentence, firm, siblings=siblings))
                yield siblings[-1]


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > _LONGEST_CLAUSE:
        cut = max(text.rfind(" ", start, start + _LONGEST_CLAUSE), start + _LONGEST_CLAUSE // 2)
        yield start, cut
        start = cut
    yield start, end


def _raised_by(previous: Clause, clause: Clause) -> Words:
    """The question or subject, inside a paragraph, that this clause answers."""
    body, same_sentence = previous.body, previous.sentence == clause.sentence
    opens = [marker for marker in body.markers if marker.mood is Mood.OPEN]
    if previous.asks and not same_sentence:
        for each in previous.siblings:
            each.answered = True
        return Words(body.excerpt, *previous.sentence)
    before_colon = body.excerpt.text[body.end : body.end + 3].lstrip()[:1] in (":", "-", "–", "—")
    introduces = (
        same_sentence
        and not opens
        and (_RAISES_A_SUBJECT.match(body.text) or (before_colon and not has_verb(body.text) and not previous.prompt))
    )
    one_word = (
        same_sentence and not (opens or previous.prompt) and len(clause.body.text) > 1 and not has_verb(body.text)
    )
    introduces = introduces or (one_word and yes_or_no(clause.body.text, whole=True) is not None)
    if introduces or (opens and all(marker.carries for marker in opens) and (clause.firm or clause.body.weight < 2)):
        previous.answered = True
        return body
    return NO_WORDS
