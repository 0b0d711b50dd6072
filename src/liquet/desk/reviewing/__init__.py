"""What a reviewer does to a case's facts, and the record that follows."""
