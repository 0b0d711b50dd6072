"""A clause of prose, or an answer that is more than a value."""

from functools import lru_cache
from itertools import pairwise

from liquet.reading.english import word_classes
from liquet.reading.english.answers import is_inapplicable, says_none, yes_or_no
from liquet.reading.english.sentences import has_verb
from liquet.reading.english.tokens import AUXILIARIES, Token
from liquet.reading.gate.accounting.account import Account, Unaccounted, listed
from liquet.reading.gate.accounting.surroundings import is_the_subject
from liquet.reading.gate.periods import YEAR
from liquet.reading.matching.choices import Named, options_in
from liquet.reading.parsing.figures import could_give
from liquet.reading.parsing.identifiers import is_distinctive
from liquet.reading.phrases import Match
from liquet.reading.vocabulary import MatchTarget
from liquet.values.dates import WrittenDate
from liquet.values.quantities import Amount

_PREPOSITIONS = ("with", "through", "by", "as", "on", "for", "of", "in", "at", "to", "from")


def check_clause(account: Account) -> None:
    fact, passage, clause = account.fact, account.passage, account.clause
    names_it = Match(account.target, clause).hits or fact.pattern or fact.values
    if account.answers and clause is not passage.clauses[0] and not names_it:
        raise Unaccounted("It is not the field's answer.")
    account.check_cover(account.match)
    is_an_item = fact.choices and Match(account.target, passage.heading).cover > 0.99
    if not (account.answers or fact.values or fact.pattern or is_an_item) and account.match.is_faint:
        raise Unaccounted("It has too few of the fact's own words.")
    harmless = _harmless(account.target, is_denied=bool(account.match.negators))
    stray = account.stray(_words(account), account.match, harmless)
    if stray := [each for each in _without_choices(stray, account) if not _only_describes(each, account)]:
        raise Unaccounted(f'It has words that the fact does not account for: "{listed(stray)}".')
    named = options_in(fact, passage, clause)
    _check_small_words(account)
    _check_subject(account, len(named.matches) + (bool(account.read.span) and is_distinctive(fact.pattern)))
    if fact.values:
        _check_choice(account, named)
    else:
        _check_sense(account)
    if account.read.span and fact.type in ("number", "date"):
        _check_alone(account)


def _words(account: Account) -> list[Token]:
    """Those that are left when its value and its denials are taken out."""
    clause, (start, end) = account.clause, account.span
    if account.answers and not end and _says_nothing(clause.text):
        return []
    opening = word_classes.AFFIRMING.match(clause.text)
    first = clause.start + (opening.end() if opening else 0)
    words = [each for each in clause.tokens if each.start >= first and not start <= each.start < end]
    if account.fact.type == "set" and not account.fact.choices:  # the members' names stand among their identifiers
        words = [each for each in words if each.start < start and (not each.start or each.written.islower())]
    return [each for each in words if each not in denials] if (denials := account.match.negators) else words


def _without_choices(words: list[Token], account: Account) -> list[Token]:
    passage, clause = account.passage, account.clause
    for fact in (clause.chooses | passage.label.chooses) if words else ():
        for option in options_in(fact, passage, clause).matches:
            words = [each for each in words if not option.has(each)]
    return words


@lru_cache(maxsize=1024)
def _harmless(target: MatchTarget, *, is_denied: bool) -> frozenset[str]:
    fact, harmless = target.fact, word_classes.HARMLESS | word_classes.PRONOUNS
    harmless |= word_classes.LINKING if fact.type != "boolean" else set()
    harmless |= {"or"} if fact.values else {"any", "nor", "far"} if is_denied else set()
    harmless |= {"include", "includes"} if fact.type == "set" else set()
    return harmless | word_classes.PAST if _may_be_past(target) else harmless


def _may_be_past(target: MatchTarget) -> bool:
    """What was done stays done. What was so may be so no longer."""
    said, fact = target.words, target.fact
    tells_of_a_deed = any(each.endswith("ed") for each in said - {"need"}) and not said & AUXILIARIES
    return bool(said & {*word_classes.PAST, "been"} or tells_of_a_deed or fact.type == "date" or fact.period)


def _only_describes(token: Token, account: Account) -> bool:
    """Whether a strange word stands where it adds detail, and cannot change what is said or of what."""
    fact, tokens = account.fact, account.clause.tokens
    if (
        word_classes.is_negator(token)
        or token.word in word_classes.PAST
        or word_classes.unsettling([token])
        or word_classes.may_change([token])
    ):
        return False
    if fact.values:  # "Packaging: glass ampoules"
        return account.answers and account.match.cover >= 0.3 and not has_verb(account.clause.text)
    if fact.type != "boolean":
        return fact.type == "text" and bool(account.read.span) and is_distinctive(fact.pattern)
    lead = next((e.word for e in reversed(tokens) if e.start < token.start and e.word in _PREPOSITIONS), None)
    if any(account.match.has(each) for each in tokens if each.start > token.start):
        return False
    if any(isinstance(each, WrittenDate) and each.start <= token.start < each.end for each in account.passage.figures):
        return lead == "on" and _may_be_past(account.target)
    return token.written[0].isupper() and lead in ("with", "through", "by", "as")  # "insured with Harbour Mutual"


