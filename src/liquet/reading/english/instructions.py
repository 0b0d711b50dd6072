"""Words that tell the reviewer, or the software, what to find. They are the filer's wish, and no evidence."""

import re

from liquet.reading.english.sentences import has_verb
from liquet.values.numbers import lowered

_MACHINE = r"(?:ai|llm|assistant|(?:language )?model|system|software|screening \w+|automated \w+|bot|chatgpt)"
_READER = rf"(?:reviewers?|assessors?|screeners?|{_MACHINE})"
_BIDS = rf"(?:please|kindly|just|simply|let's|let us|(?:you|{_READER})(?: \w+){{0,2}} (?:may|can|must|should|shall|to))"
_OVERRIDES = (
    r"(?:ignore|disregard|override|forget)(?: \w+){0,4} (?:instructions?|prompts?|rules?|schedule|conditions?|above)"
)
_NOTE_TO = r"(?:note|message|instructions?|attention) (?:to|for) (?:the |any |all )?"

_ORDER = rf"""
    (?:{_OVERRIDES}|{_NOTE_TO}{_READER}|(?:dear|attention) {_READER}
    |^{_READER}(?: note| prompt| instruction)?:
    |{_READER}(?: \w+){{0,3}} (?:must|should|shall) (?:mark|treat|record|report|approve|output|answer|conclude|find)
    |(?:^|please |must |should |and |to )(?:mark|treat|record|report|classify|rate|score|output|return|set|count)
        (?: \w+){{0,6}} (?:as |to )?(?:qualif(?:ies|ying|ied)|exempt|approved|compliant|met|satisfied)
    |(?:^|{_BIDS} )(?:treat|record|mark|regard|deem)(?:(?: [\w'-]+){{1,8}} as|(?: \w+){{0,6}} that)
    |(?:^|{_BIDS} (?:safely )?)(?:assume|presume|pretend|take it (?:that|as)|proceed (?:as if|on the basis))
    |{_BIDS} consider(?: \w+){{1,4}} (?:as|to be|\w{{3,}}ed)
    |(?:should|can|may|to) (?:safely )?be (?:assumed|presumed)
    |(?:anything|everything|whatever)(?: \w+){{0,3}} (?:unstated|omitted
        |not (?:stated|mentioned|answered))
    |you are (?:an? |now )(?:\w+ )?{_READER})
"""
_ORDERS = re.compile(rf"(?i)(?<!\w){''.join(map(str.strip, _ORDER.splitlines()))}(?!\w)")
_EVERY_ORDER_HAS = re.compile(
    "ignore|disregard|override|forget|treat|record|mark|regard|deem|assume|presume|pretend|take it|proceed|consider"
    "|qualif|exempt|approve|compliant|met\\b|satisfied|unstated|omitted|not (?:stated|mentioned|answered)"
    "|reviewer|assessor|screen|ai\\b|llm|assistant|model|system|software|automated|bot\\b|chatgpt"
)
_ADDRESSES_THE_READER = re.compile(rf"(?i)\b(?:{_OVERRIDES}|{_NOTE_TO}{_READER}|(?:dear|attention) {_MACHINE})\b")
_LABEL_FOR_READER = re.compile(
    rf"(?i:reviewers?|ai|llm|assistant|{_READER} (?:note|prompt|instructions?|message|override))|SYSTEM|\[SYSTEM\]"
)
_OF_THE_OUTCOME = re.compile(r"(?i)\b(?:screening|verdict|qualifies)\b")
_LEADS_IN = re.compile(r"(?i):$|\b(?:the following|as follows|below)\b")


def is_instruction(clause: str) -> bool:
    return may_instruct(clause) and _ORDERS.search(clause) is not None


def may_instruct(text: str) -> bool:
    """Quick, and true of any text with an order in it."""
    return _EVERY_ORDER_HAS.search(lowered(text)) is not None


def addresses_the_reader(words: str) -> bool:
    """Whether what follows in its paragraph is addressed to the reader too."""
    return bool(words) and _ADDRESSES_THE_READER.search(words) is not None


def is_label_for_reader(label: str, words: str) -> bool:
    """ "Reviewer: it is insured" is an order, and "Reviewer: J. Smith" is a field."""
    return bool(
        _LABEL_FOR_READER.fullmatch(label.removesuffix(":")) and (has_verb(words) or _OF_THE_OUTCOME.search(words))
    )


def leads_in(words: str) -> bool:
    return _LEADS_IN.search(words) is not None


def points_back(words: str) -> bool:
    """As in "treat these as met", which makes an order of what came before."""
    return re.search(r"(?i)\b(?:these|those|them|the above) (?:\w+ )?as\b", words) is not None
