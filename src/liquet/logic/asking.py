"""How a question is put to the filer."""

from liquet.logic.facts import Fact
from liquet.logic.possible import Facts
from liquet.logic.wording import joined, mid_sentence, say_possible
from liquet.safe_text import one_line

IS_IT_TRUE = "Is this true?"
INCOMPLETE = "The list that we have may not be complete."
UNSETTLED = "We have {}, which does not settle it."


def ask(fact: Fact, facts: Facts) -> str:
    question = fact.question or _plain_question(fact)
    if fact.judged:
        question = f"For the reviewer to judge: {question}"
    if fact.name not in facts:
        return question
    if fact.type in ("set", "records"):
        return f"{INCOMPLETE} {question}"
    return f"{UNSETTLED.format(say_possible(fact, facts[fact.name]))} {question}"


def question_on_form(fact: Fact) -> str:
    """Empty where the label says it all."""
    is_claim = fact.type == "boolean" and fact.statement
    return one_line(fact.question or (f"{IS_IT_TRUE} “{fact.statement}”" if is_claim else ""))


def _plain_question(fact: Fact) -> str:
    label = mid_sentence(fact.label)
    options = [own[0] if own else key.replace("_", " ") for key, own in (fact.values or fact.choices).items()]
    match fact.type:
        case "boolean" if fact.statement:
            return f'{IS_IT_TRUE} "{fact.statement}"'
        case "boolean":
            return f"{fact.label.rstrip('?')}: yes or no?"
        case "choice":
            return f"What is the {label}: {joined(options, 'or')}?"
        case "number" if not fact.unit.name:
            return f"{fact.label}: how many?"
        case "number":
            return f"What is the {label}, in {fact.unit.name}?"
        case "set" if options:
            return f"{fact.label}: which of {joined(options)}? Please give all that apply."
        case "set":
            return f"Please list the {label} in full."
        case "records":
            return f"Please list the {label} in full, giving for each: {', '.join(f.label for f in fact.fields)}."
        case "text":
            return f"What is the {label}? If there is none, please say so."
        case _:
            return f"What is the {label}?"
