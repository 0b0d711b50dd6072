"""An article's byline, against the author that its summary names."""

from collections.abc import Iterator, Sequence

import regex

from liquet.archive.files.page import Page, articles_of
from liquet.archive.searching.filters import is_person, name_words

_PART = r"\p{Lu}(?:\.|[\p{L}'’-]+)"
_NAME = rf"(?P<name>{_PART}(?: ?(?:{_PART}|(?:van|von|de|da|al|bin)(?= \p{{Lu}}))){{0,4}})"
_WRITES = (
    r"argues|writes|contends|describes|discusses|explains|examines|reports|reviews|surveys|warns|urges|recounts"
    r"|recalls|critici[sz]es|defends|reflects|considers|traces|analy[sz]es|proposes|maintains|claims|notes|observes"
    r"|suggests|asks|calls|outlines|sets out|questions|compares|attacks|explores|makes the case|shows|argued|wrote"
)
_PIECE = r"(?:article|essay|piece|column|editorial|report|letter|poem)"
_LEAD_IN = r"(?:(?:In (?:this|his|her|an?) [^,.]{1,40}|Here|Writing [^,.]{1,40}),? )?"
_NAMES_AN_AUTHOR = [
    regex.compile(rf"^{_LEAD_IN}{_NAME}(?:, [^,]{{1,60}},)? (?:{_WRITES})\b"),
    regex.compile(rf"^(?i:(?:(?:an?|this|the) )?(?:\w+ )?{_PIECE},? |written |signed )?(?i:by) {_NAME}"),
    regex.compile(rf"\b[Tt]he (?:author|writer),? {_NAME}"),
    regex.compile(rf"^{_NAME}['’]s {_PIECE}\b"),
]
_NO_NAME = frozenset(("the", "mr", "mrs", "ms", "dr", "prof", "professor", "sir", "by", "and", "editor", "staff"))


def byline_faults(pages: Sequence[Page]) -> Iterator[tuple[Page, str]]:
    articles = [(page, each) for page in pages for each in articles_of(page.meta)]
    people = [[_words(name) for name in (e.profile.title, *e.profile.aliases)] for e in pages if is_person(e.profile)]
    credited = [name for page in pages for name, _, _ in page.profile.authors]
    known = {word for name in (*map(_words, credited), *(e for names in people for e in names)) for word in name}
    for page, article in articles:
        own = _words(article["byline"])
        forms = [own, *(name for names in people if own in names for name in names)]
        found = next(filter(None, (each.search(article["summary"]) for each in _NAMES_AN_AUTHOR)), None)
        named = _words(found["name"]) if found and not found["name"].startswith(("The ", "This ")) else frozenset()
        if (
            found
            and own
            and named
            and (len(found["name"].split()) > 1 or named <= known)
            and not any(_agree(named, e) for e in forms)
        ):
            yield (
                page,
                f'"{article["heading"]}" has the byline {article["byline"]}, and its summary names {found["name"]}.',
            )


def _words(name: str) -> frozenset[str]:
    """Without initials and titles."""
    return frozenset(each for each in name_words(regex.sub(r"['’]s\b", "", name)) if len(each) > 1) - _NO_NAME


def _agree(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one or len(one & other) > 1
