"""What follows a decision: obligations, the term, and the renewal."""
