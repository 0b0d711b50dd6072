"""Whether the archive bears out a question's key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from liquet.archive.card import Card
from liquet.archive.quoting.tokens import tokens_of
from liquet.archive.scope import is_person, name_words
from liquet.archive.shelf import PublicShelf, say_near
from liquet.evaluation.pools.pool import Question


def faults(shelf: PublicShelf, questions: Sequence[Question]) -> list[str]:
    repeated = [f"{name}: two questions have this id." for name, n in Counter(e.id for e in questions).items() if n > 1]
    return repeated + [f"{each.id}: {fault}" for each in questions for fault in faults_of(shelf, each)]


def faults_of(shelf: PublicShelf, question: Question) -> Iterator[str]:
    key = question.expected
    if unknown := [name for name in key.docs if name not in shelf.cards]:
        for name in unknown:
            near = say_near(name, shelf.cards)
            yield f'the archive has no document "{name}", or it is not open to agents. {near}'.strip()
        return
    cards = [shelf.cards[name] for name in dict.fromkeys(key.docs)]
    if len({key.must_abstain, question.shape == "abstention", not cards}) > 1:
        yield "an abstention has must_abstain and no docs, and any other question has docs."
    if cards and (len(cards) > 1) != (question.shape == "multi"):
        yield f"it is {question.shape}, and has {len(cards)} docs."
    if question.shape == "needle" and not key.paragraph_ids:
        yield "a needle needs its paragraph."
    if question.tier != tier_of(cards):
        yield f"its tier is {tier_of(cards)}, and not {question.tier}."
    yield from (f"{each.id} {why}." for each in cards if (why := why_unanswerable(shelf, each)))
    for citation in key.paragraph_ids:
        name, _, anchor = citation.rpartition("#")
        if not any(
            shelf.resolve(e.id, anchor).status == "resolved" for e in cards if e.tier == "A" and name in ("", e.id)
        ):
            yield f"none of its Tier A docs has the paragraph {citation}."
    originals = {link for each in cards for link in (each.resource, shelf.original(each))}
    yield from (f"{each} is not the original of any of its docs." for each in key.pdf_urls if each not in originals)
    texts = [text for each in cards for text in words_about(shelf, each)] if key.answer_must_contain else []
    for wanted in key.answer_must_contain if cards else ():
        if not any(contains(text, wanted) for text in texts):
            yield f'none of its docs has "{wanted}".'
    if question.retrieval == "blind":
        yield from (
            f'it is blind, and gives away "{each}".' for card in cards for each in leaks(question.question, card)
        )
    if key.must_abstain:
        yield from (
            f"the archive holds {each.id}, dated {each.date}." for each in _held_anyway(shelf, question.question)[:3]
        )


def tier_of(cards: Sequence[Card]) -> Literal["A", "B", "mixed", "none"]:
    tiers = {each.tier for each in cards}
    return "mixed" if len(tiers) > 1 else next(iter(tiers), "none")


def works_in(shelf: PublicShelf) -> list[Card]:
    return [each for each in shelf.cards.values() if not (each.withdrawn or is_person(each))]


def why_unanswerable(shelf: PublicShelf, card: Card) -> str | None:
    if card.withdrawn:
        return "is not open to agents"
    if card.tier == "A":
        return None if card.has_prose else "has no prose to cite"
    return None if shelf.original(card) else "is Tier B, and has no original to link"


def words_about(shelf: PublicShelf, card: Card) -> list[str]:
    catalogued = [card.title, card.date, *card.about, *card.headlines, *card.tags, *(each[0] for each in card.authors)]
    bylines = [
        each.get("byline", "") for each in shelf.page(card.id).meta.get("articles") or () if isinstance(each, dict)
    ]
    return [*catalogued, *map(str, bylines), *(each.text for each in shelf.paragraphs(card.id))]


def contains(text: str, wanted: str) -> bool:
    """As whole words, whatever their case and punctuation."""
    words = " ".join(tokens_of(wanted))
    return f" {words} " in f" {' '.join(tokens_of(text))} " if words else wanted in text


def leaks(question: str, card: Card) -> list[str]:
    surnames = [name.split(",")[0].split()[-1] for name, _, _ in card.authors if name.split(",")[0].strip()]
    return [each for each in (card.title, *(name for name in surnames if len(name) > 2)) if contains(question, each)]


def _held_anyway(shelf: PublicShelf, question: str) -> list[Card]:
    """The works of a year that the question names, by the author that it names, if it names one."""
    years, works = [int(each) for each in re.findall(r"\b[12]\d{3}\b", question)], list(shelf.cards.values())
    named = [e for e in works if any(name_words(name) <= name_words(question) for name, _, _ in e.authors)]
    return [e for e in named or works if e.years and any(e.years[0] <= year <= e.years[1] for year in years)]
