"""Questions for an agent that uses the archive, and the grading of its answers."""
