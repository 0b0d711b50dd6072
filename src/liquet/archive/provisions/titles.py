"""The titles of an archive's laws in a question. Each is one name, whatever small words and numbers it has."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from liquet.archive.indexing.languages import ENGLISH, stop_words_among
from liquet.archive.indexing.terms import words_of
from liquet.archive.provisions.citations import Citation, citations_of
from liquet.archive.provisions.names import ENDS_AS_A_LAW, Name, name_of

ASKING = frozenset(
    words_of(
        "say says said mean means meaning show quote read explain give find get text wording words please see full "
        "provide provides state states require requires cover covers apply applies summarise summarize tell per "
        "exception exceptions exemption exemptions definition definitions pursuant according cite open look"
    )
)
_WORD = re.compile(r"[^\W_]+")
_MASK = re.compile(r"Titled(\d+)x Act")  # which the grammar of citations takes for a name
_FOLLOWS_A_NUMBER = re.compile(r"[\d)][A-Z]{0,3},? of (?:the )?$")
_YEAR = re.compile(r"(?:19|20)\d\d")


class Masked(NamedTuple):
    text: str
    titles: list[str]  # as the question has them

    def restored(self, text: str) -> str:
        return _MASK.sub(lambda mask: self.titles[int(mask[1])], text) if self.titles else text

    def name(self, guessed: Name) -> Name:
        """A word before a title makes it another law, as in "Fishing Wharves Act", unless that word only asks."""
        if not (self.titles and (mask := _MASK.search(guessed.written))):
            return guessed
        before = words_of(guessed.written[: mask.start()])
        only_asks = set(before) <= stop_words_among(before, ENGLISH) | ASKING
        return name_of(self.restored(guessed.written[mask.start() * only_asks :]))

    def citation(self, cited: Citation) -> Citation:
        return replace(cited, written=self.restored(cited.written), law=cited.law and self.name(cited.law))


class Titles:
    def __init__(self, titles: Iterable[str]) -> None:
        self._by_words = {tuple(_WORD.findall(each.casefold())): each for each in titles}
        self._sizes = sorted({len(each) for each in self._by_words if each[1:]}, reverse=True)
        self._openings = {each[:2] for each in self._by_words}

    def masked(self, text: str) -> Masked:
        places = [] if _MASK.search(text) else list(_WORD.finditer(text))
        words, pieces, titles, done = tuple(each[0].casefold() for each in places), [], list[str](), 0
        for at, first in enumerate(places):
            if first.start() < done or words[at : at + 2] not in self._openings:
                continue
            runs = (words[at : at + size] for size in self._sizes)
            if not (run := next((each for each in runs if each in self._by_words), None)):
                continue
            start, end = first.start(), places[at + len(run) - 1].end()
            end += text.startswith(")", end) and self._by_words[run].endswith(")")
            if _names_a_law(self._by_words[run], text[:start], text[start:end]):
                pieces += [text[done:start], f"Titled{len(titles)}x Act"]
                titles.append(text[start:end])
                done = end
        return Masked("".join([*pieces, text[done:]]), titles)


def _names_a_law(title: str, before: str, written: str) -> bool:
    """A title may also be a topic, such as "General rules", or a citation, such as "Section 477: Small companies"."""
    cited = [each for each in citations_of(title) if not (each.labels and _YEAR.fullmatch(each.labels[0]))]
    is_formal = ENDS_AS_A_LAW.search(written)
    if any(not is_formal or each.law or each.end == len(title) or ": " in title for each in cited):
        return False
    return bool(is_formal or _FOLLOWS_A_NUMBER.search(before[-20:]))
