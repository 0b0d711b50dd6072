"""What a proposer gives."""

from dataclasses import dataclass

from liquet.documents.document import Tag
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.layout.excerpt import Span
from liquet.reading.passages import Passage
from liquet.reading.phrases import Phrase

BY_SIGNATURE = "signature"


@dataclass(slots=True, unsafe_hash=True)  # a frozen one takes several times as long to make
class Candidate:
    """A passage may give a fact. With neither a value nor a span, it only bears on the fact."""

    fact: Fact
    passage: Passage
    by: str  # the proposer
    value: Possible = ()  # a yes or no, a choice, nought or "none": what no words of the passage spell out
    span: Span | None = None  # of a figure or a text in the passage, which the gate reads for itself
    focus: Span | None = None  # the part of the passage that says it
    strength: float = 1  # how well the proposer thinks that it fits
    learned: "Learned | None" = None
    objects: bool = False  # it casts doubt on any other value
    tag: Tag | None = None  # of inline XBRL, which gives the value

    @property
    def clause(self) -> Phrase:
        return self.passage.clause_at((self.span or self.focus or (0, 0))[0])


@dataclass(frozen=True, slots=True)
class Learned:
    """What a desk's confirmed cases say for a candidate."""

    chance: float
    bar: float  # the chance at which cross-validation found the precision that was asked for
    usual: frozenset[str]  # those of the passage's words that are common in confirmed quotes
