"""The proposers. Each points to passages that may give a fact, imports no other, and can state nothing."""
