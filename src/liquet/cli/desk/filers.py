"""The desk's filers."""
