"""What is restricted though its own frontmatter does not say so: copies, and what holds words under a redaction."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from liquet.archive.card import Card
from liquet.archive.folder import inside
from liquet.archive.sentences import sentences_in, texts_in
from liquet.archive.terms import terms_of, words_of
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.archive.shelf import Shelf

UNREDACTED = "it was read with the words that a redaction covers, so add its file again"
_SAMPLED = 16  # words, of which a copy has all but a few that were hyphenated


def restrictions(shelf: "Shelf") -> dict[str, str]:
    """Why, by id."""
    own = [each for each in shelf.unusual if each.restricted]
    copies = {
        e.id: f"it has the words of {card.id}, which is restricted" for card in own for e in copies_of(shelf, card)
    }
    return dict.fromkeys(_unredacted(shelf), UNREDACTED) | copies | {each.id: each.restricted for each in own}


def copies_of(shelf: "Shelf", card: Card) -> Iterator[Card]:
    """Those from other files that came with its words, or have all its sentences, unless a curator released them."""
    alike = shelf.by_words.get(card.source.words, []) if card.source else []
    for other in dict.fromkeys([*alike, *_with_its_sentences(shelf, card)]):
        if other is not card and not (other.restricted or other.released or other.withdrawn):
            yield other


def _with_its_sentences(shelf: "Shelf", card: Card) -> Iterator[Card]:
    texts = _texts(shelf, card) if card.source else []
    words = sorted({word for text in texts[:20] for word in words_of(text)}, key=lambda each: (-len(each), each))
    if not (terms := terms_of(words[:_SAMPLED], card.language)):
        return
    for name in sorted(shelf.index.every([[each] for each in terms], len(terms) - len(terms) // 4)):
        other = shelf.cards[name]
        is_other = other.source and other is not card and not other.restricted
        if is_other and _has_all("".join(sentences_in(_texts(shelf, other))), sentences_in(texts)):
            yield other


def hides_words(path: Path) -> bool:
    """Whether a PDF still holds what a box covers. One that cannot be looked into may."""
    from liquet.documents.files import read_bytes
    from liquet.documents.isolation import isolated
    from liquet.models.memory import Memory, key_of

    with suppress(LiquetError, OSError):
        status, memory = path.stat(), Memory("originals")
        key = key_of(str(path.resolve()), str((status.st_ctime_ns, status.st_mtime_ns, status.st_size)))
        if key not in (known := memory.recall([key])):
            known = {key: bytes([isolated("liquet.documents.paged.pdf:hides_words", read_bytes(path))])}
            memory.keep(known)
        return any(known[key])
    return True


def _unredacted(shelf: "Shelf") -> Iterator[str]:
    """Release 0.1.0 read under redactions, and did not count a file's documents."""
    for card in shelf.unusual:
        is_old = card.source and not card.source.documents and card.tier == "A" and card.trust != "human-reviewed"
        path = is_old and card.resource.lower().endswith(".pdf") and inside(shelf.root, shelf.original(card))
        if path and not card.withdrawn and hides_words(path):
            yield card.id


def _texts(shelf: "Shelf", card: Card) -> list[str]:
    return [each.text for each in shelf.paragraphs(card.id)] if card.tier == "A" else texts_in(shelf.page(card.id))


def _has_all(letters: str, sentences: Iterable[str]) -> bool:
    at = 0
    return all((at := letters.find(each, at)) >= 0 for each in sentences)
