"""The members of a set that a passage names, and whether those of several passages are all of them."""

import re
from collections.abc import Sequence

from liquet.logic.facts import Fact
from liquet.reading.english.answers import yes_or_no
from liquet.reading.english.sentences import has_verb
from liquet.reading.english.word_classes import is_negator
from liquet.reading.parsing.cells import plain_words
from liquet.reading.parsing.identifiers import Identifier, find_identifiers
from liquet.reading.passages import Passage
from liquet.reading.phrases import Match

_NOT_ALL = re.compile(
    r"(?i)\b(?:includ(?:es?|ing)|among(?:st)?|such as|etc|others?|partial|incomplete|main|mainly|principal|chief|mostly"
    r"|proprietary|trade secret|confidential|undisclosed|withheld|the rest|remainder|remaining|balance|so far|at least"
    r"|one of|some of|to follow|tb[acd]|not (?:a |the )?(?:complete|full|exhaustive|disclosed)|more to come|e\.g)\b"
)
_WITHHELD = re.compile(r"(?i)\b(?:proprietary|secret|confidential|undisclosed|withheld)\b")
_THERE = (
    r"(?:present|detected|contained|used|included|added|found|applie[sd]|applicable|apply|in it|part of|an? \w+ of)"
)
_ABSENT = re.compile(
    rf"(?i)(?:\b(?:not|never|none|no longer)|n't)(?: \w+){{0,2}}? {_THERE}|\b(?:absent|removed|excluded)\b"
    rf"|\b(?:is|are|does|do)(?: not|n't)\W*$"
)
_NO_OTHERS = re.compile(r"(?i)\b(?:no|nothing|not any|without) (?:other|else|further)\w*")
_ALL = re.compile(
    r"(?i)\b(?:only|whole|entire\w*|complete|full|sole\w*|just|consists?|made (?:up )?(?:of|from)|pure"
    r"|nothing (?:else|but))\b"
)
_BETWEEN_ITEMS = re.compile(r",? (?:and|plus|&|\+) |[,;] ")
_A_NAME = re.compile(r"(?!(?:no|not|that|all|both|each|in|at|as|by|for|with|see)\b)[^\W\d][\w'-]+(?: [\w'-]+){0,2}")
_ABOUT_IT = 0.45  # the least weight of a fact's words that shows a passage to be about it


def members_in(fact: Fact, passage: Passage) -> list[Identifier]:
    """Without those that it says are absent."""
    found = []
    for each in passage.identifiers(fact):
        clause = passage.clause_at(each.start)
        denials = (token for token in clause.tokens if is_negator(token) and token.start < each.start)
        denied = any(not _NO_OTHERS.match(passage.text, token.start) for token in denials)
        if not (
            denied or _ABSENT.search(passage.text, each.end, clause.end) or passage.text.startswith("-free", each.end)
        ):
            found.append(each)
    return found


def members_in_label(fact: Fact, passage: Passage) -> list[Identifier]:
    """As in a table whose rows are the members, each with its share."""
    column = passage.column.text  # a "no" under "Flammable?" does not take the member out
    answered_no = yes_or_no(passage.text) is False and (not column or bool(re.search(_THERE, column, re.I)))
    if (
        answered_no
        or _ABSENT.match(passage.text)
        or re.fullmatch(r"0 ?%?|", passage.text)
        or any(map(is_negator, passage.label.tokens))
    ):
        return []
    return (
        find_identifiers(fact, f"{passage.label.text} | {passage.text}")
        if find_identifiers(fact, passage.label.text)
        else []
    )


def may_be_partial(fact: Fact, listed: Sequence[Passage]) -> bool:
    first = listed[0]
    target = first.prepared.vocabulary.of[fact]
    every = (each for source in dict.fromkeys(one.source for one in listed) for each in first.prepared.every(source))
    beside = filter(None, map(listed[-1].beside, range(-11, 12))) if listed[-1].source.is_long else ()
    return (
        is_partial_nearby(fact, listed, is_a_list=len({each.block for each in listed}) > 1)
        or _says_not_all(first.heading.text)
        or any(_WITHHELD.search(each.text) for each in beside)
        or any(
            each.named in (None, fact) and Match(target, each.label, *each.clauses).mass >= _ABOUT_IT
            for each in every
            if _is_not_all(each)
        )
    )


def is_partial_nearby(fact: Fact, listed: Sequence[Passage], *, is_a_list: bool) -> bool:
    """By their own words, the next sentence's, or those of their list or table."""
    groups = [each for one in {(e.source, e.block.group): e for e in listed}.values() for each in one.group()]
    following = (each for one in listed if (each := one.beside(1)) and not each.sentence.opens)
    return (
        any(map(_is_not_all, (*listed, *following, *(groups if is_a_list else ()))))
        or any(_names_a_stranger(fact, each) for each in listed)
        or _has_a_row_without_one(groups, listed)
    )


def _is_not_all(passage: Passage) -> bool:
    return _says_not_all(f"{passage.label.text} {passage.text}")


def _says_not_all(words: str) -> bool:
    return bool(_NOT_ALL.search(words) and _NOT_ALL.search(_NO_OTHERS.sub("", words)))


def may_have_other_choices(fact: Fact, members: frozenset[str], listed: Sequence[Passage]) -> bool:
    """Whether more stands under its label than was read, or a passage that no other fact labels names another."""
    if not fact.choices:
        return False
    others = [f" {plain_words(e)} " for key, own in fact.choices.items() if key not in members for e in (key, *own)]
    items = {(each.source, each.heading.text) for each in listed if each.heading and not each.label}
    return any(
        each.named is fact
        or (not each.label and (each.source, each.heading.text) in items)
        or (not each.named and any(name in f" {plain_words(each.text)} " for name in others))
        for source in listed[0].prepared.sources
        for each in listed[0].prepared.every(source)
        if each.text and each not in listed
    )


def _names_a_stranger(fact: Fact, passage: Passage) -> bool:
    """Whether the list goes on with a name that has no identifier. That could be any member."""
    sentence = passage.text
    if not (found := passage.identifiers(fact)):
        return False
    start = 0 if passage.named is fact else found[0].start
    for item in _BETWEEN_ITEMS.split(re.sub(r"\([^)]*\)", lambda aside: aside[0].replace(",", " "), sentence[start:])):
        if has_verb(item):
            break
        is_a_name = _A_NAME.fullmatch(item.strip(" .")) and not (_ALL.search(item) or _NO_OTHERS.search(item))
        labels_one = any(sentence.endswith(f"{item}, ", 0, each.start) for each in found)  # "Tinguard, CT-900"
        if is_a_name and not find_identifiers(fact, item) and not labels_one:
            return True
    return False


def _has_a_row_without_one(around: Sequence[Passage], listed: Sequence[Passage]) -> bool:
    """In the members' own table, a row with no identifier is a member that could be anything."""
    rows = {each.block.row or each.sentence.label.text for each in listed}
    groups = {each.block.group for each in listed if each.block.column and not each.named}
    others = (each for each in around if each.block.group in groups and each.block.column)
    return any(
        (e.block.row or e.sentence.label.text) not in rows and not e.label.text.lower().startswith("total")
        for e in others
    )
