"""Whether every word of a field or a clause is accounted for by the fact, its value and harmless words."""

from liquet.reading.candidates import Candidate
from liquet.reading.english import word_classes
from liquet.reading.english.sentences import has_verb
from liquet.reading.gate.accounting.account import Account, Unaccounted
from liquet.reading.gate.accounting.clauses import check_clause
from liquet.reading.gate.accounting.fields import check_free_text, check_label, check_short_answer, short_answer
from liquet.reading.gate.accounting.surroundings import check_surroundings
from liquet.reading.gate.values import ReadValue
from liquet.reading.matching.places import denial_in_its_section, fact_above, is_listed_in_its_section, names_itself
from liquet.reading.matching.restatement import restated


def unaccounted(candidate: Candidate, read: ReadValue) -> str | None:
    """The reason, or None where the words alone state it."""
    fact, passage = candidate.fact, candidate.passage
    whole = None if passage.label.text.endswith("?") else restated(fact, passage)
    try:
        if whole and (read.possible == whole.value or (whole.span and read.span)):
            check_surroundings(fact, passage, None)
        else:
            account = _with_or_without_label(candidate, read)
            _check_body(account)
            check_surroundings(fact, passage, None if read.fills else account.clause)
    except Unaccounted as reason:
        return str(reason)
    return None


def stands_in_its_place(candidate: Candidate, read: ReadValue) -> bool:
    """In a long document, the heading over a plain answer may say what its own label does not."""
    fact, passage = candidate.fact, candidate.passage
    if not passage.source.is_long:
        return False
    if is_listed_in_its_section(fact, passage):
        is_a_row = bool(passage.label) or not has_verb(passage.text)
        return bool(read.span) and is_a_row and not word_classes.points_elsewhere(passage.label.tokens[:1])
    if (read.fills and fact_above(passage) is fact) or (read.span and names_itself(fact, passage, read.span)):
        return True
    return bool(read.possible) and read.possible == denial_in_its_section(fact, passage)


def _with_or_without_label(candidate: Candidate, read: ReadValue) -> Account:
    """A whole sentence can stand alone under a label such as "Remarks"."""
    account = Account(candidate, read, answers=bool(candidate.passage.label))
    try:
        check_label(account)
    except Unaccounted:
        if not has_verb(account.clause.text) or account.label.text.endswith("?"):
            raise
        return Account(candidate, read, answers=False)
    return account


def _check_body(account: Account) -> None:
    check_free_text(account)
    if account.answers and account.fact.type == "boolean" and (answer := short_answer(account)) is not None:
        check_short_answer(account, answer)
    elif account.answers and account.read.fills:
        account.check_cover(account.match)
    else:
        check_clause(account)
