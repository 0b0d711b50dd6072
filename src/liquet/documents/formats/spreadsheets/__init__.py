"""Workbooks, CSV and their cells."""
