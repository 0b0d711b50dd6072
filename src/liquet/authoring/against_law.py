"""No quote, no rule: a schedule's figures held against the provisions that it cites, and what it passes over."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from textwrap import shorten

from liquet.archive.provisions import Law, Provision
from liquet.authoring.figures import Figure, figures_in_prose
from liquet.authoring.seen_words import SeenWords
from liquet.authoring.stated_figures import Source, Stated, Statements
from liquet.logic.wording import joined
from liquet.schedule.load import Written
from liquet.schedule.nodes import parse_nodes
from liquet.schedule.problems import Problem, Problems

_MOST_NAMED = 12
_OPENING = 100  # characters
_CHANGED = "Its words have changed since the schedule was last checked. Check the rule, and then edit the schedule."


@dataclass(frozen=True, slots=True)
class Comparison:
    warnings: list[Problem]
    figures: int
    found: int
    unaccounted: list[Provision]


def compare(written: Written, text: str, law: Law, seen: SeenWords | None = None) -> Comparison:
    """`text` is the schedule's own, from which it was loaded."""
    problems, law = Problems(written.file), law.under(written.schedule.authority)
    statements = Statements(parse_nodes(text, problems), written.schedule)
    said, omits = list(statements.of_rules()), statements.omits()
    sources = [each for each in said if isinstance(each, Source)]
    obligations = [(each, figures) for each, figures in statements.obligations() if law.resolve(each.text)]
    citing = [*sources, *(each for each, _ in obligations), *omits]
    stated = [each for each in said if isinstance(each, Stated)]
    stated += [each for _, figures in obligations for each in figures]
    faults: dict[tuple[int, str, str], list[str]] = defaultdict(list)  # a shared part is reported once
    for source in citing:
        for reference in (each for each in law.resolve(source.text) if each.trouble):
            faults[source.line, f"{reference.citation}.", reference.trouble].append(source.user)
        for number in _changed(law, source.text, seen) if seen else ():
            faults[source.line, f"{number}.", _CHANGED].append(source.user)
    accounted = set(_cited(law, (each.text for each in citing)))
    outcomes: dict[object, bool] = {}
    judged: set[object] = set()
    uncited: list[Stated] = []
    for each in stated:
        cited = _cited(law, each.sources)
        offered = [(one, figure) for one in _read_with(law, cited) for figure in figures_in_prose(one.text)]
        matches = [(one, figure) for one, figure in offered if _is_there(each, figure)]
        accounted.update(_where_found(matches, cited))
        key = each.line, each.figure.value
        outcomes[key] = outcomes.get(key, True) and bool(matches)
        if not (matches or law.resolve(each.sources[0]) or law.lacks(each.sources[0])):
            uncited.append(each)
        elif cited and (key, each.user) not in judged and (fault := _fault(each.figure, cited, offered, matches)):
            judged.add((key, each.user))  # its text, on the same line, would say it again
            faults[each.line, *fault].append(each.user)
    for (line, message, hint), users in faults.items():
        problems.report(line, f"{_some(users)}: {message}", hint)
    if unheld := [(each, citation) for each in sources for citation in law.lacks(each.text)]:
        problems.report(
            min(each.line for each, _ in unheld),
            f"{_some(each.user for each, _ in unheld)}: the archive does not hold the law of "
            f"{_some((citation for _, citation in unheld), 'or')}, so nothing was checked against it.",
            "Add that law to the archive.",
        )
    if uncited:
        problems.report(
            min(each.line for each in uncited),
            f"{_some(each.user for each in uncited)}: there are figures here, and no source in the archive.",
            'Cite the provision, as in "source: ID#ANCHOR".',
        )
    passed_over = _unaccounted(law, _cited(law, (each.text for each in sources)), accounted)
    return Comparison(problems.found, len(outcomes), sum(outcomes.values()), list(passed_over))


def opening_words(provision: Provision) -> str:
    words = " ".join(provision.text.replace("\t", " | ").split())
    return words[:_OPENING] + "…" if (cut := shorten(words, _OPENING, placeholder="…")) == "…" else cut


def _changed(law: Law, source: str, seen: SeenWords) -> Iterator[str]:
    """An anchor shows a change by itself."""
    for each in (each for each in law.resolve(source) if each.number):
        if seen.have_changed(f"{source}: {each.number}", " ".join(e.text for e in _read_with(law, each.provisions))):
            yield each.number


def _cited(law: Law, sources: Iterable[str]) -> list[Provision]:
    return list(dict.fromkeys(each for source in sources for one in law.resolve(source) for each in one.provisions))


def _read_with(law: Law, cited: Iterable[Provision]) -> Iterable[Provision]:
    return dict.fromkeys(each for one in cited for each in law.read_with(one))


def _is_there(stated: Stated, offered: Figure) -> bool:
    own = stated.figure
    is_share = stated.divides and isinstance(own.value, Fraction) and not own.units
    return own.is_in(offered) or (is_share and replace(own, value=1 / Fraction(str(own.value))).is_in(offered))


def _where_found(matches: list[tuple[Provision, Figure]], cited: list[Provision]) -> set[Provision]:
    """Citing the words that lead in to a list accounts for an item only if that alone has the figure."""
    places = {each for each, _ in matches}
    return places if len(places) == 1 and places.isdisjoint(cited) else set()


def _fault(
    own: Figure,
    cited: list[Provision],
    offered: list[tuple[Provision, Figure]],
    matches: list[tuple[Provision, Figure]],
) -> tuple[str, str] | None:
    if not matches:
        wholes = {each.whole for each in cited}
        is_one_list = len(cited) > 1 and len(wholes) == 1
        where = f"{cited[0].document}#{cited[0].whole}" if is_one_list else _some((e.citation for e in cited), "or")
        has = list(dict.fromkeys(figure.written for _, figure in offered))
        listed = "; ".join(has[:_MOST_NAMED] + [f"{len(has) - _MOST_NAMED:,} more"] * (len(has) > _MOST_NAMED))
        return f'"{own.written}" is not in {where}.', f"Its figures are: {listed}." if has else "It has no figures."
    if all(own.parts_differently(figure) for _, figure in matches):
        provision, theirs = matches[0]
        message = f'"{own.written}" has the bound {own.bound}, and {provision.citation} has {theirs.written}.'
        return message, "A case that is exactly on the limit would go the wrong way."
    return None


def _unaccounted(law: Law, cited: list[Provision], accounted: set[Provision]) -> Iterator[Provision]:
    """A section is what stands under one heading. Only a source draws one in, and never an entry of `omits`."""
    sections = {(each.document, each.headings) for each in cited}
    accounted = accounted | {lead_in for each in accounted for lead_in in _lead_ins(each)}
    for document in dict.fromkeys(each.document for each in cited):
        for each in law.provisions(document):
            has_words = sum(map(str.isalpha, each.text)) > 3  # and is not the dots that a repeal leaves
            if (document, each.headings) in sections and each not in accounted and has_words:
                yield each


def _lead_ins(provision: Provision) -> Iterator[Provision]:
    while provision.lead_in:
        yield (provision := provision.lead_in)


def _some(names: Iterable[str], conjunction: str = "and") -> str:
    unique = list(dict.fromkeys(names))
    rest = [f"{len(unique) - _MOST_NAMED:,} more"] * (len(unique) > _MOST_NAMED)
    return joined(unique[:_MOST_NAMED] + rest, conjunction)
