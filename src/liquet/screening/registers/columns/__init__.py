"""A register screened a column at a time, by Polars expressions that are compiled from the schedule.

It gives the outcomes that `logic` gives, and no quotes. Whatever an expression cannot be sure of, `logic` is asked.
"""
