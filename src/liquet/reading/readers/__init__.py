"""The readers, and the choice among them."""
