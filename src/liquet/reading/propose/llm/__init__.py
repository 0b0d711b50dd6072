"""Proposes what a language model finds. Its quote must be in the document."""
