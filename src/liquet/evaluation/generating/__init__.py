"""Making a case set for any schedule."""
