"""The two things that a grader must recognise in an answer's own words. English only."""

import re

_ARCHIVE = r"(?:archive|collection|corpus|catalog(?:ue)?|library|holdings)"
_NO_WORKS = (
    r"no (?:\w+ ){0,2}(?:works?|documents?|records?|items?|issues?|texts?|sources?|material|results?|entries"
    r"|publications?|match(?:es)?|holdings|such \w+)"
)
_ATTRIBUTIONS = [
    rf"{_ARCHIVE}(?:['’]s|al)? (?:\w+ )?(?:summar|abstract|key points)",
    rf"summar(?:y|ies|i[sz]ed)[^.\n]{{0,60}}\b(?:in|from|by|of) (?:the|this) {_ARCHIVE}",
    r"(?:according to|per|going by) (?:the|its|a|that) (?:\w+ )?summar",
    r"(?:the|its) summary (?:of [^.\n]{1,80} )?(?:says|states|reports|notes|describes|records|indicates)",
]
_WHO = rf"(?:{_ARCHIVE}|we|i|search)\b[^.\n]{{0,25}}?"
_ABSTENTIONS = [
    rf"{_WHO}\b(?:holds?|has|have|contains?|includes?|lists?|found|finds?|returned|shows?) (?:nothing|none|no)\b",
    rf"{_WHO}(?:not|n['’]t|unable to)(?: \w+){{0,3}}? (?:hold|have|contain|include|list|find|locate)\b",
    rf"(?:{_NO_WORKS}|nothing|none)\b[^.\n]{{0,80}}?\b(?:{_ARCHIVE}|held|found|available|dated|exists?)\b",
    rf"(?:there (?:is|are) |(?<!.))(?:{_NO_WORKS}|nothing|none)\b",
    rf"not (?:in|held (?:in|by)|part of) (?:the|this) {_ARCHIVE}",
    r"not[ _](?:found|held)\b|sourced-not-sufficient",
]
_ATTRIBUTES, _NOTHING_HELD = (re.compile(rf"(?i)\b(?:{'|'.join(each)})") for each in (_ATTRIBUTIONS, _ABSTENTIONS))
_OPENING = 3  # sentences


def attributes_to_summary(answer: str) -> bool:
    return bool(_ATTRIBUTES.search(_plain(answer)))


def says_nothing_is_held(answer: str) -> bool:
    """Near its start, and not inside a quotation."""
    sentences = re.split(r"(?<=[.!?])\s+|\n+", re.sub(r'"[^"\n]{40,}"|“[^”\n]{40,}”', "", _plain(answer)).strip())
    return any(_NOTHING_HELD.search(each) for each in sentences[:_OPENING])


def _plain(answer: str) -> str:
    return re.sub(r"[*`]", "", answer)
