"""Whole records for a register's rows, with the column engine's help.

It tells which rows have tests that come out alike. Their records are worded alike, so `logic` words each part for one
such row, and the other records are put together from those parts. No wording is repeated here.
"""
