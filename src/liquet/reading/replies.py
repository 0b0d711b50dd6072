"""A reply that repeats our questions. What we wrote in them is not the filer's word, so no reader is shown it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from liquet.documents.document import Document, Dossier
from liquet.logic.asking import INCOMPLETE, IS_IT_TRUE, UNSETTLED
from liquet.logic.facts import Fact
from liquet.reading.english.answers import is_blank
from liquet.reading.findings import Evidence, Finding, Reading, Status
from liquet.reading.layout.blocks import Block, Form
from liquet.reading.layout.excerpt import Excerpt

_GAP = r"[\s>]+"  # a mail program wraps and marks the lines that it quotes
_LONGEST_ANSWER = 400
_NEXT_WORDS = re.compile(r"(?i)[\s>]*(?:[-–—:=]+\s*)?(?:(?:answer|reply|a) ?:\s*)?(.*)")
_NUMBERED = re.compile(r"(?im)^ *(?:(?:question|answer|re|ad|q|a)\.? ?)?(\d{1,3})(?:[.):\t]| [-–—])\s+(\S.*)")
_NOT_AN_ANSWER = re.compile(rf"(?i)\d+[.)]\s|yours\b|we could not read|{re.escape(IS_IT_TRUE)}")


def _loosely(words: str) -> str:
    return _GAP.join(re.sub("['’]", "['’]", re.escape(word)) for word in words.split())


_PREAMBLE = re.compile(
    f"{_loosely(INCOMPLETE)}|" + r"[\s>](?:(?!\n\n).){1,400}?".join(map(_loosely, UNSETTLED.split("{}"))), re.DOTALL
)


class Replies:
    def __init__(self, document: Document, facts: Sequence[Fact]) -> None:
        self._document = document
        self._asked = [
            (fact, asked)
            for opening in re.finditer(_loosely(IS_IT_TRUE), document.text)
            for fact in facts
            if fact.type == "boolean" and fact.statement
            if (asked := _asking(fact.statement).match(document.text, opening.start()))
        ]

    def without_our_words(self) -> Document:
        """Every other word stays where it was."""
        text = self._document.text
        spans = [asked.span(1) for _, asked in self._asked] + [each.span() for each in _PREAMBLE.finditer(text)]
        if not spans:
            return self._document
        letters = list(text)
        for start, end in spans:
            letters[start:end] = re.sub(r"[^\n>]", " ", text[start:end])
        return replace(self._document, text="".join(letters), text_sha256="")

    def answers(self) -> Iterator[Block]:
        """Each of our questions as a label, with the words that follow it."""
        text = self._document.text
        for fact, asked in self._asked:
            following = _NEXT_WORDS.match(text, asked.end(), asked.end() + _LONGEST_ANSWER)
            if following and not is_blank(following[1].strip()) and not _NOT_AN_ANSWER.match(following[1]):
                answer, question = (Excerpt.of(text, [span]) for span in (following.span(1), asked.span()))
                yield Block(Form.FIELD, answer, question, group=-1, answers=fact.name)


def _asking(statement: str) -> re.Pattern[str]:
    return re.compile(rf'{_loosely(IS_IT_TRUE)}{_GAP}(["“]?{_loosely(statement)}["”]?)')


def numbered_lines(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    return ((line[1], line) for line in _NUMBERED.finditer(text))


def numbered_answers(dossier: Dossier, asked: Mapping[str, tuple[str, str]]) -> Reading:
    """`asked` has a letter's facts and questions, by number. Only a person can tell that a "1." answers it."""
    found: dict[str, list[Evidence]] = {}
    for document in dossier.documents:
        for number, line in numbered_lines(document.text):
            if number in asked and not asked[number][1].startswith(line[2][:20]):
                end = min(line.end(), line.start() + _LONGEST_ANSWER)
                found.setdefault(number, []).append(Evidence.at(document, line.start(1), end))
    note = "This may answer question {} of the letter."
    return Reading({asked[n][0]: Finding(Status.UNCLEAR, (), tuple(e[:3]), note.format(n)) for n, e in found.items()})
