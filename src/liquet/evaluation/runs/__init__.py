"""Running arms on a case set, and scoring them. No model takes part in any score."""
