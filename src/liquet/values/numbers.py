"""Numbers in figures and in words."""

import re
import unicodedata
from fractions import Fraction

from liquet.values.convention import Convention, UnreadableValue

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {"nil": 0, "nought": 0}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_MULTIPLES = {"dozen": 12, "hundred": 100}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}

_DIGIT = "|".join([*_SMALL.split()[:10], "nought"])
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_DIGIT}))?|{'|'.join(_SMALL.split()[::-1])}|nil|nought)\b"
_BELOW_1000 = rf"(?:(?:{_BELOW_100}|a) (?:hundred\b(?: (?:and )?{_BELOW_100})?|dozen\b)|{_BELOW_100})"
_SCALE = "|".join(SCALES)
_WHOLE = rf"(?:(?:{_BELOW_1000}|a) (?:{_SCALE})\b(?:,? (?:and )?(?={_BELOW_100}))?){{1,4}}{_BELOW_1000}?|{_BELOW_1000}"
_PART = rf"(?:a|an|{_DIGIT})[ -](?:{'|'.join(_PARTS)})s?\b"
_VULGAR = "[¼½¾⅓⅔⅛⅜⅝⅞]"

IN_WORDS = (
    rf"(?:half(?: of)? an?\b(?: dozen)?|{_PART} of (?:an?|one)\b|(?:a|one)[ -](?:half|quarter)\b"
    rf"|(?:{_WHOLE})(?:[ -]and[ -]{_PART}| point(?: (?:{_DIGIT})\b){{1,6}})?)"
)
OPENS_A_NUMBER = "|".join([r"an?\b", "hal", *sorted({word[:3] for word in _WORDS})])  # in words
IN_FIGURES = (
    rf"(?:(?:\d{{1,6}} ?)?{_VULGAR}|(?:\d{{1,6}} )?[1-7]/[2-8](?![\d/])"
    r"|(?:[1-9]\d{0,2}(?:[ '’]\d{3}(?!\d)){1,8}|\d{1,30}|(?=\.\d))(?:[.,]\d{1,30}){0,9}"
    r"(?:[eE][-+]?\d\d?\b| ?[x×] ?10(?:\^[-+]?\d\d?\b|[⁻⁺]?[⁰¹²³⁴-⁹]{1,2}))?)"
)

_LOWERED = str.maketrans("⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "-+0123456789")
_EXPONENT = re.compile(r"(.+?)(?:[eE]| ?[x×] ?10\^)([-+]?\d+)")
_MIXED = re.compile(rf"(?:(\d+) ?)??(\d/\d|{_VULGAR})")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:[.,]\d{3})+|(?:,\d\d)+,\d{3})")  # the second as in India


def lowered(words: str) -> str:
    """A pattern that ignores case takes ı, İ and ſ for i and s, which `lower` alone does not."""
    return words.replace("İ", "i").lower().replace("ı", "i").replace("ſ", "s")


def number(written: str, convention: Convention) -> Fraction:
    """The value of a match of IN_FIGURES or IN_WORDS."""
    if written[0].isalpha():
        return _from_words(lowered(written).replace("-", " ").replace(",", ""))
    if mixed := _MIXED.fullmatch(written):
        return int(mixed[1] or 0) + Fraction(unicodedata.normalize("NFKC", mixed[2]).replace("⁄", "/"))
    if scientific := _EXPONENT.fullmatch(re.sub("(?<=10)(?=[⁻⁺⁰¹²³⁴-⁹])", "^", written).translate(_LOWERED)):
        return number(scientific[1].replace(",", "."), Convention(decimal=".")) * Fraction(10) ** int(scientific[2])
    return _from_figures(written, convention)


def _from_figures(written: str, convention: Convention) -> Fraction:
    digits = re.sub("[ '’]", "", written)
    marks = re.findall("[.,]", digits)
    if not marks:
        return Fraction(digits)
    if len(set(marks)) == 1 and digits == written and _GROUPED.fullmatch(digits):
        if len(marks) == 1 and convention.decimal is None:
            thousands, decimals = ("en-GB", "de-DE") if marks == [","] else ("de-DE", "en-GB")
            raise UnreadableValue(
                f'"{written}" could be {digits.replace(marks[0], "")} (--locale {thousands}) '
                f"or {float(digits.replace(',', '.')):g} (--locale {decimals})"
            )
        if len(marks) > 1 or marks[0] != convention.decimal:
            return Fraction(digits.replace(marks[0], ""))
    whole, _, decimals = digits.rpartition(marks[-1])
    if len(marks) > 1 and (marks[-1] in whole or not _GROUPED.fullmatch(whole)):
        raise UnreadableValue(f'"{written}" is not a number')
    return Fraction(f"{re.sub('[.,]', '', whole) or 0}.{decimals}")


def _from_words(written: str) -> Fraction:
    if written.startswith("half"):
        return Fraction(6) if written.endswith("dozen") else Fraction(1, 2)
    if part := re.search(rf"(\w+) ({'|'.join(_PARTS)})s?\b", written):
        return _from_words(written[: part.start()]) + Fraction(_WORDS.get(part[1], 1), _PARTS[part[2]])
    whole, _, decimals = written.partition(" point ")
    total = group = 0
    for word in whole.split():
        if word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        elif word in _MULTIPLES:
            group = (group or 1) * _MULTIPLES[word]
        else:
            group += _WORDS.get(word, 0)
    return Fraction(f"{total + group}.{''.join(str(_WORDS[word]) for word in decimals.split()) or 0}")
