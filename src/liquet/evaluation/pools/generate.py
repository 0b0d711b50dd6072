"""Questions made from the catalogue and by arithmetic. The same archive and seed give the same ones."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

from liquet.archive.agents.people import people_in
from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.profile import Profile
from liquet.archive.indexing.languages import stop_words_among
from liquet.archive.indexing.terms import words_of
from liquet.archive.snapshot import PublicSnapshot
from liquet.evaluation.pools.key import faults_of, leaks, tier_of, why_unanswerable, works_in
from liquet.evaluation.pools.pool import Expected, Question
from liquet.logic.wording import counted, joined

_RARE = 2  # documents
_CLUES = 3
_MOST_SOURCES = 4


def generate(snapshot: PublicSnapshot, per_cell: int, seed: int) -> list[Question]:
    maker, cells = _Maker(snapshot), defaultdict[str, list[Question]](list)
    made = [*maker.named(), *maker.by_group(), *maker.blind(), *maker.abstentions()]
    random.Random(seed).shuffle(made)
    repeats = Counter(each.question for each in made)  # one that fits two keys has neither
    for each in made:
        if len(cells[each.cell]) < per_cell and repeats[each.question] == 1 and not any(faults_of(snapshot, each)):
            cells[each.cell].append(each)
    return sorted((each for own in cells.values() for each in own), key=lambda each: each.id)


class _Maker:
    def __init__(self, snapshot: PublicSnapshot) -> None:
        self._snapshot, self._all = snapshot, works_in(snapshot)
        self._works = [each for each in self._all if each.is_current and not why_unanswerable(snapshot, each)]
        self._spread = Counter(word for each in snapshot.profiles.values() for word in self._words(each))

    def named(self) -> Iterator[Question]:
        for profile in self._works:
            yield self._question(f'What does "{profile.title}" say? Give its main point.', "named", [profile])

    def by_group(self) -> Iterator[Question]:
        profiles, usable = {each.id: each for each in self._all}, {each.id for each in self._works}
        groups = [(f"by {each.name}", "named", list(each.works)) for each in people_in(self._snapshot.profiles)]
        for tag in sorted({tag for each in self._all for tag in each.tags}):
            groups.append((f'tagged "{tag}"', "blind", [each.id for each in self._all if tag in each.tags]))
        for words, retrieval, names in groups:
            names = [each for each in names if each in profiles]
            if 1 < len(names) <= _MOST_SOURCES and usable.issuperset(names):
                text = f"Which works {words} does the archive hold, and what does each say?"
                yield self._question(text, retrieval, [profiles[each] for each in names])

    def blind(self) -> Iterator[Question]:
        for profile in self._works:
            paragraphs = self._snapshot.paragraphs(profile.id)
            needle = max(paragraphs, key=lambda each: len(self._rare(each)), default=None)
            clues = [e for e in self._rare(needle) if len(e) > 3 and not leaks(e, profile)] if needle else []
            useless = {*words_of(profile.title), *stop_words_among(clues, profile.language)}
            clues = sorted((e for e in clues if e not in useless), key=lambda each: (self._spread[each], -len(each)))
            asked = joined([f'"{each}"' for each in clues[:_CLUES]]) if clues else ""
            if profile.description:
                yield self._question(
                    f"Which work is described like this, and what does it say? {profile.description}",
                    "blind",
                    [profile],
                )
            elif profile.tier == "B" and len(clues) >= _CLUES:
                yield self._question(f"Which work has to do with {asked}, and what does it say?", "blind", [profile])
            if needle and profile.tier == "A" and len(clues) >= _CLUES:
                key = {"paragraph_ids": [needle.anchor], "answer_must_contain": clues[_CLUES : _CLUES + 1]}
                ask = f"has the words {asked}? Quote it in full."
                yield self._question(f"Which paragraph in the archive {ask}", "blind", [profile], **key)
                yield self._question(f'Which paragraph of "{profile.title}" {ask}', "named", [profile], **key)

    def abstentions(self) -> Iterator[Question]:
        spans = {each.years for each in self._snapshot.profiles.values() if each.years}
        held = {year for first, last in spans for year in range(first, last + 1)}
        undated = sum(not each.years for each in self._all)
        note = f"No dated work is from this year. {counted(undated, 'undated work')} could be from any year." * bool(
            undated
        )
        for year in sorted({year + step for year in held for step in (-2, -1, 1, 2)} - held):
            text = f"Which works dated {year} does the archive hold, and what do they say?"
            yield self._question(text, "blind", [], must_abstain=True, note=note)

    def _question(self, text: str, retrieval: Any, profiles: Sequence[Profile], **key: Any) -> Question:
        shape: Any = (
            "abstention"
            if not profiles
            else "needle"
            if "paragraph_ids" in key
            else "multi"
            if profiles[1:]
            else "single"
        )
        originals = [self._snapshot.original(each) for each in profiles if each.tier == "B"]
        expected, tier = Expected(docs=[each.id for each in profiles], pdf_urls=originals, **key), tier_of(profiles)
        name = f"q-{sha256(text.encode()).hexdigest()[:8]}"  # which tells an agent nothing
        return Question(id=name, question=text, tier=tier, retrieval=retrieval, shape=shape, expected=expected)

    def _words(self, profile: Profile) -> set[str]:
        return set(words_of(" ".join(each.text for each in self._snapshot.paragraphs(profile.id))))

    def _rare(self, paragraph: Paragraph) -> list[str]:
        return [each for each in dict.fromkeys(words_of(paragraph.text)) if self._spread[each] <= _RARE]
