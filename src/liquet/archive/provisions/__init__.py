"""Legal texts: their numbering, the citations that lead into them, and what limits each rule."""

from liquet.archive.provisions.sources import Law, Provision

__all__ = ["Law", "Provision"]
