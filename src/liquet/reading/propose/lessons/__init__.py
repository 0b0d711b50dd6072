"""Proposes the passages that are like those of the confirmed records that `liquet learn` learned from."""
