"""YAML or JSON as nodes that know their line.

A scalar stays text until its place says what it is. So `no` is a word, 0.10 is exact, and 007 keeps its zeros.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

import yaml

from liquet.documents.encoding import unfenced
from liquet.logic.wording import joined
from liquet.schedule.problems import Problems, Reported, attempt, every, suggestion

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 40
_MOST_REPEATED = 200_000  # nodes that aliases may add
_NULLS = ("", "~", "null", "Null", "NULL")
_FLAGS = {"true": True, "false": False, "yes": True, "no": False}
_CURLY_OPENS = re.compile(r"(?:^|[:,\[{-])\s*[“”„‘’]")
_STRAIGHT = 'Curly quotes do not count as quotes here. Use straight ones: "like this".'
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')


@dataclass(slots=True)
class Node:
    problems: Problems
    line: int  # of its key, if it has one
    name: str  # that key, for messages
    value: "str | list[Node] | dict[str, Node]"
    quoted: bool = False

    @property
    def is_null(self) -> bool:
        return not self.quoted and self.value in _NULLS

    @property
    def _about_quotes(self) -> str:
        is_curly = isinstance(self.value, str) and not self.quoted and self.value.startswith(("“", "‘"))
        return _STRAIGHT * is_curly

    def if_cut_short(self, hint: str) -> str:
        """For a key that is not known. With no value, it is likely to be the rest of the words before a comma."""
        if not self.is_null or "Did you mean" in hint:
            return hint
        return _STRAIGHT if self.name.endswith(("”", "’")) else "Put words that hold a comma in quotes."

    def report(self, message: str, hint: str = "") -> None:
        self.problems.report(self.line, message, self._about_quotes or hint)

    def fail(self, message: str, hint: str = "") -> NoReturn:
        self.problems.fail(self.line, message, self._about_quotes or hint)

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.fail(f"{self.name} should be one value.", "Put words in quotes if they hold a colon or brackets.")
        if not self.value.strip():
            self.fail(f"{self.name} is empty.")
        return self.value.strip()

    def items(self) -> list["Node"]:
        """One value stands for a list of one."""
        if isinstance(self.value, dict):
            self.fail(f"{self.name} should be a list.", 'Start each item with "- ".')
        return self.value if isinstance(self.value, list) else [] if self.is_null else [self]

    def texts(self) -> tuple[str, ...]:
        return tuple(every(Node.text, self.items()))

    def flag(self) -> bool:
        if (word := self.text().lower()) not in _FLAGS:
            self.fail(f'{self.name} should be true or false, not "{self.value}".')
        return _FLAGS[word]

    def whole(self) -> int:
        if not re.fullmatch(r"[0-9]{1,9}(\.0)?", self.text()):
            self.fail(f'{self.name} should be a whole number, 0 or more, not "{self.value}".')
        return int(float(self.text()))

    def word(self, known: Iterable[str], what: str) -> str:
        if (word := self.text()) not in known:
            self.fail(f'"{word}" is not {what}.', suggestion(word, known))
        return word

    def entries(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict) and not self.is_null:
            self.fail(f'{self.name} should be "key: value" pairs.')
        return self.value if isinstance(self.value, dict) else {}

    def keys(self, *allowed: str) -> "Keys":
        found = Keys(self, {})
        for key, node in self.entries().items():
            if key in allowed:
                found.nodes[key] = node
            elif not key.startswith("x-"):
                hint = suggestion(key, allowed) or f"Use {joined(list(allowed), 'or')}."
                node.report(f'"{key}" is not a key here.', node.if_cut_short(hint))
                found.misspelt = True
        return found


@dataclass(slots=True)
class Keys:
    owner: Node
    nodes: dict[str, Node]
    misspelt: bool = False  # which explains a missing key, so that is not reported too

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def __getitem__(self, key: str) -> Node:
        if key not in self.nodes:
            self.missing(f'"{key}" is missing.')
        return self.nodes[key]

    def missing(self, message: str, hint: str = "") -> NoReturn:
        if self.misspelt:
            raise Reported
        self.owner.fail(message, hint)

    def get(self, key: str) -> Node:
        """A key that is left out reads as null."""
        return self.nodes.get(key) or Node(self.owner.problems, self.owner.line, key, "")

    def text(self, key: str) -> str | None:
        try:
            return None if self.get(key).is_null else self[key].text()
        except Reported:
            return None

    def texts(self, key: str) -> tuple[str, ...]:
        try:
            return self.get(key).texts()
        except Reported:
            return ()


def parse_nodes(text: str, problems: Problems) -> Node:
    try:
        return _Composer(yaml.parse(_json_as_yaml(unfenced(text).replace(":\xa0", ": ")), _PARSER), problems).document()
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "stream" in str(error.problem) else error.problem_mark
        line = mark.line + 1 if mark else 1
        problems.fail(line, f"this is not YAML: {error.problem}.", _yaml_hint(text, line, error))
    except yaml.reader.ReaderError as error:
        problems.fail(text.encode()[: error.position].count(b"\n") + 1, "this line holds a control character.")


def parse_plain(text: str, file: str) -> Any:
    """Dictionaries, lists and strings, within the same limits as a schedule."""

    def plain(node: Node) -> Any:
        if isinstance(node.value, dict):
            return {key: plain(each) for key, each in node.value.items()}
        if isinstance(node.value, list):
            return [plain(each) for each in node.value]
        return None if node.is_null else node.value

    problems = Problems(file)
    root = attempt(parse_nodes, text, problems)
    problems.raise_any()
    return root and plain(root)


def _yaml_hint(text: str, line: int, error: yaml.MarkedYAMLError) -> str:
    written = "".join(text.split("\n")[line - 1 : line])
    if re.match(r" *\t", written):
        return "Indent with spaces, not tabs."
    if _CURLY_OPENS.search(_JSON_STRING.sub('""', written)):
        return _STRAIGHT
    if "{value}" in written and "flow" in str(error.context):
        return "Between braces, a statement with {value} must be in quotes."
    if "escape" in str(error.problem):
        return "Put a pattern in single quotes."
    opened = error.context_mark and error.context_mark.line + 1
    if opened and opened != line and "flow" in str(error.context):
        return f"Is the bracket on line {opened} closed?"
    return "Check the indent, and put words in quotes if they hold a colon or start with a sign."


def _json_as_yaml(text: str) -> str:
    """The parser takes JSON as it is, but for tabs and escaped surrogate pairs."""
    if not text.lstrip().startswith("{"):
        return text

    def joined(string: re.Match[str]) -> str:
        try:
            return json.dumps(json.loads(string[0]), ensure_ascii=False).encode(errors="replace").decode()
        except ValueError:
            return string[0]

    text = text.replace("\t", " ")
    return _JSON_STRING.sub(joined, text) if re.search(r"\\u[dD]", text) else text


def _rejoin(figure: Node, rest: Node) -> None:
    """So that the comma is the one mistake."""
    figure.report(f"a comma cuts the figure in {figure.name} short.", "Put a figure that holds a comma in quotes.")
    figure.value = f"{figure.value},{rest.value}"


class _Composer:
    def __init__(self, events: Iterator[Any], problems: Problems) -> None:
        self._events, self._problems = events, problems
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._count = self._repeated = 0
        self._scalar: Any = None  # the last that was not empty

    def document(self) -> Node:
        roots = [
            self._node(next(self._events), "the file", None, 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        roots = [root for root in roots if not root.is_null]
        if not roots:
            self._problems.fail(1, "the file is empty.")
        if len(roots) > 1:
            roots[1].fail("a second YAML document starts here.", 'Remove the "---" above it.')
        return roots[0]

    def _node(self, event: Any, name: str, line: int | None, depth: int) -> Node:
        node = Node(self._problems, line or event.start_mark.line + 1, name, "")
        before, self._count = self._count, self._count + 1
        if depth > _DEEPEST:
            node.fail(f"this is nested deeper than the limit of {_DEEPEST} levels.")
        if isinstance(event, yaml.ScalarEvent):
            node.value, node.quoted = event.value, bool(event.style)
            self._scalar = event if event.value else self._scalar
        elif isinstance(event, yaml.AliasEvent):
            return self._repeat(node, str(event.anchor))
        elif isinstance(event, yaml.SequenceStartEvent):
            node.value = self._list(f"an item of {name}", depth + 1)
        else:
            node.value = self._mapping(depth + 1)
        if event.tag and not event.tag.endswith((":str", ":int", ":float", ":bool", ":map", ":seq")):
            node.report(f'the tag "{event.tag}" means nothing here.', 'Put words that start with "!" in quotes.')
        if event.anchor:
            self._anchors[event.anchor] = node, self._count - before
        return node

    def _list(self, name: str, depth: int) -> list[Node]:
        items: list[Node] = []
        for event in self._until_end():
            is_cut = self._goes_on_a_figure(event) and event.value.startswith("000")  # "[100,200]" may be two
            item = self._node(event, name, None, depth)
            if is_cut:
                _rejoin(items[-1], item)
            else:
                items.append(item)
        return items

    def _goes_on_a_figure(self, event: Any) -> bool:
        """Between brackets a comma ends a value, even in "£1,000,000"."""
        last = self._scalar
        if not (last and isinstance(event, yaml.ScalarEvent)) or last.style or event.style:
            return False
        start = event.start_mark
        is_next = start is not None and (last.end_mark.line, last.end_mark.column + 1) == (start.line, start.column)
        return is_next and last.value[-1].isdigit() and event.value[:1].isdigit()

    def _mapping(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for event in self._until_end():
            is_cut = self._goes_on_a_figure(event)
            key = self._node(event, "a key", None, depth)
            name = key.text()
            value = self._node(next(self._events), name, key.line, depth)
            if is_cut and value.is_null and entries and (before := next(reversed(entries.values()))).value:
                _rejoin(before, key)
            elif name == "<<":
                for each in value.value if isinstance(value.value, list) else [value]:
                    merged = each.entries() | merged
            elif entries.setdefault(name, value) is not value:
                key.report(f'"{name}" is given twice.', f"The first is on line {entries[name].line}.")
        return merged | entries if merged else entries

    def _repeat(self, node: Node, anchor: str) -> Node:
        if anchor not in self._anchors:
            node.fail(f"there is no anchor &{anchor} above.", suggestion(anchor, self._anchors))
        original, size = self._anchors[anchor]
        self._count, self._repeated = self._count + size, self._repeated + size
        if self._repeated > _MOST_REPEATED:
            node.fail(f"aliases repeat more than the limit of {_MOST_REPEATED:,} values.")
        node.value, node.quoted = original.value, original.quoted
        return node

    def _until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event
