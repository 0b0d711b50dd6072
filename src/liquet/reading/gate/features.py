"""What the words alone say for a candidate or against it, for the calibration to weigh beside the checker's scores."""

from liquet.reading.english.answers import yes_or_no
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.matching.choices import options_in
from liquet.reading.parsing.identifiers import is_distinctive
from liquet.reading.phrases import Match

_MOST_OF_IT = 0.7


def word_features(parsed: ParsedCandidate) -> dict[str, float]:
    candidate, read = parsed.candidate, parsed.read
    fact, passage = candidate.fact, candidate.passage
    clauses = [candidate.clause] if read.span else passage.clauses
    match = max((passage.match(fact, each) for each in clauses), key=lambda each: each.cover)
    chosen = [keys for each in passage.clauses if fact.values and (keys := options_in(fact, passage, each).keys)]
    is_worded = fact.type == "boolean" and match.cover >= _MOST_OF_IT
    answer = yes_or_no(passage.text.removesuffix(".")) if passage.label else None
    if is_worded and answer is not None:
        chosen = [(answer == Match(match.target, passage.label).affirms,)]
    elif fact.type == "boolean" and answer is False:
        chosen = [(False,)]  # whatever the question, a no is seldom a yes
    found = {
        "accounted": not parsed.fault,
        "cover": match.cover,
        "topic": Match(match.target, passage.label, *passage.clauses).telling > 0,
        "another_topic": passage.is_about_another(fact),
        "field": read.fills,
        "figure": bool(read.span),
        "identifier": has_an_identifier(parsed),
        "same_sense": is_worded and read.possible in (chosen or [(match.affirms,)]),
        "choice": bool(fact.values),
        "its_choice": bool(fact.values) and read.possible in chosen,
        "another_answer": bool(chosen) and read.possible not in chosen,
        "bias": 1,
    }
    return {name: float(each) for name, each in found.items()}


def has_an_identifier(parsed: ParsedCandidate) -> bool:
    """Of a form that seldom turns up by chance."""
    return bool(parsed.read.span) and is_distinctive(parsed.candidate.fact.pattern)
