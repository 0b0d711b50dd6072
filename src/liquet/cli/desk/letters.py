"""Letters to filers, and their mail."""
