"""Letters to a filer. Liquet never sends them."""
