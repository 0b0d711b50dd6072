"""From a question to a payload, and the checks on search."""
