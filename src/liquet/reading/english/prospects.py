"""What must, should or will be so is not yet so, and a figure may be a change, or a date one that was given up."""

import re

_UNDONE = re.compile(
    r"(?i)\b(?:must|(?:needs?|needed|required|obliged|due|about|going|ha(?:s|ve)|trying|tried|plan(?:s|ning)?"
    r"|intend(?:s|ing)?|aim(?:s|ing)?) to (?:be|get|have)|wants?|wish|to (?:get|have) (?:the|our|my|it|them)"
    r"|(?:is|are|been) (?:booked|scheduled|planned)|(?:almost|nearly|half|partly) (?:got|done|complete\w*|finished))\b"
)
_TO_COME = re.compile(r"(?i)\b(?:will|shall|going to|(?:is|are) being)\b|'ll\b")
_LOOKS_AHEAD = re.compile(r"(?i)\b(?:must|shall|will|may|can|need|requir|oblig|intend|plan|want|due|book|schedul)")
_DONE = re.compile(r"(?i)\b(?:ha(?:s|ve) (?:\w+ )?(?:been|\w+ed)|was|were)\b")

_CHANGED_BY = re.compile(
    r"(?i)\b(?:(?:increas|decreas|reduc|rais|extend|shorten|lengthen|exceed)\w*|grew|grown|rose|risen|fell|fallen|cut"
    r"|up|down) by $|\b(?:added|adding|lost|gained|shed) $"
)
_THAN_BEFORE = re.compile(r"(?i) (?:(?:more|less|fewer|\w{3,}er)(?: \w+)? than|more \w)")
_A_CHANGE = re.compile(r"(?i)\b(?:increas|decreas|reduc|grow|chang|add|los[st]|gain|exce|differ|more|less|exten|ris)")
_MOVED_FROM = re.compile(r"(?i)\b(?:postponed|moved|delayed|put back|brought forward) from (?:the )?$")


def is_still_to_happen(words: str, stating: str) -> bool:
    """`stating` is how the fact is worded. The future answers "is kept", but not "has been sent"."""
    if _LOOKS_AHEAD.search(stating):
        return False
    return bool(_UNDONE.search(words) or (_DONE.search(stating) and _TO_COME.search(words)))


def is_a_change(before: str, after: str, stating: str) -> bool:
    """Of the figure between these words."""
    return bool(_CHANGED_BY.search(before) or _THAN_BEFORE.match(after)) and not _A_CHANGE.search(stating)


def was_moved(before: str) -> bool:
    """Of the date after these words."""
    return bool(_MOVED_FROM.search(before))
