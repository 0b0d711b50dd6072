"""Whether words in brackets change what a quotation claims.

They may stand for a pronoun, change a word's form, shorten a phrase or explain one. They may not change a number, a
limit, a modal or a name, nor put one word of substance for another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from liquet.archive.indexing.languages import stop_words_among
from liquet.archive.quoting.corpus import Text
from liquet.values.convention import UNKNOWN
from liquet.values.numbers import IN_WORDS, SCALES, number

_MODALS = {word: word for word in ("shall", "must", "may", "might", "should", "ought", "need")}
_MODALS |= {"will": "will", "would": "will", "can": "can", "could": "can"}
_LIMITS = frozenset(
    """least most more less fewer fewest only exactly approximately nearly almost minimum maximum exceeding always
    sometimes usually often rarely seldom all every each any some many few several both either""".split()  # noqa: SIM905
)
# These matter where they are taken out or exchanged, and in a gloss only beside a number.
_RELATIONS = frozenset(
    "over under above below before after within until since about up or if unless except".split()  # noqa: SIM905
)
_COUNTING = re.compile(
    rf"\S*#|[^\w\s]|(?:{IN_WORDS})|{'|'.join(SCALES)}|hundred|dozen|half|quarter|once|twice|double|first|second|third"
    r"|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie|hundred)th"
)
_EXPLAINS = re.compile(r"(?:that is|i e|ie|namely|meaning|viz|sic|the|his|her|its|their|this|these|those)\b")
_ENDING = re.compile(r"(?<=..)(?:ies|ied|ing|es|ed|s|e|y|d)$")
_NEAR = 3  # words


@dataclass(frozen=True, slots=True)
class Insertion:
    text: Text
    put: Sequence[str]
    names: frozenset[str]  # those of its words that have a capital
    first: int  # the tokens of the text that it stands for
    last: int

    def replaces_fairly(self) -> bool:
        put, taken = self.put, self.text.tokens[self.first : self.last]
        if not taken:
            return self._glosses_fairly()
        new, lost = self._unmatched(put, taken), self._unmatched(taken, put)
        is_swap = new and lost and not self._may_be_one_verb(new, lost)
        return sorted(_assertions(put)) == sorted(_assertions(taken)) and not is_swap and self._has_known_names()

    def sums_up_fairly(self, skipped: Sequence[str]) -> bool:
        """Beside an ellipsis. That must not leave out a bare limit or modal."""
        is_bare = not self._substance(skipped) and any(each in _LIMITS or each in _MODALS for each in skipped)
        if is_bare:
            return set(_assertions(self.put)) == set(_assertions(skipped))
        is_taken_from_there = set(_assertions(self.put)) <= set(_assertions(skipped))
        return (is_taken_from_there or self._glosses_fairly()) and self._has_known_names()

    def borders_fairly(self, beyond: Sequence[str]) -> bool:
        """At an end, it may or may not stand for the words `beyond` it, the last of which is the nearest."""
        if (assertions := set(_assertions(self.put))) and (true := set(_assertions(beyond))) and not self._explains:
            return assertions <= true
        if self.names.intersection(self._unmatched(self.put, beyond)) and beyond and not self._explains:
            return not self._substance(beyond[-1:]) and self._has_known_names()
        return self._glosses_fairly()

    @property
    def _explains(self) -> bool:
        return bool(_EXPLAINS.match(" ".join(self.put)))

    def _glosses_fairly(self) -> bool:
        put, tokens = list(self.put), self.text.tokens
        is_between_sentences = self.text.starts_sentence(self.first)
        before = tokens[max(0, self.first - _NEAR) : self.first]
        after = [] if is_between_sentences else tokens[self.last : self.last + _NEAR]
        if any(map(_counts, put)):
            repeats_unit = any(map(_counts, before[-2:-1])) and before[-1] in put
            if not is_between_sentences and (repeats_unit or any(map(_counts, (*before[-1:], *after[:1])))):
                return set(_assertions(put)) <= {*_assertions(before), *_assertions(after)} or self._is_a_footnote(
                    before, after
                )
            following = [*put, *after][1 + max(at for at, each in enumerate(put) if _counts(each)) :][:1]
            is_amount = self._substance(following) or any(each in _LIMITS | _RELATIONS for each in before[-1:])
            if is_amount and not self._explains and not self._is_a_footnote(before, after):
                return False
        firm = {each for each in put if each in _LIMITS or each in _MODALS}
        is_by_a_number = any(map(_counts, after[:1])) and bool(firm or _RELATIONS.intersection(put))
        return not is_by_a_number and (not firm or self._explains)

    def _is_a_footnote(self, before: Sequence[str], after: Sequence[str]) -> bool:
        """As [3] is after a word, where no amount could stand."""
        is_mark = len(self.put) == 1 and self.put[0].endswith("#") and bool(self._substance(before[-1:]))
        return is_mark and not any(
            _counts(each) or (each.endswith("s") and self._substance([each])) for each in after[:1]
        )

    def _has_known_names(self) -> bool:
        profile = self.text.profile
        credited = " ".join([profile.title, *(each[0] for each in profile.authors)]).casefold()
        names = (_stem(each) for each in self._substance(list(self.names)))
        return all(each in self.text.letters or each in credited for each in names)

    def _may_be_one_verb(self, new: Sequence[str], lost: Sequence[str]) -> bool:
        """As "gave" and "gives" are."""
        is_unit = any(map(_counts, self.text.tokens[max(0, self.first - 1) : self.first]))
        is_short = len(new) == len(lost) == 1 and max(len(new[0]), len(lost[0])) <= 6
        return is_short and new[0][0] == lost[0][0] and not (is_unit or self.names)

    def _unmatched(self, words: Sequence[str], others: Sequence[str]) -> list[str]:
        stems = set(map(_stem, others))
        return [each for each in self._substance(words) if _stem(each) not in stems]

    def _substance(self, words: Sequence[str]) -> list[str]:
        small = stop_words_among(list(words), self.text.profile.language)
        return [each for each in words if each and each not in small and not any(_assertions([each]))]


def _assertions(words: Sequence[str]) -> Iterator[str]:
    for is_number, run in groupby(words, _counts):
        if is_number:
            written = " ".join(run).replace("#", "").replace(",", "")
            yield str(number(written, UNKNOWN)) if re.fullmatch(IN_WORDS, written) else written
        else:
            yield from (_MODALS.get(each, each) for each in run if each in _MODALS or each in _LIMITS | _RELATIONS)


def _counts(word: str) -> bool:
    return bool(_COUNTING.fullmatch(word))


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word))
