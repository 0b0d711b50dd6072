"""Text as the terms that are searched."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from liquet.archive.indexing.languages import stems

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]"
WORD = regex.compile(rf"(?V1){UNSPACED}+|[0-9]+(?:[.,][0-9]+)+|[[\p{{L}}\p{{N}}\p{{M}}]--{UNSPACED}]+")
_LATIN_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)+|\w+")
_BEYOND_LATIN = re.compile(r"[^\x00-\u02ff\u2000-\u20cf]")
_STARTS_UNSPACED = regex.compile(UNSPACED)
_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200d\u2060\ufeff]")
_LONGEST = 64
_SHORTEST_PART = 4
PART = "~"  # in front of a term that is only one end of a longer word
IN_TITLE = "^"  # in front of one that the title has


def words_of(text: str) -> list[str]:
    """In a script without spaces, each pair of letters stands for a word."""
    text = text.lower() if text.isascii() else unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold()
    if not _BEYOND_LATIN.search(text):
        return _LATIN_WORD.findall(text.replace("_", " "))  # the same words, several times sooner
    return [each for word in WORD.findall(text) for each in (_pairs(word) if is_unspaced(word) else (word,))]


def is_unspaced(word: str) -> bool:
    return word[0] > "\u0dff" and bool(_STARTS_UNSPACED.match(word))


def terms_of(words: Sequence[str], language: str) -> list[str]:
    return [each[:_LONGEST] if each.isascii() else _folded(each, language) for each in stems(words, language)]


def parts_of(term: str) -> Iterator[str]:
    """The words that a compound could start or end with. No dictionary is needed, since only real ones are asked."""
    if is_unspaced(term):
        yield from (PART + letter for letter in term if len(term) > 1)
    elif term.isalpha():
        for size in range(_SHORTEST_PART, min(len(term) - 2, 16)):
            yield PART + term[:size]
            yield PART + term[-size:]


def unaccented(word: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word)) or word


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(max(1, len(run) - 1))]


@lru_cache(100_000)
def _folded(stem: str, language: str) -> str:
    """In the North a ring or two dots make another letter. Elsewhere people leave accents out when they type."""
    if language in ("no", "da", "sv", "fi", "et") or is_unspaced(stem):
        return stem[:_LONGEST]
    return unaccented(stem)[:_LONGEST]
