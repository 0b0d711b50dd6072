"""Changing an archive: adding, promoting, moving and withdrawing."""
