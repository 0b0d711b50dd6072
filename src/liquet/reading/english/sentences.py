"""Sentences, and the clauses in them that can each be affirmed or denied."""

import re
from collections.abc import Iterator
from functools import lru_cache

from liquet.reading.english.tokens import AUXILIARIES, PRONOUNS, word_set

_ABBREVIATIONS = word_set(
    "mr mrs ms dr prof st inc ltd co corp ext tel ref reg approx ca cf vs max min est dept fig rev sq cu wt "
    "jan feb mar apr jun jul aug sep sept oct nov dec e.g i.e u.s u.k p.a"
)
_SENTENCE_END = re.compile(r"""[.!?](?<![.!?]{2})[.!?]*+["')\]]* (?=\S)""")
_LAST_WORD = re.compile(r"[\w.]*$")
_JOINT = re.compile(
    r"(?i)(?=[;,: (–—])(?:(?P<firm>; |(?-i:(?<=[\dA-Z%]) / (?=[a-z]{3}))"
    r"|: | [-–—]{1,2} (?![\d$£€])|(?<=[a-z])[–—](?=[a-z])"
    r"|,? (?<!nothing )(?=(?:but|although|though|whereas"
    r"|because|however|while|rather than|instead of|so(?! far| much| many| that| on\b))\b)|, (?=of (?:whom|which)\b))"
    r"|(?P<comma>, )|(?P<and> (?=and ))|(?P<soft> (?=not (?:an?|for|by) |with no |without |which "
    r"|since (?:we|it|the)\b))"
    r"|(?P<bracket> ?\((?=[^)]{0,80}\b(?:no|not|last|prior|previous|was|tb[acd]|net|excluding)\b)))"
)
_VERBS = "|".join(AUXILIARIES | PRONOUNS)
_PREDICATES = re.compile(rf"(?i)\b(?:{_VERBS}|no|not|never|\w{{3,}}ed)\b|n't|\d")
_HAS_VERB = re.compile(rf"(?i)\b(?:{_VERBS})\b|n't")
_DANGLES = re.compile(rf"(?i)(?:\b(?:{'|'.join(AUXILIARIES)}|not|never|and|but|that)|n't)$")
_ITEM = rf"(?!(?:{_VERBS}|no|not|and|but|so|with|which|by|in)\b)[\w'-]+(?: (?!(?:and|or|nor|{_VERBS})\b)[\w'-]+){{0,3}}"
_LIST_GOES_ON = re.compile(rf"(?i)(?:{_ITEM}, ){{0,6}}(?:{_ITEM},? (?:or|and|nor)|or) (?!(?:{_VERBS})\b)")
_DATE_GOES_ON = re.compile(r"(?:19|20)\d\d\b|(?:Inc|Ltd|LLC)\b")
_IN_AMOUNT = re.compile(r"(?i)(?:\bbetween(?: \S+){1,5}|hundred|thousand|million)$")
_REACH = 200  # characters looked at on either side of a joint


def sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _SENTENCE_END.finditer(text):
        last = _LAST_WORD.search(text, max(start, stop.start() - 12), stop.start())
        word, following = last[0] if last else "", text[stop.end()]
        numbered = word.lower() == "no" and stop.start() - start > 2 and (following.isdigit() or following.islower())
        shortened = word.lower() in _ABBREVIATIONS and not _HAS_VERB.match(text, stop.end())
        initial = len(word) == 1 and word.isupper() and not re.search(r"[a-z] $", text[: stop.start() - 1][-2:])
        if stop[0][0] != "." or not (numbered or shortened or initial):
            yield start, stop.end() - 1
            start = stop.end()
    if start < len(text):
        yield start, len(text)


def clauses(text: str, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """Each clause, and whether a firm break (a semicolon, "but") parts it from the one before."""
    firm, aside = True, False
    for joint in _JOINT.finditer(text, start, end):
        left = text[max(start, joint.start() - _REACH) : joint.start()]
        if aside and joint["comma"]:
            aside = False
        elif not joint["firm"] and _DANGLES.search(left[-12:]) and not (joint["and"] or _is_short_answer(left)):
            aside = bool(joint["comma"])  # "has not, so far, been"
        elif left.strip() and _parts(joint, left, text[joint.end() : min(end, joint.end() + _REACH)]):
            yield start, joint.start(), firm
            start, firm = joint.end(), bool(joint["firm"])
    if text[start:end].strip():
        yield start, end, firm


@lru_cache(maxsize=256)
def has_verb(text: str) -> bool:
    return _HAS_VERB.search(text) is not None


def _is_short_answer(left: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:it|they|there) \w+(?: not|n't)?", left))


def _parts(joint: re.Match[str], left: str, right: str) -> bool:
    if joint["comma"]:
        answered = re.fullmatch(r"(?i)yes|no|none", left)
        return bool(answered) or not (_DATE_GOES_ON.match(right) or _LIST_GOES_ON.match(right))
    if joint["and"]:
        # Two subjects share the verb that follows them, and with it its denial.
        said = left.rpartition(" that ")[2]
        return (
            bool(_PREDICATES.search(said)) and not _IN_AMOUNT.search(left[-60:]) and not right.startswith("and a half")
        )
    if joint["soft"]:
        return not right.startswith("without") or has_verb(right.partition(",")[0]) or "not" in left or "n't" in left
    return True
