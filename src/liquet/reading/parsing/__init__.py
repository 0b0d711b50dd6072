"""A fact's value from a cell, a sentence or what a person typed."""
