"""Fuzz the parsers that Liquet has of its own. Any error but a `LiquetError` is a fault, and so is a slow input.

Real inputs are spliced, cut, and pumped up with repeats, which is what makes a regular expression run away.
"""

import argparse
import json
import random
import resource
import signal
import sys
import time
import traceback
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from liquet.archive.files import frontmatter
from liquet.archive.files.page import page_of
from liquet.archive.quoting.verify import Verifier
from liquet.archive.snapshot import Snapshot
from liquet.documents.load import load_bytes
from liquet.documents.quotes import places_of
from liquet.errors import LiquetError
from liquet.logic.decide import decide
from liquet.logic.value_json import possible_from_json, possible_to_json
from liquet.reading.parsing.typed import read_typed
from liquet.reading.propose.llm.prompt import parse_reply
from liquet.reading.propose.llm.proposer import Unfounded, propose
from liquet.reading.readers.choose import ReaderChoice
from liquet.schedule.load import load_schedule, parse_schedule
from liquet.schedule.show import show
from liquet.screening.options import Options
from liquet.values.convention import UNKNOWN, Convention
from liquet.values.dates import find_dates, in_english, parse_date
from liquet.values.quantities import find_amounts, parse_quantity
from liquet.values.units import parse_unit

ROOT = Path(__file__).parents[1]
MEMORY_BYTES, SLOW_SECONDS, LONGEST = 2 * 2**30, 10, 30_000
ODD = [
    *"\0\x1b\t\n\r \u00a0\u2028\ufeff\u0301\ue000İıſKß٣²½𝟗１漢😀'\"“”‘’«»\\/.,:;-–−+*&!?|<>=~^%$£#@_`()[]{}",
    *("0", "00", "9" * 30, "9" * 5000, "1e999", "1/0", "0.0", "-1", "...", "\n\n", "---\n", "null", "true", " - "),
    *("(?R)", "{9999}", "(?x)#", "[^", "\\ud800", "NaN"),
]
CONVENTIONS = [UNKNOWN, *map(Convention.of_locale, ("en-GB", "en-US", "de-DE", "fr-FR", "tr-TR"))]
UNITS = [parse_unit(each) for each in ("kg", "%", "USD a week", "°C", "m2", "days", "")]
AMOUNTS = """two hundred and five kilos|$8 to 12 million a year|1.234,5 kg|5 ft 6 in|11 °C (52 °F)|4 ± 0.5 % w/w
|no more than 1 1/2 tons|£3.5bn p.a.|between 4 and 6 sq. ft per fortnight|a tonne and a half|minus 3 K or less
|1e3 mg/l|three quarters of an hour|1'000 CHF twice a month|¾ gallon bi-weekly|at least 4 but not over 6 lb/h"""
DATES = """3 March 2027|March the twenty-first, 2027|03/04/27|2027-02-29T10:00|between 1 and 3 Sept. 2027|Q3 2027
|before 1st Jan '27|from May 2027 to June 2028|31.12.9999|0001-01-01|no later than Tuesday 4-Apr-2028|3. März 2027"""


def texts(*patterns):
    return [path.read_text("utf-8") for each in patterns for path in sorted(ROOT.glob(each))]


@cache
def northgate():
    return load_schedule(ROOT / "examples/northgate/schedule.yaml")


@cache
def candidate_set():
    return screener().reader.find_candidates(
        load_bytes("a.txt", (ROOT / "examples/northgate/dossiers/NG-003.txt").read_bytes())
    )


@cache
def verifier():
    return Verifier(Snapshot(ROOT / "examples/saltmere/archive", keep_index=False))


@cache
def screener():
    return Options(ReaderChoice("text")).screener(northgate())


def attempt(parse, *arguments):
    with suppress(LiquetError):
        return parse(*arguments)


def schedule(text, _):
    rules = parse_schedule(text)
    show(rules)
    json.dumps(decide(rules, {}, as_of=date(2027, 1, 31)).to_json())


def as_cells(text, convention, kind):
    for fact in [each for each in northgate().facts.values() if each.type == kind][:2]:
        if possible := attempt(read_typed, fact, text, convention):
            assert possible_from_json(fact, json.loads(json.dumps(possible_to_json(possible)))) == possible
            decide(northgate(), {fact.name: possible}).to_json()


def quantities(text, chance):
    convention = chance.choice(CONVENTIONS).completed_by(text)
    attempt(parse_quantity, text, convention)
    attempt(parse_unit, text, convention)
    for amount in find_amounts(text):
        attempt(amount.value, chance.choice(UNITS), convention)
    as_cells(text, convention, "number")


