"""What an archive's index files list."""

from collections.abc import Container, Iterator
from pathlib import Path

from liquet.archive.files.folder import INDEX, LARGEST, inside, target_of
from liquet.archive.files.frontmatter import split
from liquet.archive.files.markdown import read_body
from liquet.documents.files import read_text


def in_indexes(root: Path, names: Container[str]) -> set[str]:
    """The documents that can be reached from the root's index, through index files alone."""
    targets = (target_of(link, index) or "" for index, link in index_links(root))
    return {name for each in targets if each.endswith(".md") and (name := each.removesuffix(".md")) in names}


def index_links(root: Path) -> Iterator[tuple[str, str]]:
    """Each link, after the index that has it."""
    seen, waiting = {INDEX}, [INDEX]
    while waiting:
        index = waiting.pop()
        text = read_text(path, LARGEST) if (path := inside(root, index)) else ""
        for link in read_body(split(text)[1]).links:
            yield index, link
            target = target_of(link, index) or INDEX
            inner = target if target.split("/")[-1] == INDEX else f"{target}/{INDEX}".removeprefix("./")
            if inner not in seen and not target.removesuffix(INDEX).endswith(".md"):
                seen.add(inner)
                waiting.append(inner)
