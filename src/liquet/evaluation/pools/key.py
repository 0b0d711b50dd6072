"""Whether the archive bears out a question's key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from liquet.archive.files.profile import Profile
from liquet.archive.quoting.tokens import tokens_of
from liquet.archive.searching.filters import is_person, name_words
from liquet.archive.snapshot import PublicSnapshot, say_near
from liquet.evaluation.pools.pool import Question


def faults(snapshot: PublicSnapshot, questions: Sequence[Question]) -> list[str]:
    repeated = [f"{name}: two questions have this id." for name, n in Counter(e.id for e in questions).items() if n > 1]
    return repeated + [f"{each.id}: {fault}" for each in questions for fault in faults_of(snapshot, each)]


def faults_of(snapshot: PublicSnapshot, question: Question) -> Iterator[str]:
    key = question.expected
    if unknown := [name for name in key.docs if name not in snapshot.profiles]:
        for name in unknown:
            near = say_near(name, snapshot.profiles)
            yield f'the archive has no document "{name}", or it is not open to agents. {near}'.strip()
        return
    profiles = [snapshot.profiles[name] for name in dict.fromkeys(key.docs)]
    if len({key.must_abstain, question.shape == "abstention", not profiles}) > 1:
        yield "an abstention has must_abstain and no docs, and any other question has docs."
    if profiles and (len(profiles) > 1) != (question.shape == "multi"):
        yield f"it is {question.shape}, and has {len(profiles)} docs."
    if question.shape == "needle" and not key.paragraph_ids:
        yield "a needle needs its paragraph."
    if question.tier != tier_of(profiles):
        yield f"its tier is {tier_of(profiles)}, and not {question.tier}."
    yield from (f"{each.id} {why}." for each in profiles if (why := why_unanswerable(snapshot, each)))
    for citation in key.paragraph_ids:
        name, _, anchor = citation.rpartition("#")
        if not any(
            snapshot.resolve(e.id, anchor).status == "resolved"
            for e in profiles
            if e.tier == "A" and name in ("", e.id)
        ):
            yield f"none of its Tier A docs has the paragraph {citation}."
    originals = {link for each in profiles for link in (each.resource, snapshot.original(each))}
    yield from (f"{each} is not the original of any of its docs." for each in key.pdf_urls if each not in originals)
    texts = [text for each in profiles for text in words_about(snapshot, each)] if key.answer_must_contain else []
    for wanted in key.answer_must_contain if profiles else ():
        if not any(contains(text, wanted) for text in texts):
            yield f'none of its docs has "{wanted}".'
    if question.retrieval == "blind":
        yield from (
            f'it is blind, and gives away "{each}".'
            for profile in profiles
            for each in leaks(question.question, profile)
        )
    if key.must_abstain:
        yield from (
            f"the archive holds {each.id}, dated {each.date}." for each in _held_anyway(snapshot, question.question)[:3]
        )


def tier_of(profiles: Sequence[Profile]) -> Literal["A", "B", "mixed", "none"]:
    tiers = {each.tier for each in profiles}
    return "mixed" if len(tiers) > 1 else next(iter(tiers), "none")


def works_in(snapshot: PublicSnapshot) -> list[Profile]:
    return [each for each in snapshot.profiles.values() if not (each.withdrawn or is_person(each))]


def why_unanswerable(snapshot: PublicSnapshot, profile: Profile) -> str | None:
    if profile.withdrawn:
        return "is not open to agents"
    if profile.tier == "A":
        return None if profile.has_prose else "has no prose to cite"
    return None if snapshot.original(profile) else "is Tier B, and has no original to link"


def words_about(snapshot: PublicSnapshot, profile: Profile) -> list[str]:
    catalogued = [
        profile.title,
        profile.date,
        *profile.about,
        *profile.headlines,
        *profile.tags,
        *(each[0] for each in profile.authors),
    ]
    bylines = [
        each.get("byline", "")
        for each in snapshot.page(profile.id).meta.get("articles") or ()
        if isinstance(each, dict)
    ]
    return [*catalogued, *map(str, bylines), *(each.text for each in snapshot.paragraphs(profile.id))]


def contains(text: str, wanted: str) -> bool:
    """As whole words, whatever their case and punctuation."""
    words = " ".join(tokens_of(wanted))
    return f" {words} " in f" {' '.join(tokens_of(text))} " if words else wanted in text


def leaks(question: str, profile: Profile) -> list[str]:
    surnames = [name.split(",")[0].split()[-1] for name, _, _ in profile.authors if name.split(",")[0].strip()]
    return [each for each in (profile.title, *(name for name in surnames if len(name) > 2)) if contains(question, each)]


def _held_anyway(snapshot: PublicSnapshot, question: str) -> list[Profile]:
    """The works of a year that the question names, by the author that it names, if it names one."""
    years, works = [int(each) for each in re.findall(r"\b[12]\d{3}\b", question)], list(snapshot.profiles.values())
    named = [e for e in works if any(name_words(name) <= name_words(question) for name, _, _ in e.authors)]
    return [e for e in named or works if e.years and any(e.years[0] <= year <= e.years[1] for year in years)]
