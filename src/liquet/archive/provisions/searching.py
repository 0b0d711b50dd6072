"""Provisions as the passages of a payload, each with its path and the reason why it is there."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from liquet.archive.files.anchors import Paragraph
from liquet.archive.provisions.citations import UNITS
from liquet.archive.provisions.library import library_of
from liquet.archive.provisions.lines import Piece
from liquet.archive.provisions.links import pieces_of
from liquet.archive.provisions.lookup import Lookup, look_up
from liquet.archive.provisions.related import Related, Relations, lead_ins
from liquet.archive.provisions.tree import Node
from liquet.archive.searching.delivery import Found, ProvisionPassages, passage_of
from liquet.archive.searching.payload import LeftOut, Passage, Role
from liquet.archive.snapshot import Snapshot

_WITH_REFERENCES = 2  # the best matches of a document. The others bring only what limits or defines.


class LawSearch:
    """What a search asks of the laws among its documents."""

    def __init__(
        self,
        snapshot: Snapshot,
        eligible: Collection[str],
        current: Collection[str],
        versions: Mapping[str, Sequence[str]],
    ) -> None:
        self._library, self._eligible = library_of(snapshot), eligible
        self._relations = Relations(self._library, current, snapshot.restricted, versions)
        self._run = lru_cache(2000)(_run)

    @property
    def holds_law(self) -> bool:
        """As against texts that only have numbered headings."""
        return any(map(self._library.has, UNITS))

    def look_up(self, text: str) -> Lookup | None:
        found = look_up(text, self._library, self._eligible)
        return found if found.answers else None

    def cited(self, nodes: Sequence[Node]) -> Found:
        first, *others = (Related("cited", f"The question cites {each.citation}.", each) for each in nodes)
        run = _run(first)
        run.passages[0]["path"] = nodes[0].path
        return _found(run, [*others, *self._relations.of(nodes, is_whole=True)], _run)

    def matched(self, document: str, paragraphs: Sequence[Paragraph]) -> Iterator[Found]:
        for at, paragraph in enumerate(paragraphs):
            nodes = self._library.text(document).in_paragraph.get(paragraph.anchor, [])
            shared = (e for e in (nodes[0].upward() if nodes else ()) if all(e in each.upward() for each in nodes))
            path = next((each.path for each in shared), "")
            passage = _passage(passage_of(paragraph), path, "match", "It has the question's words.")
            related = self._relations.of(nodes, is_whole=False) if nodes else []
            kept = [each for each in related if each.role != "reference" or at < _WITH_REFERENCES]
            yield _found(ProvisionPassages(document, [passage]), kept, self._run)


def _found(run: ProvisionPassages, related: list[Related], runs: Callable[[Related], ProvisionPassages]) -> Found:
    missing = [LeftOut(path=e.written, role=e.role, why=e.why, rule="not_held") for e in related if not e.node]
    return Found(run, [own for each in related if each.node and (own := runs(each)).passages], missing)


def _run(related: Related) -> ProvisionPassages:
    """An item of a list in another place makes no sense without the words that lead in to it."""
    role, why, node, is_minor, _ = related
    assert node
    parts = [*(lead_ins(node) if role in ("subject_to", "exception", "reference") else ()), related]
    told: dict[Piece, Passage] = {}
    for each in parts:
        assert each.node
        for piece, holder in (
            [(e.piece, each.node) for e in each.node.spans] if each.role == "lead_in" else pieces_of(each.node)
        ):
            words = passage_of(piece.paragraph) | {"anchor": piece.anchor, "text": piece.text}
            told[piece] = _passage(words, holder.path, each.role, each.why)
    return ProvisionPassages(
        node.document, list(told.values()), role, why, node.path, [each.paragraph.anchor for each in told], is_minor
    )


def _passage(passage: Passage, path: str, role: Role, why: str) -> Passage:
    if path:
        passage["path"] = path
    return passage | {"role": role, "why": why}
