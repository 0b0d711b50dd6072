"""What two ways to write one filer's name have in common. To share it proves nothing: they only may be one filer."""

import re
import unicodedata
from functools import lru_cache

# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "a", "œ": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "þ": "th"})
_SPELT_OUT_ACCENT = re.compile(r"(?<=[aou])e|(?<=a)a")  # "Mueller", "Aalborg"
_SHORTENED = {"and": "", "brothers": "bros", "international": "intl"}
_LEGAL_FORM = re.compile(
    r"(?<=.)(?:ltd|limited|plc|publiclimited|inc|incorporated|corp|corporation|co|company|llc|llp|limitedliability"
    r"|partnership|pty|proprietary|pvt|private|gmbh|ag|sa|sarl|srl|spa|bv|nv){1,4}$"
)


def without_punctuation(words: str) -> str:
    return "".join(filter(str.isalnum, words))


def has_a_legal_form(name: str) -> bool:
    last = without_punctuation(name.casefold().rpartition(" ")[2])
    return bool(_LEGAL_FORM.fullmatch(f" {last}", 1))


@lru_cache(maxsize=8192)
def core_of(name: str) -> str:
    """Spaces go first, so that "BirchCo" is like "Birch Co". To take a word out of another one only widens a total."""
    letters = without_punctuation(unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS))
    for word, short in _SHORTENED.items():
        letters = letters.replace(word, short)
    return _SPELT_OUT_ACCENT.sub("", _LEGAL_FORM.sub("", letters.removeprefix("the")))
