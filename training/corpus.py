"""Reads the checker's corpus. Run it on files to check their form: python training/corpus.py FILE..."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

TYPES = ("boolean", "choice", "number", "date", "text", "set")
DECOYS = ("other", "past", "planned", "rule", "part", "near", "hedge", "blank", "void")
SPAN = re.compile(r"\[\[([^|\[\]]+)\|(.*?)\]\](?!\])", re.DOTALL)
NOTHING = re.compile(r"(?i)(?:no|none|nil|nothing|nobody|no[ -]one|zero|never|n/a|not any|any\w*)\b(?! (?:\w+ than))")
TAG = re.compile(r"(\w+)(?:=([\w-]+)|~(\w+))?")


@dataclass(frozen=True)
class Fact:
    name: str
    type: str
    label: str
    statement: str
    question: str
    unit: str = ""
    choices: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Label:
    fact: str
    start: int
    end: int
    answer: str | None  # yes, no or a choice's key
    values: tuple[tuple[int, int], ...]
    decoy: str | None
    fix: bool


@dataclass(frozen=True)
class Text:
    style: str
    text: str
    labels: list[Label]


@dataclass(frozen=True)
class Trade:
    name: str
    subject: str
    facts: dict[str, Fact]
    texts: list[Text]


def read_trades(path: Path, problems: list[str]) -> list[Trade]:
    """The trades of one file. A text that is marked wrongly is left out, and named in `problems`."""
    trades = []
    for chunk in re.split(r"^# trade: *", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        head, *bodies = re.split(r"^=== *(?=\w+ *$)", chunk, flags=re.MULTILINE)
        name, *lines = filter(None, map(str.strip, head.splitlines()))
        subject = lines.pop(0).removeprefix("subject:").strip() if lines[0].startswith("subject:") else ""
        try:
            facts = {fact.name: fact for fact in map(_fact, lines)}
        except ValueError as error:
            problems.append(f"{path.name}, {name}: {error}")
            continue
        texts = []
        for body in bodies:
            style, _, marked = body.partition("\n")
            try:
                texts.append(_text(style.strip(), marked.strip("\n"), facts))
            except ValueError as error:
                problems.append(f"{path.name}, {name}: {error}")
        trades.append(Trade(name, subject, facts, texts))
    return trades


def _fact(line: str) -> Fact:
    parts = [part.strip() for part in line.split("|")]
    if len(parts) != 5 or not any(parts[2:]):
        raise ValueError(f"a fact's line has five parts: {line}")
    name, typed, label, statement, question = parts
    kind, _, rest = typed.partition(" ")
    if kind not in TYPES or (statement and (kind == "boolean") == ("{value}" in statement)):
        raise ValueError(f"a wrong type, or {{value}} missing or out of place: {line}")
    if kind != "choice":
        return Fact(name, kind, label, statement, question, unit=rest)
    pairs = (each.strip().partition("=") for each in rest.split(";"))
    return Fact(name, kind, label, statement, question, choices={key: words or key for key, _, words in pairs})


def _text(style: str, marked: str, facts: dict[str, Fact]) -> Text:
    text, labels, done = "", [], 0
    for span in SPAN.finditer(marked):
        text += marked[done : span.start()]
        start, values, done = len(text), [], span.end()
        for index, piece in enumerate(re.split(r"<<(.*?)>>", span[2], flags=re.DOTALL)):
            if index % 2:
                values.append((len(text), len(text) + len(piece)))
            text += piece
        tags = span[1].split()
        for tag in (tag for tag in tags if tag != "fix"):
            parts = TAG.fullmatch(tag)
            if not parts or parts[1] not in facts or not _fits(facts[parts[1]], parts[2], parts[3], bool(values)):
                raise ValueError(f"the tag {tag} does not fit its fact, or lacks a <<value>>: {span[0][:90]}")
            own = () if facts[parts[1]].type in ("boolean", "choice") else tuple(values)
            labels.append(Label(parts[1], start, len(text), parts[2], own, parts[3], "fix" in tags))
    text += marked[done:]
    if stray := re.search(r"\[\[|\]\]|<<|>>", text):
        raise ValueError(f"a stray or nested mark: {text[max(0, stray.start() - 40) : stray.end() + 40]!r}")
    return Text(style, text, labels)


def _fits(fact: Fact, answer: str | None, decoy: str | None, has_value: bool) -> bool:
    if decoy:
        return decoy in DECOYS
    if fact.type == "boolean":
        return answer in ("yes", "no")
    return answer in fact.choices if fact.type == "choice" else answer is None and has_value


if __name__ == "__main__":
    found: list[str] = []
    read = [trade for name in sys.argv[1:] for trade in read_trades(Path(name), found)]
    labels = [label for trade in read for text in trade.texts for label in text.labels]
    kinds = Counter(label.decoy or (label.answer if label.answer in ("yes", "no") else "value") for label in labels)
    print(len(read), "trades,", sum(len(trade.texts) for trade in read), "texts,", dict(kinds))
    sys.exit("\n".join(found) or None)
