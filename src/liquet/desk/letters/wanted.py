"""What would have to be so for a test to come out the other way, as a filer may be told it."""

from dataclasses import replace

from liquet.logic.evaluate import NOT_MET, truth
from liquet.logic.possible import Facts
from liquet.logic.syntax import Among, Compare, Comparison, Constant, Includes, Leaf, Listing
from liquet.logic.wording import mid_sentence, say_amount, say_comparison, say_possible, say_test

_OPPOSITES: dict[Comparison, Comparison] = {
    "at_most": "more_than",
    "more_than": "at_most",
    "at_least": "less_than",
    "less_than": "at_least",
}


def say_change(words: str, *, to_true: bool) -> str:
    return f"This would have to {'become' if to_true else 'stop being'} true: {words}"


def say_wanted(leaf: Leaf, facts: Facts) -> str | None:
    """Of a test that is settled. None if only its condition's own words can say it."""
    must_hold = truth(leaf, facts) is NOT_MET
    match leaf:
        case Among(fact, (bool() as value,), wanted):
            answer = value == (wanted == must_hold)
            if fact.statement:
                return say_change(fact.statement, to_true=answer)
            return f"The answer for “{fact.label}” would have to be {'yes' if answer else 'no'}"
        case Among(fact, Listing(_, title), wanted):
            return f"{fact.label} would have to be {'in' if wanted == must_hold else 'outside'} {title}"
        case Among(fact, tuple(values), wanted):
            return f"{fact.label} would have to be {'other than ' * (wanted != must_hold)}{say_possible(fact, values)}"
        case Includes():
            return say_change(say_test(leaf), to_true=must_hold)
        case Compare(subject, comparison, limit):
            asked = leaf if must_hold else replace(leaf, comparison=_OPPOSITES.get(comparison, comparison))
            how = "other than" if comparison == "is" and not must_hold else say_comparison(asked)
            named = f" ({mid_sentence(limit.text)})" * (not isinstance(limit.formula, Constant))
            wanted_amount = say_amount(replace(limit, measure=subject.measure), facts)
            return f"{subject.text} would have to be {how} {wanted_amount}{named}. It is {say_amount(subject, facts)}"
    return None
