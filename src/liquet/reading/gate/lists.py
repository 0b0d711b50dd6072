"""A set or a list of records is one value, gathered from several passages."""

from dataclasses import replace
from itertools import groupby

from liquet.logic.facts import Fact
from liquet.logic.possible import Members
from liquet.reading.findings import Evidence
from liquet.reading.gate.accounting.surroundings import unsettling
from liquet.reading.gate.records import read_records
from liquet.reading.gate.sets import may_be_partial, may_have_other_choices
from liquet.reading.layout.blocks import Voice
from liquet.reading.rulings import Outcome, Ruling


def gathered(fact: Fact, rulings: list[Ruling]) -> list[Ruling]:
    return _records(rulings) if fact.type == "records" else _set(rulings) if fact.type == "set" else rulings


def _set(rulings: list[Ruling]) -> list[Ruling]:
    """The members that a document states are taken together. One that it may state makes the list partial."""
    rulings = _by_whole_lists(rulings)
    passed = [each for each in rulings if each.outcome is Outcome.PASSED]
    kept = [each for each in rulings if each.outcome is not Outcome.PASSED]
    if not passed and (likely := [each for each in rulings if each.outcome is Outcome.LIKELY]):
        return [_together(likely, []), *(each for each in rulings if each.outcome is not Outcome.LIKELY)]
    passed.sort(key=lambda each: each.candidate.passage.at)
    for _, own in groupby(passed, lambda each: each.candidate.passage.source):
        kept.insert(
            0, _together(list(own), [each for each in rulings if each.outcome in (Outcome.LIKELY, Outcome.OPEN)])
        )
    return kept


def _by_whole_lists(rulings: list[Ruling]) -> list[Ruling]:
    """Where the checker is sure of some members and nearly so of others, all are only suggested."""
    passed = _members([each for each in rulings if each.outcome is Outcome.PASSED])
    if _members([each for each in rulings if each.outcome is Outcome.LIKELY and each.scores]) <= passed:
        return rulings
    reason = "It seems to have further members, of which the checker is not sure."
    return [replace(e, outcome=Outcome.LIKELY, reason=reason) if e.outcome is Outcome.PASSED else e for e in rulings]


def _together(rulings: list[Ruling], doubted: list[Ruling]) -> Ruling:
    members, listed = _members(rulings), list(dict.fromkeys(each.candidate.passage for each in rulings))
    partial = any(isinstance(one, Members) and one.partial for each in rulings for one in each.possible)
    partial = (
        partial
        or not _members(doubted) <= members
        or may_have_other_choices(rulings[0].candidate.fact, members, listed)
        or (bool(members) and may_be_partial(rulings[0].candidate.fact, listed))
    )
    evidence = tuple(dict.fromkeys(each.evidence() for each in listed))
    return replace(
        rulings[0],
        possible=(Members(members, partial),),
        evidence=evidence,
        is_plain_field=all(e.is_plain_field for e in rulings),
    )


def _members(rulings: list[Ruling]) -> frozenset[str]:
    return frozenset(
        name for each in rulings for one in each.possible if isinstance(one, Members) for name in one.known
    )


def _records(rulings: list[Ruling]) -> list[Ruling]:
    """Each candidate points to a table, whose cells are read whole or not at all."""
    kept = []
    for source, run in groupby(
        sorted(rulings, key=lambda e: e.candidate.passage.at), lambda e: e.candidate.passage.source
    ):
        own = list(run)
        fact, passages = own[0].candidate.fact, [each.candidate.passage for each in own]
        groups = {
            each.block.group
            for each in passages
            if each.block.voice is Voice.FILER
            and not each.is_instruction
            and not unsettling(fact, each, [each.heading])
        }
        rows, spans = read_records(fact, [each for each in source.layout.grids if each.group in groups], source)
        evidence = tuple(Evidence.at(source.document, *each) for each in spans)
        passed = Ruling(
            own[0].candidate,
            Outcome.PASSED,
            "Its columns are the list's fields.",
            (rows,),
            evidence,
            weight=1,
            is_plain_field=True,
        )
        kept += [passed] if rows.known else own
    return kept
