"""The provisions that a schedule's `source` cites by their numbers, as in "s. 477(2)"."""

from collections.abc import Iterator
from typing import NamedTuple

from liquet.archive.provisions.library import library_of
from liquet.archive.provisions.lines import Piece
from liquet.archive.provisions.links import pieces_of
from liquet.archive.provisions.lookup import Answer, look_up
from liquet.archive.provisions.names import names_in
from liquet.archive.snapshot import Snapshot


class Numbered(NamedTuple):
    written: str
    document: str = ""  # this and the next two, where it leads to a provision that may be shown
    path: str = ""
    pieces: tuple[Piece, ...] = ()
    doubt: str = ""
    is_restricted: bool = False
    is_near: bool = True  # whether the archive has its law, or another with that provision

    @property
    def citation(self) -> str:
        return f"{self.document}#{self.pieces[0].anchor}" if self.pieces else self.written


def numbered_in(source: str, snapshot: Snapshot, authority: str) -> Iterator[Numbered]:
    """One that names no law is of a law that the authority names."""
    for part in source.split(";"):
        closed = {
            e.citation
            for e in _answers(part, snapshot, authority)
            if any(n.document in snapshot.restricted for n in e.nodes)
        }
        yield from (Numbered(written, is_restricted=True) for written in sorted({each.written for each in closed}))
        for each in _answers(part, snapshot.public, authority):
            if each.citation in closed:
                continue
            if each.doubt:
                yield Numbered(each.citation.written, doubt=each.doubt, is_near=each.is_near)
            for node in () if each.doubt else each.nodes:
                pieces = tuple(piece for piece, _ in pieces_of(node))
                yield from [Numbered(each.citation.written, node.document, node.citation, pieces)] * bool(pieces)


def _answers(text: str, snapshot: Snapshot, authority: str) -> list[Answer]:
    library = library_of(snapshot)
    current = {name for name, each in library.profiles.items() if each.is_current}
    return look_up(text, library, current, names_in(" ".join(authority.split()))).answers
