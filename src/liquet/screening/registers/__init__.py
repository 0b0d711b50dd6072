"""A register: a table with one row for each item.

`layout` says which column holds which fact. `job` screens it a column at a time: `files` loads it in parts, `rows`
picks out the items, `columns` decides them and `write` writes the results. `entries` reads it row by row instead.
"""
