"""A question to a payload, in which every document is delivered or withheld by one rule."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from math import floor
from typing import Any, NamedTuple, cast

from liquet.archive import abstention
from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card
from liquet.archive.index import with_some_of
from liquet.archive.languages import ENGLISH
from liquet.archive.payload import FORMAT, RULES, Excerpt, Finding, Passage, Payload, Rule
from liquet.archive.question import Question, asked_in, understand
from liquet.archive.ranking import Match, best_paragraphs, rank
from liquet.archive.scope import Filter
from liquet.archive.shelf import Shelf
from liquet.archive.trust import is_stale
from liquet.errors import LiquetError

MOST_K = 1000
_WEAK = 0.35  # of the best score
_PLAINLY_ASKED = 2.5  # the confidence at which a question outweighs the story before it
_DOUBTFUL = "The match is weak. Read the passages before you rely on them: the answer may not be in the archive."


@dataclass(frozen=True, slots=True)
class Options:
    k: int = 8
    limit: int = 120_000
    filter: Filter = Filter()  # noqa: RUF009
    as_of: date | None = None
    walk: str = "folder"
    semantic: bool = False
    ledger: bool = False


class Ranked(NamedTuple):
    question: Question
    matches: list[Match]
    confidence: float


class Search:
    """What does not depend on the question is worked out once."""

    def __init__(self, shelf: Shelf, options: Options) -> None:
        if not 1 <= options.k <= MOST_K or options.limit < 1 or options.walk not in ("folder", "index"):
            raise LiquetError(f"k must be from 1 to {MOST_K:,}, the limit 1 or more, and the walk folder or index.")
        self.shelf, self.options = shelf, options
        names = shelf.in_indexes() if options.walk == "index" else shelf.cards
        self.considered = cards = [shelf.cards[each] for each in names]
        passes = options.filter.test(shelf)
        self._barred: dict[str, Rule] = {each.id: "unreadable" for each in cards if not each.readable}
        self._barred |= {e.id: "excluded" for e in cards if e.readable and not (e.is_current and passes(e))}
        self.eligible = {each.id for each in cards if each.id not in self._barred}
        self._among = shelf.index.only(self.eligible)
        self._successors = {
            each.id: heir.id
            for each in cards
            if each.status == "deprecated" and each.superseded_by and passes(each)
            if (heir := shelf.linked(each.superseded_by, each.id)) and heir.id in self.eligible
        }
        self._broken = {e.id: e.problem for e in cards if e.problem}
        self._meaning = None
        self._notes = list(shelf.left_out)
        self._unnamed = Counter(shelf.unnamed if options.walk == "folder" else {})
        if options.semantic and shelf.languages[0] != ENGLISH:
            self._notes.append("Search by meaning helps only in English, so this search used words alone.")
        elif options.semantic:
            from liquet.archive.semantic import Meaning

            self._meaning = Meaning(shelf, self.eligible)

    def ask(self, text: str) -> Payload:
        return self.payload(text, self.ranked(text))

    def ranked(self, text: str) -> Ranked:
        if not text.strip():
            raise LiquetError("The question is empty.")
        found = self._ranked(text)
        if abstention.story_share(found.question) and (asked := asked_in(text)):
            alone = self._ranked(asked)
            if alone.question.length >= 3 and alone.confidence >= max(_PLAINLY_ASKED, found.confidence + 2):
                return alone
        return found

    def payload(self, text: str, ranked: Ranked) -> Payload:
        (question, matches, confidence), options = ranked, self.options
        chosen = [e for e in matches if e.score >= _WEAK * matches[0].score][: options.k] if confidence >= 0 else []
        given = _within_budget({each.card.id: best_paragraphs(each, question) for each in chosen}, options.limit)
        excerpts = [self._excerpt(self.shelf.cards[name], own) for name, own in given.items()]
        counts, ledger = self._withheld(question, chosen, [e.card.id for e in chosen if e.card.id not in given])
        finding: Finding = "found" if confidence >= abstention.SURE and excerpts else "doubtful"
        warnings = [_DOUBTFUL] if chosen and confidence < abstention.SURE else []
        warnings += [f"{e.card.id} matches, but none of its passages fits." for e in chosen if e.card.id not in given]
        payload = Payload(
            format=FORMAT,
            question=text,
            ref=self.shelf.ref,
            k=options.k,
            limit=options.limit,
            spent=sum(len(each.text.encode()) for own in given.values() for each in own),
            finding=finding if chosen else "not_found",
            confidence=floor(100 * confidence) / 100,
            considered=len(self.considered) + self._unnamed.total(),
            delivered=len(excerpts),
            withheld=sum(counts.values()),
            withheld_by_rule={rule: counts[rule] for rule in RULES if counts[rule]},
            excerpts=excerpts,
        )
        warnings += [*self._superseded(question, chosen), *self._notes]
        more: Any = {"options": self._other_options(), "warnings": warnings, "broken": dict(self._broken)}
        payload.update({key: value for key, value in more.items() if value})  # type: ignore[typeddict-item]
        if options.ledger:
            payload["ledger"] = ledger
        return payload

    def _ranked(self, text: str) -> Ranked:
        shelf = self.shelf
        question = understand(text, shelf.index, shelf.languages)
        matches = rank(shelf, question, self._among)
        confidence = abstention.confidence(question, matches, shelf.index)
        if self.options.k > 8:
            matches = rank(shelf, question, self._among, self.options.k)
        if self._meaning:
            matches, confidence = self._meaning.blended(text, question, matches, confidence)
        return Ranked(question, matches, confidence)

    def _withheld(
        self, question: Question, chosen: Sequence[Match], over_budget: list[str]
    ) -> tuple[Counter[Rule], dict[str, Rule]]:
        """A document is below the rank only if the list is full, and it has half the words that the best one has."""
        index, groups = self.shelf.index, [each.forms for each in question.asks if each.forms]
        held = {each.card.id: sum(map(bool, each.places[: len(question.asks)])) for each in chosen}
        is_full = len(chosen) == self.options.k
        enough = max(1, (held[chosen[0].card.id] + 1) // 2) if is_full else len(groups) + 1

        def count(least: int) -> int:
            found = index.count(with_some_of(groups, least), self._among) if least <= len(groups) else 0
            return found - sum(each >= least for each in held.values())

        ledger: dict[str, Rule] = {**self._barred, **dict.fromkeys(over_budget, "over_budget")}
        counts, matching, strong = Counter[Rule](ledger.values()) + self._unnamed, count(1), count(enough)
        counts["below_rank"], counts["weak_match"] = strong, matching - strong
        counts["no_match"] = len(self.eligible) - len(chosen) - matching
        if self.options.ledger:
            rules: dict[str, Rule] = dict.fromkeys(self.eligible, "no_match")
            steps: list[tuple[Rule, int]] = [("weak_match", 1), ("below_rank", enough)]
            for rule, least in (each for each in steps if each[1] <= len(groups)):
                rules |= dict.fromkeys(index.every(with_some_of(groups, least), self._among), rule)
            ledger = dict(sorted(({name: e for name, e in rules.items() if name not in held} | ledger).items()))
        return counts, ledger

    def _superseded(self, question: Question, chosen: Sequence[Match]) -> list[str]:
        if not self._successors:
            return []
        old = rank(self.shelf, question, self.shelf.index.only(self._successors))[:1]
        if not old or (chosen and old[0].score < chosen[0].score):
            return []
        is_meant = abstention.confidence(question, old, self.shelf.index) >= 0
        return [f"{old[0].card.id} matches, but is deprecated. See {self._successors[old[0].card.id]}."] * is_meant

    def _excerpt(self, card: Card, paragraphs: list[Paragraph]) -> Excerpt:
        passages = [passage_of(each) for each in paragraphs]
        return cast(Excerpt, markings(self.shelf, card, self.options.as_of) | {"passages": passages})

    def _other_options(self) -> dict[str, Any]:
        options = self.options
        given: dict[str, Any] = asdict(options.filter) | {"as_of": options.as_of and options.as_of.isoformat()}
        given |= {
            "tags": list(options.filter.tags),
            "walk": options.walk == "index" and "index",
            "semantic": options.semantic,
            "public": self.shelf.is_public,
        }
        return {key: value for key, value in given.items() if value}


def passage_of(paragraph: Paragraph) -> Passage:
    passage = Passage(anchor=paragraph.anchor, text=paragraph.text)
    if paragraph.headings:
        passage["section"] = paragraph.headings[-1]
    return passage


def markings(shelf: Shelf, card: Card, as_of: date | None = None) -> dict[str, Any]:
    """What a reader must know of a document before using its words."""
    marked: dict[str, Any] = {"document": card.id, "title": card.title, "tier": card.tier}
    marked |= {"trust": shelf.trust(card), "adjudication": card.adjudication}
    if card.id in shelf.restricted:
        marked["restricted"] = True
    if card.status != "stable":
        marked["status"] = card.status
    if as_of and card.stale_after:
        marked["stale"] = is_stale(card.stale_after, as_of)
    if not card.is_citable:
        marked |= {"citable": False, "note": why_not_citable(card)}
    if card.tier == "B" and not card.withdrawn and (original := shelf.original(card)):
        marked["resource"] = original
    return marked | ({"unread": list(card.unread)} if card.unread else {})


def why_not_citable(card: Card) -> str:
    if card.withdrawn:
        return f"It was withdrawn: {card.withdrawn}"
    if not card.readable:
        return f"It cannot be read: {card.problem}."
    if card.tier == "A":
        return "This page has no prose, so it cannot be cited."
    if not card.has_prose:
        return "The archive has only its catalogue entry, and no summary. Its text has not been checked."
    writer = f", written by a language model ({card.summary_by})" if card.summary_by else ""
    return f"This is the archive's summary{writer}. Report it as that, with a link to the original. Never quote it."


def _within_budget(wanted: dict[str, list[Paragraph]], limit: int) -> dict[str, list[Paragraph]]:
    """Each document gets one passage before any gets a second, so that a long one cannot spend it all."""
    given: dict[str, list[Paragraph]] = {name: [] for name in wanted}
    waiting = {name: iter(own) for name, own in wanted.items()}
    for _ in range(max(map(len, wanted.values()), default=0)):
        for name, own in waiting.items():
            if paragraph := next((each for each in own if len(each.text.encode()) <= limit), None):
                given[name].append(paragraph)
                limit -= len(paragraph.text.encode())
    return {name: own for name, own in given.items() if own or not wanted[name]}
