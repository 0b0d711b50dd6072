"""The offline reading, with what a language model adds to the facts that matter."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass, field
from datetime import date
from hashlib import sha256
from typing import Any

from liquet.disk_cache import SealedCache, key_of
from liquet.documents.document import Dossier, Unread
from liquet.logic.causes import open_facts
from liquet.logic.decide import decide, with_effective_date
from liquet.logic.decision import Verdict
from liquet.logic.facts import Fact
from liquet.logic.syntax import EFFECTIVE_DATE, facts_in
from liquet.logic.workings import completed, with_parts
from liquet.models.llm.client import Client
from liquet.models.llm.messages import CallFailed, Request
from liquet.reading.candidates import Candidate
from liquet.reading.findings import Finding, Flag, Reading, Status
from liquet.reading.layout.excerpt import Span
from liquet.reading.passages import Source
from liquet.reading.propose.llm import prompt
from liquet.reading.propose.llm.proposer import BY, Unfounded, propose
from liquet.reading.readers.offline import CandidateSet, OfflineReader
from liquet.reading.rulings import Outcome


@dataclass(slots=True)
class _Window:
    dossier: str
    source: Source
    span: Span
    key: bytes
    answers: dict[str, list[list[str]]]  # by each fact that has been asked for
    to_ask: list[Fact]
    usage: Counter[str] = field(default_factory=Counter)
    failure: str | None = None


@dataclass(frozen=True, slots=True)
class _Plan:
    candidate_set: CandidateSet  # with no language model
    wanted: list[Fact]
    windows: list[_Window]


class LlmReader:
    name = "llm"

    def __init__(self, offline: OfflineReader, client: Client, as_of: date | None, *, all_facts: bool) -> None:
        settings = client.settings
        self.models: Mapping[str, str] = {
            "llm": f"{settings.provider}:{settings.model}",
            "offline": offline.name,
            **offline.models,
        }
        self.together = 4 * settings.concurrency
        self._schedule, self._offline, self._client = offline.schedule, offline, client
        self._as_of, self._all_facts = as_of, all_facts
        self._facts = [fact for fact in offline.schedule.facts.values() if fact.type != "records" and not fact.judged]
        self._fixed, self._memory = prompt.fixed_part(self._facts), SealedCache("replies", settings.home)
        self.prompt_sha256 = sha256(self._fixed.encode()).hexdigest()

    def read_all(self, dossiers: Sequence[Dossier]) -> list[Reading]:
        return list(map(self._reading, self._asked(dossiers)))

    def find_candidates(self, dossier: Dossier) -> CandidateSet:
        [plan] = self._asked([dossier])
        return plan.candidate_set.with_more(_candidates(plan)[0])

    def preview(self, dossier: Dossier) -> list[dict[str, Any]]:
        """Exactly what `read_all` would send."""
        windows = (each for each in self._plan(dossier).windows if each.to_ask)
        return [{"dossier": dossier.name, **self._client.preview(self._request(each))} for each in windows]

    def _asked(self, dossiers: Sequence[Dossier]) -> list[_Plan]:
        plans = list(map(self._plan, dossiers))
        pool = ThreadPoolExecutor(self._client.settings.concurrency)
        try:
            list(pool.map(self._ask, [each for plan in plans for each in plan.windows if each.to_ask]))
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl-C starts no further call
        return plans

    def _plan(self, dossier: Dossier) -> _Plan:
        candidate_set, size = self._offline.find_candidates(dossier), self._client.settings.window
        wanted = self._facts if self._all_facts else self._that_matter(candidate_set.reading())
        spans = [(each, span) for each in candidate_set.prepared.sources for span in prompt.windows(each.shown, size)]
        return _Plan(
            candidate_set, wanted, [self._window(dossier.name, source, span, wanted) for source, span in spans]
        )

    def _that_matter(self, offline: Reading) -> list[Fact]:
        known = completed(self._schedule, offline.facts)
        decision = decide(self._schedule, known, as_of=self._as_of)
        facts, dating = with_effective_date(self._schedule, known, self._as_of), self._schedule.effective_date
        wanted: set[Fact | None] = set(self._schedule.facts_across)
        for outcome in decision.outcomes:
            if outcome.verdict is Verdict.INSUFFICIENT_INFORMATION:
                wanted.update(open_facts(outcome.exemption.requires, facts))
            elif outcome.exemption is decision.claim:
                causes = (each for each in outcome.exemption.conditions if each.id in outcome.reached)
                dates = (*outcome.exemption.term.values(), *outcome.exemption.due.values())
                wanted.update(fact for each in causes for fact in facts_in(each))
                wanted.update(fact for each in dates for fact in facts_in(each))
        wanted |= {dating} if EFFECTIVE_DATE in wanted else set()
        names = with_parts(self._schedule, (each.name for each in wanted if each), offline.facts)
        return [fact for fact in self._facts if fact.name in names]

    def _window(self, dossier: str, source: Source, span: Span, wanted: list[Fact]) -> _Window:
        """A passage is sent again only for facts that it was never asked about."""
        settings = self._client.settings
        key = key_of(settings.url, settings.model, self._fixed, source.shown.text[slice(*span)])
        kept = self._memory.recall([key]).get(key)
        answers = json.loads(kept) if kept else {}
        to_ask = [fact for fact in wanted if fact.name not in answers]
        return _Window(dossier, source, span, key, answers, to_ask, Counter(cached=int(bool(kept))))

    def _request(self, window: _Window) -> Request:
        return prompt.request(self._fixed, window.source.shown.text[slice(*window.span)], window.to_ask)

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

    def _reading(self, plan: _Plan) -> Reading:
        windows = plan.windows
        candidates, unfounded = _candidates(plan)
        candidate_set = plan.candidate_set.with_more(candidates)
        rulings = candidate_set.rulings()
        reading, usage = candidate_set.reading(rulings), sum((each.usage for each in windows), Counter[str]())
        findings, flags = dict(reading.findings), list[Flag]()
        for fact, note in unfounded:
            if findings[fact.name].status is Status.NOT_STATED:
                findings[fact.name] = Finding(Status.UNCLEAR, note=note)
            else:
                flags.append(Flag("refused", f"{fact.label}: {note}"))
        own = [each.outcome for ruled in rulings.values() for each in ruled if each.candidate.by == BY]
        usage.update(proposed=len(own) + len(unfounded), refused=len(own) + len(unfounded) - own.count(Outcome.PASSED))
        unread = []
        for window in (each for each in windows if each.failure):
            document, reason = window.source.document, f"the model gave no usable reply: {window.failure}"
            unread.append(Unread(document.name, reason, document.page_at(window.span[0])))
            flags.append(Flag("provider", f"For {document.name}, {reason}."))
            for fact in (each for each in window.to_ask if not findings[each.name].possible):
                findings[fact.name] = Finding(Status.UNREAD, (), findings[fact.name].evidence, f"T{reason[1:]}.")
        return Reading(
            findings, (*reading.flags, *dict.fromkeys(flags)), tuple(dict.fromkeys(unread)), self._priced(usage)
        )

    def _priced(self, usage: Counter[str]) -> dict[str, float]:
        own = {name: usage[name] for name in ("cached", "proposed", "refused", "unasked")}
        return self._client.settings.spent(usage) | own


def _candidates(plan: _Plan) -> tuple[list[Candidate], list[tuple[Fact, str]]]:
    """With a note on each proposal that points to nothing."""
    found: list[Candidate] = []
    unfounded = []
    for window, fact in ((window, fact) for window in plan.windows for fact in plan.wanted):
        for proposed in (prompt.Proposed(*each) for each in window.answers.get(fact.name, [])):
            try:
                found += propose(proposed, fact, plan.candidate_set.prepared, window.source, window.span)
            except Unfounded as reason:
                unfounded.append((fact, f'The model proposed "{proposed.value[:80]}", but {reason}.'))
    return found, unfounded
