"""An archive, with a progress bar while it is indexed."""

from typing import TYPE_CHECKING

import click

from liquet.archive.roots import Folder, open_snapshot
from liquet.cli.progress import with_progress

if TYPE_CHECKING:
    from liquet.archive.snapshot import Snapshot

public_option = click.option("--public", is_flag=True, help="Leave out what is restricted. An agent must use this.")


def opened(*roots: Folder) -> "Snapshot":
    return open_snapshot(roots, lambda names: with_progress(names, len(names), "Indexing"))
