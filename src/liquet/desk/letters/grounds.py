"""What a fact rests on, as a filer may be told it. A reviewer's reasons and the reader's notes are never told."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from liquet.documents.document import Document, Kind
from liquet.logic.asking import IS_IT_TRUE
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Across
from liquet.logic.value_json import possible_from_json
from liquet.logic.wording import counted, joined, mid_sentence, say_number, say_possible
from liquet.safe_text import one_line
from liquet.screening.record import Amount, FactReading, Quote, Record

_MOST_QUOTES, _MOST_FILINGS = 3, 20


class Grounds:
    """For one letter, in which each fact's words are quoted once."""

    def __init__(self, schedule: Schedule, record: Record, documents: Sequence[Document]) -> None:
        self._schedule, self._record, self._told = schedule, record, set[str]()
        self._documents = {each.name: each for each in documents}

    def of(self, facts: Iterable[Fact]) -> Iterator[str]:
        missing = []
        for fact in dict.fromkeys(facts):
            reading = self._record["reading"][fact.name]
            if reading["status"] == "not_stated" and not fact.judged:
                missing.append(mid_sentence(fact.label))
            else:
                yield from self._fact(fact, reading)
        if missing:
            yield f"We did not find this in your filing: {'; '.join(missing)}."

    def of_total(self, total: Across) -> str:
        """Only the filer's own filings surely count. Any other, and any range that it gives, could be a rival's."""
        entry = next(each for each in self._record["totals"] if each["name"] == total.name)
        if not (sure := [each for each in entry["others"] if each["sure"]]):
            return ""
        unit = f" {entry['unit']}".rstrip()

        def amount(figure: Fraction, *, is_exact: bool) -> str:
            return f"{'at least ' * (not is_exact)}{say_number(figure)}{unit}"

        def named(name: str, share: Amount) -> str:
            least = _least(share)
            is_said = least and total.operator == "sum"
            return f"{name} ({amount(least, is_exact='value' in share)})" if least and is_said else name

        shares: list[Amount] = [entry["this_filing"], *sure]
        names = [named("this filing", shares[0]), *(named(e["dossier"], e) for e in sure[:_MOST_FILINGS])]
        said = f"We counted these filings of yours: {joined(names + ['others'] * (len(sure) > _MOST_FILINGS))}."
        figures = [each for each in map(_least, shares) if each is not None]
        if len(figures) < len(shares) or len(sure) > _MOST_FILINGS:
            return said
        together = amount(sum(figures, Fraction(0)), is_exact=all("value" in each for each in shares))
        return f"{said} Together they come to {together}."

    def _fact(self, fact: Fact, reading: FactReading) -> Iterator[str]:
        possible, is_new = possible_from_json(fact, reading), fact.name not in self._told
        self._told.add(fact.name)
        if not possible:
            yield f"{fact.label}: {_why_open(fact, reading)}. {self._quoted(reading) * is_new}".strip()
            return
        value = f"{fact.label}: {say_possible(fact, possible)}."
        if not is_new:
            yield value
        elif working := reading.get("working"):
            yield f"{value} We worked this out as {working['formula']}: {working['figures']}."
            yield from self.of(self._schedule.facts[each] for each in working["facts"] if each not in self._told)
        else:
            yield f"{value} {self._source(fact, reading)}"

    def _source(self, fact: Fact, reading: FactReading) -> str:
        quoted = self._quoted(reading)
        if fact.judged:
            return "This is our own judgement."
        if reading["status"] == "conflicting":
            return f"We have more than one answer. {quoted}".strip()
        is_read_into_words = fact.type in ("boolean", "choice") or bool(fact.choices)
        if not quoted or ("attested" in reading and not is_read_into_words):
            return "We entered this ourselves. It is not quoted from this filing."
        is_ours = "attested" in reading or reading.get("reviewed", {}).get("action") == "taken"
        return self._quoted(reading, "That is our reading of") if is_ours else quoted

    def _quoted(self, reading: FactReading, opening: str = "Your filing says") -> str:
        quotes = list(dict.fromkeys(map(self._quote, reading.get("evidence", []))))
        if not quotes:
            return ""
        more = [f"more in {counted(len(quotes) - _MOST_QUOTES, 'other place')}"] * (len(quotes) > _MOST_QUOTES)
        said = f"{opening} {joined(quotes[:_MOST_QUOTES] + more)}"
        return said if said.endswith((".”", "?”", "!”")) else f"{said}."

    def _quote(self, quote: Quote) -> str:
        """The question before an answer is ours."""
        words, document = quote["quote"], self._documents.get(quote["source"])
        place = [quote["source"]] * (len(self._documents) > 1) + [f"page {quote['page']}"] * bool(quote["page"])
        if document and document.overlaps(Kind.FORM, quote["start"], quote["end"]):
            words, place = words.rpartition("\t")[2], ["on our form"]
        elif IS_IT_TRUE in one_line(words) and "\n" in words:
            words, place = words.rpartition("\n")[2], ["in answer to our question"]
        place += ["as we read the scan"] * quote.get("ocr", False)
        return f"“{_on_one_line(words)}”" + f" ({', '.join(place)})" * bool(place)


def _on_one_line(words: str) -> str:
    """A table keeps its cells and rows apart, and loses its ruling."""
    rows = [each.strip("| \t").replace("\t", " | ") for each in words.splitlines() if each.strip("|-: \t")]
    return one_line((" / " if all("|" in each for each in rows) else " ").join(rows) or words)


def _why_open(fact: Fact, reading: FactReading) -> str:
    if fact.judged:
        return "this is for us to judge, and we have not settled it"
    return "we could not read the part that may give this" if reading["status"] == "unread" else "we could not tell"


def _least(share: Amount) -> Fraction | None:
    figure = share.get("value", share.get("min"))
    return None if figure is None else Fraction(repr(figure))
