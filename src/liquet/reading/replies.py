"""A reply that repeats our questions. What we wrote in them is not the filer's word, so no reader is shown it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from liquet.documents.document import Document, Dossier, Kind
from liquet.logic.asking import INCOMPLETE, IS_IT_TRUE, UNSETTLED
from liquet.logic.facts import Fact
from liquet.logic.possible import Possible
from liquet.reading.english.answers import is_blank, yes_or_no
from liquet.reading.findings import Evidence, Finding, Reading, Status
from liquet.reading.layout.blocks import Block, BlockKind
from liquet.reading.layout.excerpt import Excerpt
from liquet.reading.parsing.cells import read_cell
from liquet.values.convention import Convention, UnreadableValue

_GAP = r"[\s>]+"  # a mail program wraps and marks the lines that it quotes
_LONGEST_ANSWER = 400
_NEXT_WORDS = re.compile(r"(?i)[\s>]*(?:[-–—:=]+\s*)?(?:(?:answer|reply|a) ?:\s*)?(.*)")
_NUMBERED = re.compile(
    r"(?im)^ *(?:(?:question|answer|re|ad|q|a)\.? ?|[#(])?(\d{1,3})(?:(?:[.):]| [-–—])\s+|\t|[.):](?=[a-z]))(\S.*)"
)
_MAY_ANSWER = "This may answer question"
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
                yield Block(BlockKind.FIELD, answer, question, group=-1, answers=fact.name)


def _asking(statement: str) -> re.Pattern[str]:
    return re.compile(rf'{_loosely(IS_IT_TRUE)}{_GAP}(["“]?{_loosely(statement)}["”]?)')


def numbered_lines(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    return ((line[1], line) for line in _NUMBERED.finditer(text))


def numbered_answers(
    dossier: Dossier, facts: Mapping[str, Fact], asked: Mapping[str, tuple[str, str]], convention: Convention
) -> Reading:
    """`asked` has a letter's facts and questions, by number. Only a person can tell that a "1." answers it."""
    found: dict[str, list[tuple[Evidence, Possible]]] = {}
    for document in dossier.documents:
        for number, line in numbered_lines(document.text):
            name, question = asked.get(number, ("", ""))
            is_ours = len(line[2]) > 8 and question.startswith(line[2][:20])
            if name in facts and not is_ours and not document.overlaps(Kind.QUOTED, *line.span()):
                quote = Evidence.at(document, line.start(1), min(line.end(), line.start() + _LONGEST_ANSWER))
                found.setdefault(number, []).append((quote, _answer(facts[name], line[2].strip(), convention)))
    findings = {}
    for number, lines in found.items():
        quotes, answers = zip(*lines, strict=True)
        likely = answers[0] if all(each == answers[0] for each in answers) else ()
        note = f"{_MAY_ANSWER} {number} of the letter."
        findings[asked[number][0]] = Finding(Status.UNCLEAR, evidence=quotes[:3], note=note, suggested=likely)
    return Reading(findings)


def is_numbered_answer(finding: Finding) -> bool:
    return (finding.note or "").startswith(_MAY_ANSWER)


def _answer(fact: Fact, words: str, convention: Convention) -> Possible:
    if fact.type == "boolean":
        return () if (answer := yes_or_no(words)) is None else (answer,)
    try:
        return read_cell(fact, words.rstrip("."), convention, fact.unit.name)
    except UnreadableValue:
        return ()
