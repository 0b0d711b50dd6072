"""The desk's report for a period."""
