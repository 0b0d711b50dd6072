"""Whose each case is, and what a filer's other cases mean for it."""
