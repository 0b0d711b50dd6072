"""A label, and a short answer to it."""

import re

from liquet.reading.english import word_classes
from liquet.reading.english.answers import yes_or_no
from liquet.reading.english.tokens import Token, tokenize
from liquet.reading.gate.accounting.account import Account, Unaccounted, listed
from liquet.reading.gate.values import given_unit
from liquet.reading.parsing.cells import split_unit
from liquet.reading.parsing.identifiers import find_identifiers, is_distinctive
from liquet.reading.phrases import Match, Phrase
from liquet.values.dates import find_dates

_AGREES = re.compile(
    r"(?i)(?:yes|no)?,? ?"
    r"(?:(?:it|that|they|we|i|there) (?:is|are|am|do|does|ha(?:s|ve))(?: not|n't)?(?: true| correct)?)?\.?"
)
_HARMLESS = word_classes.HARMLESS | word_classes.ASKING | word_classes.LINKING
_OF_A_YEAR = ("fy", "year", "ended", "ending", "restated")
_ITEM_NUMBER = re.compile(r"[A-Z]?\.?\d{1,2}(?:\.\d{1,2})*[a-z]?[.):]? ")
_GOES_ON = re.compile(r"[,;(]|\. [A-Z]\w+ [a-z]| or ")


def check_label(account: Account) -> None:
    """ "Total assets less current liabilities" is not "total assets"."""
    fact, passage, label, column = account.fact, account.passage, account.label, account.passage.column
    if fact.type == "set" and (column or find_identifiers(fact, label.text)):
        return  # a row's label is the member's name
    words = [] if account.is_named else _without_unit(label)
    if passage.block.row:
        dated = [(each.start, each.end) for each in find_dates(column.text)]
        unit = len(column.text.removesuffix(")").removesuffix(given_unit(passage)))
        words += [
            each
            for each in column.tokens
            if each.start < unit and not any(start <= each.start < end for start, end in dated)
            if passage.block.back is None or not (each.word.isdigit() or each.word in _OF_A_YEAR)
        ]
    if not words:
        return
    if " or " in label.text or yes_or_no(passage.text, whole=True) is not None:  # "Road or rail?", "By air: yes"
        options = [Match(each, label) for each in account.vocabulary.options[fact]]
        words = [each for each in words if not any(option.has(each) for option in options)]
    stray = account.stray(words, Match(account.target, label, column), _HARMLESS)
    if (fact.values or is_distinctive(fact.pattern)) and len(words) > 1 and stray == words[-1:] and words[-2].weight:
        stray = word_classes.unsettling(stray)  # a last word such as "format" cannot change whose choice or code it is
    if stray := [
        each
        for each in stray
        if not (_is_cut_short(each, account) or (word_classes.is_negator(each) and fact.type == "boolean"))
    ]:
        raise Unaccounted(f'Its label has words that are not the fact\'s: "{listed(stray)}".')


def _without_unit(phrase: Phrase) -> list[Token]:
    end = len(split_unit(phrase.text)[0])
    start = number.end() if (number := _ITEM_NUMBER.match(phrase.text)) else 0
    return [each for each in phrase.tokens if start <= each.start < end and each.word != "w"]


def _is_cut_short(token: Token, account: Account) -> bool:
    """As in "dest_zone" and "Reg. no."."""
    is_marked = "_" in account.label.text or account.label.text[token.end : token.end + 1] == "."
    return is_marked and len(token.word) >= 3 and any(each.startswith(token.word) for each in account.target.words)


def check_free_text(account: Account) -> None:
    if account.fact.type == "text" and not account.fact.pattern and account.read.span:
        value = account.passage.text[slice(*account.read.span)]
        is_hedged = word_classes.unsettling(
            each for each in tokenize(value) if each.written.islower() and not word_classes.points_elsewhere([each])
        )
        if is_hedged or value.startswith("(") or (_GOES_ON.search(value) and not account.is_named):
            raise Unaccounted("It is not plain where the value ends.")


def short_answer(account: Account) -> bool | None:
    passage, text = account.passage, account.passage.text.removesuffix(".")
    if passage.block.answers and not _AGREES.fullmatch(text) and yes_or_no(text, whole=True) is None:
        raise Unaccounted("The answer to our question says more than yes or no.")
    if account.clause is passage.clauses[0] and (answer := yes_or_no(text)) is not None:
        return answer
    return not any(map(word_classes.is_negator, passage.tokens)) if _AGREES.fullmatch(text) else None


def check_short_answer(account: Account, answer: bool) -> None:
    passage, label = account.passage, Match(account.target, account.label)
    account.check_cover(label)
    is_a_sentence = passage.block.answers or not account.is_named or account.label.text.endswith("?")
    if label.negators and is_a_sentence and not answer and not re.search("(?i)false", passage.text):
        raise Unaccounted("A no to a negative could mean either.")
    if account.read.possible != (answer == (account.is_named or label.affirms),):
        raise Unaccounted("Its words give the opposite.")
    if not account.is_named:
        account.check_sense_of_name(label)
