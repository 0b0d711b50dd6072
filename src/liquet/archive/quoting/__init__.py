"""Checking what an answer quotes and cites. No model takes part."""
