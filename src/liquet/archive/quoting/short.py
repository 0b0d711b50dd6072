"""Whether a few words in quotation marks are given as a source's own, and not as a term, a title or a translation."""

import re

from liquet.archive.quoting.tokens import count_words
from liquet.values.numbers import IN_WORDS

_LEAST_WORDS = 3  # unless one is a number
_NUMBER = re.compile(rf"(?i)\d|\b(?:{IN_WORDS})\s")
_SAYS = re.compile(
    r"(?i)\b(?:says?|said|states?|stated|reads?|writes?|wrote|provides?|requires?|declares?|declared)(?: that)?[:,]? *$"
)
_ONLY_NAMED = re.compile(
    r"(?i)(?:\b(?:so-called|might (?:call|say)|known as|(?:en)?titled|nicknamed|i\.e\.|meaning|literally|the term)"
    r"|(?:\bnot|n['’]t|\bnever|\bnowhere) (?:\w+ ){0,2}(?:say|state|use|mention|call|describe|contain)[^.,;:]{0,40}"
    r"|[\"”] ?\(|\b(?:you|your question) \w+(?: \w+){0,2})[:,]? *$"
)
_SMALL_IN_A_TITLE = re.compile(r"\b(?:\w{1,3}|from|with|into|upon|over|through)\b")


def is_attributed(words: str, before: str, *, is_cited_directly: bool) -> bool:
    """`before` is the text that leads up to them."""
    is_enough = count_words(words) >= _LEAST_WORDS or _NUMBER.search(words)
    is_introduced = is_cited_directly or _SAYS.search(before)
    return bool(is_enough and is_introduced and not _is_title(words) and not _ONLY_NAMED.search(before))


def _is_title(words: str) -> bool:
    initials = [each[0] for each in _SMALL_IN_A_TITLE.sub("", words).split() if each[0].isalpha()]
    return len(initials) > 1 and all(map(str.isupper, initials)) and not words.isupper()
