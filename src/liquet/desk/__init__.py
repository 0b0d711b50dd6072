"""The review desk: cases, what people decide about them, and the history of both."""
