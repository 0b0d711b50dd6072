"""Whether an answer's quotations are in the archive, and its citations lead anywhere."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import Literal, NotRequired, TypedDict

from liquet.archive.quoting.answer import Quotation, read_answer
from liquet.archive.quoting.corpus import Corpus, Text
from liquet.archive.quoting.marks import MARKS
from liquet.archive.quoting.matching import patterns_of, pieces_of, spans_in
from liquet.archive.quoting.nearest import Nearest, nearest
from liquet.archive.quoting.pinpoints import Pinpoint, pinpoints_of
from liquet.archive.quoting.tokens import count_words
from liquet.archive.snapshot import Snapshot
from liquet.errors import LiquetError

LONGEST_ANSWER = 1_000_000  # characters
MOST_MARKS = 20_000
BROKEN = ("no_such_document", "no_such_anchor")
_MOST_PLACES = 10
_MOST_NAMED = 50


class QuotationCheck(TypedDict):
    text: str
    status: Literal["verified", "misattributed", "summary_as_quote", "not_in_archive"]
    found_in: list[str]  # documents
    at: NotRequired[list[str]]  # citations, where the words are a source's own
    cited: NotRequired[list[str]]
    note: NotRequired[str]
    nearest: NotRequired[Nearest]
    restricted: NotRequired[bool]  # if it names or shows a document that is


class CitationCheck(TypedDict):
    target: str
    status: str
    leads_to: NotRequired[str]
    note: NotRequired[str]


class Verification(TypedDict):
    ok: bool
    quotations: list[QuotationCheck]
    citations: list[CitationCheck]
    too_short: NotRequired[list[str]]  # to count as quotations, unless one is attributed and false
    unchecked: NotRequired[list[str]]  # those of them that are neither confirmed nor reported as false


class Verifier:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(self.snapshot, (each for each in self.snapshot.profiles.values() if not each.withdrawn))

    def verify(self, answer: str) -> Verification:
        if len(answer) > LONGEST_ANSWER:
            raise LiquetError(f"The answer is longer than the limit of {LONGEST_ANSWER:,} characters.")
        if len(MARKS.findall(answer)) > MOST_MARKS:
            raise LiquetError(f"The answer has more than the limit of {MOST_MARKS:,} quotation marks and apostrophes.")
        read = read_answer(answer, lambda citation: self.snapshot.cited(citation).is_known)
        corpus_of = cache(lambda name: Corpus(self.snapshot, [self.snapshot.profiles[name]]))
        missing = [each for each in read.short if not self._is_in_cited(each, corpus_of)]
        claimed = {(e.text, *e.citations): e for e in missing if e.is_attributed and self._has_a_source(e)}
        quotations = list(map(self._quotation, (*read.quotations, *claimed.values())))
        citations = list(map(self._citation, read.citations))
        is_true = all(each["status"] == "verified" for each in quotations)
        ok = is_true and not any(each["status"] in BROKEN for each in citations)
        checked = Verification(ok=ok, quotations=quotations, citations=citations)
        if read.short:
            checked["too_short"] = _named(read.short)
        if unchecked := [each for each in missing if (each.text, *each.citations) not in claimed]:
            checked["unchecked"] = _named(unchecked)
        return checked

    def _cited(self, quotation: Quotation) -> list[str]:
        return list(
            dict.fromkeys(profile.id for each in quotation.citations if (profile := self.snapshot.cited(each).profile))
        )

    def _has_a_source(self, quotation: Quotation) -> bool:
        if self._cited(quotation):
            return True
        lacking = self._lacking(quotation)
        documents = {text.profile.id for text, _ in self._places(quotation.text, [])} if lacking else set()
        return any(each.rules_out(documents) for each in lacking)

    def _lacking(self, quotation: Quotation) -> list[Pinpoint]:
        """The provisions that it is credited to, and that do not have its words."""
        return [each for each in pinpoints_of(quotation, self.snapshot) if not each.has(quotation.text)]

    def _is_in_cited(self, quotation: Quotation, corpus_of: Callable[[str], Corpus]) -> bool:
        """A few words are somewhere in any archive, so only what is cited for them counts."""
        if pinpoints := list(pinpoints_of(quotation, self.snapshot)):
            if all(each.has(quotation.text) for each in pinpoints):
                return True
            if quotation.is_attributed:
                return False
        return any(
            text.kind != "summary" and spans_in(text, pattern)
            for name in self._cited(quotation)
            for pattern in patterns_of(quotation.text)
            for text in corpus_of(name).with_letters(pattern.longest)
        )

    def _citation(self, target: str) -> CitationCheck:
        found = self.snapshot.cited(target)
        check = CitationCheck(target=target, status=found.status)
        if found.profile and found.status not in BROKEN and found.citation != target:
            check["leads_to"] = found.citation
        if found.among:
            check["note"] = found.ambiguity
        elif found.profile and found.profile.withdrawn:
            check["note"] = f"It was withdrawn: {found.profile.withdrawn}"
        elif found.profile and found.profile.tier == "B":
            check["note"] = "This is the archive's summary, and not the source's words."
        return check

    def _quotation(self, quotation: Quotation) -> QuotationCheck:
        cited = self._cited(quotation)
        places = list(islice(self._places(quotation.text, cited), 3 * _MOST_PLACES))
        true = [(text, anchors) for text, anchors in places if text.kind != "summary"]
        is_placed = not cited or any(text.profile.id in cited or text.kind == "title" for text, _ in true)
        is_summary = any(text.profile.id in cited or not true for text, _ in places) and not (true and is_placed)
        shown = (places if is_summary else true)[:_MOST_PLACES]
        check = QuotationCheck(
            text=quotation.text,
            status="summary_as_quote"
            if is_summary
            else "not_in_archive"
            if not true
            else "verified"
            if is_placed
            else "misattributed",
            found_in=list(dict.fromkeys(text.profile.id for text, _ in shown)),
        )
        if at := [f"{text.profile.id}#{each}" for text, anchors in shown if text.kind == "source" for each in anchors]:
            check["at"] = list(dict.fromkeys(at))[:_MOST_PLACES]
        if quotation.citations:
            check["cited"] = quotation.citations
        led_to = {self.snapshot.cited(each).citation for each in quotation.citations}
        if check["status"] == "verified" and at and led_to and led_to.isdisjoint(at):
            check["note"] = "The words are in another paragraph than the one that is cited."
        if check["status"] == "verified" and all(text.kind == "source" for text, _ in true):
            self._check_provisions(check, quotation, true)
        if not places:
            self._explain(check, cited)
        near = check["nearest"]["citation"].rpartition("#")[0] if "nearest" in check else ""
        if not self.snapshot.restricted.keys().isdisjoint([*check["found_in"], near]):
            check["restricted"] = True
        return check

    def _check_provisions(
        self, check: QuotationCheck, quotation: Quotation, places: list[tuple[Text, list[str]]]
    ) -> None:
        documents, (text, anchors) = {text.profile.id for text, _ in places}, places[0]
        if wrong := next((each for each in self._lacking(quotation) if each.rules_out(documents)), None):
            check["status"], check["note"] = "misattributed", wrong.say_elsewhere(text.profile.id, anchors)

    def _explain(self, check: QuotationCheck, cited: list[str]) -> None:
        quotation, pieces = check["text"], pieces_of(check["text"])
        if "[" in quotation or pieces != [quotation]:
            if any(self._places(quotation, cited, fairly=False)):
                check["note"] = "What it leaves out or puts in changes what it says, as with a negation or a number."
            elif missing := next((each for each in pieces[:20] if not any(self._places(each, cited))), None):
                quotation = missing if count_words(missing) >= 4 else quotation
            elif pieces:
                check["note"] = "Each part is in the archive, but not in one document in this order."
        if like := nearest(self.snapshot, quotation, [e for e in cited if not self.snapshot.profiles[e].withdrawn]):
            check["nearest"] = like

    def _places(self, quotation: str, cited: list[str], *, fairly: bool = True) -> Iterator[tuple[Text, list[str]]]:
        """In the cited documents first."""
        seen = set[int]()
        for pattern in patterns_of(quotation):
            for text in sorted(
                self.corpus.with_letters(pattern.longest), key=lambda each: each.profile.id not in cited
            ):
                if id(text) not in seen and (spans := spans_in(text, pattern, fairly=fairly)):
                    seen.add(id(text))
                    yield text, list(dict.fromkeys(each for span in spans for each in text.anchors_between(*span)))


def _named(quotations: list[Quotation]) -> list[str]:
    return list(dict.fromkeys(each.text for each in quotations))[:_MOST_NAMED]
