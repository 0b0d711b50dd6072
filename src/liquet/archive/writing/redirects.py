"""Keeping old citations alive when a text is replaced."""

from collections.abc import Mapping, Sequence
from typing import Any

from liquet.archive.files.anchors import without_repeat
from liquet.archive.files.frontmatter import edited
from liquet.archive.files.page import Page, page_of
from liquet.archive.files.profile import FORMERLY, REDIRECTS
from liquet.archive.indexing.terms import words_of

_ALIKE = 0.5  # the share of words that a corrected paragraph has in common with its old self


def with_redirects(olds: Sequence[Page], texts: Mapping[str, str]) -> dict[str, str]:
    """The new texts, by id, each with the citations that now lead to it."""
    news = {name: page_of(name, text) for name, text in texts.items()}
    before = {each.anchor for page in olds for each in page.paragraphs}
    keys: dict[str, dict[str, Any]] = {name: {FORMERLY: [], REDIRECTS: {}} for name in news}
    closed = {name: page for name, page in news.items() if page.profile.restricted}
    # A public document would give a restricted one's id away.
    _lead([each for each in olds if each.profile.restricted], closed, before, keys)
    _lead([each for each in olds if not each.profile.restricted], news, before, keys)
    return {name: edited(text, keys[name]) for name, text in texts.items()}


def _lead(olds: Sequence[Page], news: Mapping[str, Page], before: set[str], keys: dict[str, dict[str, Any]]) -> None:
    places = {
        (name, e.anchor): e.text for name, page in news.items() if page.profile.tier == "A" for e in page.paragraphs
    }
    by_anchor = {anchor: (name, anchor) for name, anchor in reversed(places)}
    fresh = {place: set(words_of(text)) for place, text in places.items() if place[1] not in before}
    for old in olds:
        name, led = old.profile.id, dict[str, tuple[str, str] | None]()
        for each in old.paragraphs if old.profile.tier == "A" else ():
            same = (name, each.anchor) if (name, each.anchor) in places else by_anchor.get(without_repeat(each.anchor))
            led[each.anchor] = same or _most_alike(each.text, fresh)
        heir = name if name in news else next((place[0] for place in led.values() if place), next(iter(news)))
        keys[heir][FORMERLY] += [each for each in (*old.profile.formerly, name) if each not in news]
        citations = {f"{own}#{anchor}": anchor for own in (name, *old.profile.formerly) for anchor in led}
        for citation, anchor in (citations | dict(old.profile.redirects)).items():
            target, now = led.get(anchor) or (heir, "")
            if (target, now) != (heir, citation.rpartition("#")[2]):
                keys[target][REDIRECTS][citation] = now or None


def _most_alike(text: str, fresh: Mapping[tuple[str, str], set[str]]) -> tuple[str, str] | None:
    words = set(words_of(text))
    shares = {place: len(words & own) / (len(words | own) or 1) for place, own in fresh.items()}
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= _ALIKE else None
