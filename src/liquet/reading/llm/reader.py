"""The offline reading, with what a language model adds to the facts that matter."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass, field, replace
from datetime import date
from functools import partial
from hashlib import sha256
from typing import Any, Protocol

from liquet.documents.document import Dossier, Unread
from liquet.logic.causes import open_facts
from liquet.logic.decide import decide, with_effective_date
from liquet.logic.decision import Verdict
from liquet.logic.facts import Fact
from liquet.logic.possible import Members
from liquet.logic.rules import Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, facts_in
from liquet.models.llm.client import Client
from liquet.models.llm.messages import CallFailed, Request
from liquet.models.memory import Memory, key_of
from liquet.reading.combine import combine
from liquet.reading.findings import Finding, Flag, Reading, Status
from liquet.reading.layout.excerpt import Span
from liquet.reading.llm import prompt
from liquet.reading.llm.admission import Doubts, Ruling, rule_on
from liquet.reading.text.reader import Survey, TextReader

_NO_MEMBERS = (Members(frozenset(), partial=True),)


class Offline(Protocol):
    name: str
    models: Mapping[str, str]

    def read_surveys(self, dossiers: Sequence[Sequence[Survey]]) -> list[Reading]: ...


@dataclass(slots=True)
class _Window:
    dossier: str
    survey: Survey
    span: Span
    key: bytes
    answers: dict[str, list[list[str]]]  # by each fact that has been asked for
    to_ask: list[Fact]
    usage: Counter[str] = field(default_factory=Counter)
    failure: str | None = None


class LlmReader:
    name = "llm"

    def __init__(
        self,
        schedule: Schedule,
        rules: TextReader,
        offline: Offline,
        client: Client,
        as_of: date | None,
        *,
        all_facts: bool,
    ) -> None:
        settings = client.settings
        self.models: Mapping[str, str] = {
            "llm": f"{settings.provider}:{settings.model}",
            "offline": offline.name,
            **offline.models,
        }
        self.together = 4 * settings.concurrency
        self._schedule, self._rules, self._offline, self._client = schedule, rules, offline, client
        self._doubts = _second_opinion(offline)
        self._as_of, self._all_facts = as_of, all_facts
        self._facts = [fact for fact in schedule.facts.values() if fact.type != "records" and not fact.judged]
        self._fixed, self._memory = prompt.fixed_part(self._facts), Memory("replies", settings.home)
        self.prompt_sha256 = sha256(self._fixed.encode()).hexdigest()

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]:
        plans = list(self._plans(dossiers))
        pool = ThreadPoolExecutor(self._client.settings.concurrency)
        try:
            list(pool.map(self._ask, [each for _, _, windows in plans for each in windows if each.to_ask]))
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl-C starts no further call
        return [self._reading(*plan) for plan in plans]

    def preview(self, dossier: Dossier) -> list[dict[str, Any]]:
        """Exactly what `read_all` would send."""
        [(_, _, windows)] = self._plans([dossier])
        return [
            {"dossier": dossier.name, **self._client.preview(self._request(each))} for each in windows if each.to_ask
        ]

    def _plans(self, dossiers: Sequence[Dossier]) -> Iterator[tuple[Reading, list[Fact], list[_Window]]]:
        surveyed = [[self._rules.survey(each) for each in dossier.documents] for dossier in dossiers]
        for dossier, surveys, offline in zip(dossiers, surveyed, self._offline.read_surveys(surveyed), strict=True):
            wanted = self._facts if self._all_facts else self._that_matter(offline)
            spans = [
                (each, span) for each in surveys for span in prompt.windows(each.document, self._client.settings.window)
            ]
            yield offline, wanted, [self._window(dossier.name, survey, span, wanted) for survey, span in spans]

    def _that_matter(self, offline: Reading) -> list[Fact]:
        decision = decide(self._schedule, offline.facts, as_of=self._as_of)
        facts, dating = with_effective_date(self._schedule, offline.facts, self._as_of), self._schedule.effective_date
        wanted: set[Fact | None] = set()
        for outcome in decision.outcomes:
            if outcome.verdict is Verdict.INSUFFICIENT_INFORMATION:
                wanted.update(open_facts(outcome.exemption.requires, facts))
            elif outcome.exemption is decision.claim:
                causes = (each for each in outcome.exemption.conditions if each.id in outcome.reached)
                wanted.update(fact for each in causes for fact in facts_in(each))
        return [fact for fact in self._facts if fact in wanted or (fact is dating and EFFECTIVE_DATE in wanted)]

    def _window(self, dossier: str, survey: Survey, span: Span, wanted: list[Fact]) -> _Window:
        """A passage is sent once. A change of rules sends it again only with --all-facts."""
        settings = self._client.settings
        key = key_of(settings.url, settings.model, self._fixed, survey.document.text[slice(*span)])
        kept = self._memory.recall([key]).get(key)
        answers = json.loads(kept) if kept else {}
        to_ask = [fact for fact in wanted if fact.name not in answers] if self._all_facts or not kept else []
        return _Window(dossier, survey, span, key, answers, to_ask, Counter(cached=int(bool(kept))))

    def _request(self, window: _Window) -> Request:
        return prompt.request(self._fixed, window.survey.document.text[slice(*window.span)], window.to_ask)

    def _ask(self, window: _Window) -> None:
        try:
            proposals = prompt.parse_reply(self._client.ask(self._request(window), window.dossier, window.usage))
        except CallFailed as failure:
            window.failure = str(failure)
            return
        for fact in window.to_ask:
            window.answers[fact.name] = [
                list(astuple(each)) for each in dict.fromkeys(proposals) if each.fact == fact.name
            ]
        window.usage.update(unasked=sum(each.fact not in window.answers for each in proposals))
        self._memory.keep({window.key: json.dumps(window.answers).encode()})

    def _reading(self, offline: Reading, wanted: list[Fact], windows: list[_Window]) -> Reading:
        usage, findings = sum((each.usage for each in windows), Counter[str]()), dict(offline.findings)
        flags: list[Flag] = []
        rulings: dict[Fact, list[Ruling]] = defaultdict(list)
        for window, fact in ((window, fact) for window in windows for fact in wanted):
            proposals = (prompt.Proposed(*each) for each in window.answers.get(fact.name, []))
            rulings[fact] += filter(
                None, (rule_on(each, fact, window.survey, window.span, self._doubts) for each in proposals)
            )
        for fact, own in rulings.items():
            findings[fact.name] = _merged(findings[fact.name], own)
            flags += _flags(fact, offline.findings[fact.name], own)
            usage.update(proposed=len(own), refused=sum(not each.finding.possible for each in own))
        unread = []
        for window in (each for each in windows if each.failure):
            document, reason = window.survey.document, f"the model gave no usable reply: {window.failure}"
            unread.append(Unread(document.name, reason, document.page_at(window.span[0])))
            flags.append(Flag("provider", f"For {document.name}, {reason}."))
            for fact in (each for each in window.to_ask if not findings[each.name].possible):
                findings[fact.name] = Finding(Status.UNREAD, (), findings[fact.name].evidence, f"T{reason[1:]}.")
        if late := [fact.name for fact in wanted if any(fact.name not in e.answers and not e.failure for e in windows)]:
            flags.append(
                Flag(
                    "not_asked", f"The rules have changed, and only --all-facts asks the model for: {', '.join(late)}."
                )
            )
        return Reading(
            findings, (*offline.flags, *dict.fromkeys(flags)), tuple(dict.fromkeys(unread)), self._priced(usage)
        )

    def _priced(self, usage: Counter[str]) -> dict[str, float]:
        own = {name: usage[name] for name in ("cached", "proposed", "refused", "unasked")}
        return self._client.settings.spent(usage) | own


def _second_opinion(offline: Offline) -> Doubts | None:
    if "inference" not in offline.models:
        return None
    from liquet.models.encoders import entailer
    from liquet.reading.llm.second_opinion import says_otherwise

    return partial(says_otherwise, entailer(offline.models["inference"]))


def _merged(offline: Finding, rulings: Sequence[Ruling]) -> Finding:
    """The model never overrules the offline reader. Where they disagree, both are shown."""
    if admitted := [each.finding for each in rulings if each.finding.possible and each.finding.possible != _NO_MEMBERS]:
        found = combine([offline, *admitted])
        is_dispute = found.status is Status.CONFLICTING and offline.status is Status.STATED
        return replace(found, note="The model and the offline reader disagree.") if is_dispute else found
    refused = [each.finding for each in rulings if not each.finding.possible]
    return (
        offline
        if offline.possible or not refused
        else replace(refused[0], evidence=refused[0].evidence or offline.evidence)
    )


def _flags(fact: Fact, offline: Finding, rulings: Sequence[Ruling]) -> Iterator[Flag]:
    for ruling in rulings:
        finding = ruling.finding
        if ruling.on_its_word and not offline.possible:
            yield Flag(
                "model", f"{fact.label} rests on the model's reading alone. Check its quote.", finding.evidence[0]
            )
        elif not finding.possible and offline.possible:
            yield Flag("refused", f"{fact.label}: {finding.note}", next(iter(finding.evidence), None))
