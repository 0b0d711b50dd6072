"""The only kind of shelf that code for the public may take."""

from liquet.archive.shelf import PublicShelf

__all__ = ["PublicShelf"]
