"""The index of an archive: its terms, its languages and its cache."""
