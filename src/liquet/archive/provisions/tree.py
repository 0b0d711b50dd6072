"""A law's parts, each inside another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from liquet.archive.provisions.citations import ANNEXES, Labels
from liquet.archive.provisions.lines import Piece, is_heading

LEADS_IN = (":", "—", "–", "-", ":]", "—]")
_WORDS = {"unit": "Section"}


class Span(NamedTuple):
    piece: Piece
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.piece.text[self.start : self.end]


@dataclass(eq=False, slots=True)
class Node:
    """`kind` is that of a citation, or: `law`; `unit`, if its kind is not known; `item`; `text`, with no number."""

    document: str
    kind: str
    label: str = ""
    parent: "Node | None" = None
    is_unit: bool = False  # numbered through the law or its annex, as a section is
    sign: str = ""
    opening: str = ""  # its label, as the text writes it
    title: str = ""  # from a heading
    spans: list[Span] = field(default_factory=list)  # its own words, without those of its children
    children: list["Node"] = field(default_factory=list)

    def add(self, kind: str, label: str = "", *, is_unit: bool = False, sign: str = "") -> "Node":
        self.children.append(child := Node(self.document, kind, label, self, is_unit, sign))
        return child

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.spans).strip()

    @property
    def is_division(self) -> bool:
        return not self.is_unit and self.kind not in ("item", "text")

    @property
    def leads_in(self) -> bool:
        return self.text.endswith(LEADS_IN)

    @property
    def has_only_a_label(self) -> bool:
        """Whether its own words are a marker, or a heading that the text does not mark as one."""
        if not self.is_unit:
            return self.kind == "item" and len(self.text.strip("[—")) <= len(self.label) + 2
        return not self.leads_in and is_heading(self.text.removeprefix(self.opening).lstrip(" .—–:"))

    def upward(self) -> Iterator["Node"]:
        """It, and all that it is inside."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def downward(self) -> Iterator["Node"]:
        """It, and all that is inside it, in the order of the text."""
        yield self
        for child in self.children:
            yield from child.downward()

    @property
    def unit(self) -> "Node":
        """Its section or article, or else the text that holds it."""
        return next(e for e in self.upward() if e.is_unit or not e.parent or e.parent.is_division)

    @property
    def annex(self) -> "Node | None":
        return next((each for each in self.upward() if each.kind in ANNEXES), None)

    @property
    def labels(self) -> Labels:
        """From its unit down."""
        above = self.parent.labels if self.parent and not self.is_unit and not self.is_division else ()
        return (*above, self.label) if self.label and not self.is_division else above

    @property
    def path(self) -> str:
        """Such as "Part 88, Subpart B, § 88.102(b)(2)"."""
        return self._written([each for each in self.upward() if each.is_division and each.parent])

    @property
    def citation(self) -> str:
        """Its path, without the divisions that do not tell it apart."""
        return self.path if self.annex or not self.labels else self._written([])

    def _written(self, divisions: list["Node"]) -> str:
        steps = [f"{each.kind.title()} {each.label}".strip() for each in reversed(divisions)]
        if labels := self.labels:
            unit = self.unit
            word = "§" if unit.sign == "§" else _WORDS.get(unit.kind, unit.kind.title())
            head = f"{word} {labels[0]}" if unit.is_unit else f"Paragraph ({labels[0]})"
            steps.append(head + "".join(f"({each})" for each in labels[1:]))
        return ", ".join(steps)
