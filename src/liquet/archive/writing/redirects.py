"""Keeping old citations alive when a text is replaced."""

from collections.abc import Mapping, Sequence
from typing import Any

from liquet.archive.anchors import without_repeat
from liquet.archive.card import FORMERLY, REDIRECTS
from liquet.archive.frontmatter import edited
from liquet.archive.page import Page, page_of
from liquet.archive.terms import words_of

_ALIKE = 0.5  # the share of words that a corrected paragraph has in common with its old self


def with_redirects(olds: Sequence[Page], texts: Mapping[str, str]) -> dict[str, str]:
    """The new texts, by id, each with the citations that now lead to it."""
    news = {name: page_of(name, text) for name, text in texts.items()}
    places = {(name, e.anchor): e.text for name, page in news.items() if page.card.tier == "A" for e in page.paragraphs}
    by_anchor = {anchor: (name, anchor) for name, anchor in reversed(places)}
    before = {each.anchor for page in olds for each in page.paragraphs}
    fresh = {place: set(words_of(text)) for place, text in places.items() if place[1] not in before}
    keys: dict[str, dict[str, Any]] = {name: {FORMERLY: [], REDIRECTS: {}} for name in news}
    for old in olds:
        name, led = old.card.id, dict[str, tuple[str, str] | None]()
        for each in old.paragraphs if old.card.tier == "A" else ():
            same = (name, each.anchor) if (name, each.anchor) in places else by_anchor.get(without_repeat(each.anchor))
            led[each.anchor] = same or _most_alike(each.text, fresh)
        heir = name if name in news else next((place[0] for place in led.values() if place), next(iter(news)))
        keys[heir][FORMERLY] += [each for each in (*old.card.formerly, name) if each not in news]
        citations = {f"{own}#{anchor}": anchor for own in (name, *old.card.formerly) for anchor in led}
        for citation, anchor in (citations | dict(old.card.redirects)).items():
            target, now = led.get(anchor) or (heir, "")
            if (target, now) != (heir, citation.rpartition("#")[2]):
                keys[target][REDIRECTS][citation] = now or None
    return {name: edited(text, keys[name]) for name, text in texts.items()}


def _most_alike(text: str, fresh: Mapping[tuple[str, str], set[str]]) -> tuple[str, str] | None:
    words = set(words_of(text))
    shares = {place: len(words & own) / (len(words | own) or 1) for place, own in fresh.items()}
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= _ALIKE else None
