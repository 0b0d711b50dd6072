"""The parts of a decision in plain sentences, from a confirmed record and nothing else.

The record's own explanations are for reviewers: they may give a total with other filers' amounts in it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Literal

from liquet.desk.letters.grounds import Grounds
from liquet.desk.letters.questions import numbered_questions, unread_parts
from liquet.desk.letters.wanted import say_change, say_wanted
from liquet.documents.document import Document
from liquet.logic.causes import conditions_reached, leaves_reached
from liquet.logic.decide import with_effective_date
from liquet.logic.evaluate import MET, NOT_MET, OPEN, CachedFacts, Truth, truth
from liquet.logic.facts import Fact
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, Across, Condition, facts_in, totals_in
from liquet.logic.wording import joined, mid_sentence, say_day, say_found
from liquet.safe_text import one_line
from liquet.screening.open_totals import unplaced
from liquet.screening.output.words import is_left_open, without_repeats
from liquet.screening.record import Day, Record
from liquet.screening.workings import facts_of

Outcome = Literal["claim", "no claim", "open"]
NOT_A_REFUSAL = "This is not a refusal."
NONE_QUALIFIES = "Your filing does not qualify for any of the exemptions in the rules that we applied."
UNDECIDED = f"We cannot yet say whether your filing qualifies for an exemption. {NOT_A_REFUSAL}"
QUALIFIES = "Your filing qualifies for this exemption: {}."

_FOR_WANT_OF_OWN = "Until we have that, we cannot tell which other filings count towards the total."
_FOR_WANT_OF_OTHERS = (
    "We cannot settle the total yet. Other filings that we hold may count towards it, "
    "and we do not yet know enough about them."
)
_VERDICTS = {"QUALIFIES": "qualifies", "FAILS": "does not qualify", "INSUFFICIENT_INFORMATION": "not decided"}
_STATES = {MET: "Met", NOT_MET: "Not met", OPEN: "Not settled"}
_EXCLUSIONS = {("QUALIFIES", NOT_MET): "This exclusion does not apply", ("FAILS", MET): "This exclusion applies"}


def outcome_of(record: Record) -> Outcome:
    return "claim" if record["claim"] else "open" if is_left_open(record) else "no claim"


def name_of(exemption: Exemption) -> str:
    return f"{exemption.title} ({exemption.id})" if exemption.title not in ("", exemption.id) else exemption.id


class Reasons:
    def __init__(
        self,
        schedule: Schedule,
        record: Record,
        documents: Sequence[Document],
        left_open_by_others: Mapping[Condition, Sequence[Across]],
    ) -> None:
        self._schedule, self._record, self._documents = schedule, record, documents
        self._left_open_by_others = left_open_by_others
        self._results = {each["exemption_id"]: each for each in record["exemptions"]}
        self._claim = next((each for each in schedule.exemptions if each.id == record["claim"]), None)
        ranked = sorted(schedule.exemptions, key=lambda each: each.rank)
        lighter = [each for each in ranked if not self._claim or each.burden < self._claim.burden]
        self._failed = [each for each in lighter if self._results[each.id]["verdict"] == "FAILS"]
        self._outside = [each for each in lighter if self._results[each.id].get("out_of_scope")]
        self._hoped = [each for each in ranked if each.id in record["better_if_resolved"]]
        self._explained = [self._claim] if self._claim else [*self._hoped, *self._outside, *self._failed]
        day = record.get("effective", {}).get("date")
        facts = facts_of(schedule, record["reading"])
        self._facts = CachedFacts(with_effective_date(schedule, facts, date.fromisoformat(day) if day else None))
        for exemption in schedule.exemptions:  # as confirmed, when other filings were counted too
            recorded = self._results[exemption.id]["conditions"]
            self._facts.truths |= {id(each): (each, Truth(recorded[each.id])) for each in exemption.conditions}

    def outcome(self) -> str:
        if claim := self._claim:
            relief = self._record.get("relief")
            return _lines(
                [QUALIFIES.format(name_of(claim)), f"What it gives you: {_sentence(relief)}" if relief else ""]
            )
        if self._hoped:
            return _lines([UNDECIDED, f"Still open: {joined(list(map(name_of, self._hoped)))}."])
        if self._outside:
            which = f" for {joined(list(map(name_of, self._outside)))}" * bool(self._failed)
            return one_line(f"Our rules do not cover your case{which}, so we have not decided it. {NOT_A_REFUSAL}")
        return NONE_QUALIFIES

    def reasons(self) -> str:
        grounds = Grounds(self._schedule, self._record, self._documents)
        return "\n\n".join(_lines(self._exemption(each, grounds)) for each in self._explained)

    def term(self) -> str:
        if not (term := self._record.get("term")):
            return ""
        first = f"Its first day is {self._day(term['from'])}. " if "from" in term else ""
        return one_line(f"The exemption lasts for a limited time. {first}Its last day is {self._day(term['until'])}.")

    def obligations(self) -> str:
        due = {each["obligation"]: each for each in self._record.get("due", [])}
        return _lines(
            line
            for each in self._record.get("obligations", [])
            for line in (
                f"- {_sentence(each)}",
                f"  The last day for this is {self._day(due[each])}." if each in due else "",
            )
        )

    def questions(self) -> str:
        asks = numbered_questions(self._record)
        unread = [f"- {each}" for each in unread_parts(self._record)]
        if not self._hoped:
            return ""
        lighter = f"An exemption that asks less of you may also apply: {joined(list(map(name_of, self._hoped)), 'or')}."
        return _lines(
            [
                f"{lighter} We have not decided that." if self._claim else "",
                *["If you wish us to look at it again, please answer these questions."] * bool(asks),
                *asks,
                *["We could not read all of these. Please send them again."] * bool(unread),
                *unread,
            ]
        )

    def differences(self) -> str:
        if not self._failed:
            return ""
        which = "These exemptions ask less of you, but your filing does not qualify for them. " * bool(self._claim)
        opening = f"{which}For each exemption, this is the least that would have to change. "
        lines = [f"{opening}Its other conditions would have to be met too."]
        for exemption in self._failed:
            lines += [f"- {name_of(exemption)}", *dict.fromkeys(self._differences(exemption))]
        return _lines(lines)

    def provisions(self) -> str:
        schedule, record = self._schedule, self._record
        users = {each.id for each in self._explained}
        users |= {f"{each.id}.{condition.id}" for each in self._explained for condition in self._reached(each)}
        lines = [f"{_sentence(schedule.title or schedule.id)} {_sentence(schedule.authority)}"]
        lines += [f"The text that we used: {_sentence(schedule.text_date)}"] if schedule.text_date else []
        if day := record.get("effective", {}).get("date"):
            lines.append(f"We applied the rules that were in force on {say_day(date.fromisoformat(day))}.")
        lines += [f"- {name_of(each)}: {each.source}" for each in self._explained if each.source]
        used = [each for each in record.get("cited", []) if users.intersection(each["cited_by"]) and "note" not in each]
        for each in without_repeats(used):
            if "text" in each:
                lines += [f"- {each['title']} ({each['citation']})", f"  “{each['text']}”"]
        return _lines(lines)

    def _reached(self, exemption: Exemption) -> list[Condition]:
        reached = set(conditions_reached(exemption.requires, self._facts))
        return [each for each in exemption.conditions if each in reached]

    def _exemption(self, exemption: Exemption, grounds: Grounds) -> Iterator[str]:
        verdict, is_outside = self._results[exemption.id]["verdict"], exemption in self._outside
        yield f"## {name_of(exemption)}: {'our rules do not cover your case' if is_outside else _VERDICTS[verdict]}"
        for condition in self._reached(exemption):
            state = truth(condition, self._facts)
            said = "Not true of your case" if is_outside else _EXCLUSIONS.get((verdict, state), _STATES[state])
            yield f"- {said}: {condition.text.rstrip('.')}{f' ({condition.source})' * bool(condition.source)}."
            lines = [*grounds.of(self._facts_under(condition)), *map(grounds.of_total, totals_in(condition))]
            yield from (f"  {each}" for each in (*lines, *self._why_total_is_open(condition, grounds)) if each)

    def _why_total_is_open(self, condition: Condition, grounds: Grounds) -> list[str]:
        """It says nothing of those filings, which may be anybody's."""
        if not (totals := self._left_open_by_others.get(condition)):
            return []
        own = [fact for each in totals for fact in unplaced(each, self._facts)]
        return [*grounds.of(own), _FOR_WANT_OF_OWN] if own else [_FOR_WANT_OF_OTHERS]

    def _facts_under(self, condition: Condition) -> list[Fact]:
        if totals_in(condition):  # which of its parts decided it may depend on another's filing
            is_open = truth(condition, self._facts) is OPEN
            facts = [each for each in facts_in(condition) if is_open or each.name in self._facts]
        else:
            facts = [fact for leaf in leaves_reached(condition, self._facts) for fact in facts_in(leaf)]
        real = (self._schedule.effective_date if each is EFFECTIVE_DATE else each for each in facts)
        return [each for each in real if each]

    def _differences(self, exemption: Exemption) -> Iterator[str]:
        conditions = {f"{exemption.id}.{each.id}": each for each in exemption.conditions}
        for each in self._results[exemption.id].get("would_have_to_differ", []):
            condition = conditions[each["condition"]]
            whole = say_change(condition.text, to_true=truth(condition, self._facts) is not MET)
            yield f"  {_sentence(self._wanted(condition, each['text']) or whole)}"

    def _wanted(self, condition: Condition, found: str) -> str | None:
        """The record says what was found. If one test found that, this is what it asks for."""
        leaves = () if totals_in(condition) else leaves_reached(condition, self._facts)
        settled = (each for each in leaves if truth(each, self._facts) is not OPEN)
        said = {say_wanted(each, self._facts) for each in settled if found.startswith(say_found(each, self._facts))}
        return said.pop() if len(said) == 1 else None

    def _day(self, day: Day) -> str:
        if day["date"]:
            return say_day(date.fromisoformat(day["date"]))
        needs = joined([mid_sentence(self._schedule.facts[each].label) for each in day.get("needs", [])])
        if needs == day["formula"]:
            return f"the {needs}, which we do not have exactly"
        return "not settled" + f", since we do not have the exact {needs}" * bool(needs) + f". It is {day['formula']}"


def _sentence(words: str) -> str:
    return words if words.rstrip().endswith((".", "?", "!")) or not words else f"{words}."


def _lines(lines: Iterable[str]) -> str:
    """Each stays one line, whatever a filer or a schedule put in it."""
    return "\n".join("  " * each.startswith("  ") + one_line(each) for each in lines if each)
