"""Text without what a faithful quotation may change: its case, punctuation, spacing and hyphens."""

import re
import unicodedata

import regex

from liquet.archive.indexing.terms import UNSPACED

STOP = "."  # a token for the end of a sentence or a main clause, which is no part of the text
_FORMS = {"−": "-", "’": "'", "ʼ": "'", "⁄": "/", "ς": "σ"} | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
_NUMBER = r"(?:(?<![^\s(\[=:$£€])[-–+](?=[$£€]?\.?\d)[$£€]?)?(?:(?<![^\s(\-$£€])\.)?\d+(?:[.,/:]\d+)*"


def _token(letter: str, currency: str) -> str:
    return (
        rf"(?:non[-‐‑]\s?)?{letter}+(?:(?<=n)'t\b)?|{_NUMBER}|[{currency}%‰±≤≥≠≈°×÷]|[<>=](?= ?-?\d)|(?<=\w)\+"
        r"|[.!?](?=['\"”)\]]*(?:\s|$))|[。।；]|;(?! *(?:but|not|except)\b)"
    )


_TOKEN = regex.compile(f"(?V1){UNSPACED}|" + _token(rf"[[\p{{L}}\p{{M}}\p{{Nl}}]--{UNSPACED}]", r"\p{Sc}"))
# The same tokens, several times sooner, in text that has nothing beyond Latin.
_LATIN_TOKEN = re.compile(r"(?=\S)(?:" + _token("[a-zA-ZÀ-ÖØ-öø-ɏ]", "$¢-¥€") + ")")
_BEYOND_LATIN = re.compile(r"[^\t\n\r -~¡-ɏ‐-‧€]")
_JOINERS = {"'": "", "‐": "", "‑": "", "–": "-"} | dict.fromkeys("!?。।;", STOP)
_NEGATIONS = frozenset(
    """not no never none nor neither nothing nobody nowhere without cannot cant dont doesnt didnt isnt arent wasnt
    werent wont wouldnt shouldnt couldnt mustnt hasnt havent hadnt shant neednt ikke ikkje aldri ingen inte aldrig nicht
    kein keine keinen keiner nie niet geen ne pas jamais non nunca não не нет ни नहीं न मत बिना 不 没 未 无 非
    نہیں لا""".split()  # noqa: SIM905
)
_NEGATING = frozenset(("un", "in", "im", "il", "ir", "dis", "non", "nt", "less"))


def spaced(text: str) -> str:
    """Its tokens, with a space between. A number ends in a mark, so that 10-15 is not 1015."""
    plain = text.lower() if text.isascii() else _replaced(unicodedata.normalize("NFKC", text).casefold(), _FORMS)
    tokens = (_TOKEN if _BEYOND_LATIN.search(plain) else _LATIN_TOKEN).findall(plain)
    joined = _replaced(re.sub(r"non-\s?", "non", " ".join(tokens)), _JOINERS)
    return re.sub(r"\d(?= |$)", r"\g<0>#", joined)


def _replaced(text: str, signs: dict[str, str]) -> str:
    """`str.translate` is slower."""
    for old, new in signs.items():
        text = text.replace(old, new)
    return text


def tokens_of(text: str) -> list[str]:
    return [each for each in spaced(text).split() if each != STOP]


def letters_of(spaced_text: str) -> str:
    return "".join([each for each in spaced_text.split() if each != STOP])


def negations_in(tokens: list[str], *, attached: bool = False) -> int:
    """`attached` is for part of a word, as in [un]lawful."""
    return sum(each in _NEGATIONS or (attached and each in _NEGATING) for each in tokens)


def count_words(text: str) -> float:
    """In a script without spaces, a word is about one and a half signs, or four letters."""
    signs = len(regex.findall(r"[\p{Han}\p{Hiragana}\p{Katakana}]", text))
    letters = len(regex.findall(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]", text))
    rest = regex.sub(rf"(?V1)[{UNSPACED}--\p{{Hangul}}]|[—–]", " ", text).split()
    return signs / 1.5 + letters / 4 + sum(any(map(str.isalnum, each)) for each in rest)
