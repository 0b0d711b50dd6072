"""A register: a table with one row for each item.

`layout` says which column holds which fact. `job` screens it a column at a time: `files` loads it in parts, `rows`
picks out the items, `columns` decides them and `write` writes the results.
For whole records, `quoted_rows` reads it row by row, and `records` does the same faster, with the help of `columns`.
"""
