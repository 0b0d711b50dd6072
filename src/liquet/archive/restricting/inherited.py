"""What is restricted though its own frontmatter does not say so: copies, and what holds words under a redaction."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from liquet.archive.files.folder import inside
from liquet.archive.files.profile import Profile
from liquet.archive.indexing.terms import terms_of, words_of
from liquet.archive.restricting.fingerprints import fingerprint, sentences_in, texts_in, versions_of
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.archive.snapshot import Snapshot

UNREDACTED = "it was read with the words that a redaction covers, so add its file again"
_FEWEST = 12  # words, below which two texts that people wrote may be the same by chance
_FEWEST_LETTERS = 4 * _FEWEST
_SAMPLED = 16  # words, of which a copy has all but a few that were hyphenated


def restrictions(snapshot: "Snapshot") -> dict[str, str]:
    """Why, by id."""
    own = [each for each in snapshot.unusual if each.restricted]
    copies = {
        e.id: f"it has the words of {profile.id}, which is {_state(profile)}"
        for profile in own
        for e in copies_of(snapshot, profile)
    }
    return dict.fromkeys(_unredacted(snapshot), UNREDACTED) | copies | {each.id: each.restricted for each in own}


def restrictions_across(several: "Snapshot") -> dict[str, str]:
    """Why, by id, for the copies of what another archive restricts or withdrew."""
    found: dict[str, str] = {}
    for profile in (each for each in several.unusual if each.restricted or each.withdrawn):
        home, copies = several.archive_of(profile.id), list(copies_of(several, profile))
        # A duplicate that was withdrawn in favour of its twin is no secret.
        if profile.restricted or not any(_is_open_in(several, home, each) for each in copies):
            why = f"it has the words of {profile.id}, which is {_state(profile)}"
            found |= {each.id: why for each in copies if several.archive_of(each.id) != home}
    return found


def _state(profile: Profile) -> str:
    return "withdrawn" if profile.withdrawn else "restricted"


def _is_open_in(several: "Snapshot", archive: str, profile: Profile) -> bool:
    home, own = several.home(profile)
    return several.archive_of(profile.id) == archive and own.id not in home.restricted


def copies_of(snapshot: "Snapshot", profile: Profile) -> Iterator[Profile]:
    """Those from other files that came with its words, or have all its sentences, unless a curator released them."""
    alike = snapshot.by_words.get(profile.source.words, []) if profile.source else []
    holding = _with_its_fingerprints if profile.withdrawn else _with_its_sentences
    for other in dict.fromkeys([*alike, *holding(snapshot, profile)]):
        if other is not profile and not (other.restricted or other.released or other.withdrawn):
            yield other


def _with_its_sentences(snapshot: "Snapshot", profile: Profile) -> Iterator[Profile]:
    texts = _texts(snapshot, profile)
    is_distinctive = len(words_of(" ".join(texts[:20]))) >= _FEWEST
    words = sorted({word for text in texts[:20] for word in words_of(text)}, key=lambda each: (-len(each), each))
    if not (terms := terms_of(words[:_SAMPLED], profile.language)):
        return
    for name in sorted(snapshot.index.every([[each] for each in terms], len(terms) - len(terms) // 4)):
        other = snapshot.profiles[name]
        is_other = (
            (is_distinctive or (profile.source and other.source)) and other is not profile and not other.restricted
        )
        if is_other and _has_all("".join(sentences_in(_texts(snapshot, other))), sentences_in(texts)):
            yield other


def _with_its_fingerprints(snapshot: "Snapshot", record: Profile) -> Iterator[Profile]:
    """A withdrawn document has no words to look up."""
    for prints in versions_of(snapshot.page(record.id)):
        for other in dict.fromkeys(each for one in sorted(prints) for each in snapshot.by_landmark.get(one, ())):
            sentences = {fingerprint(each): each for each in sentences_in(_texts(snapshot, other))}
            if prints <= sentences.keys() and sum(len(sentences[each]) for each in prints) >= _FEWEST_LETTERS:
                yield other


def hides_words(path: Path) -> bool:
    """Whether a PDF still holds what a box covers. One that cannot be looked into may."""
    from liquet.disk_cache import DiskCache, key_of
    from liquet.documents.files import read_bytes
    from liquet.documents.isolation import isolated

    with suppress(LiquetError, OSError):
        status, memory = path.stat(), DiskCache("originals")
        key = key_of(str(path.resolve()), str((status.st_ctime_ns, status.st_mtime_ns, status.st_size)))
        if key not in (known := memory.recall([key])):
            known = {key: bytes([isolated("liquet.documents.formats.pdf_and_scans.pdf:hides_words", read_bytes(path))])}
            memory.keep(known)
        return any(known[key])
    return True


def _unredacted(snapshot: "Snapshot") -> Iterator[str]:
    """Release 0.1.0 read under redactions, and did not count a file's documents."""
    for profile in snapshot.unusual:
        is_old = (
            profile.source
            and not profile.source.documents
            and profile.tier == "A"
            and profile.trust != "human-reviewed"
        )
        path = (
            is_old and profile.resource.lower().endswith(".pdf") and inside(snapshot.root, snapshot.original(profile))
        )
        if path and not profile.withdrawn and hides_words(path):
            yield profile.id


def _texts(snapshot: "Snapshot", profile: Profile) -> list[str]:
    return (
        [each.text for each in snapshot.paragraphs(profile.id)]
        if profile.tier == "A"
        else texts_in(snapshot.page(profile.id))
    )


def _has_all(letters: str, sentences: Iterable[str]) -> bool:
    at = 0
    return all((at := letters.find(each, at)) >= 0 for each in sentences)
