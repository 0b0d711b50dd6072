"""A table of any length, as Polars frames of text that are loaded a part at a time."""
