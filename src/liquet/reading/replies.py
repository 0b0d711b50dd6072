"""A reply that repeats our questions. What we wrote in them is not the filer's word, so no reader is shown it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from liquet.documents.document import Document, Dossier
from liquet.logic.asking import INCOMPLETE, IS_IT_TRUE, UNSETTLED
from liquet.logic.rules import Schedule
from liquet.reading.combine import combine
from liquet.reading.english.answers import is_blank, yes_or_no
from liquet.reading.findings import Evidence, Finding, Reading, Status

_GAP = r"[\s>]+"  # a mail program wraps and marks the lines that it quotes
_LONGEST_ANSWER = 400
_NEXT_WORDS = re.compile(r"(?i)[\s>]*(?:[-–—:=]+\s*)?(?:(?:answer|reply|a) ?:\s*)?(.*)")
_NUMBERED = re.compile(r"(?im)^ *(?:(?:question|answer|re|ad|q|a)\.? ?)?(\d{1,3})(?:[.):\t]| [-–—])\s+(\S.*)")
_NOT_AN_ANSWER = re.compile(rf"(?i)\d+[.)]\s|yours\b|we could not read|{re.escape(IS_IT_TRUE)}")
_PLAIN = re.compile(
    r"(?i)(?:\S+|yes,? (?:it|that) is(?: true| correct)?|no,? (?:it|that) is(?: not|n['’]t)(?: true)?)\.?"
)
_NEGATIVE = re.compile(r"(?i)\b(?:no|not|never|none)\b|n['’]t\b")


def _loosely(words: str) -> str:
    return _GAP.join(re.sub("['’]", "['’]", re.escape(word)) for word in words.split())


_PREAMBLE = re.compile(
    f"{_loosely(INCOMPLETE)}|" + r"[\s>](?:(?!\n\n).){1,400}?".join(map(_loosely, UNSETTLED.split("{}"))), re.DOTALL
)


class Replies:
    def __init__(self, schedule: Schedule) -> None:
        self._asked = {
            name: re.compile(rf'{_loosely(IS_IT_TRUE)}{_GAP}(["“]?{_loosely(fact.statement)}["”]?)')
            for name, fact in schedule.facts.items()
            if fact.type == "boolean" and fact.statement
        }
        self._any = re.compile(_loosely(IS_IT_TRUE))

    def without_our_words(self, dossier: Dossier) -> Dossier:
        """Every other word stays where it was."""
        return replace(dossier, documents=tuple(map(self._blanked, dossier.documents)))

    def answers(self, dossier: Dossier) -> Reading:
        found: dict[str, list[Finding]] = {}
        for document in dossier.documents:
            for name, asked in self._questions(document.text):
                if finding := _answer(document, asked):
                    found.setdefault(name, []).append(finding)
        return Reading({name: combine(each) for name, each in found.items()})

    def _questions(self, text: str) -> Iterator[tuple[str, re.Match[str]]]:
        for opening in self._any.finditer(text):
            for name, pattern in self._asked.items():
                if asked := pattern.match(text, opening.start()):
                    yield name, asked

    def _blanked(self, document: Document) -> Document:
        text = document.text
        spans = [asked.span(1) for _, asked in self._questions(text)] + [e.span() for e in _PREAMBLE.finditer(text)]
        if not spans:
            return document
        letters = list(text)
        for start, end in spans:
            letters[start:end] = re.sub(r"[^\n>]", " ", text[start:end])
        return replace(document, text="".join(letters), text_sha256="")


def with_true_quotes(reading: Reading, dossier: Dossier) -> Reading:
    """A quote may run across words that were blanked."""
    texts = {each.name: each.text for each in dossier.documents}

    def true(each: Evidence) -> Evidence:
        return replace(each, quote=texts[each.source][each.start : each.end])

    findings = {name: replace(e, evidence=tuple(map(true, e.evidence))) for name, e in reading.findings.items()}
    flags = tuple(replace(each, evidence=each.evidence and true(each.evidence)) for each in reading.flags)
    return replace(reading, findings=findings, flags=flags)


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


def _answer(document: Document, asked: re.Match[str]) -> Finding | None:
    following = _NEXT_WORDS.match(document.text, asked.end(), asked.end() + _LONGEST_ANSWER)
    assert following
    words = following[1].strip()
    if is_blank(words) or _NOT_AN_ANSWER.match(words):
        return None
    evidence = (Evidence.at(document, asked.start(), following.start(1) + len(words)),)
    answer = yes_or_no(words) if _PLAIN.fullmatch(words) else None  # "Yes, but" may take it back
    may_agree = _NEGATIVE.search(asked[1]) and not re.search("(?i)true|false", words)  # "No" to "It is not sold"
    if answer is None or (may_agree and not answer):
        return Finding(
            Status.UNCLEAR,
            evidence=evidence,
            note="The answer to our question says more than yes or no, or could mean either.",
        )
    return Finding(Status.STATED, (answer,), evidence)