def dates(text, chance):
    convention = chance.choice(CONVENTIONS).completed_by(text)
    attempt(parse_date, text, convention)
    for written in find_dates(in_english(text, convention)):
        attempt(written.value, convention)
    as_cells(text, convention, "date")


def pages(text, _):
    page_of("a", text)
    assert frontmatter.parse(frontmatter.edited(text, {"x-new": "kept"}))[0]["x-new"] == "kept"


def quotations(text, _):
    places_of(text, candidate_set().prepared.sources[0].document.text)
    verifier().verify(text)


def replies(text, _):
    for proposed in parse_reply(text):
        if fact := northgate().facts.get(proposed.fact):
            [source] = candidate_set().prepared.sources
            with suppress(Unfounded):
                found = propose(proposed, fact, candidate_set().prepared, source, (0, len(source.document.text)))
                candidate_set().with_more(found).reading()


def prose(text, _):
    json.dumps(screener().screen(load_bytes("a.txt", text.encode())))


def answers():
    runs = map(json.loads, texts("examples/saltmere/runs/*.json"))
    return [each["answer"] for run in runs for each in run["answers"]]


def proposals():
    found = (each for own in candidate_set().rulings().values() for each in own if each.possible)
    entries = [
        {"fact": e.candidate.fact.name, "value": str(e.possible[0]), "quote": e.evidence[0].quote} for e in found
    ]
    return [json.dumps({"facts": entries}), *(f"```json\n{json.dumps([each])}\n```" for each in entries)]


TARGETS = {
    "schedule": (
        schedule,
        lambda: texts("src/**/schedule.yaml", "examples/*/*.yaml", "tests/schedule/*/schedule.yaml"),
    ),
    "quantities": (quantities, lambda: AMOUNTS.split("|")),
    "dates": (dates, lambda: DATES.split("|")),
    "frontmatter": (pages, lambda: texts("examples/saltmere/archive/**/*.md")),
    "quotations": (quotations, answers),
    "replies": (replies, proposals),
    "prose": (prose, lambda: texts("examples/northgate/dossiers/*")),
}


def recased(words):
    return words.upper() if len(words) % 2 else words.replace("i", "ı").replace("s", "ſ")


def mutated(seeds, chance):
    def piece_of(text):
        start = chance.randrange(len(text) + 1)
        return start, start + chance.choice([0, 1, 2, 3, 5, 8, 20, 80])

    text = chance.choice(seeds)
    for _ in range(chance.choice([1, 1, 2, 3, 6])):
        (start, end), other = piece_of(text), chance.choice(seeds)
        new = chance.choice([chance.choice(ODD), other[slice(*piece_of(other))], recased(text[start:end]), ""])
        if chance.random() < 0.3:  # a whole value for another, which keeps the structure sound
            start, end = text.find(": ", start) + 2, len(text)
            end = min([at for mark in ",}\n" if (at := text.find(mark, start)) >= 0] or [end])
            new = chance.choice([new, chance.choice(other.split("\n")).partition(": ")[2]])
        elif chance.random() < 0.03:
            new = new + text[start:end] or " "
            new *= chance.choice([50, LONGEST // len(new)])
        text = text[:start] + new + text[end:]
    return text[: 3 * LONGEST]


def faults(name, seed, count=None, seconds=None):
    """The shortest input for each place in the source that failed."""
    (target, seeds), chance, found, tried = TARGETS[name], random.Random(seed), {}, 0
    seeds, deadline = seeds(), seconds and time.monotonic() + seconds
    while tried != count and not (deadline and time.monotonic() > deadline):
        text, tried = mutated(seeds, chance), tried + 1
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS if seconds else 0)
            attempt(target, text, chance)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [each for each in frames if "src/liquet" in each.filename] or frames
            place = f"{type(error).__name__} at {Path(own[-1].filename).name}:{own[-1].lineno}"
            found[place] = min(found.get(place, text), text, key=len)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return found, tried


def too_slow(*_):
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=float, default=180, help="for each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=ROOT / "build/faults.jsonl", help="where the inputs are kept")
    given, failed = parser.parse_args(), False
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGVTALRM, too_slow)
    given.out.parent.mkdir(exist_ok=True)
    with given.out.open("w") as out:
        for name in given.names or TARGETS:
            found, tried = faults(name, given.seed, seconds=given.seconds)
            print(f"{name}: {tried:,} inputs, {len(found)} faults", *found, sep="\n  ", flush=True)
            out.writelines(json.dumps([name, place, text]) + "\n" for place, text in found.items())
            failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
