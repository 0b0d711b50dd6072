"""A question to a payload, in which every document is delivered or withheld by one rule."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import asdict, dataclass
from datetime import date
from functools import cached_property
from math import floor
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from liquet.archive.files.profile import Profile
from liquet.archive.files.trust import is_stale
from liquet.archive.indexing.index import Among
from liquet.archive.indexing.languages import ENGLISH
from liquet.archive.searching import abstention
from liquet.archive.searching.delivery import Delivery, Found, ProvisionPassages, say_left_out, size_of
from liquet.archive.searching.delivery import passage_of as passage_of
from liquet.archive.searching.filters import Filter
from liquet.archive.searching.payload import FORMAT, RULES, Excerpt, Finding, Passage, Payload, Rule
from liquet.archive.searching.question import Question, asked_in, may_cite, understand
from liquet.archive.searching.ranking import Match, best_paragraphs, match, rank
from liquet.archive.snapshot import Snapshot
from liquet.archive.versions import not_in_force, versions_in
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.archive.provisions.lookup import Lookup
    from liquet.archive.provisions.searching import LawSearch

MOST_K = 1000
_WEAK = 0.35  # of the best score
_PLAINLY_ASKED = 2.5  # the confidence at which a question outweighs the story before it
_NEARLY_SURE = abstention.SURE - 0.01
_MOST_VERSIONS = 5
_BLENDED = 40  # matches by words, which search by meaning may reorder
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
    lookup: "Lookup | None" = None  # where the question has a citation


class Search:
    """What does not depend on the question is worked out once."""

    def __init__(self, snapshot: Snapshot, options: Options) -> None:
        if not 1 <= options.k <= MOST_K or options.limit < 1 or options.walk not in ("folder", "index"):
            raise LiquetError(f"k must be from 1 to {MOST_K:,}, the limit 1 or more, and the walk folder or index.")
        self.snapshot, self.options = snapshot, options
        self.considered: Collection[str] = (
            snapshot.profiles if options.walk == "folder" else dict.fromkeys(snapshot.in_indexes())
        )
        passes, self._versions = options.filter.test(snapshot), versions_in(snapshot)
        self._past = past = not_in_force(snapshot, options.as_of, self._versions)
        profiles, unusual = snapshot.profiles, [each for each in snapshot.unusual if each.id in self.considered]
        filtered = {e for e in self.considered if not passes(profiles[e])} if options.filter != Filter() else set()
        self._barred: dict[str, Rule] = {each: "excluded" for each in past | filtered if each in self.considered}
        self._barred |= {each.id: "unreadable" for each in unusual if not each.readable}
        self.eligible = set(self.considered).difference(self._barred)
        self._among = snapshot.index.only(self.eligible) if len(self.eligible) < len(profiles) else None
        passed_over = (profiles[each] for each in sorted(past - filtered) if each in self.considered)
        self._outdated = {each.id: why for each in passed_over if (why := self._why_outdated(each))}
        self._broken = {each.id: each.problem for each in unusual if each.problem}
        self._meaning = None
        self._notes = list(snapshot.left_out)
        self._unnamed = Counter(snapshot.unnamed if options.walk == "folder" else {})
        if options.semantic and snapshot.languages[0] != ENGLISH:
            self._notes.append("Search by meaning helps only in English, so this search used words alone.")
        elif options.semantic:
            from liquet.archive.searching.semantic import Meaning

            self._meaning = Meaning(snapshot, self.eligible)
            self._notes += self._meaning.notes

    def ask(self, text: str) -> Payload:
        return self.payload(text, self.ranked(text))

    def ranked(self, text: str) -> Ranked:
        if not text.strip():
            raise LiquetError("The question is empty.")
        found = self._ranked(text)
        if may_cite(text) and (lookup := self._laws.look_up(text)):
            return self._with_cited(found, lookup)
        if abstention.story_share(found.question) and (asked := asked_in(text)):
            alone = self._ranked(asked)
            if alone.question.length >= 3 and alone.confidence >= max(_PLAINLY_ASKED, found.confidence + 2):
                found = alone
        if self._meaning and found.confidence >= 0:
            return found._replace(confidence=self._meaning.checked(text, *found[:3]))
        return found

    def payload(self, text: str, ranked: Ranked) -> Payload:
        (question, matches, confidence, lookup), options = ranked, self.options
        cited = {each.document for each in lookup.nodes} if lookup else set()
        least = _WEAK * max((each.score for each in (matches if cited else matches[:1])), default=0)
        best = [e for e in matches if e.score >= least or e.profile.id in cited][: options.k] if confidence >= 0 else []
        delivery = Delivery(self._wanted(best, ranked), options.limit, options.k, self.eligible)
        known, given, over_budget = {each.profile.id: each for each in best}, delivery.passages, delivery.over_budget
        chosen = [known.get(name) or match(self.snapshot, question, name) for name in (*given, *over_budget)]
        excerpts = [self._excerpt(self.snapshot.profiles[name], own) for name, own in given.items()]
        counts, ledger = self._withheld(question, sorted(chosen, key=lambda each: -each.score), over_budget)
        finding: Finding = "found" if confidence >= abstention.SURE and excerpts else "doubtful"
        warnings = lookup.doubts if lookup else [_DOUBTFUL] * (bool(chosen) and confidence < abstention.SURE)
        warnings += _where_else(matches[: options.k]) if lookup and not cited else []
        warnings += [f"{each} matches, but none of its passages fits." for each in over_budget if each in known]
        warnings += [*say_left_out(delivery.left_out), *self._say_versions(given)]
        payload = Payload(
            format=FORMAT,
            question=text,
            ref=self.snapshot.ref,
            k=options.k,
            limit=options.limit,
            spent=delivery.spent,
            finding=finding if chosen else "not_found",
            confidence=floor(100 * confidence) / 100,
            considered=len(self.considered) + self._unnamed.total(),
            delivered=len(excerpts),
            withheld=sum(counts.values()),
            withheld_by_rule={rule: counts[rule] for rule in RULES if counts[rule]},
            excerpts=excerpts,
        )
        warnings += [*self._superseded(question, chosen), *self._notes]
        more: Any = {
            "options": {key: copy(value) for key, value in self._other_options.items()},
            "left_out": delivery.left_out,
            "warnings": warnings,
            "broken": dict(self._broken),
        }
        payload.update({key: value for key, value in more.items() if value})  # type: ignore[typeddict-item]
        if options.ledger:
            payload["ledger"] = ledger
        return payload

    def _ranked(self, text: str) -> Ranked:
        snapshot = self.snapshot
        question = understand(text, snapshot.index, snapshot.languages)
        matches = rank(snapshot, question, self._among, max(self.options.k, _BLENDED if self._meaning else 8))
        confidence = abstention.confidence(question, matches, snapshot.index)
        if self._meaning:
            matches, confidence = self._meaning.blended(text, question, matches, confidence)
        return Ranked(question, matches, confidence)

    @cached_property
    def _laws(self) -> "LawSearch":
        from liquet.archive.provisions.searching import LawSearch

        others = {name: each.others for name, each in self._versions.items()}
        return LawSearch(self.snapshot, self.eligible, self.snapshot.profiles.keys() - self._past, others)

    @cached_property
    def _among_outdated(self) -> Among:
        return self.snapshot.index.only(self._outdated)

    def _with_cited(self, found: Ranked, lookup: "Lookup") -> Ranked:
        """The documents that it cites come first. Words alone never stand in for a provision that is missing."""
        question, matches, confidence, _ = found
        cited = [match(self.snapshot, question, name) for name in dict.fromkeys(e.document for e in lookup.nodes)]
        if not cited:
            is_about_it = not (lookup.is_bare or self._laws.holds_law)
            return Ranked(question, matches, min(confidence, _NEARLY_SURE if is_about_it else _NEARLY_SURE - 1), lookup)
        if lookup.doubts and len(lookup.answers) == 1 and not lookup.is_bare:
            cited.sort(key=lambda each: -each.score)
        names = {each.profile.id for each in cited}
        others = [each for each in matches if each.profile.id not in names and not lookup.is_bare and confidence >= 0]
        confidence = _NEARLY_SURE if lookup.doubts else max(confidence, abstention.SURE)
        return Ranked(question, cited + others, confidence, lookup)

    def _wanted(self, best: Sequence[Match], ranked: Ranked) -> dict[str, list[Found]]:
        nodes = ranked.lookup.nodes if ranked.lookup else []
        wanted: dict[str, list[Found]] = {}
        for each in best:
            name, own = each.profile.id, [node for node in nodes if node.document == each.profile.id]
            cited = [self._laws.cited(own)] if own else []
            if cited and size_of(cited[0].run.passages[0]) > self.options.limit:
                return wanted | {name: cited}  # or another passage would be taken for the provision
            paragraphs = (
                [] if cited and ranked.lookup and ranked.lookup.is_bare else best_paragraphs(each, ranked.question)
            )
            plain = (Found(ProvisionPassages(name, [passage_of(paragraph)])) for paragraph in paragraphs)
            wanted[name] = [*cited, *(self._laws.matched(name, paragraphs) if each.profile.provisions else plain)]
        return wanted

    def _withheld(
        self, question: Question, chosen: Sequence[Match], over_budget: list[str]
    ) -> tuple[Counter[Rule], dict[str, Rule]]:
        """A document is below the rank only if the list is full, and it has half the words that the best one has."""
        index, groups = self.snapshot.index, [each.forms for each in question.asks if each.forms]
        held = {each.profile.id: sum(map(bool, each.places[: len(question.asks)])) for each in chosen}
        is_full = len(chosen) >= self.options.k
        enough = max(1, (held[chosen[0].profile.id] + 1) // 2) if is_full else len(groups) + 1
        with_at_least = index.with_at_least(groups, self._among)

        def count(least: int) -> int:
            return with_at_least[least] - sum(each >= least for each in held.values())

        ledger: dict[str, Rule] = {**self._barred, **dict.fromkeys(over_budget, "over_budget")}
        counts, matching, strong = Counter[Rule](ledger.values()) + self._unnamed, count(1), count(enough)
        counts["below_rank"], counts["weak_match"] = strong, matching - strong
        counts["no_match"] = len(self.eligible) - len(chosen) - matching
        if self.options.ledger:
            rules: dict[str, Rule] = dict.fromkeys(self.eligible, "no_match")
            steps: list[tuple[Rule, int]] = [("weak_match", 1), ("below_rank", enough)]
            for rule, least in (each for each in steps if each[1] <= len(groups)):
                rules |= dict.fromkeys(index.every(groups, least, self._among), rule)
            ledger = dict(sorted(({name: e for name, e in rules.items() if name not in held} | ledger).items()))
        return counts, ledger

    def _why_outdated(self, profile: Profile) -> str:
        version, day = self._versions.get(profile.id), self.options.as_of
        if version and day and not version.covers(day):
            return f"was not in force on {day}. It is the text {version.in_words}."
        heir = (
            self.snapshot.linked(profile.superseded_by, profile.id)
            if profile.status == "deprecated" and profile.superseded_by
            else None
        )
        return f"is deprecated. See {heir.id}." if heir and heir.id in self.eligible else ""

    def _superseded(self, question: Question, chosen: Sequence[Match]) -> list[str]:
        if not self._outdated:
            return []
        old = rank(self.snapshot, question, self._among_outdated, 1)
        if not old or (chosen and old[0].score < chosen[0].score):
            return []
        if chosen and (version := self._versions.get(chosen[0].profile.id)) and old[0].profile.id in version.others:
            return []
        is_meant = abstention.confidence(question, old, self.snapshot.index) >= 0
        return [f"{old[0].profile.id} matches, but {self._outdated[old[0].profile.id]}"] * is_meant

    def _say_versions(self, names: Iterable[str]) -> Iterator[str]:
        for name, version in ((each, self._versions[each]) for each in names if each in self._versions):
            if version.unclear:
                yield f'{name} may not be in force: "{version.unclear}" is not a date such as 2027-01-31.'
            if version.others:
                others = "; ".join(
                    f"{each}, {self._versions[each].in_words}" for each in version.others[:_MOST_VERSIONS]
                )
                hint = "" if self.options.as_of else " Give a date to get the one in force."
                yield f"{name} is the text {version.in_words}. Another version exists: {others}.{hint}"

    def _excerpt(self, profile: Profile, passages: list[Passage]) -> Excerpt:
        marked = markings(self.snapshot, profile, self.options.as_of)
        if version := self._versions.get(profile.id):
            others = {each: self._versions[each].period for each in version.others}
            marked |= {"in_force": version.period} | ({"other_versions": others} if others else {})
        return cast(Excerpt, marked | {"passages": passages})

    @cached_property
    def _other_options(self) -> dict[str, Any]:
        options = self.options
        given: dict[str, Any] = asdict(options.filter) | {"as_of": options.as_of and options.as_of.isoformat()}
        given |= {
            "tags": list(options.filter.tags),
            "walk": options.walk == "index" and "index",
            "semantic": options.semantic,
            "public": self.snapshot.is_public,
        }
        return {key: value for key, value in given.items() if value}


def _where_else(matches: Sequence[Match]) -> list[str]:
    """A provision that was not found may be in what could not be read."""
    unchecked = [each.profile.id for each in matches if each.profile.tier == "B" or each.profile.unread]
    return [f"It may be in a scan, or in a part that could not be read: {', '.join(unchecked)}."] * bool(unchecked)


def markings(snapshot: Snapshot, profile: Profile, as_of: date | None = None) -> dict[str, Any]:
    """What a reader must know of a document before using its words."""
    marked: dict[str, Any] = {"document": profile.id, "title": profile.title, "tier": profile.tier}
    marked |= {"trust": snapshot.trust(profile), "adjudication": profile.adjudication}
    if profile.id in snapshot.restricted:
        marked["restricted"] = True
    if profile.status != "stable":
        marked["status"] = profile.status
    if as_of and profile.stale_after:
        marked["stale"] = is_stale(profile.stale_after, as_of)
    if not profile.is_citable:
        marked |= {"citable": False, "note": why_not_citable(profile)}
    if profile.tier == "B" and not profile.withdrawn and (original := snapshot.original(profile)):
        marked["resource"] = original
    return marked | ({"unread": list(profile.unread)} if profile.unread else {})


def why_not_citable(profile: Profile) -> str:
    if profile.withdrawn:
        return f"It was withdrawn: {profile.withdrawn}"
    if not profile.readable:
        return f"It cannot be read: {profile.problem}."
    if profile.tier == "A":
        return "This page has no prose, so it cannot be cited."
    if not profile.has_prose:
        return "The archive has only its catalogue entry, and no summary. Its text has not been checked."
    writer = f", written by a language model ({profile.summary_by})" if profile.summary_by else ""
    return f"This is the archive's summary{writer}. Report it as that, with a link to the original. Never quote it."
