"""Which way a length is measured. A girth is no diameter, and "2 m from the wall" is no width."""

import re

_EXTENTS = {
    "across": ("diameter|width|breadth|thickness", "wide|across|thick|broad"),
    "around": ("girth|circumference|perimeter", "around|round"),
    "radius": ("radius", "radius"),
    "along": ("length", "long"),
    "upright": ("height|depth|altitude", "high|tall|deep"),
    "apart": ("distance|clearance|gap", "away|apart"),
}
_FROM = re.compile(r"(?i) (?:from|off) (?!(?:\w+ ){1,2}to )")  # "from end to end" is a size


def extents_named(words: str) -> set[str]:
    return {name for name, each in _EXTENTS.items() if re.search(rf"(?i)\b(?:{'|'.join(each)})\b", words)}


def extents_of(before: str, after: str) -> set[str]:
    """What the words that touch a figure say that it is."""
    for name, (noun, _) in _EXTENTS.items():  # first, for "width 4 m length 12 m"
        if re.search(rf"(?i)\b(?:{noun})(?: of| is| was|:| =)? $", before):
            return {name}
    for name, (noun, adjective) in _EXTENTS.items():
        if re.match(rf"(?i) (?:(?:in )?(?:{noun})|{adjective})\b", after):
            return {name}
    return {"apart", "upright"} if _FROM.match(after) else set()
