"""The same facts as a form, a memo, a supplier's packet or a row of a table."""

import csv
import io
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

Table = list[list[str]]

_ASIDES = (
    "Thank you for your patience.",
    "My colleague will telephone on her return.",
    "The office closes early on Fridays.",
    "Apologies for the delay in writing.",
)


@dataclass(frozen=True, slots=True)
class Content:
    name: str
    fields: Mapping[str, str]  # by label
    sentences: list[str]
    tables: Mapping[str, Table]  # by label

    def prose(self, chance: random.Random) -> str:
        sentences = [*self.sentences, *chance.sample(_ASIDES, 2)]
        chance.shuffle(sentences)
        return "\n\n".join(" ".join(sentences[at : at + 4]) for at in range(0, len(sentences), 4))

    @property
    def lines(self) -> str:
        return "".join(f"{label}: {value}\n" for label, value in self.fields.items())

    @property
    def grids(self) -> str:
        return "".join(f"\n{label}\n\n{_piped(rows)}" for label, rows in self.tables.items())


def _piped(rows: Table) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def _form(content: Content, chance: random.Random) -> dict[str, str]:
    remarks = f"\nREMARKS\n\n{content.prose(chance)}\n"
    return {f"{content.name}.txt": f"FILING FORM\n\n{content.lines}{content.grids}{remarks}"}


def _memo(content: Content, chance: random.Random) -> dict[str, str]:
    bullets = "".join(f"- {line}" for line in content.lines.splitlines(keepends=True))
    return {f"{content.name}.md": f"# Memo\n\n{content.prose(chance)}\n\n{bullets}{content.grids}"}


def _packet(content: Content, chance: random.Random) -> dict[str, str]:
    sheet = _piped([["Item", "Value"], *map(list, content.fields.items())]) * bool(content.fields)
    return {
        f"{content.name}/letter.txt": f"Dear Sir or Madam,\n\n{content.prose(chance)}\n\nYours faithfully,\nA. Clerk\n",
        f"{content.name}/sheet.md": f"# Data sheet\n\n{sheet}{content.grids}",
    }


def _row(content: Content, chance: random.Random) -> dict[str, str]:
    cells = {**content.fields, "Remarks": " ".join(content.prose(chance).split())}
    csv.writer(stream := io.StringIO(), lineterminator="\n").writerows([list(cells), list(cells.values())])
    return {f"{content.name}.csv": stream.getvalue()}


# Each with the share of facts that it puts in prose.
LAYOUTS: dict[str, tuple[Callable[[Content, random.Random], dict[str, str]], float]] = {
    "form": (_form, 0.2),
    "memo": (_memo, 0.8),
    "packet": (_packet, 0.4),
    "row": (_row, 0.1),
}