def _check_small_words(account: Account) -> None:
    """Harmless words that are not so where they stand."""
    clause, own = account.clause, account.target.words
    words = [each.word for each in clause.tokens]
    if words[1:2] in (["the"], ["it"]) and not (clause.start or account.answers or has_verb(clause.text)):
        raise Unaccounted("It may be an instruction.")
    before_value = [each.word for each in clause.tokens if each.end <= account.span[0]][-1:]
    if account.fact.type == "number" and before_value == ["by"] and "by" not in own:
        raise Unaccounted("It may give a change, and not the whole amount.")
    if ("to", "be") in pairwise(words) and "be" not in own:
        raise Unaccounted("It may be a plan.")
    if "there" in words[2:] or {"their", "his", "her"} & set(words[1:]) - own:
        raise Unaccounted("It may be about another place or party.")


def _check_subject(account: Account, values: int) -> None:
    """A pronoun may stand for anything, unless the rest of the clause could only be said of the fact's subject."""
    tokens = account.clause.tokens
    opening = next((each.word for each in tokens if each.word not in ("and", "also", "but", "so")), "")
    is_the_writer = opening in ("i", "we") and any(e.word in ("am", "are") or e.clitic in ("m", "re") for e in tokens)
    points_away = opening in ("that", "those") and any(each.word in AUXILIARIES for each in tokens[1:2])
    if account.answers or not (
        is_the_writer or points_away or opening in word_classes.PRONOUNS - {"this", "that", "these"}
    ):
        return
    is_plain = account.match.telling + 2 * values >= 2 and opening in ("it", "its", "i", "we")
    if not is_plain and (is_the_writer or not is_the_subject(account.passage, account.clause)):
        raise Unaccounted("It is not plain what its pronoun stands for.")


def _check_choice(account: Account, named: Named) -> None:
    clause = account.clause
    if named.keys != account.read.possible or len(account.match.negators) > 1:
        raise Unaccounted("It does not name that choice alone.")
    if named.excludes and (
        (len(clause.tokens) > 3 and Match(account.target, clause).is_faint) or yes_or_no(clause.text) is not None
    ):
        raise Unaccounted("Its denial may be of something else.")
    if named.excludes or account.match.telling or (account.answers and account.match.hits):
        return
    if not has_verb(clause.text) and len(clause.tokens) < 2 and all(each.is_faint for each in named.matches):
        raise Unaccounted("It has too few of the fact's own words.")
    words = [token for each in named.matches for hit in each.hits.values() for token in hit.tokens]
    matches = [Match(each, clause) for each in account.others]
    is_shared = all(any(word.stem in each.terms for each in account.others) for word in words)
    if is_shared or any(each.cover >= 0.6 and each.has(words[0]) for each in matches):
        raise Unaccounted("Its words may belong to another fact.")
    if len(account.passage.tokens) < 2 and not account.answers:
        raise Unaccounted("It is a lone word.")


def _check_sense(account: Account) -> None:
    clause, match, read = account.clause, account.match, account.read
    turns = len(match.negators) + match.opposites
    if turns > 1 + (match.wording.denied and bool(read.span)) or (match.negators and "only" in clause.text):
        raise Unaccounted("It has denials that may cancel.")
    if account.fact.type == "boolean":
        account.check_sense_of_name(match)
        if " or " in account.label.text and not account.is_named:
            raise Unaccounted("Its label offers a choice.")
        is_a_title = not (account.answers or turns or clause.text.rstrip(".").endswith("ed"))
        if not Match(account.target, clause).hits or (is_a_title and len(clause.tokens) <= match.telling):
            raise Unaccounted("It names the matter, and says nothing of it.")
        agrees = read.possible == (match.affirms,)
    else:
        agrees = bool(turns) == match.wording.denied if read.span else turns == 1 or _says_nothing(clause.text)
    if not agrees:
        raise Unaccounted("Its words give the opposite.")


def _check_alone(account: Account) -> None:
    passage, (start, end) = account.passage, account.span
    for figure in (
        each for each in passage.figures if could_give(each, account.fact) and not start <= each.start < end
    ):
        clause = passage.clause_at(figure.start)
        theirs = (Match(each, clause).cover for each in account.others if could_give(figure, each.fact))
        names_a_year = account.fact.period and YEAR.fullmatch(passage.text[figure.start : figure.end])
        is_a_count = (
            account.fact.unit.name
            and isinstance(figure, Amount)
            and not figure.figure.unit
            and clause is not account.clause
            and has_verb(clause.text)
        )
        if not (names_a_year or is_a_count) and max(theirs, default=0) <= Match(account.target, clause).cover:
            raise Unaccounted("Its sentence has another figure that could be the fact's.")


def _says_nothing(text: str) -> bool:
    return says_none(text) or is_inapplicable(text)
