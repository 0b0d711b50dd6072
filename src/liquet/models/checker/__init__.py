"""The checker: a small model that tells whether a passage asserts a statement of the filer's own case."""
