"""Which words deny, and what they deny."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from liquet.reading.english.tokens import Token

_DENIAL = re.compile(
    r"(?i)(?:\b(?=[a-z])|(?=n't))"  # changes nothing but the speed
    r"(?:(?P<verb>n't\b|\b(?:not|never|cannot|no longer|yet to|still to|unable|fail(?:s|ed)? to|forg[oe]t(?:ten)? to"
    r"|neglected to|omitted to|refus(?:e[sd]?|ing)|declined|denied|rejected|ruled? out|decided against|ceased|stopped"
    r"|dropped|abandoned|scrapped|cancell?ed|revoked|withdrawn|veto(?:ed)?|skip(?:s|ped|ping)?|avoid(?:s|ed|ing)?|forbids?|forbidden|prohibit(?:s|ed)?|banned|absent"
    r"|missing|untrue|false|(?:came|come|comes) back (?:clean|clear|negative)|all (?:clear|negative|clean)"
    r"|(?:check|search|test)(?:e?s)? (?:was |were |is |are )?(?:clear|negative)"
    r"|dont|doesnt|didnt|isnt|arent|hasnt|havent|wont|wasnt)\b)"
    r"|\b(?P<noun>no|none|neither|nor|nothing|nobody|nowhere|without|w/o|nil|lack(?:s|ed|ing)?|absence of"
    r"|free (?:of|from)(?! charge)|clear of(?= any| all)|rather than|instead of|other than|except|excluding"
    r"|as opposed to|far from)\b)"
)
_IDIOM = re.compile(
    r"(?i)(?:not|no|n't|never|nothing|none)(?: \w+){0,2}? (?:(?:\w+er|more|less) than|exceed|over \d|above \d)"
    r"|not only|not just|no (?:doubt|problems?|trouble|questions?|exceptions?|charge|cost)\b|no[.:]? ?[#\d]|no\. [a-z]"
    r"|nothing (?:else|but|more|further)|without (?:exception|fail|delay|question|doubt)|not[- ]for[- ]profit"
)


@dataclass(frozen=True, slots=True)
class Denial:
    start: int
    end: int
    of_verb: bool  # "is not held" denies its subject too; "no fee" denies only what follows


def find_denials(text: str, start: int, end: int) -> list[Denial]:
    return [
        Denial(found.start(), found.end(), bool(found["verb"]))
        for found in _DENIAL.finditer(text, start, end)
        if not _IDIOM.match(text, found.start(), end) and not _means_number(text, found, start)
    ]


def reaches(denial: Denial, tokens: Sequence[Token], meant: Sequence[Token]) -> bool:
    """Whether it denies the words that are meant, among all the clause's words."""
    if denial.of_verb or any(token.start >= denial.end for token in meant):
        return True
    return not any(token.weight == 1 and token.start >= denial.end for token in tokens)


def _means_number(text: str, found: re.Match[str], start: int) -> bool:
    """As in "Order no." and "UN-No"."""
    if found[0].lower() != "no" or found.start() == start:
        return False
    return text[found.start() - 1] in "-_" or (text[found.end() :] == "." and len(text) < 40 and ":" not in text)
