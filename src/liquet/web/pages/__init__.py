"""The desk's pages. They only read."""
